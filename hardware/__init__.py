"""The board as a thing to build. `python -m hardware` regenerates the files in this folder."""
