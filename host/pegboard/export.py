"""Games as JSON and CSV: see docs/export.md. Fields and columns may be added, never changed."""

import codecs
import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, TextIO

from pegboard import backup
from pegboard.games import Detail, Summary
from pegboard.spreadsheet import FORMULA_STARTS
from pegboard.store import Log

FORMAT = 1
_LANES = (1, 2, 3)
_ESCAPING = "pegboard.json"
_EDITABLE = ("players", "started", "not_before", "not_after")


def summary(game: Summary) -> dict[str, Any]:
    fields = {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in vars(game).items()
    }
    if not fields.pop("timed") and game.started:
        fields["started"] = game.started.date().isoformat()
    return fields


def game(found: Summary, detail: Detail) -> dict[str, Any]:
    moves = [
        {
            "lane": lane,
            "kind": kind,
            "points": sum(presses),
            "deal": deal,
            "presses": presses,
            "seconds": seconds,
        }
        for _, lane, kind, presses, deal, seconds in detail.moves
    ]
    return {**summary(found), **vars(detail), "moves": moves}


def write_json(log: Log, games: list[Summary], stream: TextIO, as_backup: bool = False) -> int:
    """An entry a line, so that a long log never has to be held whole. Returns the bytes written."""
    return sum(map(stream.write, _json_pieces(log, games, as_backup)))


def _json_pieces(log: Log, games: list[Summary], as_backup: bool) -> Iterator[str]:
    yield f'{{"format": {FORMAT}, "games": ['
    for index, entry in enumerate(_with_recorded(log, games)):
        yield ("," if index else "") + "\n" + _packed(entry)
    for name, entries in backup.sections(log).items() if as_backup else ():
        for index, entry in enumerate(entries):
            yield ("," if index else f'\n], "{name}": [') + "\n" + _packed(entry)
    yield "\n]}\n"


def _packed(entry: dict[str, Any]) -> str:
    """ASCII, which no shell's redirection can spoil. `json` would take seconds over a long log."""
    import msgspec  # which `games` need not wait for

    return msgspec.json.encode(entry).decode().encode("ascii", _ESCAPING).decode()


def _escaped(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error(_ESCAPING, _escaped)


def _with_recorded(log: Log, games: list[Summary]) -> Iterator[dict[str, Any]]:
    """So that another log can tell an edit, which must outlast a sync, from what was recorded."""
    recorded = log.recorded()
    for found, detail in log.wholes(games):
        entry, bare = game(found, detail), summary(recorded.get(found.id, found))
        if any(entry[name] != bare[name] for name in _EDITABLE):
            entry["recorded"] = {name: bare[name] for name in _EDITABLE}
        yield entry


def write_games_csv(games: list[Summary], stream: TextIO) -> None:
    head = ["Game", "Date", "Time", "Status", "Target"]
    head += [f"{name} {lane}" for lane in _LANES for name in ("Player", "Score")]
    head += ["Winner", *(f"Skunk {lane}" for lane in _LANES), "First dealer", "Incomplete"]
    head += ["Not before", "Not after", "Source", "Board", "Id", "Board name", "Note", "Excluded"]
    write_csv(stream, head, map(_game_row, games))


def _game_row(game: Summary) -> list[object]:
    lacking = [None] * (len(_LANES) - len(game.scores))
    sides = zip([*game.players, *lacking], [*game.scores, *lacking], strict=True)
    return [
        game.number,
        _written(game.started, "%Y-%m-%d"),
        _written(game.started if game.timed else None, "%H:%M"),
        game.status,
        game.target,
        *(cell for side in sides for cell in side),
        game.winner,
        *game.skunks,
        *lacking,
        game.first_dealer,
        "yes" if game.incomplete else "no",
        _written(game.not_before, "%Y-%m-%d"),
        _written(game.not_after, "%Y-%m-%d"),
        game.source,
        game.board,
        game.id,
        game.board_name,
        game.note,
        "yes" if game.excluded else "no",
    ]


def write_moves_csv(log: Log, games: list[Summary], stream: TextIO) -> None:
    """Only names need quoting, and `csv` would take seconds to look at every cell of a long log."""
    head = "Game Move Deal Dealer Lane Player Kind Points Score Seconds Id"
    write_csv(stream, head.split(), ())
    for found, detail in log.wholes(games):
        sides = [_cells(side) for side in enumerate(found.players, 1)]
        dealers = [deal["dealer"] or "" for deal in detail.deals]
        scores, rows = [0] * len(sides), []
        for number, (_, lane, kind, presses, deal, seconds) in enumerate(detail.moves, 1):
            points = sum(presses)
            scores[lane - 1] += points
            rows.append(
                f"{found.number},{number},{deal},{dealers[deal - 1]},{sides[lane - 1]},{kind},"
                f"{points},{scores[lane - 1]},{'' if seconds is None else seconds},{found.id}\r\n"
            )
        stream.write("".join(rows))


def _cells(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_as_text, cells))
    return line.getvalue().removesuffix("\r\n")


def write_csv(stream: TextIO, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(stream)
    writer.writerow(head)
    writer.writerows(map(_as_text, row) for row in rows)


def _as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a name as a formula."""
    if isinstance(cell, str) and cell.lstrip("' ").startswith(FORMULA_STARTS):
        return "'" + cell
    return cell


def _written(moment: datetime | None, layout: str) -> str:
    return moment.strftime(layout) if moment else ""
