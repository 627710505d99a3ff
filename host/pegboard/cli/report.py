"""The command that writes the report."""

from pathlib import Path
from typing import Annotated

import typer

from pegboard.cli.options import filtered
from pegboard.filters import Filters

_TITLE = "Cribbage report"

app = typer.Typer()


@app.command()
@filtered
def report(
    filters: Filters,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="The file to write, or - for standard output."
        ),
    ] = Path("pegboard-report.html"),
    title: Annotated[
        str, typer.Option("--title", metavar="TEXT", help="The report's heading.")
    ] = _TITLE,
) -> None:
    """Write a web page of standings, trends and every game."""
    from pegboard import files
    from pegboard.report import page
    from pegboard.store import open_log
    from pegboard.terminal import counted, printable

    with open_log() as log:
        found = filters.choose(log)
        with files.writing(output) as stream:
            stream.writelines(page.render(log, found, filters, title.strip() or _TITLE))
    if str(output) != "-":
        print(printable(f"Wrote {output} with {counted(len(found), 'game')}."))
        if not found:
            print(filters.nothing_found())
