"""Tells a sheet's new games from those that the log has, and spells its names as the log does."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime

from msgspec.structs import replace

from pegboard import edits
from pegboard.errors import PegboardError
from pegboard.games import Summary
from pegboard.importing.model import Edit, Export, Game
from pegboard.importing.results import Results
from pegboard.store import Log


def as_export(games: list[Game]) -> Export:
    """A row of a board's game does not say which facts were edits, and a sync must undo none."""
    named = []
    for game in games:
        if game.board and any(game.players):
            seats = [*(name or edits.NOBODY for name in game.players), None]
            named.append(Edit(game.id, (seats[0], seats[1], seats[2])))
    return Export(games, edits=named)


def new_games(log: Log, results: Results) -> list[Game]:
    """Each game of the log answers for one row at most, so two that are alike both count."""
    held = log.games()
    ids, offered = {game.id for game in held}, {game.id for game in results.games}
    spelling = _Spelling(log, held)
    spare: dict[Hashable, list[str]] = defaultdict(list)  # the times of day of games alike
    for game in held:
        if game.id not in offered:
            day, time = _day_and_time(game.started, game.timed)
            spare[_facts(day, game.target, game.players, game.scores)].append(time)
    rows = [spelling.respelt(game) for game in results.games if game.id not in ids]
    matched = set()
    for exactly in (True, False):
        for row in rows:
            started = datetime.fromisoformat(row.started) if row.started else None
            day, time = _day_and_time(started, "T" in (row.started or ""))
            if row.id in results.unmarked and row.id not in matched:
                times = spare[_facts(day, row.target, spelling.shown(row), row.scores)]
                fits = [t for t in times if t == time or not (exactly or (t and time))]
                if fits:
                    times.remove(fits[0])
                    matched.add(row.id)
    return [row for row in rows if row.id not in matched]


def _day_and_time(started: datetime | None, timed: bool) -> tuple[str, str]:
    if started is None:
        return "", ""
    return f"{started:%Y-%m-%d}", f"{started:%H:%M}" if timed else ""


def _facts(day: str, target: int, players: Sequence[str | None], scores: list[int]) -> Hashable:
    names = [(name or "").casefold() for name in players]
    return day, target, *sorted(zip(names, scores, strict=True))


class _Spelling:
    def __init__(self, log: Log, held: list[Summary]) -> None:
        self._renames: dict[str, str] = dict(map(tuple, log.rows("SELECT * FROM renames")))
        usual = {name for board in edits.boards(log) for name in board.players if name}
        known = [*self._renames, *sorted(edits.players(held) | usual, reverse=True)]
        self._exact = set(known)
        self._by_letters = {name.casefold(): name for name in known}

    def respelt(self, game: Game) -> Game:
        """An old name is kept as it is: the log renames it, as it does a board's."""
        game = replace(game, players=[name and self._spelt(name) for name in game.players])
        named = [name for name in self.shown(game) if name]
        if len(set(named)) < len(named):
            sides = " v ".join(filter(None, game.players))
            raise PegboardError(
                f"{sides} ({(game.started or 'undated')[:10]}) has one player in two lanes, since "
                "this log has merged them: give one another name in the sheet"
            )
        return game

    def shown(self, game: Game) -> list[str | None]:
        return [name and self._renames.get(name, name) for name in game.players]

    def _spelt(self, name: str) -> str:
        return name if name in self._exact else self._by_letters.setdefault(name.casefold(), name)
