"""A game of the log, as the listing, the scoresheet and the exports see it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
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


@dataclass(frozen=True)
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
        scores, skunks, edited, recorded, usual = (row[at : at + lanes] for at in range(18, 33, 3))
        return cls(
            id=game_id,
            number=number,
            source=source,
            board=board,
            started=_local(started, offset_minutes),
            not_before=_local(not_before if started is None else None, offset_minutes),
            not_after=_local(not_after if started is None else None, offset_minutes),
            target=target,
            status=status,
            incomplete=bool(incomplete),
            players=_seated(edited, recorded, usual),
            scores=list(scores),
            winner=winner,
            skunks=list(skunks),
            first_dealer=dealer,
            board_name=board_name,
            note=note,
            excluded=bool(excluded),
            timed=started is not None and bool(timed),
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


def _seated(*sources: Sequence[str | None]) -> list[str | None]:
    """An edit comes first, then what was recorded, then the board's usual players."""
    names = list(sources[0])
    for source in sources[1:]:
        if None in names and any(source):
            for index, name in enumerate(source):
                if names[index] is None and name not in names:
                    names[index] = name
    return [name or None for name in names]


def _local(utc: int | None, offset_minutes: int | None) -> datetime | None:
    if utc is None:
        return None
    minutes = max(-_LONGEST_OFFSET_MINUTES, min(offset_minutes or 0, _LONGEST_OFFSET_MINUTES))
    return (_EPOCH + timedelta(seconds=utc)).astimezone(timezone(timedelta(minutes=minutes)))
