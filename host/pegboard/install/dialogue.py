"""What the user sees and is asked during an install."""

import sys

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from pegboard.errors import PegboardError
from pegboard.install import plan
from pegboard.install.plan import Plan, Target

_MOST_NAMED = 3


def say(line: str) -> None:
    """A folder's name may have letters that a cp1252 console or a pipe lacks."""
    encoding = sys.stdout.encoding or "ascii"
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def agree(changes: Plan, target: Target, yes: bool) -> None:
    """Returns if the install may go ahead."""
    if yes or not changes.set_aside:
        return
    paths = sorted(changes.set_aside)
    named = ", ".join(paths[:_MOST_NAMED])
    if len(paths) > _MOST_NAMED:
        named += f" and {len(paths) - _MOST_NAMED} more"
    found = f"{target.name} has {named}, which Pegboard did not put there"
    offer = f"keeping the old as *{plan.KEPT_SUFFIX}"
    if not (sys.stdin and sys.stdin.isatty()):
        raise PegboardError(f"{found}: add --yes to install all the same, {offer}")
    say(f"{found}.")
    try:
        answer = input(f"Install all the same, {offer}? [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise PegboardError("nothing was changed; answer y, or add --yes, to install")


def copy(changes: Plan, target: Target) -> None:
    """Carries out the plan, with a bar where there is a terminal to draw one."""
    for path, new_path in changes.set_aside.items():
        say(f"Keeping the old {path} as {new_path}")
    if changes.stale:
        say(f"Removing {_files(len(changes.stale))} of an earlier version")
    say(f"Copying {_files(changes.changed)}" if changes.changed else "No file needs copying")
    console = Console()
    columns = (BarColumn(), TaskProgressColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=sum(len(content) for _, content in changes.writes))
        plan.carry_out(changes, target, lambda size_bytes: bar.advance(task, size_bytes))


def _files(number: int) -> str:
    return "1 file" if number == 1 else f"{number} files"
