"""The display's fonts as drawn. `python -m tools.fonts` packs them for the firmware."""
