"""Which games a command is about."""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from pegboard import names, when
from pegboard.errors import PegboardError

if TYPE_CHECKING:
    from pegboard.games import Summary
    from pegboard.store import Log


class Filters(NamedTuple):
    """`any(filters)` says whether any is set."""

    player: str | None = None
    opponent: str | None = None
    since: date | None = None
    until: date | None = None
    board: str | None = None
    target: int | None = None
    lanes: int | None = None

    @classmethod
    def typed(cls, **words: str | None) -> "Filters":
        given = {name: word for name, word in words.items() if word is not None}
        player, opponent, board = (
            names.tidy(given[name]) if name in given else None
            for name in ("player", "opponent", "board")
        )
        since, until = (
            when.day(given[end]) if end in given else None for end in ("since", "until")
        )
        if since and until and since > until:
            raise PegboardError(f"--since {since} is after --until {until}: swap them")
        target, lanes = _one_of(given, "target", "121", "61"), _one_of(given, "lanes", "2", "3")
        return cls(player, opponent, since, until, board, target, lanes)

    def choose(self, log: "Log") -> list["Summary"]:
        """Oldest first. A player or a board that the log does not know is an error."""
        games = log.games()
        if not any(self):
            return games
        from pegboard import edits

        known = edits.players(games if self.player or self.opponent else ())
        wanted = [edits.player(name, known) for name in (self.player, self.opponent) if name]
        if len(wanted) != len(set(wanted)):
            raise PegboardError("--player and --opponent name the same person")
        board = edits.find_board(log, self.board).identity if self.board else None
        return [
            game
            for game in games
            if all(name in game.players for name in wanted)
            and board in (None, game.board)
            and self.target in (None, game.target)
            and self.lanes in (None, len(game.scores))
            and self._within(game)
        ]

    def nothing_found(self) -> str:
        if any(self):
            return "No game passes those filters."
        return "No games yet: play on `pegboard sim`, or plug in a board and run `pegboard sync`."

    def _within(self, game: "Summary") -> bool:
        """An undated game passes only if it must have been played within the dates."""
        first, last = game.started or game.not_before, game.started or game.not_after
        if self.since and not (first and first.date() >= self.since):
            return False
        return not self.until or bool(last and last.date() <= self.until)


def _one_of(given: dict[str, str], name: str, *allowed: str) -> int | None:
    if name not in given:
        return None
    if given[name].strip() not in allowed:
        raise PegboardError(f"--{name} must be {' or '.join(allowed)}, not {given[name]!r}")
    return int(given[name])
