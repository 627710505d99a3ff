"""A scoresheet folded into a row a band, which fits a phone and keeps a long report small."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from cribbage.game import KINDS
from pegboard.report.bands import Band

_COLUMNS = {kind: column for column, kind in enumerate(KINDS)}


def rows(bands: Sequence[Band], lanes: int) -> Markup:
    """The table's body. It holds numbers and nothing else, so it can skip the template's escaping,
    which would cost a long log seconds."""
    html, holes, every = "", [0] * lanes, range(lanes)
    for band in bands:
        label, dealer, marked, moves = band
        totals, listed = [0] * (3 * lanes), set() if marked else set(every)
        for lane, kind, points in moves:
            totals[3 * lane + _COLUMNS.get(kind, 0)] += points
            if points < 0:  # a sum would hide it
                listed.add(lane)
        html += f"<tr><th>{label}"
        for lane in every:
            play, hand, crib = totals[3 * lane : 3 * lane + 3]
            holes[lane] += play + hand + crib
            if lane in listed:
                html += _moves(band, lane)
            else:
                html += _stages(play, hand, crib, lane == dealer, band is bands[-1])
            html += f"<td class={'d' if lane == dealer else 'h'}>{holes[lane]}"
    return Markup(html)


@cache
def _stages(play: int, hand: int, crib: int, dealt: bool, last: bool) -> str:
    """Nothing pegged is a 0, except in the last deal, where it may never have been counted."""
    nothing = "" if last else "0"
    return f"<td>{play or nothing}<td>{hand or nothing}<td>{crib or nothing * dealt}"


def _moves(band: Band, lane: int) -> str:
    cell = "".join([f"{points:+} " for each, _, points in band.moves if each == lane])
    return f"<td colspan=3>{cell.replace('-', '−')}"
