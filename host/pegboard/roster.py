"""The names that the board's menu offers, as people type, save and read them."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from anyascii import anyascii

from pegboard import spreadsheet
from pegboard.errors import PegboardError
from pegboard.link import Link
from pegboard.names import tidy
from pegboard.terminal import table
from scoreboard.extras import roster

Entry = tuple[str, str]  # a name, and its ASCII form for the display

_LARGEST_FILE_BYTES = 65536
_HEADINGS = ("name", "names", "player", "players")
_REMARKS = ("#", "```", "sep=")
_DELIMITERS = ",;\t"


def entries(typed: Iterable[str]) -> list[Entry]:
    return [(name, _shown(name)) for name in map(tidy, typed)]


def without(held: list[Entry], typed: Iterable[str]) -> list[Entry]:
    kept = {name.casefold(): (name, shown) for name, shown in held}
    for name in map(tidy, typed):
        if kept.pop(name.casefold(), None) is None:
            raise PegboardError(f"{name!r} is not on the roster: `pegboard players` lists it")
    return list(kept.values())


def read_file(path: Path) -> list[str]:
    """One name a line, or a spreadsheet's column with a heading such as Name."""
    text = io.StringIO(_text_of(path), newline=None)
    lines = ["\n" if line.startswith(_REMARKS) else line for line in text]
    read: Callable[[str], str]
    try:
        cells, unit, read = _column("".join(lines), path), "row", str
    except spreadsheet.NoHeadingError:
        start = next((at for at, line in enumerate(lines, 1) if _is_heading(line)), 0)
        cells, unit, read = list(enumerate(lines, 1))[start:], "line", _lone_cell
    names = []
    for number, cell in cells:
        try:
            if name := read(cell).strip():
                names.append(tidy(name))
        except csv.Error:
            raise PegboardError(f"{path}, {unit} {number}: its quotes do not pair up") from None
        except PegboardError as error:
            raise PegboardError(f"{path}, {unit} {number}: {error}") from None
    if not names:
        raise PegboardError(f"{path} has no names: write one on each line")
    return names


def fetch(link: Link) -> list[Entry]:
    return _ask(link, b"")


def send(link: Link, wanted: list[Entry]) -> list[Entry]:
    """Replaces the board's roster with all of `wanted`, or leaves it as it was."""
    _refuse_twins(wanted)
    try:
        data = roster.encode(wanted)
    except ValueError as error:
        raise PegboardError(str(error)) from None
    return _ask(link, data)


def describe(held: list[Entry]) -> str:
    if not held:
        return "The roster is empty. Send one with: pegboard players NAME..."
    return table(("Name", "On the display"), held)


def _ask(link: Link, data: bytes) -> list[Entry]:
    if "players" not in link.hello.get("commands", ()):
        raise PegboardError(
            f"the firmware on {link.port} is too old to keep a roster: run `pegboard install`"
        )
    reply = link.ask("players", data)
    try:
        return roster.decode(reply.data)
    except ValueError as error:
        raise PegboardError(f"cannot read the roster on {link.port}: {error}") from None


def _shown(name: str) -> str:
    return " ".join(anyascii(name).split()) or "?"


def _refuse_twins(wanted: list[Entry]) -> None:
    """Two that look alike on the display could not be told apart in the menu."""
    seen: dict[str, str] = {}
    for name, shown in wanted:
        twin = seen.get(shown.casefold())
        if twin is not None:
            cause = f"{twin!r} and {name!r} would both be shown as {shown!r}"
            if twin.casefold() == name.casefold():
                cause = f"{name!r} would be on the roster twice"
            raise PegboardError(f"{cause}: drop one, or add an initial")
        seen[shown.casefold()] = name


def _text_of(path: Path) -> str:
    raw = spreadsheet.read_bytes(path, _LARGEST_FILE_BYTES)
    text = None if raw is None else spreadsheet.decode(raw)
    if text is None:
        raise PegboardError(
            f"{path} is not a list of names: save it as UTF-8 text, one name a line"
        )
    return text


def _is_heading(cell: str) -> bool:
    return cell.strip('": \n').casefold() in _HEADINGS


def _column(text: str, path: Path) -> list[tuple[int, str]]:
    """The names in a table of several columns, by row."""
    sheet = spreadsheet.parse_table(
        text, lambda cells: len(cells) > 1 and any(map(_is_heading, cells)), path
    )
    column = list(map(_is_heading, sheet.heading)).index(True)
    return [(number, cells[column]) for number, cells in sheet.rows]


def _lone_cell(line: str) -> str:
    line = line.strip().strip(_DELIMITERS + " ")  # spreadsheets pad rows with empty cells
    if any(mark in re.sub('"[^"]*"', "", line) for mark in _DELIMITERS):
        raise PegboardError(
            f"{line!r} has several columns: head one of them Name, or put the name in quotes"
        )
    return "".join(next(csv.reader([line], strict=True)))
