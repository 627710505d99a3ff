"""Pegboard starts here. `pegboard install` replaces this file."""

from pico.run import run

run()
