"""Regenerates the parts list, the drawings and the cut files from hardware/source."""

import argparse
import sys
from pathlib import Path

from hardware.source import case, power, schematic, shopping, wiring
from pegboard.errors import PegboardError

FOLDER = Path(__file__).parent
_GENERATED_SUFFIXES = (".svg", ".dxf", ".csv", ".pdf")


def generated() -> dict[str, bytes]:
    sources = (shopping.files, schematic.files, wiring.files, power.files, case.files)
    return {name: content for files in sources for name, content in files().items()}


def stale(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Files that are missing or differ."""
    return [
        name
        for name, content in files.items()
        if not (folder / name).exists() or (folder / name).read_bytes() != content
    ]


def strays(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Drawings that no generator makes, and that could mislead a maker."""
    found = (path for path in folder.rglob("*") if path.suffix in _GENERATED_SUFFIXES)
    return sorted({path.relative_to(folder).as_posix() for path in found} - set(files))


def main(words: list[str], folder: Path = FOLDER) -> int:
    parser = argparse.ArgumentParser(prog="python -m hardware", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    check = parser.parse_args(words).check
    files = generated()
    faults = [f"{name} has no generator: move or delete it" for name in strays(folder, files)]
    for name in stale(folder, files):
        if check:
            faults.append(f"{name} is stale: run `python run.py python -m hardware`")
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
            print("wrote", name)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (PegboardError, OSError) as error:
        sys.exit(str(error))
