"""The commands that read the log."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from pegboard.cli.options import AsJson, filtered
from pegboard.filters import Filters

app = typer.Typer()


@app.command()
@filtered
def games(filters: Filters, as_json: AsJson = False) -> None:
    """List the games in the log, oldest first."""
    import json

    from pegboard import export, listing
    from pegboard.store import open_log

    with open_log() as log:
        found = filters.choose(log)
    if as_json:
        print(json.dumps({"format": export.FORMAT, "games": list(map(export.summary, found))}))
    else:
        print(listing.games(found) if found else filters.nothing_found())


@app.command()
def show(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Its number, its id, or `last`.")],
    as_json: AsJson = False,
) -> None:
    """Print one game's scoresheet, deal by deal."""
    import json

    from pegboard import export, listing
    from pegboard.store import open_log

    with open_log() as log:
        wholes = list(log.wholes([log.find(game)]))
    for whole in wholes:
        print(json.dumps(export.game(*whole)) if as_json else listing.scoresheet(*whole))


@app.command()
@filtered
def export(
    filters: Filters,
    kind: Annotated[
        Literal["json", "csv", "moves"] | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="JSON, a CSV row a game, or a CSV row a move. A file named .csv implies csv.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")
    ] = None,
) -> None:
    """Write the games out. With no filter, the JSON is a full backup."""
    from pegboard import export, files, spreadsheet
    from pegboard.store import open_log

    kind = kind or ("csv" if output and output.suffix.lower() == ".csv" else "json")
    with open_log() as log:
        found = filters.choose(log)
        with files.writing(output, for_excel=kind != "json") as stream:
            if kind == "csv":
                export.write_games_csv(found, stream)
            elif kind == "moves":
                export.write_moves_csv(log, found, stream)
            elif (
                export.write_json(log, found, stream, not any(filters)) > spreadsheet.LARGEST_BYTES
            ):
                warning = f"this is too big for `pegboard import`: as a backup, copy {log.path}"
                print(f"pegboard: {warning}", file=sys.stderr)
