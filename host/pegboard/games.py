"""A game of the log, as the listing, the scoresheet and the exports see it."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from sqlite3 import Row
from typing import Any

from pegboard.fold import StoredMove

_LONGEST_OFFSET_MINUTES = 1439  # the link allows one more than Python does


@dataclass(frozen=True)
class Summary:
    """Lanes count from 1."""

    id: str
    number: int
    source: str
    board: str | None
    started: datetime | None
    not_before: datetime | None
    not_after: datetime | None
    target: int
    status: str
    incomplete: bool
    players: list[str | None]
    scores: list[int]
    winner: int | None
    skunks: list[int]
    first_dealer: int | None

    @classmethod
    def from_row(cls, row: Row) -> "Summary":
        lanes = range(1, row["lanes"] + 1)
        return cls(
            id=row["id"],
            number=row["number"],
            source=row["source"],
            board=row["journal"],
            started=_local(row["started"], row["offset_minutes"]),
            not_before=_local(row["not_before"], row["offset_minutes"]),
            not_after=_local(row["not_after"], row["offset_minutes"]),
            target=row["target"],
            status=row["status"],
            incomplete=bool(row["incomplete"]),
            players=[row[f"player_{lane}"] for lane in lanes],
            scores=[row[f"score_{lane}"] for lane in lanes],
            winner=row["winner"],
            skunks=[row[f"skunk_{lane}"] for lane in lanes],
            first_dealer=row["first_dealer"],
        )


@dataclass(frozen=True)
class Detail:
    scheme: list[int]
    match_to: int | None
    tally_before: list[int]
    deals: list[dict[str, Any]]
    moves: list[StoredMove]

    @classmethod
    def from_json(cls, text: str) -> "Detail":
        body = json.loads(text)
        return cls(**{**body, "moves": [StoredMove(*move) for move in body["moves"]]})


def _local(utc: int | None, offset_minutes: int | None) -> datetime | None:
    if utc is None:
        return None
    minutes = max(-_LONGEST_OFFSET_MINUTES, min(offset_minutes or 0, _LONGEST_OFFSET_MINUTES))
    epoch = datetime(1970, 1, 1, tzinfo=timezone.utc)
    return (epoch + timedelta(seconds=utc)).astimezone(timezone(timedelta(minutes=minutes)))
