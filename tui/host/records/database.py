"""The host's SQLite file. Every change is one transaction, so a kill leaves all of it or none."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.errors import BadInput, Refused
from core.store.disk import sync_soon
from core.store.files import cause
from tui.host.limits import LARGEST_DATABASE

_log = logging.getLogger(__name__)

DATABASE = "club.sqlite3"

# Script N takes the schema from version N to N + 1. Add to this list, and never edit it.
_MIGRATIONS = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        rating INTEGER,  -- NULL before the first duel
        won INTEGER NOT NULL DEFAULT 0,
        drawn INTEGER NOT NULL DEFAULT 0,
        lost INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE duels (
        number INTEGER PRIMARY KEY,
        seed INTEGER NOT NULL UNIQUE,
        first TEXT NOT NULL,
        second TEXT NOT NULL,
        winner TEXT
    );
    CREATE TABLE days (
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        seed INTEGER NOT NULL,
        PRIMARY KEY (day, game)
    );
    CREATE TABLE attempts (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        player TEXT NOT NULL REFERENCES players,
        rules INTEGER NOT NULL,
        options TEXT NOT NULL,  -- JSON
        ended INTEGER NOT NULL DEFAULT 0,
        score INTEGER,
        result TEXT,  -- NULL until the recording has been played
        UNIQUE (day, game, player),
        FOREIGN KEY (day, game) REFERENCES days ON DELETE CASCADE
    );
    CREATE TABLE moves (
        attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
        number INTEGER NOT NULL,
        command TEXT NOT NULL,
        PRIMARY KEY (attempt, number)
    ) WITHOUT ROWID;
    CREATE TABLE barred (id TEXT PRIMARY KEY, name TEXT NOT NULL);
    """,
    """
    ALTER TABLE days ADD COLUMN content TEXT;  -- JSON; NULL for a day of release 1.1.0
    ALTER TABLE attempts DROP COLUMN rules;
    """,
]


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.touch(mode=0o600)  # It holds the day's seeds.
            self._sql = sqlite3.connect(path, timeout=0.1)
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{path}: {_cause(error)}") from None
        try:
            self._prepare()
        except (BadInput, sqlite3.Error) as error:
            self._sql.close()
            advice = "; restore a backup" * (type(error) is sqlite3.DatabaseError)
            raise BadInput(f"{path}: {error}{advice}") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._refusing():
            return self._sql.execute(query, values).fetchall()

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        with self._refusing(), self._sql:
            yield self._sql
        # A commit does not wait for the disk. Syncing SQLite's log is what makes it last.
        sync_soon(self._path.with_name(f"{self._path.name}-wal"))

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            _log.warning("%s: %s", self._path, error)
            raise Refused(f"the host cannot use its records: {error}") from None

    def _prepare(self) -> None:
        sql = self._sql
        [version] = sql.execute("PRAGMA user_version").fetchone()
        if version > len(_MIGRATIONS):
            raise BadInput("from a newer version")
        check_whole(sql)
        [page] = sql.execute("PRAGMA page_size").fetchone()
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            f"PRAGMA max_page_count = {LARGEST_DATABASE // page};"
        )
        for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
            sql.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")


def check_whole(sql: sqlite3.Connection) -> None:
    """SQLite itself notices a damaged page only once a query needs it."""
    [verdict] = sql.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"damaged ({verdict.splitlines()[-1]})")


def _cause(error: Exception) -> str:
    return cause(error) if isinstance(error, OSError) else str(error)
