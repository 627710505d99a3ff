"""Whether the moves between two presses of DEAL can be one deal.

Each test is a limit that no deal passes if it is pegged in the order in which it is counted.
Holes pegged backward mend a miscount or pay a penalty, so they say nothing about that order.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from cribbage.game import BEST_SHOW, KINDS
from pegboard.fold import StoredMove

MOST_PLAY = 46  # between two players, with his heels: tests/host/test_stats_deals.py searches
MOST_TURNS = 9  # the seven cards after the lead, then pone's show and the dealer's

Moves = Sequence[StoredMove]


def pegged(moves: Moves, lane: int, kind: str | None = None) -> int:
    return sum(move.points for move in moves if move.lane == lane and kind in (None, move.kind))


def can_be_one(moves: Moves, dealer: int, lanes: int) -> bool:
    """Unmarked deals are judged only for two lanes, since no figure uses those of three."""
    if all(move.kind in KINDS for move in moves):
        return _marked(moves, dealer, lanes)
    return _unmarked(moves, dealer)


def _marked(moves: Moves, dealer: int, lanes: int) -> bool:
    forward = [move for move in moves if move.points > 0]
    if any(KINDS.index(one.kind) > KINDS.index(then.kind) for one, then in pairwise(forward)):
        return False
    stages = {kind: sum(move.points for move in moves if move.kind == kind) for kind in KINDS}
    if stages["crib"] > BEST_SHOW or (lanes == 2 and stages["play"] > MOST_PLAY):
        return False
    if any(pegged(moves, lane, "hand") > BEST_SHOW for lane in range(1, lanes + 1)):
        return False
    # The crib is the dealer's, though one last move may be another's muggins.
    crib = [move.lane for move in forward if move.kind == "crib"]
    return all(lane == dealer for lane in crib[:-1] or crib)


def _unmarked(moves: Moves, dealer: int) -> bool:
    """At best, pone's last turn holds a hand and the dealer's two shows. The rest is the play."""
    forward = (move for move in moves if move.points > 0)
    turns = [
        (lane, sum(move.points for move in turn))
        for lane, turn in groupby(forward, lambda move: move.lane)
    ]
    if len(turns) > MOST_TURNS + 1:  # one more for muggins from the dealer's show
        return False
    last = dict(turns)
    shown = sum(min(points, BEST_SHOW * (1 + (lane == dealer))) for lane, points in last.items())
    return sum(move.points for move in moves) - shown <= MOST_PLAY
