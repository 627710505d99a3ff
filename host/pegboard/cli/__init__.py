"""The `pegboard` command. Each module here holds commands, and imports what they need on use."""

import sys

import typer

from pegboard.cli import board, install, log, sim
from pegboard.errors import PegboardError

app = typer.Typer(help="Pegboard, the electronic cribbage board.", add_completion=False)
for module in (sim, install, board, log):
    app.add_typer(module.app)


def main() -> None:
    try:
        app(prog_name="pegboard")
    except PegboardError as error:
        print(f"pegboard: {error}", file=sys.stderr)
        sys.exit(1)
