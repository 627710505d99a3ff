"""Text for a terminal. Nothing here reads markup, so users' words stay words."""

import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

_HIDDEN = ("Cc", "Cf", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    """Nothing in the result can move the cursor or reorder the line."""
    if text.isprintable():
        return text
    return "".join("?" if unicodedata.category(each) in _HIDDEN else each for each in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def table(head: Sequence[str], rows: Sequence[Sequence[object]], align: str = "") -> str:
    """Columns of text; a `>` in `align` sets that column to the right.

    Rich's tables take seconds over a long log, and wrap or crop what is piped to a file.
    """
    cells = [[printable(str(cell)) for cell in row] for row in (head, *rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    sides = align.ljust(len(head), "<")
    lines = []
    for row in cells:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = zip(row, gaps, sides, strict=True)
        lines.append("  ".join(g + c if side == ">" else c + g for c, g, side in padded).rstrip())
    return "\n".join(lines)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with what is done and the total. Only a terminal shows the bar."""
    if not sys.stdout.isatty():
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    with Progress(BarColumn(), TaskProgressColumn(), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
