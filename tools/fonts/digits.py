"""The score digits, as the strokes of a round pen, so that one drawing serves every size.

A stroke is a list of points in a unit square, with y downward.
"""

import math
from itertools import pairwise

Point = tuple[float, float]


def arc(top: float, bottom: float, start: int, end: int, inset: float = 0) -> list[Point]:
    """Part of an oval as wide as the digit. Degrees run clockwise from three o'clock."""
    step = 5 if end > start else -5
    turns = [math.radians(degrees) for degrees in range(start, end + step, step)]
    middle, half = (top + bottom) / 2, (bottom - top) / 2
    return [(0.5 + (0.5 - inset) * math.cos(t), middle + half * math.sin(t)) for t in turns]


SIX = [arc(0.4, 1, 0, 360), [(0, 0.7), *arc(0, 0.64, 180, 305)]]
STROKES: dict[str, list[list[Point]]] = {
    "0": [[*arc(0, 0.56, 180, 360), *arc(0.44, 1, 0, 180), (0, 0.28)]],
    "1": [[(0, 0.17), (1, 0), (1, 1)]],
    "2": [[*arc(0, 0.5, 190, 390), (0, 1), (1, 1)]],
    "3": [[*arc(0, 0.47, 205, 450, 0.04), (0.4, 0.47)], arc(0.47, 1, 270, 520)],
    "4": [[(0.42, 0), (0, 0.72), (1, 0.72)], [(0.8, 0.42), (0.8, 1)]],
    "5": [[(0.92, 0), (0.08, 0), (0, 0.46), *arc(0.38, 1, 240, 515)]],
    "6": SIX,
    "7": [[(0, 0), (1, 0), (0.3, 1)]],
    "8": [arc(0, 0.46, 0, 360, 0.05), arc(0.46, 1, 0, 360)],
    "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in SIX],
}


def distance(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - (end - start) * min(1, max(0, along)))


def draw(digit: str, width: int, height: int, pen: int) -> list[str]:
    """Rows of pixel art. The 1 is narrow, which is what lets 100 fit."""
    if digit == "1":
        width = width // 2
    lines = [
        pair
        for stroke in STROKES[digit]
        for pair in pairwise(complex(x * (width - pen), y * (height - pen)) for x, y in stroke)
    ]

    def inked(x: int, y: int) -> bool:
        centre = complex(x - (pen - 1) / 2, y - (pen - 1) / 2)
        return any(distance(centre, *line) < pen / 2 + 0.01 for line in lines)

    return ["".join(".#"[inked(x, y)] for x in range(width)) for y in range(height)]
