"""Reads this tool's JSON export."""

import json
import re
from pathlib import Path

import msgspec

from pegboard.errors import PegboardError
from pegboard.export import FORMAT
from pegboard.importing.model import Export
from scoreboard import records

_LONGEST_CAUSE = 200


class _Versioned(msgspec.Struct):
    format: int


class _Journals(msgspec.Struct):
    journals: list[_Versioned] = []


def is_json(text: str, path: Path) -> bool:
    """A sheet's title may begin with a bracket too."""
    return path.suffix.lower() == ".json" or bool(re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', text))


def parse(text: str, path: Path) -> Export:
    raw = text.encode()
    try:
        _check_versions(raw, path)
        return msgspec.json.decode(raw, type=Export)
    except msgspec.ValidationError as error:
        cause = _shortened(str(error))
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = _fault_of_syntax(text) or str(error)
    except RecursionError:
        cause = "it is nested too deeply"
    raise PegboardError(f"{path} is damaged, or is not from `pegboard export`: {cause}")


def _check_versions(raw: bytes, path: Path) -> None:
    """Before the rest, whose shape a newer format may have changed."""
    found = msgspec.json.decode(raw, type=_Versioned).format
    _check_version(f"{path} has", found, FORMAT)
    for journal in msgspec.json.decode(raw, type=_Journals).journals:
        _check_version(f"{path} has a journal of", journal.format, records.FORMAT)


def _check_version(subject: str, found: int, known: int) -> None:
    if found > known:
        raise PegboardError(
            f"{subject} format {found}, from a newer pegboard, and this one reads {known}: "
            "upgrade pegboard on this PC"
        )
    if found < 1:
        raise msgspec.ValidationError(f"there is no format {found}")


def _fault_of_syntax(text: str) -> str | None:
    """msgspec counts bytes, and an editor shows lines."""
    try:
        json.loads(text, object_pairs_hook=len)  # which saves building the objects
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            return f"it is cut short in line {error.lineno}"
        return f"line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
    except (ValueError, RecursionError):
        pass
    return None


def _shortened(message: str) -> str:
    cause, mark, place = message.rpartition(" - at `$")
    if not mark:
        return message[:_LONGEST_CAUSE]
    return f"{cause[:_LONGEST_CAUSE]}, at {place.strip('.`')}"
