"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from pegboard.filters import Filters

Port = Annotated[
    str | None,
    typer.Option(
        "--port", metavar="PORT", help="Such as COM3 or /dev/ttyACM0. Without it, boards are found."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]

_FILTERS = {
    "player": ("NAME", "Only this player's games."),
    "opponent": ("NAME", "Only games against this player."),
    "since": ("DATE", "Only from this day on: 2026-12-25, today or yesterday."),
    "until": ("DATE", "Only up to and including this day."),
    "board": ("BOARD", "Only this board's games, by its name or id."),
    "target": ("121|61", "Only games to this hole."),
    "lanes": ("2|3", "Only games with this many sides."),
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the filter options, and hands them to it as `filters`."""

    @functools.wraps(command)
    def with_filters(**options: Any) -> None:
        filters = Filters.typed(**{name: options.pop(name) for name in _FILTERS})
        command(filters=filters, **options)

    own = [
        each for each in inspect.signature(command).parameters.values() if each.name != "filters"
    ]
    for name, (metavar, words) in _FILTERS.items():
        kind = Annotated[str | None, typer.Option(f"--{name}", metavar=metavar, help=words)]
        own.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        )
    with_filters.__annotations__ = {each.name: each.annotation for each in own}
    with_filters.__signature__ = inspect.Signature(own)  # type: ignore[attr-defined]
    return with_filters
