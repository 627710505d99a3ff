"""Players' and boards' names, as people type them."""

import unicodedata
from collections.abc import Iterable

from pegboard.errors import PegboardError

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic names


def tidy(typed: str) -> str:
    """The name as it is kept. Refuses what is not a name."""
    name = unicodedata.normalize("NFC", typed).strip().strip("\u200b\ufeff")
    for letter in name:
        kind = unicodedata.category(letter)
        if kind in ("Cc", "Cf", "Cs", "Zl", "Zp") and letter not in _JOINERS:
            raise PegboardError(f"the name {name!r} has a control character: type it again")
    if not name.strip():
        raise PegboardError("a name cannot be empty")
    return " ".join(name.split())


def spelling(typed: str, known: Iterable[str]) -> str | None:
    """The known name that is meant: the exact one, or else one that differs only in case."""
    name, names = tidy(typed), sorted(known)
    if name in names:
        return name
    return next((each for each in names if each.casefold() == name.casefold()), None)
