"""Reads games' measures back from the log."""

from typing import TYPE_CHECKING

from pegboard.games import Summary
from pegboard.stats.measures import Measures

if TYPE_CHECKING:
    from pegboard.store import Log

_IDS_A_QUERY = 900  # an older SQLite takes 999 values


def measured(log: "Log", games: list[Summary]) -> list[tuple[Summary, Measures]]:
    """A game whose only move a sync has just taken back has no measures, and is dropped."""
    import msgspec  # every command that opens the log loads this module

    decode = msgspec.json.Decoder(Measures).decode
    found: dict[str, Measures] = {}
    for at in range(0, len(games), _IDS_A_QUERY):
        ids = [game.id for game in games[at : at + _IDS_A_QUERY]]
        marks = ",".join("?" * len(ids))
        for game_id, body in log.rows(f"SELECT id, body FROM measures WHERE id IN ({marks})", *ids):
            found[game_id] = decode(body)
    return [(game, found[game.id]) for game in games if game.id in found]
