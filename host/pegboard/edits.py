"""What the record keeper adds to the log. It is kept beside the journals, so no sync undoes it.

Each function that changes the log must be called within `log.writing()`.
"""

import difflib
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pegboard import names
from pegboard.errors import PegboardError
from pegboard.games import Summary
from pegboard.store import Log
from pegboard.when import When

NOBODY = ""
LONGEST_NOTE = 2000
SEATS = ("player_1", "player_2", "player_3")

Seats = Sequence[str | None]  # by lane: a name, NOBODY, or None to leave the lane as it is


class Board(NamedTuple):
    identity: str
    name: str | None
    players: list[str | None]
    games: int


def players(games: Iterable[Summary]) -> set[str]:
    return {name for game in games for name in game.players if name}


def player(typed: str, known: Collection[str]) -> str:
    name = names.spelling(typed, known)
    if name is None:
        near = difflib.get_close_matches(typed, known, 1)
        cure = f"did you mean {near[0]!r}?" if near else "`pegboard games` shows who has played"
        raise PegboardError(f"there is no player {typed!r}: {cure}")
    return name


def spelt(seats: Seats, known: Collection[str]) -> list[str | None]:
    """With each name as the log already spells it, so that "ann" is not a second Ann."""
    return [name and (names.spelling(name, known) or names.tidy(name)) for name in seats]


def seat(log: Log, game: Summary, seats: Seats) -> None:
    if len(seats) > len(game.players):
        raise PegboardError(f"game {game.number} has {len(game.players)} lanes, not {len(seats)}")
    given = dict(enumerate(seats))
    moved = {name for name in seats if name}
    refuse_twice(seats)
    for index, name in enumerate(game.players):
        if given.get(index) is None and name in moved:
            raise PegboardError(f"{name} would be in two lanes of game {game.number}: name both")
    changes = zip(SEATS, seats, strict=False)
    _change(log, game, **{column: name for column, name in changes if name is not None})


def date(log: Log, game: Summary, when: When) -> None:
    _change(log, game, **when._asdict())


def note(log: Log, game: Summary, typed: str) -> None:
    _change(log, game, note=tidy_note(typed))


def tidy_note(typed: str) -> str:
    text = unicodedata.normalize("NFC", typed).strip().encode(errors="replace").decode()
    if len(text) > LONGEST_NOTE:
        raise PegboardError(f"a note may have {LONGEST_NOTE} letters, not {len(text)}")
    return text


def exclude(log: Log, game: Summary, excluded: bool) -> None:
    _change(log, game, excluded=excluded)


def reset(log: Log, game: Summary) -> None:
    log.rows("DELETE FROM edits WHERE id = ?", game.id)


def rename(log: Log, typed: str, to: str, merging: bool) -> tuple[str, str, int]:
    """Returns both names and a count of games. Games yet to be synced will follow suit."""
    games = log.games()
    known = players(games) | {name for board in boards(log) for name in board.players if name}
    old = player(typed, known)
    others = known - {old}
    new = player(to, others) if merging else names.tidy(to)
    if not merging and (taken := names.spelling(new, others)):
        raise PegboardError(f"there is already a player {taken!r}: if both are one, use --merge")
    theirs = [game for game in games if old in game.players]
    if met := next((game for game in theirs if new != old and new in game.players), None):
        raise PegboardError(f"{old} played {new} in game {met.number}: name that game afresh first")
    for table in ("edits", "boards"):
        for column in SEATS:
            log.rows(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", new, old)
    log.rows("UPDATE renames SET name = ? WHERE name = ?", new, old)
    log.rows("INSERT OR IGNORE INTO renames VALUES (?, ?)", old, new)
    log.rows("DELETE FROM renames WHERE recorded = name")
    return old, new, len(theirs)


def boards(log: Log) -> list[Board]:
    rows = log.rows(
        f"""WITH played AS (SELECT board AS identity, count(*) AS games FROM games GROUP BY board)
        SELECT identity, name, coalesce(games, 0), {", ".join(SEATS)} FROM (
            SELECT identity FROM journals UNION SELECT identity FROM boards
            UNION SELECT identity FROM played WHERE identity NOT NULL
        ) LEFT JOIN boards USING (identity) LEFT JOIN played USING (identity)
        ORDER BY name IS NULL, name COLLATE NOCASE, identity"""
    )
    return [Board(row[0], row[1], list(row[3:]), row[2]) for row in rows]


def find_board(log: Log, typed: str) -> Board:
    """By its name, or by as much of its id as tells it from the others."""
    every = boards(log)
    name = names.spelling(typed, (board.name for board in every if board.name))
    found = [board for board in every if name and board.name == name] or [
        board for board in every if board.identity.startswith(typed.strip().lower())
    ]
    if len(found) != 1:
        trouble = "several boards begin" if found else "there is no board"
        raise PegboardError(f"{trouble} {typed!r}: `pegboard boards` lists them")
    return found[0]


def name_board(log: Log, board: Board, typed: str) -> None:
    name = names.tidy(typed) if typed.strip() else None
    others = (each.name for each in boards(log) if each.name and each.identity != board.identity)
    if name and names.spelling(name, others):
        raise PegboardError(f"another board is called {name!r}: choose another name")
    log.rows("INSERT OR IGNORE INTO boards (identity) VALUES (?)", board.identity)
    log.rows("UPDATE boards SET name = ? WHERE identity = ?", name, board.identity)


def seat_board(log: Log, board: Board, seats: Seats) -> None:
    """For lanes with no name. Games that had the old default players keep them."""
    given = dict(enumerate(seats))
    usual = [old if given.get(at) is None else given[at] for at, old in enumerate(board.players)]
    refuse_twice(usual)
    before = {game.id: game.players for game in log.games() if game.board == board.identity}
    log.rows("INSERT OR IGNORE INTO boards (identity) VALUES (?)", board.identity)
    for column, name in zip(SEATS, usual, strict=True):
        log.rows(f"UPDATE boards SET {column} = ? WHERE identity = ?", name or None, board.identity)
    for game in log.games():
        lanes = zip(SEATS, before.get(game.id, ()), game.players, strict=False)
        _change(log, game, **{column: old for column, old, new in lanes if old and old != new})


def refuse_twice(seats: Seats) -> None:
    named = [name.casefold() for name in seats if name]
    if len(set(named)) < len(named):
        raise PegboardError("one player cannot be in two lanes")


def _change(log: Log, game: Summary, **columns: object) -> None:
    if columns:
        settings = ", ".join(f"{name} = ?" for name in columns)
        log.rows("INSERT OR IGNORE INTO edits (id) VALUES (?)", game.id)
        log.rows(f"UPDATE edits SET {settings} WHERE id = ?", *columns.values(), game.id)
