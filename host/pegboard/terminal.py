"""Text for a terminal. Nothing here reads markup, so users' words stay words."""

import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

_HIDDEN = ("Cc", "Cf", "Cs", "Zl", "Zp")
_FIRST_COMBINING = "\u0300"  # every printable letter before it is one column wide


def printable(text: str) -> str:
    """Nothing in the result can move the cursor or reorder the line."""
    if text.isprintable():
        return text
    return "".join("?" if unicodedata.category(each) in _HIDDEN else each for each in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def signed(number: float, places: int = 0) -> str:
    return f"{number:+.{places}f}" if round(number, places) else f"{0:.{places}f}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def table(head: Sequence[str], rows: Sequence[Sequence[object]], align: str = "") -> str:
    """Columns of text; a `>` in `align` sets that column to the right.

    Rich's tables take seconds over a long log, and wrap or crop what is piped to a file.
    """
    columns = zip(head, *rows, strict=True)
    padded = map(_column, columns, align.ljust(len(head), "<"))
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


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


def _column(cells: Sequence[object], side: str) -> list[str]:
    """Each different cell is measured once, for a long list has few."""
    texts = list(map(str, cells))
    shown = {text: printable(text) for text in set(texts)}
    widths = {text: _width(safe) for text, safe in shown.items()}
    widest = max(widths.values())
    for text, safe in shown.items():
        gap = " " * (widest - widths[text])
        shown[text] = gap + safe if side == ">" else safe + gap
    return [shown[text] for text in texts]


def _width(text: str) -> int:
    if text.isascii() or max(text) < _FIRST_COMBINING:
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
