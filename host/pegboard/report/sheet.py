"""A scoresheet folded into a row a deal, which fits a phone and keeps a long report small."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from cribbage.game import KINDS
from pegboard.games import Detail
from pegboard.listing import Line

_COLUMNS = {kind: column for column, kind in enumerate(KINDS)}


def rows(lines: Sequence[Line], detail: Detail) -> Markup:
    """The table's body. It holds numbers and nothing else, so it can skip the template's escaping,
    which would cost a long log seconds."""
    return Markup("".join(_pieces(lines, detail)))


def _pieces(lines: Sequence[Line], detail: Detail) -> Iterator[str]:
    for number, group in groupby(lines, attrgetter("deal")):
        of_deal = list(group)
        dealer = detail.deals[number - 1]["dealer"]
        yield f"<tr><th>{number:d}"
        for lane, hole in enumerate(of_deal[-1].scores):
            yield _stages(of_deal, lane) if of_deal[0].kind else _moves(of_deal, lane)
            yield f"<td class=h>{'•' if lane + 1 == dealer else ''}{hole:d}"


def _stages(lines: list[Line], lane: int) -> str:
    """Each stage's total, but its moves if one went backwards: a sum would hide that."""
    stages: list[list[int]] = [[], [], []]
    for line in lines:
        stages[_COLUMNS.get(line.kind, 0)] += line.points[lane]
    return "".join(
        [
            f"<td>{sum(each):d}" if each and min(each) >= 0 else f"<td>{_listed(each)}"
            for each in stages
        ]
    )


def _moves(lines: list[Line], lane: int) -> str:
    return f"<td colspan=3>{_listed([each for line in lines for each in line.points[lane]])}"


def _listed(points: list[int]) -> str:
    return " ".join([f"{each:+d}" for each in points]).replace("-", "−") if points else ""
