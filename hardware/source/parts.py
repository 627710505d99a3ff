"""Every part of the board. Prices are estimates in US dollars, without postage."""

from dataclasses import dataclass
from typing import NamedTuple

from pegboard.geometry import LANE_KEY_LABELS


class Size(NamedTuple):
    """Millimetres. A panel part's height is its depth behind the panel, with its solder tags."""

    length: float
    width: float
    height: float


@dataclass(frozen=True)
class Part:
    ref: str
    name: str
    buy: str  # a maker's part number, or words to search for
    substitutes: str
    usd: float  # for one
    size: Size | None = None  # only for what needs room of its own in the case
    lanes: int = 2  # the fewest lanes that need it
    option: str = ""  # empty if every board needs it
    quantity: int = 1


CASE, PLANK, SPARE = "case", "plank", "spare"
DISPLAY, CLOCK, SOUND = "display", "clock", "sound"
LOAD_SWITCH, OUTSIDE = "load switch", "outside supply"
EXTRAS = (DISPLAY, CLOCK, SOUND, LOAD_SWITCH)

DATA_OHMS, PULL_DOWN_OHMS, BUZZER_OHMS, BULK_UF = 330, 4700, 330, 47
POWER_SWITCH_HOLE_MM, JACK_HOLE_MM = 6.2, 8.0

PERFBOARD = Size(70, 50, 16)  # with the Pico soldered flat at one short edge, and all it carries
PICO = Size(51, 21, 4)
ARCADE_KEY = Size(28, 28, 32)
TABLE_KEY = Size(16, 16, 22)
GAME_KEY = Size(11, 11, 20)
POWER_SWITCH = Size(13.2, 12.7, 15)
DISPLAY_MODULE = Size(28, 28, 5)
CLOCK_MODULE = Size(38, 22, 14)
LOAD_SWITCH_MODULE = Size(15.3, 15.3, 4)
BUZZER = Size(12.2, 12.2, 6.5)
JACK = Size(12, 12, 18)

_STRIP = "WS2812B strip 144 LEDs/m 1 m 5V IP30 12 mm wide"
_STRIP_OTHERS = "SK6812 RGB or RGBW at 144/m; no 12 V or sleeved strip"
_KEY_OTHERS = "any normally open push button for the same hole"


def _resistor(ref: str, job: str, ohms: int, lanes: int = 2, option: str = "") -> Part:
    others = {DATA_OHMS: "300 to 500 ohms", PULL_DOWN_OHMS: "3300 to 8200 ohms"}[ohms]
    buy = f"{ohms} ohm 1/4 W through-hole resistor"
    return Part(ref, f"{job} resistor", buy, others, 0.05, lanes=lanes, option=option)


def _lane(lane: int) -> list[Part]:
    lanes = max(lane, 2)
    key = "24 mm arcade button; red for lane 1, blue for 2, green for 3"
    return [
        Part(f"LED{lane}", f"Lane {lane} strip", _STRIP, _STRIP_OTHERS, 9.0, lanes=lanes),
        _resistor(f"R{lane}", "Data", DATA_OHMS, lanes),
        *(
            Part(f"K{4 * lane - 3 + which}", f"Lane {lane} {label} key", key, "Sanwa OBSF-24",
                 0.8, ARCADE_KEY, lanes)
            for which, label in enumerate(LANE_KEY_LABELS)
        ),
    ]  # fmt: skip


# fmt: off
ELECTRICAL = (
    Part("U1", "Raspberry Pi Pico", "Raspberry Pi SC0915, without headers",
         "Pico W or Pico 2", 4.0, PICO),
    Part("U2", "Level shifter", "Texas Instruments SN74AHCT125N",
         "any 74AHCT125 in DIP-14; not HC, AHC or HCT", 0.8),
    Part("F1", "Resettable fuse", "Bourns MF-R090-0-9",
         "Littelfuse RUEF090; the plain MF-R090 drops twice the voltage", 0.5),
    Part("SW1", "Power switch", "MTS-202 DPDT ON-ON miniature toggle switch",
         "any DPDT ON-ON for a 6 mm hole, 2 A or more", 1.0, POWER_SWITCH),
    Part("C1", "Bulk capacitor", f"{BULK_UF} uF 16 V radial electrolytic, 5 x 7 mm",
         "10 V or more; no larger in value", 0.15),
    Part("C2", "Decoupling capacitor", "100 nF 50 V X7R through-hole ceramic",
         "100 nF to 1 uF ceramic", 0.1),
    *_lane(1), *_lane(2), *_lane(3),
    *(_resistor(f"R{number}", "Pull-down", PULL_DOWN_OHMS) for number in (4, 5, 6)),
    Part("K13", "DEAL key", "PBS-33B 12 mm momentary push button", _KEY_OTHERS, 0.5, TABLE_KEY),
    Part("K14", "SHOW key", "PBS-33B 12 mm momentary push button", _KEY_OTHERS, 0.5, TABLE_KEY),
    Part("K15", "GAME key", "PBS-110 7 mm momentary push button", _KEY_OTHERS, 0.3, GAME_KEY),
    Part("K16", "MENU key", "PBS-33B 12 mm momentary push button", _KEY_OTHERS, 0.5, TABLE_KEY),
    Part("DS1", "Display", "0.96 inch SSD1306 128x64 I2C OLED module, 4 pins",
         "SSD1315 at address 0x3C; not SH1106", 3.0, DISPLAY_MODULE, option=DISPLAY),
    Part("U4", "Clock", "DS3231 I2C module ZS-042; remove its charging resistor",
         "Adafruit 3013 with a CR1220, which does not charge", 2.5, CLOCK_MODULE, option=CLOCK),
    Part("BZ1", "Passive piezo buzzer", "TDK PS1240P02BT",
         "any passive piezo; not active or magnetic", 0.7, BUZZER, option=SOUND),
    _resistor("R7", "Buzzer", BUZZER_OHMS, option=SOUND),
    Part("U3", "Load switch", "Pololu 2810 Mini MOSFET Slide Switch LV",
         "high-side 5 V switch, 2 A or more, on at 3.3 V", 4.5, LOAD_SWITCH_MODULE,
         option=LOAD_SWITCH),
    _resistor("R8", "Pull-down", PULL_DOWN_OHMS, option=LOAD_SWITCH),
    Part("J1", "Supply jack", "DC-022B 5.5 x 2.1 mm panel jack", "any for an 8 mm hole", 0.6,
         JACK, option=OUTSIDE),
    Part("D1", "Schottky diode", "1N5817", "1N5819", 0.2, option=OUTSIDE),
)

SUNDRIES = (
    Part("PB1", "Perfboard", "5 x 7 cm double-sided perfboard, 2.54 mm", "stripboard", 0.7,
         PERFBOARD),
    Part("W1", "Power wire", "22 AWG stranded wire, 1.5 m each of red and black", "24 AWG", 1.5),
    Part("W2", "Signal wire", "26 AWG stranded silicone wire, 10 m in several colours",
         "28 AWG for keys and data", 3.0),
    Part("W3", "USB cable", "USB A to micro-B data cable, 1 m, 24 AWG power wires",
         "USB C to micro-B; not charge-only", 2.0),
    Part("W4", "Sleeving and ties", "2.5 mm heat-shrink tube, 1 m, and 150 mm cable ties",
         "tape", 1.0),
    Part("BT1", "Clock cell", "CR2032", "none", 0.5, option=CLOCK),
    Part("PS1", "Outside supply", "regulated 5 V 3 A adapter, 5.5 x 2.1 mm, centre positive",
         "any safety-listed 5 V adapter of 2 to 4 A", 8.0, option=OUTSIDE),
    Part("LED4", "Spare strip for bad cuts", _STRIP, "the same batch as the lanes", 9.0,
         option=SPARE),
    Part("M1", "Plank", "planed board 850 x 70 x 18 mm", "any dry offcut", 5.0, option=PLANK),
    Part("M2", "Box for the plank's keys", "ABS project box 200 x 120 x 55 mm",
         "a wooden box with a 3 mm lid", 5.0, option=PLANK),
)

CASE_PARTS = (
    Part("M3", "Case sheet", "3 mm laser plywood, 300 x 200 mm", "3 mm MDF or opaque acrylic",
         1.5, option=CASE, quantity=7),
    Part("M4", "Diffuser sheet", "matt polyester drafting film, A4", "tracing paper", 0.5,
         option=CASE),
    Part("M5", "Case screws", "M3 x 45 mm machine screw with nut", "a longer one, cut down", 0.2,
         option=CASE, quantity=4),
    Part("M6", "Feet", "self-adhesive rubber feet, 12 mm wide and 6 mm tall", "5 mm tall or more",
         0.15, option=CASE, quantity=4),
    Part("M7", "Glue and tape", "wood glue, thin double-sided tape and foam tape", "none", 2.0,
         option=CASE),
)
# fmt: on

# As the drawings print them.
VALUES = {
    "F1": "PTC 0.9 A",
    "C1": f"{BULK_UF} µF",
    "C2": "100 nF",
    "D1": "1N5817",
    "R7": f"{BUZZER_OHMS} Ω",
    **dict.fromkeys(("R1", "R2", "R3"), f"{DATA_OHMS} Ω"),
    **dict.fromkeys(("R4", "R5", "R6", "R8"), f"{PULL_DOWN_OHMS / 1000} kΩ"),
}

PARTS = (*ELECTRICAL, *SUNDRIES, *CASE_PARTS)
BY_REF = {part.ref: part for part in PARTS}


def needed(lanes: int, options: tuple[str, ...] = ()) -> list[Part]:
    return [part for part in PARTS if part.lanes <= lanes and part.option in ("", *options)]


def cost_usd(lanes: int, options: tuple[str, ...] = ()) -> float:
    return sum(part.usd * part.quantity for part in needed(lanes, options))
