"""Writes the case's cut files for your own strip, sheet and cutter."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from hardware.source import case_files, case_lid, case_template, case_tray, case_view, fit
from hardware.source.case_plan import Plan
from hardware.source.case_shapes import Piece, nested
from pegboard.errors import PegboardError


def sheets(plan: Plan) -> dict[str, list[Piece]]:
    """The pieces at their finished sizes, laid out on the bed."""
    back, front, left, right = case_tray.walls(plan)
    rings = [case_tray.guard_ring()] * case_tray.GUARD_RINGS
    street, gauge = case_lid.sample_street(plan), case_tray.gauge(plan)
    alone = [*case_lid.layers(plan), case_lid.diffuser(plan), case_tray.base(plan)]
    found = {piece.name: [piece] for piece in alone}
    found["sides"] = [
        back,
        front,
        left,
        *rings,
        right,
        case_tray.stop(plan),
        *case_tray.rails(plan),
    ]
    found["test-piece"] = [street[0], gauge[0], street[1], gauge[1], *street[2:]]
    return {name: nested(pieces, plan.bed_mm[0]) for name, pieces in found.items()}


def faults(plan: Plan) -> Iterator[str]:
    for name, pieces in sheets(plan).items():
        yield from fit.off_the_bed(
            name, [one.beam_path(plan.kerf_mm) for one in pieces], plan.bed_mm
        )
    large = [*case_lid.layers(plan), case_tray.base(plan), *case_tray.walls(plan)]
    yield from fit.collisions(plan, plan.bodies(), {piece.name: piece for piece in large})
    for piece in large:
        yield from fit.thin_webs(piece)
        yield from fit.spoiled_lettering(
            piece, fit.face_covers(plan) if piece.name == "face" else []
        )


def drawings(plan: Plan) -> dict[str, bytes]:
    for fault in faults(plan):
        raise PegboardError(f"this case cannot be built: {fault}")
    found = {
        "assembled.svg": case_view.drawing(plan),
        "template-face.pdf": case_template.pdf(case_lid.face(plan)),
        "template-plank.pdf": case_template.pdf(case_template.plank(plan)),
    }
    for name, pieces in sheets(plan).items():
        paths = [piece.beam_path(plan.kerf_mm) for piece in pieces]
        found[f"{name}.svg"] = case_files.svg(paths, plan.bed_mm)
        found[f"{name}.dxf"] = case_files.dxf(paths, plan.bed_mm)
    return found


def files() -> dict[str, bytes]:
    return {
        f"case/{lanes}-lanes/{name}": content
        for lanes in (2, 3)
        for name, content in drawings(Plan(lanes)).items()
    }


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PegboardError(f"{message}; see --help")


def main(words: list[str]) -> None:
    usual = Plan()
    parser = _Parser(prog="python -m hardware.source.case", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument("--lanes", type=int, default=usual.lanes, help="2 or 3")
    for name, value, meaning in (
        ("--pitch", usual.pitch_mm, "from one LED to the next"),
        ("--thickness", usual.thickness_mm, "of the sheet, as measured"),
        ("--kerf", usual.kerf_mm, "the width of the cut; 0 if the service allows for it"),
    ):
        parser.add_argument(
            name, type=float, default=value, metavar="MM", help=f"{meaning} ({value:.4g})"
        )
    parser.add_argument(
        "--bed", type=float, nargs=2, default=usual.bed_mm, metavar="MM", help="width and depth"
    )
    parser.add_argument("--no-display", action="store_true", help="leave out its window")
    asked = parser.parse_args(words)
    bed_mm = (asked.bed[0], asked.bed[1])
    plan = Plan(asked.lanes, asked.pitch, asked.thickness, asked.kerf, bed_mm, not asked.no_display)
    if asked.folder.exists() and any(asked.folder.iterdir()):
        raise PegboardError(f"{asked.folder} is not empty: name a new folder")
    made = drawings(plan)
    asked.folder.mkdir(parents=True, exist_ok=True)
    for name, content in made.items():
        (asked.folder / name).write_bytes(content)
    print(f"Wrote {len(made)} files to {asked.folder}. Use four M3 x {plan.screw_mm} mm screws.")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (PegboardError, OSError) as error:
        sys.exit(str(error))
