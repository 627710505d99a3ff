"""The `stats` command."""

import typer

from pegboard.cli.options import AsJson, filtered
from pegboard.filters import Filters

app = typer.Typer()


@app.command()
@filtered
def stats(filters: Filters, as_json: AsJson = False) -> None:
    """Show standings and averages, or one --player in detail."""
    from pegboard.stats import compute, text
    from pegboard.store import open_log

    with open_log() as log:
        games = filters.choose(log)
        found = compute(log, games)
    if as_json:
        import json

        from pegboard import export

        print(json.dumps({"format": export.FORMAT, **vars(found)}, default=vars))
    elif not games:
        print(filters.nothing_found())
    elif filters.player:
        from pegboard import edits

        print(text.detail(found, edits.player(filters.player, edits.players(games))))
    else:
        print(text.overview(found))
