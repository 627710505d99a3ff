"""Wiring diagrams. Each names the parts that a wire runs between; the netlist gives the pins."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from wireviz import wireviz

from hardware.source import parts
from hardware.source.nets import KEY_NETS, Netlist, Pin, netlist, pin_name
from pegboard.errors import PegboardError

FOLDER = Path(__file__).parent.parent
_COLOURS = {
    **{"GND": "BK", "3V3": "OG", "VSYS": "RD", "SDA": "BU", "SCL": "YE", "ENABLE": "VT"},
    **{f"{net}2": "BU" for net in ("DATA", "DRIVE", "DIN")},
    **{f"{net}3": "YE" for net in ("DATA", "DRIVE", "DIN")},
    **dict(zip(KEY_NETS, ("GN", "BU", "YE", "VT") * 4, strict=True)),
}
_GAP = "\N{NO-BREAK SPACE}" * 3  # Graphviz leaves no room between neighbouring labels


class Diagram(NamedTuple):
    title: str
    runs: tuple[str, ...]  # each is two designators, then the nets that pass between them
    options: tuple[str, ...] = (parts.DISPLAY, parts.CLOCK, parts.SOUND)


def _keys(title: str, first: int) -> Diagram:
    return Diagram(title, tuple(f"U1 K{n + 1} {KEY_NETS[n]} GND" for n in range(first, first + 4)))


DIAGRAMS = {
    "power": Diagram(
        "Power",
        ("U1 F1 5V_IN", "F1 SW1 5V_FUSED", "SW1 C1 5V_LED", "U1 SW1 ENABLE GND", "U1 C1 GND"),
    ),
    "shifter-power": Diagram("Level shifter: power", ("C1 C2 5V_LED GND", "C2 U2 5V_LED GND")),
    "shifter": Diagram(
        "Level shifter: inputs",
        (
            "U1 U2 DATA1 DATA2 DATA3",
            *(f"U2 R{lane + 3} DATA{lane}" for lane in (1, 2, 3)),
            *(f"R{lane + 3} C2 GND" for lane in (1, 2, 3)),
        ),
    ),
    "strips": Diagram(
        "Strips, at hole 1",
        tuple(
            run
            for n in (1, 2, 3)
            for run in (f"U2 R{n} DRIVE{n}", f"R{n} LED{n} DIN{n}", f"C1 LED{n} 5V_LED GND")
        ),
    ),
    **{f"keys-lane-{n}": _keys(f"Keys of lane {n}", 4 * n - 4) for n in (1, 2, 3)},
    "keys-table": _keys("DEAL, SHOW, GAME and MENU", 12),
    "display-clock": Diagram(
        "Display and clock", ("U1 DS1 GND 3V3 SCL SDA", "U1 U4 GND 3V3 SCL SDA")
    ),
    "buzzer": Diagram("Buzzer", ("U1 R7 BUZZER", "R7 BZ1 PIEZO", "U1 BZ1 GND")),
    "load-switch": Diagram(
        "Load switch, in place of the wire from SW1 to C1",
        ("SW1 U3 5V_SWITCHED", "U3 C1 5V_LED", "U1 U3 LED_ON GND", "U3 R8 LED_ON GND"),
        (parts.LOAD_SWITCH,),
    ),
    "outside-supply": Diagram(
        "Outside supply, in place of the wire from VBUS to F1",
        ("J1 F1 5V_IN", "F1 SW1 5V_FUSED", "F1 D1 5V_FUSED", "D1 U1 VSYS", "J1 C1 GND"),
        (parts.OUTSIDE,),
    ),
}


def wires(run: str, nets: Netlist) -> list[tuple[Pin, Pin]]:
    source, target, *names = run.split()

    def pins(ref: str, name: str) -> list[Pin]:
        found = [pin for pin, net in nets.items() if pin.ref == ref and net == name]
        if not found:
            raise ValueError(f"a wiring diagram takes {name} to {ref}; the nets do not")
        return found

    def start(name: str) -> Pin:
        if (source, name) != ("U1", "GND"):
            return pins(source, name)[0]
        # The ground nearest to the first signal, or else the one beside the supply pins.
        near = next((int(pins("U1", net)[0].number) for net in names if net != name), 38)
        return min(pins("U1", name), key=lambda pin: abs(int(pin.number) - near))

    return [(start(name), end) for name in names for end in pins(target, name)]


def harness(diagram: Diagram) -> dict[str, Any]:
    """The diagram in WireViz's terms."""
    nets = netlist(3, diagram.options)
    cables: dict[str, Any] = {}
    connections = []
    used: dict[Pin, None] = {}  # in the order of the wires, so that few of them cross
    for run in diagram.runs:
        starts, ends = zip(*wires(run, nets), strict=True)
        names, cable = [nets[pin] for pin in starts], f"cable{len(cables)}"
        used |= dict.fromkeys((*starts, *ends))
        supply = ends[0].ref == "C1" or any(net.startswith("5V") for net in names)
        heavy = supply and ends[0].ref not in ("C2", "U2", "D1")
        cables[cable] = {
            "colors": ["RD" if net[:2] == "5V" else _COLOURS.get(net, "GN") for net in names],
            "wirelabels": [f" {name}{_GAP}" for name in names],
            "gauge": "22 AWG" if heavy else "26 AWG",
            "category": "bundle",
            "show_name": False,
            "show_wirecount": False,
        }
        connections.append(
            [
                {starts[0].ref: [_id(pin) for pin in starts]},
                {cable: list(range(1, len(names) + 1))},
                {ends[0].ref: [_id(pin) for pin in ends]},
            ]
        )
    connectors = {}
    for ref in sorted({pin.ref for pin in used}):
        pins = [pin for pin in used if pin.ref == ref]
        if ref.startswith("LED"):
            pins.sort(key=list(nets).index)  # as the pads lie
        name = f"{parts.BY_REF[ref].name} {parts.VALUES.get(ref, '')}".strip()
        labels = [pin_name(pin) + _GAP for pin in pins]
        connectors[ref] = {
            "type": name + _GAP,
            "pins": [_id(pin) for pin in pins],
            "show_pincount": False,
            **({"pinlabels": labels} if pin_name(pins[0]) else {}),
        }
    title = {"label": diagram.title, "labelloc": "t", "fontsize": "20", "ranksep": "1.1"}
    return {
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
        "tweak": {"override": {"graph": title}},
    }


def _id(pin: Pin) -> int | str:
    """WireViz reads a hyphen as a range of pins."""
    return int(pin.number) if pin.number.isdigit() else pin.number.replace("-", "minus")


def drawn(description: dict[str, Any], previous: bytes) -> bytes:
    """Graphviz's layout varies with its version and fonts, so a drawing is kept for as long as
    its last line, a digest of the description and of the picture, holds."""
    recipe = json.dumps(description, sort_keys=True).encode()

    def sealed(picture: bytes) -> bytes:
        return picture + b"<!-- %s -->\n" % hashlib.sha256(recipe + picture).hexdigest().encode()

    if previous == sealed(previous.rpartition(b"<!-- ")[0]):
        return previous
    if not shutil.which("dot"):
        raise PegboardError("a wiring diagram must be redrawn: install Graphviz")
    return sealed(wireviz.parse(description, return_types="svg").encode())


def files() -> dict[str, bytes]:
    made = {}
    for name, diagram in DIAGRAMS.items():
        path = f"wiring/{name}.svg"
        previous = (FOLDER / path).read_bytes() if (FOLDER / path).exists() else b""
        made[path] = drawn(harness(diagram), previous)
    return made
