"""The pages to print, each one HTML file that needs nothing else."""

from typing import Any

from pegboard import pages
from pegboard.club import scoring, text
from pegboard.club.evening import Evening
from pegboard.terminal import counted, printable, signed


def cards(evening: Evening, title: str | None) -> str:
    return _render("cards.html", title=title or "Club evening", evening=evening)


def blank(title: str | None) -> str:
    return _render("blank.html", title=title or "")


def _signed(number: int) -> str:
    return signed(number).replace("-", "\N{MINUS SIGN}")


def _render(name: str, title: str, **values: Any) -> str:
    templates = pages.templates("pegboard.club")
    templates.filters.update(place=text.place, signed=_signed, counted=counted)
    templates.globals.update(rules=scoring)
    return templates.get_template(name).render(title=printable(title), **values)
