"""Where things go on a game's race chart: a step right for each line of its scoresheet.

A chart library takes several times the time and the bytes that a long log can afford for each
game (see docs/report.md), so this works out the few shapes that the template needs.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pegboard.listing import Line

LEFT, WIDTH, FLOOR = 44, 420, 264  # of the plot, in a picture of 640 by 300
_PLOT_HEIGHT = 244
_LABEL_HEIGHT = 26
_DIGIT_WIDTH = 12


class Track(NamedTuple):
    path: str
    label_y: int


class Race(NamedTuple):
    tracks: list[Track]  # by lane
    rules: str  # a path with a line at the end of each deal
    digits: str  # the deals' numbers run together, so that one element holds them all
    digit_xs: str


def height(hole: int, target: int) -> int:
    return FLOOR - hole * (_PLOT_HEIGHT // target)


def race(lines: Sequence[Line], scores: Sequence[int], target: int) -> Race:
    """With no moves to draw, each lane's track is an upright bar as high as its score."""
    labels = _spread([height(score, target) for score in scores])
    if not lines:
        gap = WIDTH // (len(scores) + 1)
        bars = [
            f"M{LEFT + gap * lane} {FLOOR}V{height(score, target)}"
            for lane, score in enumerate(scores, 1)
        ]
        return Race(list(map(Track, bars, labels)), "", "", "")
    step, rise = WIDTH / len(lines), _PLOT_HEIGHT // target
    xs = [LEFT + round(step * at) for at in range(1, len(lines) + 1)]
    paths = [
        f"M{LEFT} {FLOOR} "
        + " ".join([f"{x} {FLOOR - hole * rise}" for x, hole in zip(xs, holes, strict=True)])
        for holes in zip(*[line.scores for line in lines], strict=True)
    ]
    ends = {line.deal: x for line, x in zip(lines, xs, strict=True)}
    rules = "".join([f"M{x} {FLOOR}V{height(target, target)}" for x in ends.values()])
    return Race(list(map(Track, paths, labels)), rules, *_numbers(ends))


def _numbers(ends: dict[int, int]) -> tuple[str, str]:
    """Each deal's number under its middle, if there is room."""
    digits, start = "", LEFT
    xs: list[int] = []
    for deal, end in ends.items():
        number = str(deal)
        width = _DIGIT_WIDTH * len(number)
        if width < end - start:
            digits += number
            first = (start + end - width) // 2
            xs += range(first, first + width, _DIGIT_WIDTH)
        start = end
    return digits, " ".join(map(str, xs))


def _spread(wanted: list[int]) -> list[int]:
    """Moves labels down until none covers another, and back up if that leaves the plot."""
    placed, free = wanted.copy(), 0
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    for below, index in enumerate(order, 1 - len(order)):
        placed[index] = min(max(wanted[index], free), FLOOR + below * _LABEL_HEIGHT)
        free = placed[index] + _LABEL_HEIGHT
    return placed
