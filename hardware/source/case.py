"""Writes the case's cut files for your own strip, sheet and cutter."""

from hardware.source import case_files, case_lid, case_tray
from hardware.source.case_plan import Plan
from hardware.source.case_shapes import Piece, nested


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


def drawings(plan: Plan) -> dict[str, bytes]:
    found = {}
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
