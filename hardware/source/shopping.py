"""The parts list, with like parts on one row."""

import csv
import io
import re

from hardware.source.parts import PARTS, Part

_COLUMNS = (
    "Designators", "Part", "Quantity for 2 lanes", "Quantity for 3 lanes", "Only for",
    "Part number or search words", "Substitutes", "Estimated US$ each",
)  # fmt: skip


def _name(alike: list[Part]) -> str:
    names = (re.sub(r"Lane \d.* (\w+)", r"Lane \1", part.name) for part in alike)
    return "; ".join(dict.fromkeys(names))


def files() -> dict[str, bytes]:
    rows: dict[tuple[str, str, str], list[Part]] = {}
    for part in PARTS:
        rows.setdefault((part.buy, part.substitutes, part.option), []).append(part)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for (buy, substitutes, option), alike in rows.items():
        refs = " ".join(part.ref for part in alike)
        names = _name(alike)
        counts = [sum(part.quantity for part in alike if part.lanes <= lanes) for lanes in (2, 3)]
        writer.writerow([refs, names, *counts, option, buy, substitutes, f"{alike[0].usd:.2f}"])
    return {"parts.csv": text.getvalue().encode()}
