"""A game's moves in bands. Each is a row of its scoresheet and a strip of its race chart."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.json import decode

from pegboard.games import Summary
from pegboard.store import Log

_MOVES_A_BAND = 10

Move = tuple[int, str, int]  # lane from 0, kind, points


class Band(NamedTuple):
    label: str
    dealer: int | None  # a lane from 0
    marked: bool
    moves: list[Move]


def banded(log: Log, games: Sequence[Summary]) -> Iterator[tuple[Summary, list[Band]]]:
    """One query for a chapter's games. One whose only move a sync has taken back is dropped."""
    marks, ids = ",".join("?" * len(games)), [game.id for game in games]
    rows = log.rows(f"SELECT id, body FROM details WHERE id IN ({marks})", *ids)
    bodies = {game_id: body for game_id, body in rows}
    return ((game, _bands(decode(bodies[game.id]))) for game in games if game.id in bodies)


def _bands(body: dict[str, Any]) -> list[Band]:
    """A band a deal, or for every ten moves where DEAL was never pressed.

    The moves are read by their place in `StoredMove`: making a `Detail` takes twice as long.
    """
    deals = [
        Band(str(number), deal["dealer"] and deal["dealer"] - 1, deal["marked"], [])
        for number, deal in enumerate(body["deals"], 1)
    ]
    by_deal = [deal.moves for deal in deals]
    for _, lane, kind, presses, number, _ in body["moves"]:
        by_deal[number - 1].append((lane - 1, kind, sum(presses)))
    if has_deals(deals):
        return [deal for deal in deals if deal.moves]
    return _in_tens([move for moves in by_deal for move in moves])


def has_deals(found: list[Band]) -> bool:
    return any(band.dealer is not None for band in found)


def _in_tens(moves: list[Move]) -> list[Band]:
    found = []
    for start in range(0, len(moves), _MOVES_A_BAND):
        some = moves[start : start + _MOVES_A_BAND]
        label = f"{start + 1}–{start + len(some)}" if len(some) > 1 else str(start + 1)
        found.append(Band(label, None, False, some))
    return found
