"""A game of the log, as the listing, the scoresheet and the exports see it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import cache, lru_cache
from typing import Any

from pegboard.fold import StoredMove

_LONGEST_OFFSET_MINUTES = 1439  # the link allows one more than Python does
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def _by_lane(column: str) -> str:
    return ", ".join(column.format(lane) for lane in (1, 2, 3))


_RENAMED = "coalesce((SELECT name FROM renames WHERE recorded = g.player_{0}), g.player_{0})"
SELECT = f"""SELECT id, number, source, board, target, status, incomplete, winner, first_dealer,
    lanes, coalesce(e.started, g.started), coalesce(e.offset_minutes, g.offset_minutes),
    coalesce(e.timed, g.timed), not_before, not_after, b.name, note, excluded,
    {_by_lane("score_{}")}, {_by_lane("skunk_{}")},
    {_by_lane("e.player_{}")}, {_by_lane(_RENAMED)}, {_by_lane("b.player_{}")}"""
FROM = """FROM games g JOIN numbers USING (id) LEFT JOIN edits e USING (id)
    LEFT JOIN boards b ON b.identity = g.board"""
AGE = ("coalesce(e.started, sort_utc)", "board", "position", "number")


@dataclass  # a frozen one is several times slower to make
class Summary:
    """A game with its edits applied. Lanes count from 1."""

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
    board_name: str | None
    note: str | None
    excluded: bool  # from the statistics
    timed: bool  # whether `started` has a time of day

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Summary":
        """From the columns of SELECT, by place: a long log is slow to read by name."""
        game_id, number, source, board, target, status, incomplete, winner, dealer, lanes = row[:10]
        started, offset_minutes, timed, not_before, not_after = row[10:15]
        board_name, note, excluded = row[15:18]
        dated, zone = started is not None, _zone(offset_minutes)
        players = list(_seated(lanes, row[24:27], row[27:30], row[30:33]))
        return cls(
            game_id,
            number,
            source,
            board,
            _local(started, zone),
            None if dated else _local(not_before, zone),
            None if dated else _local(not_after, zone),
            target,
            status,
            bool(incomplete),
            players,
            list(row[18 : 18 + lanes]),
            winner,
            list(row[21 : 21 + lanes]),
            dealer,
            board_name,
            note or None,
            bool(excluded),
            dated and bool(timed),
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


@lru_cache(maxsize=4096)
def _seated(lanes: int, *sources: tuple[str | None, ...]) -> tuple[str | None, ...]:
    """An edit comes first, then what was recorded, then the board's usual players."""
    names = list(sources[0][:lanes])
    for source in sources[1:]:
        for index, name in enumerate(source[:lanes]):
            if names[index] is None and name not in names:
                names[index] = name
    return tuple(name or None for name in names)


@cache
def _zone(offset_minutes: int | None) -> timezone:
    minutes = max(-_LONGEST_OFFSET_MINUTES, min(offset_minutes or 0, _LONGEST_OFFSET_MINUTES))
    return timezone(timedelta(minutes=minutes))


def _local(utc: int | None, zone: timezone) -> datetime | None:
    """`fromtimestamp` refuses times before 1970 on Windows."""
    return None if utc is None else (_EPOCH + timedelta(0, utc)).astimezone(zone)
