"""Options that several commands share."""

from typing import Annotated

import typer

Port = Annotated[
    str | None,
    typer.Option(
        "--port", metavar="PORT", help="Such as COM3 or /dev/ttyACM0. Without it, boards are found."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
