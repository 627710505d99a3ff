"""Adds an export's journals and games to a log. The caller holds a transaction."""

import re
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import get_args

from pegboard.derive import Body, derive, keep_game
from pegboard.errors import PegboardError
from pegboard.fold import StoredMove
from pegboard.games import Detail
from pegboard.importing import overlay
from pegboard.importing.model import Export, Game, Journal, Status, when
from pegboard.store import Log

_STATUSES = get_args(Status)
_HIGHEST_NUMBER = 9_000_000  # leaves later games room within the seven digits that `edit` reads


@dataclass
class Merged:
    new: int = 0
    changed: int = 0  # games of the log that the file has taken further, or edited
    known: int = 0
    remarks: list[str] = field(default_factory=list)


def merge(log: Log, db: Connection, export: Export) -> Merged:
    for journal in export.journals:
        _refuse_conflict(log, journal)
    before = {game.id: game for game in log.games()}
    unedited = log.recorded()
    _number(db, export.games)
    outdated = {each.id for each in export.journals if _end(each) < log.end(each.id)}
    for journal in export.journals:
        _add_journal(log, db, journal)
    for game in export.games:
        if not (game.board in outdated and _was_opened(db, game.id)):
            _offer_game(db, game)
    remarks = overlay.apply(log, export, before, unedited)
    after = {game.id: game for game in log.games()}
    new = len(after.keys() - before.keys())
    changed = {name for name, game in before.items() if after.get(name) != game}
    known = sum(game.id in before and game.id not in changed for game in export.games)
    return Merged(new, len(changed), known, remarks)


def _refuse_conflict(log: Log, journal: Journal) -> None:
    for position, held in log.spans(journal.id):
        for span in journal.spans:
            start, end = max(position, span.position), min(position + len(held), span.end)
            theirs = span.data[start - span.position : end - span.position]
            if start < end and theirs != held[start - position : end - position]:
                raise PegboardError(
                    f"the file and this log hold different journals for board {journal.id}: "
                    "to read the file, set PEGBOARD_HOME to an empty folder and import it there"
                )


def _number(db: Connection, games: list[Game]) -> None:
    """New games keep the file's numbers, unless that would give two games one."""
    held = {row["id"]: row["number"] for row in db.execute("SELECT * FROM numbers")}
    new = sorted((game for game in games if game.id not in held), key=lambda g: g.number or 0)
    numbers = {game.number for game in new if 0 < (game.number or 0) <= _HIGHEST_NUMBER}
    if len(numbers) < len(new) or not numbers.isdisjoint(held.values()):
        db.executemany("INSERT INTO numbers (id) VALUES (?)", [(game.id,) for game in new])
    else:
        db.executemany("INSERT INTO numbers VALUES (?, ?)", [(g.number, g.id) for g in new])


def _end(journal: Journal) -> int:
    return journal.spans[-1].end if journal.spans else 0


def _add_journal(log: Log, db: Connection, journal: Journal) -> None:
    if journal.spans and not any(log.lacking(journal.id, s.position, s.end) for s in journal.spans):
        return
    imported = db.execute(
        "SELECT * FROM games JOIN details USING (id) WHERE journal IS NULL AND board = ?",
        (journal.id,),
    ).fetchall()
    pieces = [(span.position, span.data) for span in journal.spans]
    log.put(journal.id, journal.source, journal.reclaimed, pieces)
    derive(db, journal.id)
    for row in map(dict, imported):  # an old backup may hold only the start of one of these
        detail = Detail.from_json(row.pop("body"))
        if _is_wanted(db, row, sum(len(move.presses) for move in detail.moves)):
            keep_game(db, row, detail)


def _offer_game(db: Connection, game: Game) -> None:
    row = _row(game)
    if _is_wanted(db, row, sum(len(move.presses) for move in game.moves)):
        moves = [
            StoredMove(event, move.lane, move.kind, list(move.presses), move.deal, move.seconds)
            for event, move in enumerate(game.moves)
        ]
        deals = [{"dealer": deal.dealer, "marked": deal.marked} for deal in game.deals]
        keep_game(db, row, Detail([*game.scheme], game.match_to, game.tally_before, deals, moves))


def _is_wanted(db: Connection, row: Body, presses: int) -> bool:
    """Whether a game that has no journal says more than the log does."""
    if row["status"] == "playing" and _was_opened(db, row["id"]):
        return False  # moves come and go in a game in hand, so only its journal can be trusted
    held = db.execute("SELECT * FROM games WHERE id = ?", (row["id"],)).fetchone()
    if held is None:
        return True
    if held["journal"]:
        return _progress(row) > _progress(held) and (presses > 0 or held["status"] != row["status"])
    body = db.execute("SELECT body FROM details WHERE id = ?", (row["id"],)).fetchone()[0]
    known = sum(len(move.presses) for move in Detail.from_json(body).moves)
    return (*_progress(row), presses) > (*_progress(held), known)


def _progress(row: Body) -> tuple[int, bool]:
    return _STATUSES.index(row["status"]), not row["incomplete"]


def _was_opened(db: Connection, game_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM openings WHERE id = ?", (game_id,)).fetchone())


def _row(game: Game) -> Body:
    row: Body = {
        name: getattr(game, name)
        for name in ("id", "board", "source", "target", "status", "incomplete", "winner")
    }
    row["lanes"], row["first_dealer"] = len(game.scores), game.first_dealer
    if place := re.fullmatch(f"{game.board}-([0-9]{{1,15}})", game.id):
        row["position"] = int(place[1])
    recorded = game.unedited
    by_lane = zip(recorded.players, game.scores, game.skunks, strict=True)
    for lane, cells in enumerate(by_lane, 1):
        row[f"player_{lane}"], row[f"score_{lane}"], row[f"skunk_{lane}"] = cells
    for name in ("not_before", "not_after", "started"):  # the last that is known sorts the game
        if moment := when(getattr(recorded, name)):
            row[name] = row["sort_utc"] = moment.started
            row["offset_minutes"], row["timed"] = moment.offset_minutes, moment.timed
    return row
