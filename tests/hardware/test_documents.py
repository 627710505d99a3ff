"""The parts list, the drawings and the guide tell one story."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hardware.source import case, parts, schematic, wiring
from hardware.source.case_plan import Plan
from hardware.source.nets import Pin, netlist, pin_name

FOLDER = Path(__file__).parents[2] / "hardware"
PAGES = ("README.md", "build.md", "power.md", "parts.csv")
DESIGNATOR = r"\b(?:U|F|SW|C|R|K|LED|DS|BZ|J|D|PB|W|BT|PS|M)\d\d?\b"
PIN = r"(U\d) pin (\d+) \(([^)]+)\)"
VARIANTS = (parts.DISPLAY, parts.CLOCK, parts.SOUND), (parts.LOAD_SWITCH,), (parts.OUTSIDE,)


@pytest.fixture
def texts():
    found = {name: (FOLDER / name).read_text(encoding="utf-8") for name in PAGES}
    sheets = (ElementTree.parse(path).getroot() for path in FOLDER.glob("schematic*.svg"))
    return {**found, "schematic": "\n".join(text for svg in sheets for text in svg.itertext())}


def part_faults(texts):
    rows = list(csv.DictReader(texts["parts.csv"].splitlines()))
    listed = {ref: row for row in rows for ref in row["Designators"].split()}
    electrical = {part.ref for part in parts.ELECTRICAL}
    for name, wanted in (("build.md", set(listed)), ("schematic", electrical)):
        named = set(re.findall(DESIGNATOR, texts[name]))
        yield from (f"{name} lacks {ref}" for ref in wanted - named)
        yield from (f"{name} has the unlisted {ref}" for ref in named - set(listed))
    for ref, value, unit in re.findall(r"^([RC]\d) ([\d.]+) (\S+)$", texts["schematic"], re.M):
        number = float(value) * (1000 if unit == "kΩ" else 1)
        words = f"{number:g} {'ohm' if 'Ω' in unit else unit.replace('µ', 'u')} "
        if not listed[ref]["Part number or search words"].startswith(words):
            yield f"{ref} has two values"


def pin_faults(texts):
    guide, nets = texts["build.md"], netlist(3, parts.EXTRAS)
    for ref, number, name in re.findall(PIN, guide):
        if pin_name(Pin(ref, number)) != name:
            yield f"{ref} pin {number} is not {name}"

    def joined(*cells):
        """Each cell is a pin, or a part with a pin on the same net."""
        found = []
        for cell in cells:
            pin = re.fullmatch(PIN, cell)
            on = [Pin(pin[1], pin[2])] if pin else [pin for pin in nets if pin.ref == cell]
            found.append({nets.get(each) for each in on} - {"GND", None})
        return set.intersection(*found)

    keys = re.findall(r"(K\d+) \| ([^|]+) \| ([^|]+) \|", guide)
    lanes = [row.split(" | ") for row in re.findall(r"^\| \d \| (.*) \|$", guide, re.M)]
    if (len(keys), len(lanes)) != (16, 3):
        yield "a wiring table lacks a row"
    for ref, label, pin in keys:
        if not joined(ref, pin) or parts.BY_REF[ref].name != f"{label} key":
            yield f"{ref} is miswired"
    for gpio, source, down, output, series, strip in lanes:
        if not (joined(gpio, source, down) and joined(output, series) and joined(series, strip)):
            yield f"{strip} is miswired"
    for ref, number in re.findall(r"\[\w[\w ]* (BZ1|U3)\].*?U1 pin (\d+)", guide):
        if nets.get(Pin("U1", number)) != {"BZ1": nets[Pin("R7", "1")]}.get(ref, "LED_ON"):
            yield f"{ref} is miswired"


def page_faults(texts):
    for name in ("README.md", "build.md", "power.md"):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", texts[name]):
            if not (FOLDER / target).exists():
                yield f"no {target}"
            elif anchor:
                headings = re.findall(r"^#+ (.*)", (FOLDER / target).read_text("utf-8"), re.M)
                if anchor not in [heading.lower().replace(" ", "-") for heading in headings]:
                    yield f"no heading {anchor}"
    for name in wiring.DIAGRAMS:
        if f"(wiring/{name}.svg)" not in texts["build.md"]:
            yield f"no link to {name}"
    for stage in re.split(r"^## ", texts["build.md"], flags=re.M):
        if stage[0].isdigit() and "**Check:**" not in stage:
            yield f"stage {stage[0]} has no check"
    costs = re.findall(r"^\| (.+) \| US\$(\d+) \| US\$(\d+) \|$", texts["README.md"], re.M)
    if not costs:
        yield "no costs"
    for build, *stated in costs:
        real = [f"{parts.cost_usd(n, tuple(build.lower().split(', '))):.0f}" for n in (2, 3)]
        if stated != real:
            yield f"{build} costs US${' and US$'.join(real)}"


@pytest.mark.parametrize("check", [part_faults, pin_faults, page_faults])
def test_the_documents_agree(texts, check):
    assert list(check(texts)) == []


@pytest.mark.parametrize(
    ("check", "name", "old", "new", "fault"),
    [
        (part_faults, "build.md", "C2", "it", "build.md lacks C2"),
        (part_faults, "build.md", "through R7", "through R9", "build.md has the unlisted R9"),
        (part_faults, "schematic", "R5 ", "", "schematic lacks R5"),
        (part_faults, "parts.csv", "K14", "", "schematic has the unlisted K14"),
        (part_faults, "parts.csv", "4700 ohm", "47000 ohm", "R4 has two values"),
        (pin_faults, "build.md", "pin 36 (3V3)", "pin 39 (3V3)", "U1 pin 39 is not 3V3"),
        (pin_faults, "build.md", "pin 9 (GP6)", "pin 7 (GP5)", "K1 is miswired"),
        (pin_faults, "build.md", "K13 | DEAL", "K13 | SHOW", "K13 is miswired"),
        (pin_faults, "build.md", "pin 6 (2Y)", "pin 8 (3Y)", "LED2 is miswired"),
        (pin_faults, "build.md", "pin 29 (GP22)", "pin 31 (GP26)", "BZ1 is miswired"),
        (pin_faults, "build.md", "| K16 |", "| |", "a wiring table lacks a row"),
        (page_faults, "README.md", "(power.md)", "(watts.md)", "no watts.md"),
        (page_faults, "build.md", "#wrong-colours", "#colours", "no heading colours"),
        (page_faults, "build.md", "wiring/buzzer.svg", "power.md", "no link to buzzer"),
        (page_faults, "build.md", "**Check:** peg", "Peg", "stage 6 has no check"),
        (page_faults, "README.md", "| Plank | US$", "| Plank | US$1", "Plank costs"),
    ],
)
def test_a_slip_in_a_document_is_caught(texts, check, name, old, new, fault):
    texts[name] = texts[name].replace(old, new)
    assert any(found.startswith(fault) for found in check(texts))


def test_two_lanes_with_a_case_and_a_spare_strip_cost_about_60_dollars():
    assert 50 <= parts.cost_usd(2, (parts.CASE, parts.SPARE)) <= 70


def test_the_list_has_the_sheets_and_screws_that_the_case_takes():
    plan, screws = Plan(), parts.BY_REF["M5"]
    assert parts.BY_REF["M3"].quantity == len(case.sheets(plan).keys() - {"diffuser"})
    assert screws.quantity == len(plan.screws())
    assert f"M3 x {plan.screw_mm} mm" in screws.buy


def test_the_schematics_show_every_connected_pin():
    drawn = set().union(*(sheet.drawn for sheet in schematic.sheets().values()))
    assert {pin for options in VARIANTS for pin in netlist(3, options)} - drawn == set()


def test_the_schematic_cannot_join_what_the_nets_do_not():
    with pytest.raises(ValueError, match="joins R1 pin 1 to DRIVE1"):
        schematic.whole({**netlist(3, VARIANTS[0]), Pin("R1", "1"): "DRIVE2"})


def broken_nets(diagrams, options):
    """Nets that are still in pieces once every wire in the diagrams has been run."""
    nets = netlist(3, options)
    # The Pico joins its own grounds.
    piece = {pin: Pin("U1", "38") if pin_name(pin) == "GND" and pin.ref == "U1" else pin
             for pin in nets}  # fmt: skip
    for diagram in diagrams.values():
        for run in diagram.runs:
            for start, end in wiring.wires(run, netlist(3, diagram.options)):
                if nets.get(start, "") == nets.get(end) and diagram.options in (
                    options,
                    VARIANTS[0],
                ):
                    old, new = piece[start], piece[end]
                    piece = {pin: new if at == old else at for pin, at in piece.items()}
    return {net for net in nets.values() if len({piece[p] for p in nets if nets[p] == net}) > 1}


@pytest.mark.parametrize("options", VARIANTS)
def test_the_wiring_diagrams_complete_every_net(options):
    assert broken_nets(wiring.DIAGRAMS, options) == set()


def test_a_wire_left_out_of_a_diagram_is_caught():
    buzzer = wiring.DIAGRAMS["buzzer"]
    diagrams = {**wiring.DIAGRAMS, "buzzer": buzzer._replace(runs=buzzer.runs[:-1])}
    assert broken_nets(diagrams, VARIANTS[0]) == {"GND"}


def test_a_diagram_cannot_swap_the_rails():
    with pytest.raises(ValueError, match="takes 5V_LED to DS1"):
        wiring.wires("C1 DS1 5V_LED", netlist(3, VARIANTS[0]))
