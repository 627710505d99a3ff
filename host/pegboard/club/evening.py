"""A filled-in sheet, matched to the log. The sheet decides the cards; the log gains the names."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pegboard import edits, wording
from pegboard.club import checks, sheet
from pegboard.club.checks import Flag, name_key
from pegboard.club.choosing import lanes
from pegboard.club.scoring import TARGET, Card, Result, standings
from pegboard.errors import PegboardError
from pegboard.games import Summary
from pegboard.store import Log


class Evening(NamedTuple):
    day: date | None
    games: int
    cards: list[Card]
    problems: list[Flag]
    notes: list[Flag]
    named: int  # games whose names in the log this reading changed


def take(log: Log, path: Path) -> Evening:
    """Stores every name on the sheet, or none."""
    results = sheet.read(path)
    if not any(result.round and any(result.players) for result in results):
        raise PegboardError(f"{path} has no game with a round and a name: fill it in and save it")
    with log.writing():
        games = {game.id: game for game in log.games()}
        own = {result.id for result in results}
        # The sheet's own games are no guide to spelling, or a first mistake could not be mended.
        known = edits.players(game for game in games.values() if game.id not in own)
        results = _spelt(results, known)
        sheet.refuse(path, _faults(results, games))
        named = sum(_store(log, games[result.id], result) for result in results if result.id)
    counting = [result for result in results if result.round]
    starts = [games[result.id].started for result in counting if result.id]
    cards = standings(results)
    return Evening(
        day=min((start.date() for start in starts if start), default=None),
        games=len(counting),
        cards=cards,
        problems=checks.problems(results, cards, known),
        notes=list(checks.notes(results, games)),
        named=named,
    )


def _spelt(results: list[Result], known: Collection[str]) -> list[Result]:
    """Each name as the log spells it, or else as the sheet most often does."""
    typed = Counter(name for result in results for name in result.players if name)
    worst_first = sorted(
        {*typed, *known}, key=lambda name: (name in known, typed[name], name.istitle(), name)
    )
    best = {name_key(name): name for name in worst_first}
    return [
        result._replace(players=tuple(name and best[name_key(name)] for name in result.players))
        for result in results
    ]


def _faults(results: list[Result], games: dict[str, Summary]) -> dict[int, str]:
    faults: dict[int, str] = {}
    first_rows: dict[str, int] = {}
    for result in results:
        one, two = result.players
        if one and one == two:
            faults[result.row] = f"{one} is on both sides: correct one of the names"
        elif not result.id:
            continue
        elif result.id not in games:
            faults[result.row] = (
                f"this log has no game {result.id[:40]!r}: sync its board here, "
                "or empty the Id to count the row as it stands"
            )
        elif (first := first_rows.setdefault(result.id, result.row)) != result.row:
            faults[result.row] = f"its Id is that of row {first}: empty the Id of a row you added"
        elif fault := _contradiction(result, games[result.id]):
            faults[result.row] = fault
    return faults


def _contradiction(result: Result, game: Summary) -> str | None:
    """What would give a game of the log to the wrong people."""
    used = lanes(game)
    if len(used) > 2 and (result.round or any(result.players)):
        return f"game {game.number} had three players: empty the Id to count it as a game of two"
    if result.round and game.winner and used[result.scores.index(TARGET)] != game.winner - 1:
        return (
            f"the board recorded {wording.score([game.scores[lane] for lane in used])}, a win for "
            "the other side: put those scores back with the winner's name beside the higher, "
            "or empty the Id if the board was wrong"
        )
    return None


def _store(log: Log, game: Summary, result: Result) -> bool:
    """A blank cell leaves its lane as it is, unless that player has moved to the other lane."""
    if not any(result.players):
        return False
    given = dict(zip(lanes(game), result.players, strict=True))
    seats: list[str | None] = []
    for lane, old in enumerate(game.players):
        vacated = old and (lane not in given or old in result.players)
        seats.append(given.get(lane) or (edits.NOBODY if vacated else None))
    edits.seat(log, game, seats)
    pairs = zip(seats, game.players, strict=True)
    return any(new is not None and new != old for new, old in pairs)
