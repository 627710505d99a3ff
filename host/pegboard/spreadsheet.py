"""Reads text and tables as people save them, from any spreadsheet on any PC."""

import codecs
import csv
import io
import os
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pegboard.errors import PegboardError
from pegboard.files import expanded

LARGEST_BYTES = 100_000_000
FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 200
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .ods and .numbers; .xls
_DOCUMENTS = (b"{\\rtf", b"%PDF")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # it begins like UTF-16's
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

IsHeading = Callable[[list[str]], bool]


class Sheet(NamedTuple):
    """Cells are trimmed. A row has its number as the spreadsheet shows it, and is never blank."""

    heading: list[str]
    rows: list[tuple[int, list[str]]]


class NoHeadingError(PegboardError):
    """For a caller that can say which headings it wants."""


def read_table(path: Path, is_heading: IsHeading) -> Sheet:
    """The rows below the first one that `is_heading`, each as wide as that."""
    return parse_table(read_text(path), is_heading, path)


def read_text(path: Path) -> str:
    raw = read_bytes(path, LARGEST_BYTES)
    if raw is None:
        raise PegboardError(
            f"{path} is over {LARGEST_BYTES // 10**6} MB: check that it is the right file"
        )
    if raw.startswith(_WORKBOOKS):
        raise PegboardError(
            f"{path} is a workbook or an archive: open it, choose File > Save As > CSV UTF-8, "
            "and give that file"
        )
    text = decode(raw)
    if text is None:
        raise PegboardError(f"{path} is not text: save it from the spreadsheet as CSV UTF-8")
    if not text or text.isspace():
        raise PegboardError(f"{path} is empty: check that it is the right file, and was saved")
    return text


def read_bytes(path: Path, largest: int) -> bytes | None:
    """None if there are more than `largest`."""
    try:
        with expanded(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > largest:
                return None
            raw = file.read(largest + 1)  # a pipe has no size
    except OSError as error:
        raise PegboardError(f"cannot read {path}: {error.strerror}") from None
    return raw if len(raw) <= largest else None


def decode(raw: bytes) -> str | None:
    """None if it is not text."""
    if raw.startswith(_DOCUMENTS + _WORKBOOKS):
        return None
    wide = _wide_encoding(raw)
    try:
        text = raw.decode(wide) if wide else _narrow(raw)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text.lstrip("\ufeff").removesuffix("\x1a")


def parse_table(text: str, is_heading: IsHeading, path: Path) -> Sheet:
    text = text.replace("\r\r\n", "\r\n")
    text = re.sub(r'\A"?sep=.?"?[,;\t]*(\r\n|\r|\n)', "", text)  # a spreadsheet hides this line
    found = [
        (*place, mark) for mark in _DELIMITERS if (place := _find_heading(text, mark, is_heading))
    ]
    if not found:
        raise NoHeadingError(f"{path} has no row of headings: check that it is the right file")
    top, heading, delimiter = min(found, key=lambda each: (each[0], -len(each[1])))
    rows, number, width = [], top, len(heading)
    try:
        for number, cells in islice(_records(text, delimiter, strict_from=top), top, None):
            if any(cells[width:]):
                raise PegboardError(
                    f"{path}, row {number}: it has more cells than there are headings: "
                    f"put quotes round any text that has a {delimiter!r} in it"
                )
            if any(cells) and cells != heading:  # a heading may come again on each page
                rows.append((number, cells[:width] + [""] * (width - len(cells))))
    except csv.Error:
        raise PegboardError(f"{path}, row {number + 1}: its quotes do not pair up") from None
    return Sheet(heading, rows)


def _find_heading(text: str, delimiter: str, is_heading: IsHeading) -> tuple[int, list[str]] | None:
    try:
        for number, cells in islice(_records(text, delimiter), _MOST_TITLE_ROWS):
            if any(cells) and is_heading(cells):
                return number, cells
    except csv.Error:
        pass
    return None


def _records(
    text: str, delimiter: str, strict_from: int | None = None
) -> Iterator[tuple[int, list[str]]]:
    """Titles may have any quotes, but a stray one among the rows would swallow those after it."""
    lines = io.StringIO(text, newline="")
    titles = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 0
    for number, cells in enumerate(islice(titles, strict_from), 1):
        yield number, list(map(_trimmed, cells))
    body = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for later, cells in enumerate(body, number + 1):
        yield later, list(map(_trimmed, cells))


def _trimmed(cell: str) -> str:
    cell = cell.strip().strip("\u200b\ufeff").strip()
    if cell.startswith("'") and cell.lstrip("' ").startswith(FORMULA_STARTS):
        return cell[1:].strip()
    return cell


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that goes with each Latin letter.
    even, odd = raw[0:200:2], raw[1:200:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) * 0.7 and 0 not in low:
            return encoding
    return None


def _narrow(raw: bytes) -> str:
    """UTF-8, or else what Excel writes in western Europe and the Americas."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        # Line by line, since rows of one kind get pasted below rows of the other.
        return "".join(map(_line, raw.splitlines(keepends=True)))


def _line(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252")
