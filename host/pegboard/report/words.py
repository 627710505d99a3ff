"""Numbers, dates and users' text as the report words them."""

import re
from datetime import date
from functools import cache

from markupsafe import Markup, escape
from rich.cells import cell_len, set_cell_size

from pegboard.terminal import printable

_LABEL_CELLS = 9
_NOT_SPELLING = re.compile("[^\n\t\u200c\u200d]+")  # joiners are part of some names and emoji


def legible(text: str) -> str:
    """Nothing in the result can reorder the words around it, or fail to be written as UTF-8."""
    if text.isprintable():
        return text
    return _NOT_SPELLING.sub(lambda run: printable(run[0]), "\n".join(text.splitlines()))


def escaped(text: str) -> Markup:
    return escape(legible(text))


def short(name: str) -> str:
    """Narrow enough for the edge of a chart."""
    if cell_len(name) <= _LABEL_CELLS:
        return name
    return set_cell_size(name, _LABEL_CELLS - 1).rstrip() + "…"


def many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def signed(number: float, places: int = 0) -> str:
    if not round(number, places):
        return f"{0:.{places}f}"
    return f"{number:+,.{places}f}".replace("-", "−")


@cache
def day(on: date) -> str:
    return f"{on.day} {on:%B %Y}"
