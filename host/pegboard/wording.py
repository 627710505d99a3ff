"""Games, breaks and warnings, in words for the terminal."""

from datetime import datetime

from pegboard import fold
from pegboard.games import Summary
from pegboard.store import Break
from pegboard.sync import Synced
from pegboard.terminal import counted, printable

WARNINGS = {
    "journal_newer": "The board is not recording, because newer firmware wrote its journal: "
    "upgrade pegboard and run `pegboard install`.",
    "not_recording": "The board is not recording, because its flash is full or failing: "
    "remove other files from the Pico, then sync again.",
    "settings_newer": "The board is using default settings, because newer firmware wrote its own: "
    "upgrade pegboard and run `pegboard install`.",
    "settings_damaged": "The board's settings were damaged, so it is using defaults: "
    "set them again with `pegboard config`.",
    "journal_damaged": "The board found damage in its journal at power-on and has carried on "
    "past it: check the score of the game in hand.",
    "nearly_full": "The board's flash is nearly full: sync often, or remove other files from it.",
    "pc_clock": "This PC's clock is wrong, so the games were not dated from it: set the clock "
    "and sync again before switching the board off.",
}
_CAUSES = {
    fold.DAMAGED: "The board's journal is damaged",
    fold.UNRECORDED: "The board's flash was full or damaged",
    fold.RECLAIMED: "The board has cleared away games that another PC stored,",
}


def player(game: Summary, lane: int) -> str:
    return printable(game.players[lane - 1] or f"Lane {lane}")


def score(scores: list[int]) -> str:
    return "-".join(map(str, scores))


def when(game: Summary) -> str:
    if game.started:
        return f"{game.started:%Y-%m-%d %H:%M}" if game.timed else _day(game.started)
    first, last = _day(game.not_before), _day(game.not_after)
    if first and last:
        return f"undated ({first})" if first == last else f"undated ({first} to {last})"
    if first or last:
        return f"undated (from {first})" if first else f"undated (by {last})"
    return "undated"


def _day(moment: datetime | None) -> str:
    return moment.date().isoformat() if moment else ""


def result(game: Summary) -> str:
    words = game.status
    if game.winner:
        words = (
            f"{player(game, game.winner)} won" + ("", ", skunk", ", double skunk")[max(game.skunks)]
        )
    return words + ", incomplete" * game.incomplete + ", left out" * game.excluded


def warning(name: object) -> str:
    unknown = f"The board warns of {name!r}: upgrade pegboard to see what that means."
    return WARNINGS.get(str(name), printable(unknown))


def describe_break(found: Break) -> str:
    cause, before, after = found
    place = "before any game in this log"
    if before and after:
        place = f"between games {before.number} and {after.number}"
    elif before:
        place = f"in or after game {before.number}"
    elif after:
        place = f"before game {after.number}"
    losses = []
    if before and before.incomplete:
        losses.append(f"game {before.number} is incomplete")
    lost = "they are in that PC's log" if cause == fold.RECLAIMED else "whole games may be missing"
    return f"{_CAUSES[cause]} {place}: {', and '.join([*losses, lost])}."


def describe_sync(synced: Synced) -> str:
    changed = len(synced.games) - synced.new
    parts = [counted(synced.new, "new game")] if synced.new else []
    if changed:
        parts.append(f"{counted(changed, 'game')} brought up to date")
    if synced.removed:
        parts.append(f"{counted(synced.removed, 'game')} taken back")
    return ", ".join(parts) or "nothing new"
