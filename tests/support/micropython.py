"""Finds the MicroPython unix port."""

import os
import shutil

import pytest


def find_micropython():
    """Its path. Without it the calling test is skipped, or in CI fails."""
    name = os.environ.get("PEGBOARD_MICROPYTHON") or "micropython"
    path = shutil.which(name)
    if path:
        return os.path.abspath(path)
    reason = f"cannot run {name}: put MicroPython's unix port on PATH or in PEGBOARD_MICROPYTHON"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
