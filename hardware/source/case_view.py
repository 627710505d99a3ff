"""The case drawn from its own pieces: put together, and with its layers lifted apart."""

from shapely import LineString

from hardware.source import case_lid, case_tray
from hardware.source.case_files import circle, number, path
from hardware.source.case_plan import SCREW_HEAD_MM, Plan
from hardware.source.case_shapes import Circle, Piece, edge, rectangle
from pegboard.geometry import HOLE_DIAMETER_MM, Box
from scoreboard import keys

Vector = tuple[float, float, float]

_WOOD, _SHADED_WOOD, _BURNT, _INK = "#ecd3a5", "#d2b280", "#6b4526", "#43280f"
_LANE_COLOURS = ("#d8362f", "#2f7fd8", "#35a853")
_PEGS = ((88, 72), (73, 61), (47, 41))  # a game to show
_LIFT_MM = 135.0
_ACROSS, _TOWARD, _DOWN = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, -1.0)


def drawing(plan: Plan) -> bytes:
    face, baffle, guide, deck = layers = case_lid.layers(plan)
    film, sheet = case_lid.diffuser(plan), plan.thickness_mm
    shapes = [
        _define(piece) for piece in (*layers, film, case_tray.base(plan), *case_tray.walls(plan))
    ]
    shapes.append(_define(case_tray.guard_ring()))
    top = plan.underside("face") + sheet
    whole = [_tray(plan)]
    whole += [
        _slab(layer.name, plan.underside(layer.name) + sheet, sheet) for layer in layers[::-1]
    ]
    whole.append(_fittings(plan, top))
    apart = [_tray(plan), _label(plan, "tray", plan.inside_mm / 2)]
    for step, layer in enumerate((deck, guide, baffle, film, face), 1):
        z = plan.inside_mm + step * _LIFT_MM + 20
        if layer is film:
            apart.append(_flat(z, _side(film.name, "#ffffffdd")))
        else:
            apart.append(_slab(layer.name, z, sheet))
        apart.append(_label(plan, layer.name, z))
        if layer is deck:
            apart.append(_flat(z, _strips(plan)))
    apart.append(_fittings(plan, z))
    width = plan.face.width_mm
    caption = f"{plan.lanes} lanes, {width:.0f} x {plan.face.height_mm:.0f} x {top + sheet:.0f} mm"
    scale = 345 / (width + 50)
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 300" '
        f'font-family="sans-serif" fill="{_INK}" stroke-linejoin="round" stroke-linecap="round">',
        '<rect width="600" height="300" fill="#f7f4ee"/>',
        "<defs>", *shapes, "</defs>",
        f'<g transform="translate(66 48) scale({scale:.3f})">', *whole, "</g>",
        f'<g transform="translate(438 214) scale({scale * 0.4:.3f})">', *apart, "</g>",
        f'<text x="190" y="284" font-size="8" text-anchor="middle">{caption}</text>',
        "</svg>\n",
    ]).encode()  # fmt: skip


def _seen(x: float, y: float, z: float) -> tuple[float, float]:
    """From above, the front and a little to the right."""
    return 0.97 * x - 0.24 * y, 0.18 * x + 0.74 * y - 0.65 * z


def _placed(origin: Vector, right: Vector, down: Vector, content: str) -> str:
    matrix = " ".join(number(value) for axis in (right, down, origin) for value in _seen(*axis))
    return f'<g transform="matrix({matrix})">{content}</g>'


def _flat(z: float, content: str) -> str:
    return _placed((0, 0, z), _ACROSS, _TOWARD, content)


def _define(piece: Piece) -> str:
    name = piece.name.replace(" ", "-")
    outline = path(map(edge, (piece.outline, *piece.openings)))
    for (x, y), across in piece.holes:
        radius, step = number(across / 2), number(across)
        arc = f"a{radius},{radius} 0 0 0"
        outline += f"M{number(x - across / 2)},{number(y)}{arc} {step},0{arc} -{step},0"
    return (
        f'<path id="{name}" fill-rule="evenodd" d="{outline}"/>\n<path id="{name}-ink" '
        f'fill="none" stroke="{_INK}" stroke-width=".3" d="{path(piece.engraving())}"/>'
    )


def _side(name: str, fill: str, inked: bool = False) -> str:
    ink = f'<use href="#{name}-ink"/>' if inked else ""
    return f'<use href="#{name}" fill="{fill}" stroke="{_BURNT}" stroke-width=".25"/>{ink}'


def _slab(name: str, top: float, thickness: float) -> str:
    """Thickness is drawn as a pile of outlines."""
    pile = [_flat(top - thickness * step / 4, _side(name, _BURNT)) for step in (4, 3, 2, 1)]
    return "".join(pile) + _flat(top, _side(name, _WOOD, inked=True))


def _tray(plan: Plan) -> str:
    (_, _, width, depth), sheet, high = plan.footprint, plan.thickness_mm, plan.inside_mm
    floor = rectangle(Box(sheet, sheet, width - 2 * sheet, depth - 2 * sheet))
    rim = path([edge(rectangle(plan.footprint)), edge(floor)])
    ends = f'<path d="M0,0H{number(width)}v{number(high + sheet)}H0z" fill="{_BURNT}"/>'
    side = f'<path d="M0,0H{number(depth)}v{number(high + sheet)}H0z" fill="{_BURNT}"/>'
    boards = [plan.perfboard(), *plan.modules().values()]
    return "".join([
        _flat(0, _side("base", _WOOD, inked=True)),
        _placed((width, sheet, high), (-1, 0, 0), _DOWN, _side("back", _SHADED_WOOD)),
        _placed((sheet, 0, high), _TOWARD, _DOWN, _side("left", _SHADED_WOOD)),
        _flat(sheet, _filled([edge(rectangle(box)) for box in boards], "#2c7a4b")),
        _placed((0, depth, high), _ACROSS, _DOWN, ends + _side("front", _SHADED_WOOD)),
        _placed((width, depth, high), (0, -1, 0), _DOWN, side + _side("right", _SHADED_WOOD)),
        _flat(high, f'<path d="{rim}" fill="{_BURNT}" fill-rule="evenodd"/>'),
    ])  # fmt: skip


def _strips(plan: Plan) -> str:
    strips = [strip for lane in range(plan.lanes) for strip in plan.face.strips(lane)]
    rows = [
        LineString([(x + 1, y + high / 2), (x + long, y + high / 2)]) for x, y, long, high in strips
    ]
    return _filled([edge(rectangle(strip)) for strip in strips], "#222") + (
        f'<path d="{path(rows)}" stroke="#fff" stroke-width="5" stroke-linecap="butt" '
        f'stroke-dasharray="5 {plan.pitch_mm - 5:.3f}"/>'
    )


def _fittings(plan: Plan, top: float) -> str:
    found = [
        _disc(Circle(screw.centre, SCREW_HEAD_MM), top, 1.5, "#c9a94e") for screw in plan.screws()
    ]
    if plan.display:
        found.append(_flat(top, _filled([edge(rectangle(plan.face.display_window()))], "#111")))
    for lane in range(plan.lanes):
        for hole, glow in zip(_PEGS[lane], (7, 0), strict=True):
            at = plan.face.hole(lane, hole)
            halo = f'<g opacity=".35">{circle(Circle(at, glow))}</g>' if glow else ""
            light = circle(Circle(at, HOLE_DIAMETER_MM))
            found.append(_flat(top, f'<g fill="{_LANE_COLOURS[lane]}">{halo}{light}</g>'))
    for key in plan.keys:
        colour = "#f3efe6" if key.lane is None else _LANE_COLOURS[key.lane]
        found.append(_disc(Circle(key.centre, key.button.bezel), top, 2, "#2a2a2a"))
        found.append(_disc(Circle(key.centre, key.button.hole * 0.85), top + 2, 2, colour))
        if key.number == keys.GAME:
            rings = _slab("guard-ring", top + 2 * plan.thickness_mm, 2 * plan.thickness_mm)
            x, y = map(number, _seen(*key.centre, 0))
            found.append(f'<g transform="translate({x} {y})">{rings}</g>')
    return "".join(found)


def _disc(disc: Circle, bottom: float, height: float, colour: str) -> str:
    side = f'<g fill="{colour}">{circle(disc)}</g><g fill="#000" opacity=".3">{circle(disc)}</g>'
    pile = [_flat(bottom + height * step / 2, side) for step in (0, 1)]
    return "".join(pile) + _flat(bottom + height, f'<g fill="{colour}">{circle(disc)}</g>')


def _filled(outlines: list[LineString], colour: str) -> str:
    return f'<path d="{path(outlines)}" fill="{colour}"/>'


def _label(plan: Plan, words: str, z: float) -> str:
    x, y = _seen(plan.face.width_mm, plan.face.height_mm * 0.55, z)
    return f'<text x="{number(x + 36)}" y="{number(y)}" font-size="18">{words}</text>'
