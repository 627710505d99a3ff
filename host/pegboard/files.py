"""Where a command's output goes: UTF-8 always, and a file is replaced whole or not at all."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from pegboard.errors import PegboardError

_SQLITE_HEADER = b"SQLite format 3\0"


def expanded(path: Path | str) -> Path:
    """cmd.exe leaves a ~ as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises for an unknown user


@contextmanager
def writing(path: Path | None, for_excel: bool = False) -> Iterator[TextIO]:
    """Without a path, standard output. Excel needs a byte-order mark to read a file as UTF-8."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        return
    path = expanded(path)
    encoding = "utf-8-sig" if for_excel else "utf-8"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("w", encoding=encoding, newline="") as stream:
                yield stream
        else:
            with _replacing(path.resolve(), encoding) as stream:
                yield stream
    except OSError as error:
        raise PegboardError(
            f"cannot write {path} ({error.strerror}): close it if it is open, or name another file"
        ) from error


@contextmanager
def _replacing(path: Path, encoding: str) -> Iterator[TextIO]:
    if path.exists():
        with path.open("rb") as old:
            if old.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                raise PegboardError(f"{path} is a database, and is left alone: name another file")
    draft = path.with_name(f".pegboard-{os.getpid()}.draft")
    try:
        with draft.open("w", encoding=encoding, newline="") as stream:
            yield stream
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
