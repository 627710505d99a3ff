"""`pegboard install`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def install(
    to: Annotated[Path, typer.Option(metavar="FOLDER", help="Write the files to a folder.")],
    lanes: Annotated[int | None, typer.Option(min=2, max=3, help="Lanes of LEDs.")] = None,
) -> None:
    """Put the firmware in a folder."""
    from pegboard.install import bundle
    from scoreboard import sealed

    files = bundle.build()
    if lanes:
        path = to / "pegboard/settings"
        held = sealed.unseal(path.read_bytes()) if path.exists() else {}
        files["pegboard/settings"] = sealed.seal({**held, "lanes": lanes})
    (to / "pegboard").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (to / name).parent.mkdir(parents=True, exist_ok=True)
        (to / name).write_bytes(content)
