"""Keeps the derived tables in step with a journal's raw bytes. The caller holds a transaction."""

import json
from collections.abc import Iterator
from dataclasses import fields
from sqlite3 import Connection
from typing import Any

from pegboard import dating
from pegboard.fold import Bookmark, Fold, StoredMove
from pegboard.games import Detail
from pegboard.stats.measures import measure

DERIVATION = 1  # raise this when the same bytes should give other rows: logs then derive afresh

Body = dict[str, Any]


def derive(db: Connection, journal: str) -> int | None:
    """Returns the position of a record that this version cannot read, if it met one."""
    source, reclaimed, saved = db.execute(
        "SELECT source, reclaimed, bookmark FROM journals WHERE identity = ?", (journal,)
    ).fetchone()
    derivation, *place = json.loads(saved or "[0]")
    start = Bookmark(*place) if derivation == DERIVATION else _forget(db, journal)
    fold = Fold(start, reclaimed)
    earliest = start.position
    for opening in fold.openings(spans(db, journal, start.position)):
        game_id = f"{journal}-{opening.original}"
        row = (game_id, opening.position, journal, _packed(opening.body))
        db.execute("INSERT OR REPLACE INTO openings VALUES (?, ?, ?, ?)", row)
        body = opening.body
        if opening.original != opening.position:
            body = _best_copy(db, game_id, opening.original)
        _put_game(db, game_id, journal, opening.original, source, body)
        earliest = min(earliest, opening.original)
    db.executemany(
        "INSERT OR REPLACE INTO power_ons VALUES (?, ?, ?)",
        [(journal, *each) for each in fold.power_ons.items()],
    )
    db.executemany(
        "INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?)",
        [(journal, *at, utc, offset) for at, utc, offset in fold.readings],
    )
    db.executemany(
        "INSERT OR IGNORE INTO breaks (journal, position, cause) VALUES (?, ?, ?)",
        [(journal, *each) for each in fold.breaks],
    )
    dating.date_games(db, journal, earliest)
    folded_by = DERIVATION if fold.refused_at is None else 0
    db.execute(
        "UPDATE journals SET folded_by = ?, bookmark = ? WHERE identity = ?",
        (folded_by, _packed([DERIVATION, *fold.bookmark]), journal),
    )
    return fold.refused_at


def _forget(db: Connection, journal: str) -> Bookmark:
    for table in ("details", "measures"):
        db.execute(
            f"DELETE FROM {table} WHERE id IN (SELECT id FROM games WHERE journal = ?)", (journal,)
        )
    for table in ("games", "openings", "power_ons", "readings", "breaks"):
        db.execute(f"DELETE FROM {table} WHERE journal = ?", (journal,))
    return Bookmark()


def spans(db: Connection, journal: str, since: int) -> Iterator[tuple[int, bytes]]:
    """The unbroken runs of bytes, from the chunk that holds `since` on."""
    chunks = db.execute(
        """SELECT position, data FROM chunks WHERE journal = ?1 AND position >= coalesce(
            (SELECT max(position) FROM chunks WHERE journal = ?1 AND position <= ?2), 0)
        ORDER BY position""",
        (journal, since),
    ).fetchall()
    start, span = 0, bytearray()
    for position, data in chunks:
        if position != start + len(span):
            if span:
                yield start, bytes(span)
            start, span = position, bytearray()
        span += data
    if span:
        yield start, bytes(span)


def _best_copy(db: Connection, game_id: str, original: int) -> Body:
    """The latest copy, unless damage has left it only the start of what was already known."""
    rows = db.execute(
        "SELECT position, body FROM openings WHERE id = ? ORDER BY position", (game_id,)
    ).fetchall()
    bodies = [json.loads(body) for _, body in rows]
    for body in bodies:
        body["moves"] = [StoredMove(*move) for move in body["moves"]]
    first: Body = bodies[0] if rows[0][0] == original else {"moves": []}
    best: Body = bodies[0]
    for copy in bodies[1:]:
        known, copied = _presses(best), _presses(copy)
        adds_nothing = copied == known[: len(copied)] and copy["incomplete"]
        if not adds_nothing or (best["incomplete"] and copied == known):
            best = copy
    if best["status"] != "finished":
        best = {**best, "status": bodies[-1]["status"]}
    # Only the original knows when the game began, so only its times can be trusted.
    seconds = {move[:2]: move.seconds for move in first["moves"]}
    return {
        **best,
        "power_on": first.get("power_on"),
        "uptime_s": first.get("uptime_s"),
        "moves": [move._replace(seconds=seconds.get(move[:2])) for move in best["moves"]],
    }


def _presses(body: Body) -> list[tuple[int, int]]:
    return [(move.lane, press) for move in body["moves"] for press in move.presses]


def _put_game(
    db: Connection, game_id: str, journal: str, position: int, source: str, body: Body
) -> None:
    if not body["moves"]:
        for table in ("games", "details", "measures"):
            db.execute(f"DELETE FROM {table} WHERE id = ?", (game_id,))
        return
    row = {"id": game_id, "journal": journal, "position": position, "source": source}
    row["board"] = journal
    for name in ("power_on", "uptime_s", "target", "status", "incomplete", "winner"):
        row[name] = body[name]
    row["lanes"], row["first_dealer"] = len(body["scores"]), body["deals"][0]["dealer"]
    for name in ("player", "score", "skunk"):
        for lane, value in enumerate(body[name + "s"], 1):
            row[f"{name}_{lane}"] = value
    keep_game(db, row, Detail(*(body[field.name] for field in fields(Detail))))


def keep_game(db: Connection, row: Body, detail: Detail) -> None:
    """Puts in a game, given its row of `games`. Its number, and any edits, stay as they were."""
    db.execute(
        f"INSERT OR REPLACE INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
        tuple(row.values()),
    )
    db.execute("INSERT OR REPLACE INTO details VALUES (?, ?)", (row["id"], _packed(vars(detail))))
    db.execute("INSERT OR IGNORE INTO numbers (id) VALUES (?)", (row["id"],))
    _keep_measures(db, row, detail)


def stale_measures(db: Connection) -> list[str]:
    """The games that another derivation measured. Imported ones have no journal to renew them."""
    rows = db.execute(
        "SELECT id FROM measures JOIN games USING (id) WHERE derivation < ?1 OR derivation > ?1",
        (DERIVATION,),
    )
    return [row[0] for row in rows]


def renew_measures(db: Connection) -> None:
    for game_id in stale_measures(db):
        query = "SELECT * FROM games JOIN details USING (id) WHERE id = ?"
        row = dict(db.execute(query, (game_id,)).fetchone())
        _keep_measures(db, row, Detail.from_json(row["body"]))


def _keep_measures(db: Connection, row: Body, detail: Detail) -> None:
    found = measure(detail, row["lanes"], row.get("winner"), row["incomplete"])
    db.execute(
        "INSERT OR REPLACE INTO measures VALUES (?, ?, ?)", (row["id"], DERIVATION, _packed(found))
    )


def _packed(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
