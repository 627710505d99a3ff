"""The rules of cribbage, for MicroPython and CPython alike."""
