"""The other tests run the firmware on CPython. That is fair only if MicroPython does the same."""

import os
import subprocess
from pathlib import Path

from support import scripted
from support.micropython import find_micropython

ROOT = Path(__file__).parents[2]


def test_seeded_scripts_give_the_same_frames_and_journals(long):
    seeds = range(30 if long else 3)
    search = os.pathsep.join(str(ROOT / folder) for folder in ("tests", "firmware", "host"))
    result = subprocess.run(
        [find_micropython(), scripted.__file__, *map(str, seeds)],
        env={**os.environ, "MICROPYPATH": search},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stdout[-1000:] + result.stderr
    ours = [line for seed in seeds for line in scripted.transcript(seed)]
    for theirs, line in zip(result.stdout.splitlines(), ours, strict=True):
        assert theirs == line
    frames = [int(line.split()[-1]) for line in ours if line.startswith("action")]
    journals = [line.split()[-1] for line in ours if line.startswith("journal")]
    assert sum(frames) > len(frames) and len(journals) == len(seeds)
    print(f"{len(frames)} actions, {sum(frames)} frames, {len(''.join(journals)) // 2} bytes")
