"""A scoresheet folded into a row a band, which fits a phone and keeps a long report small."""

from collections.abc import Sequence

from markupsafe import Markup

from cribbage.game import KINDS
from pegboard.report.bands import Band

_COLUMNS = {kind: column for column, kind in enumerate(KINDS)}


def rows(bands: Sequence[Band], lanes: int) -> Markup:
    """The table's body. It holds numbers and nothing else, so it can skip the template's escaping,
    which would cost a long log seconds."""
    pieces, holes = [], [0] * lanes
    for band in bands:
        for lane, _, points in band.moves:
            holes[lane] += points
        cells = _stages(band, lanes, band is not bands[-1]) if band.marked else _moves(band, lanes)
        pieces.append(f"<tr><th>{band.label}")
        for lane, hole in enumerate(holes):
            pieces.append(f"{cells[lane]}<td class={'d' if lane == band.dealer else 'h'}>{hole}")
    return Markup("".join(pieces))


def _stages(band: Band, lanes: int, whole: bool) -> list[str]:
    """Nothing pegged is a 0, except in the last deal, where it may never have been counted."""
    totals = [[0, 0, 0] for _ in range(lanes)]
    backward = set()
    for lane, kind, points in band.moves:
        totals[lane][_COLUMNS.get(kind, 0)] += points
        if points < 0:
            backward.add(lane)
    nothing = "0" if whole else ""
    cells = [
        f"<td>{play or nothing}<td>{hand or nothing}<td>{crib or nothing * (lane == band.dealer)}"
        for lane, (play, hand, crib) in enumerate(totals)
    ]
    for lane in backward:  # a sum would hide it
        cells[lane] = _moves(band, lanes)[lane]
    return cells


def _moves(band: Band, lanes: int) -> list[str]:
    cells = ["<td colspan=3>"] * lanes
    for lane, _, points in band.moves:
        cells[lane] += f"+{points} " if points >= 0 else f"−{-points} "
    return cells
