"""Turns what was typed after `pegboard edit` into edits, and says what came of them."""

import csv
import re
from typing import NamedTuple

from pegboard import edits, listing, when
from pegboard.errors import PegboardError
from pegboard.filters import Filters
from pegboard.games import Summary
from pegboard.store import Log
from pegboard.terminal import counted, table

_MOST_LISTED = 20


class Changes(NamedTuple):
    players: str | None = None
    date: str | None = None
    note: str | None = None
    exclude: bool | None = None
    reset: bool = False


def pick(log: Log, words: list[str], filters: Filters) -> list[Summary]:
    """The games that the words name, among those that pass the filters."""
    passing = filters.choose(log)
    numbers: set[int] = set()
    for word in " ".join(words).replace(",", " ").lower().split():
        if word in ("all", "last"):
            numbers.update(game.number for game in (passing if word == "all" else passing[-1:]))
        elif span := re.fullmatch(r"#?([0-9]{1,7})-([0-9]{1,7})", word):
            first, last = sorted(log.find(end).number for end in span.groups())
            numbers.update(range(first, last + 1))
        else:
            numbers.add(log.find(word).number)
    picked = [game for game in passing if game.number in numbers]
    if not picked:
        raise PegboardError(f"nothing was changed. {filters.nothing_found()}")
    return picked


def change_games(log: Log, games: list[Summary], changes: Changes) -> str:
    """Among several games, only the undated take a date."""
    if changes.reset:
        for game in games:
            edits.reset(log, game)
        games = _afresh(log, games)
    seats = None if changes.players is None else _seats(log, changes.players)
    moment = None if changes.date is None else when.moment(changes.date)
    kept_dates = 0
    for game in games:
        if seats:
            edits.seat(log, game, seats)
        if moment and game.started and len(games) > 1:
            kept_dates += 1
        elif moment:
            edits.date(log, game, moment)
        if changes.note is not None:
            edits.note(log, game, changes.note)
        if changes.exclude is not None:
            edits.exclude(log, game, changes.exclude)
    said = f"Edited {counted(len(games), 'game')}."
    if len(games) <= _MOST_LISTED:
        said = listing.games(_afresh(log, games))
    if kept_dates:
        said += f"\nThe date of {counted(kept_dates, 'game')} was known, and stays."
        said += " To correct one, edit it alone."
    return said


def change_board(log: Log, typed: str, name: str | None, players: str | None) -> str:
    board = edits.find_board(log, typed)
    if name is not None:
        edits.name_board(log, board, name)
    if players is not None:
        edits.seat_board(log, board, _seats(log, players))
    return describe_boards([each for each in edits.boards(log) if each.identity == board.identity])


def rename(log: Log, typed: str, to: str, merging: bool) -> str:
    old, new, count = edits.rename(log, typed, to, merging)
    return f"{old} is now {new}, in {counted(count, 'game')}."


def describe_boards(boards: list[edits.Board]) -> str:
    if not boards:
        return "No boards yet: plug one in and run `pegboard sync`."
    rows = []
    for board in boards:
        lanes = board.players if board.players[2] else board.players[:2]
        usual = " v ".join(name or "-" for name in lanes) if any(lanes) else ""
        rows.append((board.identity, board.name or "", board.games, usual))
    return table(("Id", "Name", "Games", "Default players"), rows, "<<>")


def _seats(log: Log, typed: str) -> edits.Seats:
    try:
        cells = [cell.strip() for cell in next(csv.reader([typed], skipinitialspace=True))]
    except csv.Error:
        cells = []
    if not any(cells) or len(cells) > 3:
        raise PegboardError(f"{typed!r} is not two or three names: write them as Ann,Bob")
    seats = [edits.NOBODY if cell == "-" else cell or None for cell in cells]
    return edits.spelt(seats, edits.players(log.games()))


def _afresh(log: Log, games: list[Summary]) -> list[Summary]:
    ids = {game.id for game in games}
    return [game for game in log.games() if game.id in ids]
