"""The host's SQLite file. Every change is one transaction, so a kill leaves all of it or none.

While the file cannot be written, the host goes on with a copy in memory, and keeps the changes
that the file still lacks.
"""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from core.errors import BadInput, Refused
from core.store.disk import sync_soon
from core.store.files import cause
from tui.host.limits import LARGEST_DATABASE, MOST_UNSAVED
from tui.host.records.schema import MIGRATIONS

_log = logging.getLogger(__name__)

DATABASE = "club.sqlite3"

Statement = tuple[Any, ...]  # SQL, and then its values


class Database:
    """`unsaved` says why the file is behind. It is empty when the file has everything."""

    def __init__(self, path: Path) -> None:
        self.unsaved = ""
        self._path = path
        self._behind: list[Statement] = []
        try:
            path.touch(mode=0o600)  # It holds the day's seeds.
            self._file = self._sql = sqlite3.connect(path, timeout=0.1)
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{path}: {_cause(error)}") from None
        try:
            self._prepare()
        except (BadInput, sqlite3.Error) as error:
            self._file.close()
            advice = "; restore a backup" * (type(error) is sqlite3.DatabaseError)
            raise BadInput(f"{path}: {error}{advice}") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._refusing():
            return self._sql.execute(query, values).fetchall()

    def change(self, *statements: Statement) -> None:
        """Refused only past a limit, and then nothing is changed."""
        with self._refusing():
            if not self.unsaved:
                if self._write(statements):
                    return
                self._sql = sqlite3.connect(":memory:")
                self._file.backup(self._sql)
                _restrain(self._sql)
            if len(self._behind) >= MOST_UNSAVED:
                raise Refused(f"the host has its limit of {MOST_UNSAVED:,} unsaved changes")
            _commit(self._sql, statements)
            self._behind += statements

    def retry(self) -> None:
        if self.unsaved and self._write(self._behind):
            if self._sql is not self._file:
                self._sql.close()
            self.unsaved, self._sql, self._behind = "", self._file, []

    def close(self) -> None:
        with closing(self._file), closing(self._sql):
            self.retry()

    def _write(self, statements: Iterable[Statement]) -> bool:
        try:
            _commit(self._file, statements)
        except sqlite3.OperationalError as error:
            self.unsaved = str(error)
            return False
        # A commit does not wait for the disk. Syncing SQLite's log is what makes it last.
        sync_soon(self._path.with_name(f"{self._path.name}-wal"))
        return True

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            _log.warning("%s: %s", self._path, error)
            raise Refused(f"the host cannot use its records: {error}") from None

    def _prepare(self) -> None:
        sql = self._file
        [version] = sql.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise BadInput("from a newer version")
        check_whole(sql)
        sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        _restrain(sql)
        for reached, script in enumerate(MIGRATIONS[version:], version + 1):
            sql.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")


def check_whole(sql: sqlite3.Connection) -> None:
    """SQLite itself notices a damaged page only once a query needs it."""
    [verdict] = sql.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"damaged ({verdict.splitlines()[-1]})")


def _restrain(sql: sqlite3.Connection) -> None:
    [page] = sql.execute("PRAGMA page_size").fetchone()
    sql.execute("PRAGMA foreign_keys = ON")
    sql.execute(f"PRAGMA max_page_count = {LARGEST_DATABASE // page}")


def _commit(sql: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    with sql:
        for query, *values in statements:
            sql.execute(query, values)


def _cause(error: Exception) -> str:
    return cause(error) if isinstance(error, OSError) else str(error)
