"""Whether the moves between two presses of DEAL can be one deal.

Each test is a limit that no deal passes if it is pegged in the order in which it is counted.
Holes pegged backward mend a miscount or pay a penalty, so they say nothing about that order.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from cribbage.game import BEST_SHOW, KINDS
from pegboard.fold import StoredMove

# The play of two, with his heels. tests/host/test_stats_deals.py searches every order of cards.
MOST_PLAY_PONE, MOST_PLAY_DEALER, MOST_PLAY = 24, 32, 46
MOST_TURNS = 10  # seven cards after the lead, pone's show, the dealer's, and muggins from that

Moves = Sequence[StoredMove]


def pegged(moves: Moves, lane: int, kind: str | None = None) -> int:
    return sum(move.points for move in moves if move.lane == lane and kind in (None, move.kind))


def can_be_one(moves: Moves, dealer: int, lanes: int) -> bool:
    """The play is judged only for two lanes, since no figure uses that of three."""
    if all(move.kind in KINDS for move in moves):
        played = {lane: pegged(moves, lane, "play") for lane in (1, 2)}
        in_order = _can_be_shows(moves, dealer, lanes)
    else:
        turns = _turns(moves)
        played = {lane: pegged(moves, lane) - _most_shown(turns, lane, dealer) for lane in (1, 2)}
        in_order = lanes != 2 or len(turns) <= MOST_TURNS
    return in_order and (lanes != 2 or _can_be_play(played[dealer], played[3 - dealer]))


def _can_be_play(dealer: int, pone: int) -> bool:
    return dealer <= MOST_PLAY_DEALER and pone <= MOST_PLAY_PONE and dealer + pone <= MOST_PLAY


def _can_be_shows(moves: Moves, dealer: int, lanes: int) -> bool:
    forward = [move for move in moves if move.points > 0]
    if any(KINDS.index(one.kind) > KINDS.index(then.kind) for one, then in pairwise(forward)):
        return False
    hands = [pegged(moves, lane, "hand") for lane in range(1, lanes + 1)]
    if max(*hands, sum(move.points for move in moves if move.kind == "crib")) > BEST_SHOW:
        return False
    # The crib is the dealer's, though one last move may be another's muggins.
    crib = [move.lane for move in forward if move.kind == "crib"]
    return all(lane == dealer for lane in crib[:-1] or crib)


def _turns(moves: Moves) -> list[tuple[int, int]]:
    """The lane and the points of each run of moves in one lane."""
    forward = (move for move in moves if move.points > 0)
    return [
        (lane, sum(move.points for move in turn))
        for lane, turn in groupby(forward, lambda move: move.lane)
    ]


def _most_shown(turns: list[tuple[int, int]], lane: int, dealer: int) -> int:
    """A lane's show is in its last turn, or in its last two if muggins came between."""
    own = [points for each, points in turns if each == lane]
    return min(sum(own[-2:]), BEST_SHOW * (2 if lane == dealer else 1))
