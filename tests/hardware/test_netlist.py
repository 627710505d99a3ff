"""The circuit against the parts' real pinouts. The checks follow wires, and trust no net's name."""

from itertools import combinations
from types import SimpleNamespace

import pytest

from hardware.source import parts
from hardware.source.nets import PIN_NAMES, Pin, netlist
from pico import pins
from scoreboard import keys

# From the datasheets, and not from hardware/source. The physical pin of each GPIO:
GPIO = {
    0: 1, 1: 2, 2: 4, 3: 5, 4: 6, 5: 7, 6: 9, 7: 10, 8: 11, 9: 12, 10: 14, 11: 15, 12: 16, 13: 17,
    14: 19, 15: 20, 16: 21, 17: 22, 18: 24, 19: 25, 20: 26, 21: 27, 22: 29, 26: 31, 27: 32, 28: 34,
}  # fmt: skip
GROUNDS, OUT_3V3, ENABLE, VSYS, VBUS = (3, 8, 13, 18, 23, 28, 38), 36, 37, 39, 40
GATES = ((1, 2, 3), (4, 5, 6), (10, 9, 8), (13, 12, 11))  # the 74AHCT125's enable, input, output

OPTIONS = (*parts.EXTRAS, parts.OUTSIDE)
BUILDS = [
    (lanes, chosen)
    for lanes in (2, 3)
    for count in range(len(OPTIONS) + 1)
    for chosen in combinations(OPTIONS, count)
]


class Circuit:
    def __init__(self, lanes=3, options=parts.EXTRAS, **moved):
        """`U2_14="GND"` moves a pin to another net, and None cuts it off."""
        self.nets = netlist(lanes, options)
        self.refs = {part.ref for part in parts.needed(lanes, options) if part in parts.ELECTRICAL}
        for where, net in moved.items():
            self.nets[Pin(*where.split("_"))] = net
        self.ground = self.at("U1", 38)

    def at(self, ref, number):
        return self.nets.get(Pin(ref, str(number))) or f"open {ref} {number}"

    def ends(self, ref):
        return {self.at(ref, 1), self.at(ref, 2)}

    def resistor(self, one, other):
        return any(self.ends(ref) == {one, other} for ref in self.refs if ref[0] == "R")

    def fed(self, without=""):
        """Every net that can be at 5 V, switched on and with every key down."""
        paths = [("SW1", 2, 1), ("SW1", 5, 4), ("D1", "anode", "band"), ("U3", "VIN", "VOUT")]
        paths += [("U2", 14, output) for _, _, output in GATES]
        paths += [(ref, "VCC", line) for ref in ("DS1", "U4") for line in ("SDA", "SCL")]
        paths += [(ref, *way) for ref in self.refs if ref[0] in "FRK" for way in ((1, 2), (2, 1))]
        live = {self.at("U1", VBUS), self.at("J1", "centre")}
        for _ in paths:
            live |= {
                self.at(ref, end)
                for ref, start, end in paths
                if ref != without and self.at(ref, start) in live - {self.ground}
            }
        return live


def firmware_faults(circuit, firmware=pins):
    def gpio(number):
        return circuit.at("U1", GPIO[number])

    def drives(number, strip):
        din = circuit.at(strip, "DIN")
        return any(
            circuit.at("U2", source) == gpio(number)
            and circuit.resistor(circuit.at("U2", out), din)
            for _, source, out in GATES
        )

    right = {f"LED{lane}": drives(pin, f"LED{lane}") for lane, pin in enumerate(firmware.LANES, 1)}
    for key in range(16):
        pin = firmware.FIRST_KEY + key
        wired = circuit.ends(f"K{key + 1}") == {gpio(pin), circuit.ground}
        right[f"K{key + 1}"] = wired and key < firmware.KEY_COUNT
    for ref in ("DS1", "U4"):
        bus = circuit.at(ref, "SDA"), circuit.at(ref, "SCL")
        right[ref] = bus == (gpio(firmware.I2C_SDA), gpio(firmware.I2C_SCL))
    right["BZ1"] = circuit.resistor(gpio(firmware.BUZZER), circuit.at("BZ1", 1))
    right["U3"] = circuit.at("U3", "ON") == gpio(firmware.STRIP_POWER)
    return [f"{ref} is not on its GPIO" for ref in sorted(circuit.refs) if not right.get(ref, True)]


def rail_faults(circuit):
    at, live = circuit.at, circuit.fed()

    def fitted(*places):
        return [(ref, pin) for ref, pin in places if ref in circuit.refs]

    strips = [f"LED{lane}" for lane in (1, 2, 3)]
    grounded = [("U1", pin) for pin in GROUNDS] + [("U2", 7), ("C1", "-"), ("C2", 2), ("BZ1", 2)]
    grounded += [(ref, "GND") for ref in (*strips, "DS1", "U4", "U3")] + [("J1", "sleeve")]
    for ref, pin in fitted(*grounded):
        if at(ref, pin) != circuit.ground:
            yield f"{ref} {pin} is not grounded"
    for ref, pin in fitted(("U2", 14), ("C1", "+"), ("C2", 1), *((ref, "5V") for ref in strips)):
        if at(ref, pin) not in live or at(ref, pin) != at("LED1", "5V"):
            yield f"{ref} {pin} is off the strips' rail"
    for ref, pin in fitted(("DS1", "VCC"), ("U4", "VCC")):
        if at(ref, pin) != at("U1", OUT_3V3):
            yield f"{ref} is not at 3.3 V"
    for pin in range(1, VSYS):
        if at("U1", pin) in live:
            yield f"5 V reaches Pico pin {pin}"
    for guard in {"F1", "SW1", "U3"} & circuit.refs:
        if at("LED1", "5V") in circuit.fed(without=guard):
            yield f"the strips bypass {guard}"
    if {at("SW1", 5), at("SW1", 6)} != {circuit.ground, at("U1", ENABLE)}:
        yield "SW1 does not stop the Pico"
    if "J1" in circuit.refs:
        if Pin("U1", str(VBUS)) in circuit.nets:
            yield "the outside supply meets VBUS"
        if at("U1", VSYS) not in live - circuit.fed(without="D1"):
            yield "VSYS is not fed through D1"


def floating(circuit):
    """A GPIO drives nothing while the Pico starts, so it does not count."""
    for enable, source, _ in GATES:
        if circuit.at("U2", enable) != circuit.ground:
            yield f"U2 {enable} is not held low"
        net = circuit.at("U2", source)
        if net != circuit.ground and not circuit.resistor(net, circuit.ground):
            yield f"U2 {source} is not held low"
    if "U3" in circuit.refs and not circuit.resistor(circuit.at("U3", "ON"), circuit.ground):
        yield "U3 ON is not held low"


def misnamed(names):
    real = {("U1", pin): f"GP{number}" for number, pin in GPIO.items()}
    real |= {("U1", pin): "GND" for pin in GROUNDS} | {("U2", 7): "GND", ("U2", 14): "VCC"}
    real |= {("U1", 36): "3V3", ("U1", 37): "3V3_EN", ("U1", 39): "VSYS", ("U1", 40): "VBUS"}
    for gate, numbers in enumerate(GATES, 1):
        for number, name in zip(numbers, (f"/{gate}OE", f"{gate}A", f"{gate}Y")):
            real["U2", number] = name
    return [place for place, name in real.items() if names[place[0]][str(place[1])] != name]


def test_pins_have_their_datasheet_names():
    assert misnamed(PIN_NAMES) == []
    slipped = {**PIN_NAMES, "U1": {**PIN_NAMES["U1"], "3": "GP2", "4": "GND"}}
    assert misnamed(slipped) == [("U1", 4), ("U1", 3)]


def test_keys_are_listed_in_the_firmwares_order():
    for name in ("DEAL", "SHOW", "GAME", "MENU"):
        assert parts.BY_REF[f"K{getattr(keys, name) + 1}"].name == f"{name} key"


@pytest.mark.parametrize("check", [firmware_faults, rail_faults, floating])
def test_every_build_is_sound(check):
    faults = {build: list(check(Circuit(*build))) for build in BUILDS}
    assert {build: found for build, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("change", "ref"),
    [
        ({"LANES": (3, 2, 4)}, "LED1"),
        ({"FIRST_KEY": 5}, "K1"),
        ({"KEY_COUNT": 15}, "K16"),
        ({"I2C_SDA": 1, "I2C_SCL": 0}, "DS1"),
        ({"BUZZER": 27}, "BZ1"),
        ({"STRIP_POWER": 28}, "U3"),
    ],
)
def test_a_moved_firmware_pin_is_caught(change, ref):
    firmware = SimpleNamespace(**{**vars(pins), **change})
    assert f"{ref} is not on its GPIO" in firmware_faults(Circuit(), firmware)


@pytest.mark.parametrize(
    ("check", "moved", "fault"),
    [
        (firmware_faults, {"LED2_DIN": "DRIVE2"}, "LED2 is not on its GPIO"),
        (rail_faults, {"LED2_5V": "GND", "LED2_GND": "5V_LED"}, "LED2 GND is not grounded"),
        (rail_faults, {"U2_14": "3V3"}, "U2 14 is off the strips' rail"),
        (rail_faults, {"U2_14": "5V_IN"}, "U2 14 is off the strips' rail"),
        (rail_faults, {"DS1_VCC": "5V_LED"}, "DS1 is not at 3.3 V"),
        (rail_faults, {"U4_VCC": "5V_LED"}, "5 V reaches Pico pin 1"),
        (rail_faults, {"K1_2": "5V_LED"}, "5 V reaches Pico pin 9"),
        (rail_faults, {"R4_2": "5V_LED"}, "5 V reaches Pico pin 4"),
        (rail_faults, {"U2_2": "DRIVE1", "U2_3": "DATA1"}, "5 V reaches Pico pin 4"),
        (rail_faults, {"SW1_2": "5V_IN"}, "the strips bypass F1"),
        (rail_faults, {"U3_VIN": "5V_FUSED"}, "the strips bypass SW1"),
        (rail_faults, {"SW1_6": None, "SW1_4": "ENABLE"}, "SW1 does not stop the Pico"),
        (floating, {"U2_12": None}, "U2 12 is not held low"),
        (floating, {"U2_4": None}, "U2 4 is not held low"),
        (floating, {"R6_2": None}, "U2 9 is not held low"),
        (floating, {"R8_1": None}, "U3 ON is not held low"),
    ],
)
def test_a_wrong_wire_is_caught(check, moved, fault):
    assert fault in check(Circuit(**moved))


@pytest.mark.parametrize(
    ("moved", "fault"),
    [
        ({"U1_40": "5V_IN"}, "the outside supply meets VBUS"),
        ({"U1_39": "5V_FUSED"}, "VSYS is not fed through D1"),
        ({"D1_anode": "VSYS", "D1_band": "5V_FUSED"}, "VSYS is not fed through D1"),
    ],
)
def test_a_wrong_outside_supply_is_caught(moved, fault):
    assert fault in rail_faults(Circuit(2, (parts.OUTSIDE,), **moved))
