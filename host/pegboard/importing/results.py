"""Reads a sheet of past results, or this tool's CSV export."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from pegboard import names, spreadsheet
from pegboard.edits import refuse_twice, tidy_note
from pegboard.errors import PegboardError
from pegboard.importing import columns, dates
from pegboard.importing.model import BOARD_ID, GAME_ID, Game, Status, outcome

_MOST_ROWS_NAMED = 8
_TOTALS = re.compile(r"(grand |sub ?)?totals?:?|sum:?|averages?:?", re.IGNORECASE)
_NO_SCORE = ("", "-", "–", "—", "n/a")
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "", "0")


class Results(NamedTuple):
    games: list[Game]
    unmarked: set[str]  # the ids that were made up here, for rows that have none
    passed_over: list[int]  # rows that hold no game


def parse(text: str, path: Path, date_order: str | None) -> Results:
    sheet = _table(text, path)
    try:
        layout = columns.find(sheet.heading)
    except ValueError as error:
        raise PegboardError(f"{path}: {error}") from None
    every = [_Row(number, cells, layout) for number, cells in sheet.rows]
    rows = [row for row in every if row.has_game()]
    if not rows:
        raise PegboardError(f"{path} has headings but no results: check that it was saved")
    reader = _Reader(rows, path, date_order)
    passed_over = [row.number for row in every if not row.has_game()]
    return Results(reader.games, reader.unmarked, passed_over)


def _table(text: str, path: Path) -> spreadsheet.Sheet:
    for test in (columns.is_heading, columns.is_like_heading):
        with suppress(spreadsheet.NoHeadingError):
            return spreadsheet.parse_table(text, test, path)
    raise PegboardError(
        f"{path} has no headings that are known: head its columns "
        "Date, Player 1, Score 1, Player 2, Score 2, or Date, Ann Score, Bob Score"
    )


def listed(rows: list[int]) -> str:
    more = len(rows) - _MOST_ROWS_NAMED
    text = ", ".join(map(str, rows[:_MOST_ROWS_NAMED])) + (f" and {more} more" if more > 0 else "")
    return f"row{'s' * (len(rows) > 1)} {text}"


class _Row(NamedTuple):
    number: int
    cells: list[str]
    layout: columns.Columns

    def get(self, field: str) -> str:
        column = self.layout.fields.get(field)
        return "" if column is None else self.cells[column]

    def sides(self) -> list[tuple[str, str]]:
        """The name and the score of each lane."""
        found = []
        for column, player in self.layout.sides:
            score = "" if self.cells[column].casefold() in _NO_SCORE else self.cells[column]
            found.append((player if isinstance(player, str) else self.cells[player], score))
        if self.layout.by_name:
            return [side for side in found if side[1]]
        while found and not found[-1][1] and found[-1][0].casefold() in _NO_SCORE:
            found.pop()
        return found

    def has_game(self) -> bool:
        """Not a subtitle, a date that waits for its game, or a line of totals."""
        sides = self.sides()
        is_label = len(sides) < 2 and not any(score for _, score in sides)
        is_total = _TOTALS.fullmatch(self.get("date") or next(filter(None, self.cells)))
        return not (is_label or is_total)


class _Reader:
    """Goes on past a faulty row, so that one run names them all."""

    def __init__(self, rows: list[_Row], path: Path, date_order: str | None) -> None:
        self.games: list[Game] = []
        self.unmarked: set[str] = set()
        self._faults: dict[int, str] = {}
        self._dates: dict[int, tuple[str, dates.Readings]] = {}
        self._alike: Counter[str] = Counter()
        self._rows_by_id: dict[str, int] = {}
        for row in rows:
            with self._reading(row):
                self._read_date(row, date_order)
        try:
            self._orders = dates.settle(self._dates, date_order)
        except ValueError as error:
            raise PegboardError(f"{path}, {error}") from None
        for row in rows:
            with self._reading(row):
                self.games.append(self._game(row))
        if self._faults:
            first, *rest = sorted(self._faults)
            others = f" (see also {listed(rest)})" if rest else ""
            raise PegboardError(f"{path}, row {first}: {self._faults[first]}{others}")

    @contextmanager
    def _reading(self, row: _Row) -> Iterator[None]:
        try:
            yield
        except (ValueError, PegboardError, msgspec.ValidationError) as error:
            self._faults.setdefault(row.number, str(error))

    def _read_date(self, row: _Row, date_order: str | None) -> None:
        cell = row.get("date")
        if not cell and not row.get("id"):
            raise ValueError("it has no date: give one, or write undated")
        if cell and cell.casefold() not in dates.UNDATED:
            self._dates[row.number] = cell, dates.readings(cell, date_order)

    def _game(self, row: _Row) -> Game:
        fields = _result(row) | _remarks(row)
        if row.number in self._dates:
            on = dates.day(*self._dates[row.number], self._orders)
            if on > date.today() and not row.get("id"):  # a board's clock may be ahead
                raise ValueError(f"{on} has not come yet: check the date, and this PC's clock")
            fields["started"] = dates.with_time(on, row.get("date"), row.get("time")).isoformat()
        if row.get("id"):
            fields |= self._exported(row, fields["players"])
        else:
            fields["id"] = self._made_up_id(fields)
        return msgspec.convert({"source": "imported", "moves": [], **fields}, Game)

    def _made_up_id(self, fields: dict[str, Any]) -> str:
        """From what the row says, not where it is. Logs hold these, so this never changes."""
        players = [(name or "").casefold() for name in fields["players"]]
        facts = [fields.get("started"), fields["target"]]
        facts += sorted(zip(players, fields["scores"], strict=True))
        digest = hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
        self._alike[digest] += 1
        game_id = f"sheet-{digest}-{self._alike[digest]}"
        self.unmarked.add(game_id)
        return game_id

    def _exported(self, row: _Row, players: list[str | None]) -> dict[str, Any]:
        game_id, board = row.get("id").lower(), row.get("id").lower().rpartition("-")[0]
        if not re.match(GAME_ID, game_id):
            raise ValueError(f"{game_id!r} is not a game's id: empty that cell")
        if (first := self._rows_by_id.setdefault(game_id, row.number)) != row.number:
            raise ValueError(f"it has the Id of row {first}: empty that cell for a new game")
        fields: dict[str, Any] = {"id": game_id, "incomplete": _is_yes(row, "incomplete")}
        for bound in filter(row.get, ("not_before", "not_after")):
            cell = row.get(bound)
            fields[bound] = dates.day(cell, dates.readings(cell), self._orders).isoformat()
        # The id, because a spreadsheet spoils a board's own cell if it looks like a number.
        if row.get("board") and re.match(BOARD_ID, board):
            fields["board"] = board
            fields["board_name"] = _name(row.get("board_name"))
            fields["recorded"] = {"players": players}  # with no date, which is then an edit
            fields["recorded"] |= {name: fields.get(name) for name in ("not_before", "not_after")}
        return fields


def _result(row: _Row) -> dict[str, Any]:
    sides = row.sides()
    for lane, (name, score) in enumerate(sides, 1):
        if not score:
            raise ValueError(f"{name or f'player {lane}'} has no score")
        if not name and not row.get("id"):
            raise ValueError(f"the score {score} has no player")
    if not 2 <= len(sides) <= 3:
        raise ValueError(f"a game has two or three scores, not {len(sides)}")
    players, scores = [_name(name) for name, _ in sides], [_number(score) for _, score in sides]
    refuse_twice(players)
    target = _number(row.get("target")) if row.get("target") else 61 if max(scores) == 61 else 121
    if target not in (61, 121):
        raise ValueError(f"a game is to 121 or 61, not {target}")
    winner, skunks = outcome(scores, target)
    status = "finished" if winner else row.get("status").casefold()
    if not winner and (status == "finished" or status not in get_args(Status)):
        raise ValueError(f"nobody reached {target} in {'-'.join(map(str, scores))}")
    if winner and _lane(row.get("winner"), players) not in (None, winner):
        raise ValueError(f"the Winner column says {row.get('winner')}, but the scores do not")
    return {
        "players": players,
        "scores": scores,
        "target": target,
        "winner": winner,
        "skunks": skunks,
        "status": status,
        "first_dealer": _lane(row.get("first_dealer"), players),
    }


def _remarks(row: _Row) -> dict[str, Any]:
    return {"note": tidy_note(row.get("note")) or None, "excluded": _is_yes(row, "excluded")}


def _name(cell: str) -> str | None:
    return names.tidy(" ".join(cell.split())) if cell else None


def _number(cell: str) -> int:
    """A thousands separator is not taken for a decimal one."""
    found = re.fullmatch(r"'?\+?(\d{1,9}([.,]\d\d?|[.,]\d+[Ee]\+?0?\d|[Ee]\+?0?\d)?)", cell)
    number = Decimal(found[1].replace(",", ".")) if found else None
    if number is None or number != int(number):
        raise ValueError(f"{cell[:40]!r} is not a score: write a whole number from 0 to 121")
    return int(number)


def _lane(cell: str, players: list[str | None]) -> int | None:
    """By its number or its player."""
    for lane, name in enumerate(players, 1):
        if cell.casefold() == (name or str(lane)).casefold():
            return lane
    return next((lane for lane in range(1, len(players) + 1) if cell == str(lane)), None)


def _is_yes(row: _Row, field: str) -> bool:
    word = row.get(field).casefold()
    if word not in _YES + _NO:
        raise ValueError(f"{field.capitalize()} must be yes or no, not {row.get(field)!r}")
    return word in _YES
