"""The log: raw journals in SQLite, and the games derived from them."""

import re
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pegboard import schema
from pegboard.derive import DERIVATION, derive, renew_measures, spans, stale_measures
from pegboard.errors import PegboardError
from pegboard.games import AGE, FROM, SELECT, Detail, Summary
from pegboard.home import data_folder
from scoreboard import records

FILE = "log.sqlite3"
_BUSY_S = 60
_CHUNK_BYTES = 2048  # smaller ones grow, so that `watch` does not leave a row a press
_OLDEST_FIRST = "ORDER BY " + ", ".join(AGE)
_NEWEST_FIRST = "ORDER BY " + ", ".join(f"{key} DESC" for key in AGE)
_UNEDITED = "WITH " + ", ".join(  # empty tables, which hide the real ones from one query
    f"{table} AS (SELECT * FROM main.{table} WHERE 0)" for table in ("edits", "boards", "renames")
)


class Break(NamedTuple):
    """A place where a journal lacks something, and the games on either side of it."""

    cause: str
    before: Summary | None
    after: Summary | None


class Log:
    """Any number may be open on one folder. Each belongs to the thread that made it.

    No lock outlasts a call, so a slow reader of an export never holds up a sync.
    A `rehearsal` works on a copy in memory, and neither makes nor changes the file.
    """

    def __init__(self, folder: Path, rehearsal: bool = False) -> None:
        self.path = folder / FILE
        with self._explained():
            if not rehearsal:
                folder.mkdir(parents=True, exist_ok=True)
            place = ":memory:" if rehearsal else self.path
            self._db = sqlite3.connect(place, timeout=_BUSY_S, isolation_level=None)
        self._db.row_factory = sqlite3.Row
        try:
            if rehearsal:
                self._copy_file()
            self._upgrade()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Log":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def check(self) -> None:
        """Looks for damage in every page."""
        with self._explained():
            if self.rows("PRAGMA integrity_check(1)")[0][0] != "ok":
                raise sqlite3.DatabaseError("database disk image is malformed")

    def end(self, journal: str) -> int:
        """The position after the last byte held."""
        rows = self.rows(
            "SELECT position + length(data) FROM chunks WHERE journal = ? "
            "ORDER BY position DESC LIMIT 1",
            journal,
        )
        return int(rows[0][0]) if rows else 0

    def lacking(self, journal: str, start: int, end: int) -> list[tuple[int, int]]:
        """The parts of a range that are not held."""
        held = self.rows(
            """SELECT position, position + length(data) FROM chunks
            WHERE journal = ?1 AND position < ?3 AND position >= coalesce(
                (SELECT max(position) FROM chunks WHERE journal = ?1 AND position <= ?2), 0)
            ORDER BY position""",
            journal,
            start,
            end,
        )
        gaps = []
        for first, last in [*held, (end, end)]:
            if first > start:
                gaps.append((start, first))
            start = max(start, last)
        return gaps

    def add(
        self, journal: str, source: str, reclaimed: int, pieces: Iterable[tuple[int, bytes]]
    ) -> None:
        """Commits bytes at their positions. A byte that is already held is never changed."""
        with self.writing():
            self.put(journal, source, reclaimed, pieces)

    def put(
        self, journal: str, source: str, reclaimed: int, pieces: Iterable[tuple[int, bytes]]
    ) -> None:
        """As `add`, for a caller that is already `writing`."""
        self.rows(
            "INSERT OR IGNORE INTO journals (identity, format, source) VALUES (?, ?, ?)",
            journal,
            records.FORMAT,
            source,
        )
        self.rows(
            "UPDATE journals SET reclaimed = max(reclaimed, ?), folded_by = 0 WHERE identity = ?",
            reclaimed,
            journal,
        )
        for position, data in pieces:
            for start, end in self.lacking(journal, position, position + len(data)):
                self._insert(journal, start, data[start - position : end - position])

    def spans(self, journal: str) -> list[tuple[int, bytes]]:
        """The unbroken runs of bytes that are held, with their positions."""
        with self._explained():
            return list(spans(self._db, journal, 0))

    def catch_up(self, journal: str | None = None) -> None:
        """Derives games from the bytes added since the last time, for one journal or for all."""
        behind = self.rows(
            "SELECT identity FROM journals WHERE folded_by != ? "
            "AND identity = coalesce(?, identity)",
            DERIVATION,
            journal,
        )
        refused = None
        for (identity,) in behind:
            with self.writing() as db:
                if derive(db, identity) is not None:
                    refused = identity
        with self._explained():
            stale = stale_measures(self._db)
        if stale:
            with self.writing() as db:
                renew_measures(db)
        if refused:
            raise PegboardError(
                f"the journal of board {refused} has a record from newer firmware: its bytes are "
                "kept, and the games from there on will appear when you upgrade pegboard"
            )

    def take_breaks(self, journal: str) -> list[Break]:
        """The breaks that nobody has been told of yet."""
        untold = self.rows(
            "SELECT position, cause FROM breaks WHERE journal = ? AND NOT told ORDER BY position",
            journal,
        )
        breaks = []
        for position, cause in untold:
            sides = [
                self._summaries(f"WHERE journal = ? AND position {side} LIMIT 1", journal, position)
                for side in ("< ? ORDER BY position DESC", "> ? ORDER BY position")
            ]
            breaks.append(Break(cause, *(side[0] if side else None for side in sides)))
            self.rows(
                "UPDATE breaks SET told = 1 WHERE journal = ? AND position = ?", journal, position
            )
        return breaks

    def games(self) -> list[Summary]:
        """Oldest first."""
        return self._summaries(_OLDEST_FIRST)

    def recorded(self) -> dict[str, Summary]:
        """Each game by its id, as it would be with no edits, renames or default players."""
        return {row[0]: Summary.from_row(row) for row in self.rows(f"{_UNEDITED} {SELECT} {FROM}")}

    def latest_game_at(self, journal: str) -> int:
        """The position of the last game derived so far, or 0."""
        rows = self.rows("SELECT max(position) FROM games WHERE journal = ?", journal)
        return int(rows[0][0] or 0)

    def games_from(self, journal: str, position: int) -> list[Summary]:
        """The game that was in hand at a position, and all after it."""
        return self._summaries(
            """WHERE journal = ?1 AND position >= coalesce(
                (SELECT max(position) FROM games WHERE journal = ?1 AND position < ?2), 0)
            ORDER BY position""",
            journal,
            position,
        )

    def find(self, name: str) -> Summary:
        """A game by its number, by its id, or `last`."""
        name = name.strip().lower().removeprefix("#")
        if name == "last":
            found = self._summaries(f"{_NEWEST_FIRST} LIMIT 1")
        elif re.fullmatch("[0-9]{1,15}", name):
            found = self._summaries("WHERE number = ?", int(name))
        else:
            found = self._summaries("WHERE id = ?", name) if name.isascii() else []
        if not found:
            raise PegboardError(f"there is no game {name!r}: `pegboard games` lists their numbers")
        return found[0]

    def whole(self, game_id: str) -> tuple[Summary, Detail] | None:
        """Both at one instant, so that they agree. None if its last move has just been undone."""
        from msgspec.json import decode  # seconds faster over a long log, but slow to load

        rows = self.rows(f"{SELECT}, body {FROM} JOIN details USING (id) WHERE id = ?", game_id)
        return (Summary.from_row(rows[0]), decode(rows[0]["body"], type=Detail)) if rows else None

    def wholes(self, games: Iterable[Summary]) -> Iterator[tuple[Summary, Detail]]:
        return (whole for game in games if (whole := self.whole(game.id)))

    def _summaries(self, clauses: str, *values: Any) -> list[Summary]:
        return [Summary.from_row(row) for row in self.rows(f"{SELECT} {FROM} {clauses}", *values)]

    def _insert(self, journal: str, position: int, data: bytes) -> None:
        if position < self.end(journal):  # it fills a gap, which changes what follows
            self.rows("UPDATE journals SET bookmark = NULL WHERE identity = ?", journal)
        for start, held in self.rows(
            "SELECT position, data FROM chunks WHERE journal = ? AND position < ? "
            "ORDER BY position DESC LIMIT 1",
            journal,
            position,
        ):
            if start + len(held) == position and len(held) < _CHUNK_BYTES:
                position, data = start, held + data
        self.rows("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?)", journal, position, data)

    def _copy_file(self) -> None:
        with self._explained():
            if self.path.exists():
                with closing(sqlite3.connect(self.path, timeout=_BUSY_S)) as file:
                    # Left to take the lock itself, a backup would wait for ever.
                    file.execute("BEGIN")
                    file.execute("SELECT count(*) FROM sqlite_master").fetchall()
                    file.backup(self._db)

    def _upgrade(self) -> None:
        if self._version() == schema.VERSION:
            return
        with self.writing() as db:
            for step in schema.STEPS[self._version() :]:  # another tool may have been first
                for statement in step.split(";"):  # executescript would commit
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {schema.VERSION}")

    def _version(self) -> int:
        version, owner, tables = self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_user_version, pragma_application_id"
        )[0]
        if version > schema.VERSION:
            raise PegboardError(
                f"{self.path} was written by a newer pegboard and is left as it is: "
                "upgrade pegboard on this PC"
            )
        if tables and owner != schema.APPLICATION_ID:
            raise PegboardError(
                f"{self.path} is another program's database: set PEGBOARD_HOME to another folder"
            )
        return int(version)

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            if "locked" in cause:
                cure = "close the other program that is using it"
            elif "full" in cause or "space" in cause or "I/O" in cause:
                cure = "free some disk space and try again"
            elif "malformed" in cause or "not a database" in cause:
                cure = "restore it from a backup, or move it away and sync again"
            else:
                cure = "set PEGBOARD_HOME to a folder that you can write to"
            raise PegboardError(f"cannot use the log {self.path} ({cause}): {cure}") from error


def open_log(rehearsal: bool = False) -> Log:
    """The user's log, with the games of a sync that was cut off before it had derived them."""
    log = Log(data_folder(), rehearsal)
    try:
        log.catch_up()
    except PegboardError as error:  # what is already there can still be read
        print(f"pegboard: {error}", file=sys.stderr)
    return log
