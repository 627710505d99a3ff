"""What is joined to what. Pins go by their physical number, or by the name printed beside them."""

from typing import NamedTuple

from hardware.source import parts
from pegboard.geometry import LANE_KEY_LABELS


class Pin(NamedTuple):
    ref: str
    number: str


Netlist = dict[Pin, str]


def _numbered(names: str) -> dict[str, str]:
    return {str(number): name for number, name in enumerate(names.split(), 1)}


PIN_NAMES = {
    "U1": _numbered(
        "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 "
        "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND "
        "VSYS VBUS"
    ),
    "U2": _numbered("/1OE 1A 1Y /2OE 2A 2Y GND 3Y 3A /3OE 4Y 4A /4OE VCC"),
    "SW1": _numbered("A-on A-common A-off B-on B-common B-off"),
}
# The input and output pins of the buffer for each lane.
BUFFERS = (("2", "3"), ("5", "6"), ("9", "8"))
KEY_NETS = (
    *(f"L{lane}_{label}" for lane in (1, 2, 3) for label in LANE_KEY_LABELS),
    *("DEAL", "SHOW", "GAME", "MENU"),
)


def pin_name(pin: Pin) -> str:
    return PIN_NAMES.get(pin.ref, {}).get(pin.number, "")


def netlist(lanes: int = 3, options: tuple[str, ...] = ()) -> Netlist:
    """The net on each connected pin. Pins that are left out stay open."""
    nets: Netlist = {}

    def join(ref: str, *pins: tuple[str | int, str]) -> None:
        nets.update({Pin(ref, str(number)): net for number, net in pins})

    def pico(name: str, net: str) -> None:
        join("U1", *((number, net) for number, has in PIN_NAMES["U1"].items() if has == name))

    def between(ref: str, first: str, second: str) -> None:
        join(ref, (1, first), (2, second))

    pico("GND", "GND")
    pico("3V3_EN", "ENABLE")
    if parts.OUTSIDE in options:
        join("J1", ("centre", "5V_IN"), ("sleeve", "GND"))
        join("D1", ("anode", "5V_FUSED"), ("band", "VSYS"))
        pico("VSYS", "VSYS")
    else:
        pico("VBUS", "5V_IN")
    between("F1", "5V_IN", "5V_FUSED")
    switched = "5V_SWITCHED" if parts.LOAD_SWITCH in options else "5V_LED"
    join("SW1", (1, switched), (2, "5V_FUSED"), (5, "GND"), (6, "ENABLE"))
    if parts.LOAD_SWITCH in options:
        join("U3", ("VIN", switched), ("GND", "GND"), ("ON", "LED_ON"), ("VOUT", "5V_LED"))
        between("R8", "LED_ON", "GND")
        pico("GP26", "LED_ON")
    join("C1", ("+", "5V_LED"), ("-", "GND"))
    between("C2", "5V_LED", "GND")

    # Sharing the strips' rail, the buffer cannot feed them through DIN while they are off.
    join("U2", (14, "5V_LED"), *((number, "GND") for number in (7, 1, 4, 10, 12, 13)))
    for lane, (source, output) in enumerate(BUFFERS, 1):
        pico(f"GP{lane + 1}", f"DATA{lane}")
        join("U2", (source, f"DATA{lane}"), (output, f"DRIVE{lane}"))
        between(f"R{lane + 3}", f"DATA{lane}", "GND")
        between(f"R{lane}", f"DRIVE{lane}", f"DIN{lane}")
        join(f"LED{lane}", ("5V", "5V_LED"), ("DIN", f"DIN{lane}"), ("GND", "GND"))

    for number, net in enumerate(KEY_NETS):
        pico(f"GP{6 + number}", net)
        between(f"K{number + 1}", net, "GND")

    for name, net in (("GP0", "SDA"), ("GP1", "SCL"), ("3V3", "3V3"), ("GP22", "BUZZER")):
        pico(name, net)
    for module in ("DS1", "U4"):
        join(module, ("GND", "GND"), ("VCC", "3V3"), ("SCL", "SCL"), ("SDA", "SDA"))
    between("R7", "BUZZER", "PIEZO")
    between("BZ1", "PIEZO", "GND")

    fitted = {part.ref for part in parts.needed(lanes, options)}
    kept = {pin: net for pin, net in nets.items() if pin.ref in fitted}
    ends = list(kept.values())
    return {pin: net for pin, net in kept.items() if ends.count(net) > 1}
