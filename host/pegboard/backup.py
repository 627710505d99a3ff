"""What an unfiltered export carries after its games, to make it a backup: see docs/export.md."""

import base64
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from typing import Any

from pegboard.edits import SEATS
from pegboard.store import Log

Entry = dict[str, Any]


def sections(log: Log) -> dict[str, Iterator[Entry]]:
    """Nothing here depends on the order in which the log was filled."""
    return {
        "boards": _boards(log),
        "players": _players(log),
        "edits": _edits(log),
        "journals": _journals(log),
    }


def checksum(journal: str, position: int, data: bytes) -> str:
    """It covers the place too: good bytes in the wrong one would keep the right ones out."""
    return f"{zlib.crc32(data, zlib.crc32(f'{journal}-{position}'.encode())):08x}"


def _boards(log: Log) -> Iterator[Entry]:
    for row in log.rows("SELECT * FROM boards ORDER BY identity"):
        players = [row[seat] for seat in SEATS]
        if row["name"] or any(players):
            yield {"id": row["identity"], "name": row["name"], "players": players}


def _players(log: Log) -> Iterator[Entry]:
    yield from map(dict, log.rows("SELECT recorded, name FROM renames ORDER BY recorded"))


def _edits(log: Log) -> Iterator[Entry]:
    for row in log.rows("SELECT * FROM edits ORDER BY id"):
        if any(cell is not None for cell in row[1:]):
            yield {
                "id": row["id"],
                "players": [row[seat] for seat in SEATS],
                "started": _started(row["started"], row["offset_minutes"], row["timed"]),
                "note": row["note"],
                "excluded": None if row["excluded"] is None else bool(row["excluded"]),
            }


def _started(utc: int | None, offset_minutes: int, timed: bool) -> str | None:
    if utc is None:
        return None
    zone = timezone(timedelta(minutes=offset_minutes))
    moment = datetime(1970, 1, 1, tzinfo=zone) + timedelta(seconds=utc, minutes=offset_minutes)
    return (moment if timed else moment.date()).isoformat()


def _journals(log: Log) -> Iterator[Entry]:
    for row in log.rows("SELECT * FROM journals ORDER BY identity"):
        spans = [
            {
                "position": position,
                "crc32": checksum(row["identity"], position, data),
                "data": base64.b64encode(data).decode(),
            }
            for position, data in log.spans(row["identity"])
        ]
        kept = {name: row[name] for name in ("format", "source", "reclaimed")}
        yield {"id": row["identity"], **kept, "spans": spans}
