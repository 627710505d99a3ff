"""The command that takes files into the log."""

from pathlib import Path
from typing import Annotated, Literal

import typer

app = typer.Typer()


@app.command("import")
def import_file(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A JSON export, or a CSV of past results.")
    ],
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        typer.Option(
            "--date-order",
            case_sensitive=False,
            help="How to read a date such as 01/02/2026, if the file's other dates do not say.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be imported, and change nothing.")
    ] = False,
) -> None:
    """Add a backup, an export or a spreadsheet of results to the log."""
    from pegboard.importing import command

    print(command.run(file, date_order, dry_run))
