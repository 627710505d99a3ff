"""Finds what would stop a case from being cut or put together. Each fault is one line."""

from collections.abc import Iterator
from itertools import combinations

import shapely
from shapely.geometry.base import BaseGeometry

from hardware.source.case_plan import LID_LAYERS, SCREW_HEAD_MM, Body, Plan
from hardware.source.case_shapes import Circle, Piece, bounds, edge, rectangle
from hardware.source.lettering import strokes
from pegboard.geometry import GUARD_DIAMETER_MM, Box
from scoreboard import keys

WEB_MM = 1.5  # the narrowest that 3 mm plywood is trusted to survive
_TOUCH = 1e-4  # in millimetres or their square: less is rounding


def off_the_bed(name: str, pieces: list[Piece], bed_mm: tuple[float, float]) -> Iterator[str]:
    x, y, width, height = bounds(piece.outline for piece in pieces)
    if min(x, y) < 0 or x + width > bed_mm[0] or y + height > bed_mm[1]:
        yield (
            f"the {name} sheet needs a bed of {x + width:.1f} x {y + height:.1f} mm, "
            f"and the bed is {bed_mm[0]:g} x {bed_mm[1]:g}"
        )
    for one, other in combinations(pieces, 2):
        if one.outline.intersects(other.outline):
            yield f"the {one.name} and the {other.name} overlap on the {name} sheet"


def thin_webs(piece: Piece) -> Iterator[str]:
    for cutout in piece.cutouts:
        if not piece.outline.contains(cutout):
            yield f"a hole runs off the {piece.name} {_near(cutout)}"
    shapes = [*piece.cutouts, edge(piece.outline)]
    for one, other in shapely.STRtree(shapes).query(shapes, "dwithin", WEB_MM - _TOUCH).T:
        if one < other:
            web = shapely.shortest_line(shapes[one], shapes[other])
            yield f"the {piece.name} has a web of {web.length:.1f} mm {_near(web)}, under {WEB_MM}"


def spoiled_lettering(piece: Piece, covers: list[Circle]) -> Iterator[str]:
    """`covers` are what will stand on the piece."""
    words = [strokes(text).envelope for text in piece.texts]
    others = [*words, *piece.cutouts, *piece.lines, *(cover.shape() for cover in covers)]
    tree = shapely.STRtree(others)
    for text, shape in zip(piece.texts, words, strict=True):
        if len(tree.query(shape, "intersects")) > 1 or not piece.outline.contains(shape):
            yield f"the words '{text.words}' run into something on the {piece.name}"


def face_covers(plan: Plan) -> list[Circle]:
    return [
        *(
            Circle(key.centre, GUARD_DIAMETER_MM if key.number == keys.GAME else key.button.bezel)
            for key in plan.keys
        ),
        *(Circle(screw.centre, SCREW_HEAD_MM) for screw in plan.screws()),
    ]


def collisions(plan: Plan, bodies: list[Body], pieces: dict[str, Piece]) -> Iterator[str]:
    """Parts against each other, the lid's layers, the base and the walls."""
    sheet, (_, _, width, depth) = plan.thickness_mm, plan.footprint
    inside = rectangle(Box(sheet, sheet, width - 2 * sheet, depth - 2 * sheet))
    levels = {name: plan.underside(name) for name in LID_LAYERS} | {"base": -sheet}
    for body in bodies:
        if body.bottom < plan.inside_mm and body.plan.difference(inside).area > _TOUCH:
            yield f"the {body.name} {_near(body.plan)} hits a wall"
        for name, level in levels.items():
            shares_height = min(body.top, level + sheet) - max(body.bottom, level) > _TOUCH
            if shares_height and body.plan.intersection(pieces[name].solid).area > _TOUCH:
                yield f"the {body.name} {_near(body.plan)} hits the {name}"
    for one, other in combinations(bodies, 2):
        if min(one.top, other.top) > max(one.bottom, other.bottom) and one.plan.intersects(
            other.plan
        ):
            yield f"the {one.name} hits the {other.name} {_near(other.plan)}"


def _near(shape: BaseGeometry) -> str:
    return f"at ({shape.centroid.x:.0f}, {shape.centroid.y:.0f})"
