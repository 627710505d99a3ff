"""The commands that name, date and annotate what is in the log."""

from typing import Annotated

import typer

from pegboard.cli.options import AsJson, filtered
from pegboard.filters import Filters

app = typer.Typer()

Pair = tuple[str, str] | None


@app.command()
@filtered
def edit(
    filters: Filters,
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help="Numbers, ranges such as 5-9, `last` or `all`."),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="NAMES", help="By lane: Ann,Bob. Blank keeps a lane; - is nobody."),
    ] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help='Or with a time: "today 19:30".')
    ] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Empty removes it.")] = None,
    exclude: Annotated[
        bool | None,
        typer.Option("--exclude/--include", help="Leave out of the statistics, or put back."),
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Drop the games' edits.")] = False,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="With --board: name that board.")
    ] = None,
    default_players: Annotated[
        str | None, typer.Option(metavar="NAMES", help="With --board: who plays unnamed lanes.")
    ] = None,
    rename: Annotated[Pair, typer.Option(metavar="OLD NEW", help="Rename a player.")] = None,
    merge: Annotated[Pair, typer.Option(metavar="OLD INTO", help="Make two players one.")] = None,
) -> None:
    """Name, date or annotate games; rename players; name a board."""
    from pegboard import editing
    from pegboard.store import open_log

    changes = editing.Changes(players, date, note, exclude, reset)
    of_games = bool(games) or changes != editing.Changes()
    of_board = (name, default_players) != (None, None)
    if of_games + of_board + bool(rename) + bool(merge) > 1:
        raise typer.BadParameter("edit games, a board or a player, one at a time")
    if of_board and (not filters.board or any(filters._replace(board=None))):
        raise typer.BadParameter("--name and --default-players need --board, and no other filter")
    if (rename or merge) and any(filters):
        raise typer.BadParameter("--rename and --merge apply to every game, so take no filter")
    if not (of_board or rename or merge):
        if changes == editing.Changes():
            raise typer.BadParameter("say what to change, as in: edit last --players Ann,Bob")
        if not games:
            raise typer.BadParameter("say which games: numbers, `last`, or `all` with any filters")
    with open_log() as log, log.writing():
        if pair := rename or merge:
            said = editing.rename(log, *pair, merging=bool(merge))
        elif games:
            said = editing.change_games(log, editing.pick(log, games, filters), changes)
        else:
            said = editing.change_board(log, filters.board or "", name, default_players)
    print(said)


@app.command()
def boards(as_json: AsJson = False) -> None:
    """List the boards, with their names and default players."""
    import json

    from pegboard import editing, edits, export
    from pegboard.store import open_log

    with open_log() as log:
        found = edits.boards(log)
    if as_json:
        listed = [
            {"id": each.identity, "name": each.name, "players": each.players, "games": each.games}
            for each in found
        ]
        print(json.dumps({"format": export.FORMAT, "boards": listed}))
    else:
        print(editing.describe_boards(found))
