"""Adds an export's renames, boards and edits to a log's own, which always win."""

from collections.abc import Sequence

from pegboard import edits
from pegboard.edits import SEATS
from pegboard.games import Summary
from pegboard.importing.model import Board, Edit, Export, Game, when
from pegboard.store import Log

_BOARD_NAMES = "SELECT name FROM boards WHERE name NOT NULL"

Games = dict[str, Summary]


def apply(log: Log, export: Export, before: Games, unedited: Games) -> list[str]:
    """`before` and `unedited` are the log's games before the import. Returns remarks."""
    overlay = _Overlay(log, export, before, unedited)
    overlay.add_renames()
    named = {game.board: game.board_name for game in export.games}
    for board in export.boards or [Board(key, name) for key, name in named.items() if key and name]:
        overlay.add_board(board)
    for edit in export.edits:
        overlay.add_edit(edit)
    shown = {game.id: game.players for game in log.games()}
    for game in export.games:
        if game.id in shown:
            overlay.add_edit(overlay.implied_edit(game, shown[game.id]))
    return overlay.remarks


class _Overlay:
    def __init__(self, log: Log, export: Export, before: Games, unedited: Games) -> None:
        self.remarks: list[str] = []
        self._log, self._export, self._before, self._unedited = log, export, before, unedited
        self._ours: dict[str, str] = dict(map(tuple, log.rows("SELECT * FROM renames")))
        self._theirs = {rename.recorded: rename.name for rename in export.renames}

    def add_renames(self) -> None:
        """A name that is in use in games that the file knows nothing of is left alone."""
        ids = {game.id for game in self._export.games}
        boards = {journal.id for journal in self._export.journals}
        held = self._before.values()
        in_use = edits.players(g for g in held if g.id not in ids and g.board not in boards)
        for old, name in self._theirs.items():
            new = self._renamed(name)
            if old in self._ours or old == new:
                continue
            if old in in_use or any(old in game.players and new in game.players for game in held):
                self.remarks.append(
                    f"The file renames {old} to {new}. This log's {old} stays {old}."
                )
            else:
                self._log.rows("INSERT INTO renames VALUES (?, ?)", old, new)

    def add_board(self, board: Board) -> None:
        self._log.rows("INSERT OR IGNORE INTO boards (identity) VALUES (?)", board.id)
        held = self._log.rows("SELECT * FROM boards WHERE identity = ?", board.id)[0]
        if board.name and not held["name"]:
            taken = {row[0].casefold() for row in self._log.rows(_BOARD_NAMES)}
            name = f"{board.name} {board.id}" if board.name.casefold() in taken else board.name
            self._log.rows("UPDATE boards SET name = ? WHERE identity = ?", name, board.id)
        if not any(held[seat] for seat in SEATS):
            self._log.rows(
                f"UPDATE boards SET ({', '.join(SEATS)}) = (?, ?, ?) WHERE identity = ?",
                *(name and self._renamed(name) for name in board.players),
                board.id,
            )

    def add_edit(self, edit: Edit) -> None:
        if edit == Edit(edit.id):
            return
        self._log.rows("INSERT OR IGNORE INTO edits (id) VALUES (?)", edit.id)
        held = dict(self._log.rows("SELECT * FROM edits WHERE id = ?", edit.id)[0])
        offered = {"note": edit.note, "excluded": edit.excluded}
        offered |= zip(SEATS, self._seats(edit, [held[seat] for seat in SEATS]), strict=True)
        if moment := when(edit.started):
            offered |= moment._asdict()
        for column, value in offered.items():
            if held[column] is None and value is not None:
                self._log.rows(f"UPDATE edits SET {column} = ? WHERE id = ?", value, edit.id)

    def implied_edit(self, game: Game, shown: list[str | None]) -> Edit:
        """What it takes to show a game as the file does. A filtered export has no other edits."""
        seats: list[str | None] = [None] * len(SEATS)
        lanes = zip(game.players, game.unedited.players, shown, strict=False)
        for index, (wanted, recorded, now) in enumerate(lanes):
            is_lacking = wanted != recorded and (wanted and self._renamed(wanted)) != now
            both_renamed = recorded in self._ours and self._theirs.get(recorded) == wanted
            if is_lacking and not both_renamed and not self._was_named(game.id, index):
                seats[index] = wanted or edits.NOBODY
        started = None if game.started == game.unedited.started else game.started
        players = (seats[0], seats[1], seats[2])
        return Edit(game.id, players, started, game.note, game.excluded or None)

    def _was_named(self, game_id: str, index: int) -> bool:
        """Whether an edit, a rename or a default player of this log's had named that lane."""
        if game_id not in self._before:
            return False
        sides = (games[game_id].players[index:][:1] for games in (self._before, self._unedited))
        return next(sides) != next(sides)

    def _seats(self, edit: Edit, held: Sequence[str | None]) -> list[str | None]:
        """Nobody is put in a second lane."""
        offered = [name and self._renamed(name) for name in edit.players]
        return [None if name and name in held else name for name in offered]

    def _renamed(self, name: str) -> str:
        """A file that knows of a rename and still has the old name means somebody else by it."""
        return name if name in self._theirs else self._ours.get(name, name)
