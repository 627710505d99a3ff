"""The commands that talk to a running board."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pegboard.cli.options import AsJson, Port
from pegboard.errors import PegboardError

if TYPE_CHECKING:
    from pegboard.link import Link
    from pegboard.when import When

app = typer.Typer()


@app.command()
def sync(
    port: Port = None,
    date: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help="For undated games: 2026-12-25, or today."),
    ] = None,
) -> None:
    """Bring new games from every attached board into the log."""
    from pegboard import boards, when
    from pegboard.link import AtRepl, NoAnswer, connect
    from pegboard.terminal import printable

    played = None if date is None else when.moment(date)
    names = boards.candidates(port)
    strangers: list[PegboardError] = []
    failures: list[PegboardError] = []
    for name in names:
        link = None
        try:
            with connect(name) as link:
                _sync_one(link, played)
        except PegboardError as error:
            is_stranger = link is None and isinstance(error, AtRepl | NoAnswer)
            (strangers if is_stranger else failures).append(error)
    # A Pico that belongs to another project is no failure, so long as some board was found.
    complaints = [*strangers, *failures]
    last = complaints.pop() if failures or len(strangers) == len(names) else None
    for complaint in complaints:
        print(f"pegboard: {printable(str(complaint))}", file=sys.stderr)
    if last:
        raise last


def _sync_one(link: "Link", played: "When | None") -> None:
    from pegboard import edits, sync, wording
    from pegboard.home import data_folder
    from pegboard.store import Log
    from pegboard.terminal import counted, progress_bar

    with Log(data_folder()) as log, progress_bar() as progress:
        synced = sync.sync(link, log, progress)
        undated = [game for game in synced.games if not game.started]
        if played:
            with log.writing():
                for game in undated:
                    edits.date(log, game, played)
    dated = f", {counted(len(undated), 'game')} given your date" if played else ""
    print(f"{link.port}: {wording.describe_sync(synced)}{dated}.")
    for found in synced.breaks:
        print(wording.describe_break(found))
    for name in synced.warnings:
        print(wording.warning(name))


@app.command()
def watch(port: Port = None) -> None:
    """Stay connected, logging and showing each move. Ctrl-C stops."""
    from pegboard.home import data_folder
    from pegboard.stopping import stop_on_signal
    from pegboard.watch import follow

    with stop_on_signal() as stop:
        follow(port, data_folder(), stop, lambda line: print(line, flush=True), must_start=True)


@app.command()
def selftest(port: Port = None) -> None:
    """Check the lights and keys of a newly built board. Its game is left alone."""
    from pegboard import selftest
    from pegboard.boards import connect_one
    from pegboard.stopping import stop_on_signal

    with connect_one(port) as link, stop_on_signal() as stop:
        selftest.run(link, stop, lambda line: print(line, flush=True))


@app.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a value
def config(
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME [VALUE]]...", help="Such as: brightness 3, or lanes=3."),
    ] = None,
    port: Port = None,
    as_json: AsJson = False,
) -> None:
    """Show the board's settings, or change some."""
    import json

    from pegboard import config
    from pegboard.boards import connect_one

    names, wanted = config.parse(changes or [])
    with connect_one(port) as link:
        values = config.exchange(link, wanted)
        link.set_clock(time.time())
    shown = {name: values[name] for name in names or values if name in values}
    print(json.dumps(shown) if as_json else config.describe(shown))


@app.command()
def players(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help='The whole roster, such as: Ann "Bob T" Zoe.'),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Take names from it, one a line.")
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Add the names to the roster.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take the names off it.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Empty the roster.")] = False,
    port: Port = None,
    as_json: AsJson = False,
) -> None:
    """Show the names that the board's menu offers, or send some."""
    import json

    from pegboard import roster
    from pegboard.boards import connect_one

    if add + remove + clear > 1:
        raise typer.BadParameter("choose one of --add, --remove and --clear")
    if clear and (names or file):
        raise typer.BadParameter("--clear takes no names")
    if (add or remove) and not (names or file):
        raise typer.BadParameter(f"{'--add' if add else '--remove'} needs a name, or --from FILE")
    typed = [*(roster.read_file(file) if file else ()), *(names or ())]
    given = roster.entries(typed)
    with connect_one(port) as link:
        if add:
            held = roster.send(link, roster.fetch(link) + given)
        elif remove:
            held = roster.send(link, roster.without(roster.fetch(link), typed))
        else:
            held = roster.send(link, given) if given or clear else roster.fetch(link)
        link.set_clock(time.time())
    listed = {"players": [{"name": name, "shown": shown} for name, shown in held]}
    print(json.dumps(listed) if as_json else roster.describe(held))


@app.command()
def doctor(port: Port = None, as_json: AsJson = False) -> None:
    """Check the board and the log, and say what to do. It changes nothing."""
    import json

    from pegboard import doctor
    from pegboard.home import data_folder
    from pegboard.terminal import counted

    report = doctor.examine(port, data_folder())
    print(json.dumps(report.as_json()) if as_json else report.describe())
    if report.problems:
        raise PegboardError(f"{counted(report.problems, 'problem')} found: the report has the cure")
