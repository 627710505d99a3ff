"""The schematics. The layout is given here; every net name and wire comes from the netlist."""

import re
from collections.abc import Callable
from typing import Literal

import schemdraw
from schemdraw import elements, logic

from hardware.source import parts
from hardware.source.nets import BUFFERS, KEY_NETS, PIN_NAMES, Netlist, Pin, netlist, pin_name

Align = Literal["left", "center", "right"]

_ROW, _SPAN = 0.62, 3.4
_SYMBOLS: dict[str, Callable[[], elements.Element2Term]] = {
    "R": elements.Resistor,
    "F": elements.Fuse,
    "C": elements.Capacitor,
    "D": elements.Schottky,
    "K": elements.Button,
    "S": elements.Switch,
    "U": logic.Buf,
    "B": elements.Crystal,
}


class Sheet:
    def __init__(self, nets: Netlist) -> None:
        self.nets = nets
        self.drawn: set[Pin] = set()
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(lw=1.3, bgcolor="white", margin=0.8, font="Arial, sans-serif")

    def text(
        self,
        x: float,
        y: float,
        words: str,
        align: Align = "left",
        size: int = 10,
        ink: str = "#000",
    ) -> None:
        # Placed by the baseline, as viewers disagree about where the middle of a line is.
        label = elements.Label().at((x, y - size / 80)).theta(0)
        label.label(words, ofst=(0, 0), halign=align, valign="base", fontsize=size, color=ink)
        self._drawing.add(label)

    def heading(self, x: float, y: float, words: str, note: str = "") -> None:
        self.text(x, y, words, size=14)
        if note:
            self.text(x, y - 0.65, note, ink="#555")

    def chain(self, x: float, y: float, *links: tuple[str, str, str]) -> None:
        """Parts in series from left to right, each as its designator and two of its pins."""
        net = self._take(Pin(*links[0][:2]))
        self._net(x - 0.15, y, net, "right")
        for place, (ref, first, second) in enumerate(links):
            if place:
                self._drawing.add(elements.Dot().at((x, y)))
                self._net(x, y - 0.42, net, "center")
            if self._take(Pin(ref, first)) != net:
                raise ValueError(f"the schematic joins {ref} pin {first} to {net}; the nets do not")
            self._drawing.add(_SYMBOLS[ref[0]]().endpoints((x, y), (x + _SPAN, y)))
            words = f"{ref} {parts.VALUES.get(ref, '')}".strip()
            self.text(x + _SPAN / 2, y + (0.72 if ref[0] in "KSU" else 0.58), words, "center")
            if ref in PIN_NAMES or first != "1":
                self.text(x + 0.65, y + 0.22, first, "center", 9)
                self.text(x + _SPAN - 0.65, y + 0.22, second.replace("-", "−"), "center", 9)
            net, x = self._take(Pin(ref, second)), x + _SPAN
        self._net(x + 0.15, y, net, "left")

    def each(self, x: float, y: float, refs: list[str]) -> None:
        for row, ref in enumerate(refs):
            first, second = (pin.number for pin in self.nets if pin.ref == ref)
            self.chain(x, y - 1.6 * row, (ref, first, second))

    def box(
        self, x: float, y: float, ref: str, title: str, left: list[str], right: list[str]
    ) -> None:
        width, bottom = (3.6 if right else 2.0), y - _ROW * (max(len(left), len(right)) + 0.5)
        corners = [(x, y), (x + width, y), (x + width, bottom), (x, bottom)]
        for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
            self._drawing.add(elements.Line().endpoints(start, end))
        self.text(x + width / 2, y + 0.4, f"{ref} {title}", "center")
        for numbers, edge, out in ((left, x, -1), (right, x + width, 1)):
            inward: Align = "left" if out < 0 else "right"
            outward: Align = "right" if out < 0 else "left"
            for row, number in enumerate(numbers):
                pin, level = Pin(ref, number), y - _ROW * (row + 0.75)
                self._drawing.add(elements.Line().endpoints((edge, level), (edge + out, level)))
                self.text(edge - 0.15 * out, level, pin_name(pin) or number, inward)
                if pin_name(pin):
                    self.text(edge + 0.45 * out, level + 0.22, number, "center", 9)
                self._net(edge + 1.15 * out, level, self._take(pin), outward)

    def module(self, x: float, y: float, ref: str, title: str) -> None:
        self.box(x, y, ref, title, [pin.number for pin in self.nets if pin.ref == ref], [])

    def svg(self) -> bytes:
        image = self._drawing.get_imagedata("svg").decode()
        # The last digits of a float may differ between machines.
        return re.sub(r"\d+\.\d{4,}", lambda match: f"{float(match[0]):.2f}", image).encode()

    def _take(self, pin: Pin) -> str:
        self.drawn.add(pin)
        return self.nets.get(pin, "open")

    def _net(self, x: float, y: float, net: str, align: Align) -> None:
        ink = {"GND": "#000", "open": "#888", "3V3": "#a50"}.get(net, "#04a")
        self.text(x, y, net, align, ink="#c00" if net.startswith(("5V", "VSYS")) else ink)


def _numbers(first: int, last: int) -> list[str]:
    step = 1 if last > first else -1
    return [str(number) for number in range(first, last + step, step)]


def _supply(sheet: Sheet, x: float, y: float) -> None:
    sheet.chain(x, y, ("F1", "1", "2"), ("SW1", "2", "1"))
    sheet.chain(x + _SPAN, y - 1.7, ("SW1", "5", "6"))
    note = "SW1 is one switch. On: 2 joins 1. Off: 5 joins 6, which stops the Pico."
    sheet.text(x - 1.5, y - 2.6, note, ink="#555")


def whole(nets: Netlist) -> Sheet:
    """Three lanes and every extra but the load switch."""
    sheet = Sheet(nets)
    note = "Like names are joined. For two lanes leave out LED3, R3 and K9 to K12. Not yet built."
    sheet.heading(0, 2.2, "Pegboard", note)
    sheet.box(3, 0, "U1", "Pico, from above, USB at the top", _numbers(1, 20), _numbers(40, 21))
    sheet.box(3, -14.6, "U2", "74AHCT125, notch at the top", _numbers(1, 7), _numbers(14, 8))
    sheet.heading(11.5, 0.4, "Power")
    _supply(sheet, 13, -1)
    sheet.each(24.5, -1, ["C1", "C2"])
    sheet.heading(11.5, -5, "Lanes")
    for lane, (source, output) in enumerate(BUFFERS, 1):
        y = -3.2 - 3.3 * lane
        sheet.chain(13, y, ("U2", source, output), (f"R{lane}", "1", "2"))
        sheet.each(13, y - 1.6, [f"R{lane + 3}"])
        sheet.module(26, y + 1.1, f"LED{lane}", "121 x WS2812B")
    sheet.heading(11.5, -16, "Optional: display, clock and passive piezo buzzer")
    sheet.module(14, -17.4, "DS1", "SSD1306")
    sheet.module(18.6, -17.4, "U4", "DS3231")
    sheet.chain(23, -18.6, ("R7", "1", "2"), ("BZ1", "1", "2"))
    sheet.heading(0, -21.2, "Keys", "The Pico's own pull-ups hold them high.")
    for first in range(0, len(KEY_NETS), 4):
        sheet.each(2.2 + 1.95 * first, -23.4, [f"K{first + row}" for row in (1, 2, 3, 4)])
    return sheet


def load_switch(nets: Netlist) -> Sheet:
    sheet = Sheet(nets)
    note = "Leave the slide on U3 at off. All else is as in the main schematic."
    sheet.heading(0, 2.4, "With the load switch", note)
    _supply(sheet, 1.6, 0)
    sheet.module(16, 0.4, "U3", "Pololu 2810")
    sheet.box(3, -4.4, "U1", "Pico", ["38"], ["40", "37", "31"])
    sheet.each(14, -5.4, ["R8"])
    return sheet


def outside_supply(nets: Netlist) -> Sheet:
    sheet = Sheet(nets)
    note = "Nothing joins VBUS. All else is as in the main schematic."
    sheet.heading(0, 2.4, "With an outside 5 V supply", note)
    _supply(sheet, 1.6, 0)
    sheet.module(16, 0.4, "J1", "5 V jack")
    sheet.box(3, -4.4, "U1", "Pico", ["38"], ["40", "39", "37"])
    sheet.each(14, -5.4, ["D1"])
    return sheet


def sheets() -> dict[str, Sheet]:
    return {
        "schematic.svg": whole(netlist(3, (parts.DISPLAY, parts.CLOCK, parts.SOUND))),
        "schematic-load-switch.svg": load_switch(netlist(3, (parts.LOAD_SWITCH,))),
        "schematic-outside-supply.svg": outside_supply(netlist(3, (parts.OUTSIDE,))),
    }


def files() -> dict[str, bytes]:
    schemdraw.svgconfig.text = "text"  # outlines would depend on the fonts installed
    return {name: sheet.svg() for name, sheet in sheets().items()}
