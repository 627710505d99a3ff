"""Takes a file into the log, and says what came of it."""

from pathlib import Path

from pegboard import edits, spreadsheet
from pegboard.importing import document, matching, results
from pegboard.importing.merge import Merged, merge
from pegboard.importing.model import Export
from pegboard.store import open_log
from pegboard.terminal import counted, printable

_MOST_NAMED = 20


def run(path: Path, date_order: str | None, dry_run: bool) -> str:
    found = _read(path, date_order)
    with open_log(rehearsal=dry_run) as log, log.writing() as db:
        if isinstance(found, Export):
            merged = merge(log, db, found)
        else:
            known = edits.players(log.games())
            new = matching.new_games(log, found)
            merged = merge(log, db, matching.as_export(new))
            merged.known = len(found.games) - len(new)
            merged.remarks += _remarks(found, sorted(edits.players(log.games()) - known))
    return "\n".join(map(printable, [_summary(merged, dry_run), *merged.remarks]))


def _read(path: Path, date_order: str | None) -> Export | results.Results:
    text = spreadsheet.read_text(path)
    if document.is_json(text, path):
        return document.parse(text, path)
    return results.parse(text, path, date_order)


def _summary(merged: Merged, dry_run: bool) -> str:
    parts = [counted(merged.new, "new game") if merged.new else "no new games"]
    if merged.changed:
        parts.append(f"{merged.changed} brought up to date")
    if merged.known:
        parts.append(f"{merged.known} already in the log")
    return f"{'Would import' if dry_run else 'Imported'} {', '.join(parts)}."


def _remarks(found: results.Results, newcomers: list[str]) -> list[str]:
    """New names are listed because a misspelt one is easy to miss."""
    remarks = []
    if newcomers:
        more = len(newcomers) - _MOST_NAMED
        names = ", ".join(newcomers[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
        remarks.append(f"New to the log: {names}.")
    if found.passed_over:
        remarks.append(f"No game in {results.listed(found.passed_over)}.")
    return remarks
