"""`pegboard import`: see docs/import.md.

A file is read and checked whole (`document`, `results`) before the log is opened, and then
goes into the log in one transaction (`merge`, `matching`).
"""
