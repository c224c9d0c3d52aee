"""The tables on disk, so that they survive a restart of the host."""

import logging
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.errors import NotSaved
from core.store.backlog import Backlog
from core.store.disk import sync_soon
from core.store.journal import Journal, read_journal
from tui.host.games.table import Table
from tui.host.records.database import Database

_log = logging.getLogger(__name__)


class Archive:
    def __init__(self, folder: Path, database: Database) -> None:
        self._folder, self._database = folder, database
        self.backlog = Backlog()
        self._games: dict[int, str] = {}  # the id of the game that each file holds
        self._journals: dict[int, Journal] = {}

    def tables(self) -> dict[int, Table]:
        """A file that cannot be read is reported, and left as it is."""
        for draft in self._folder.glob(".*.tmp"):  # A host that was killed left it half written.
            with suppress(OSError):
                draft.unlink()
        tables = {}
        for path in self._folder.glob("*.json"):
            try:
                table = Table.model_validate(read_journal(path))
                if path != self._path(table.number):
                    raise ValueError("it would be written over another table's file")
            except (OSError, ValueError, RecursionError):
                _log.warning("%s is damaged or from a newer version; skipping it", path)
            else:
                tables[table.number], self._games[table.number] = table, table.id
        return tables

    def has(self, number: int) -> bool:
        return os.path.lexists(self._path(number))

    def keep(self, table: Table) -> None:
        """The disk is synced shortly after, on a thread."""
        self.backlog.do(table.number, partial(self._write, table))

    def forget(self, table: Table) -> None:
        self.backlog.do(table.number, partial(self._remove, table.number))

    def _write(self, table: Table) -> None:
        number = table.number
        if self._games.get(number) != table.id:
            self._check_may_replace(number)
        self._journals.setdefault(number, Journal(self._path(number))).write(table.to_json())
        self._games[number] = table.id

    def _remove(self, number: int) -> None:
        self._check_may_replace(number)
        self._path(number).unlink(missing_ok=True)
        sync_soon(self._path(number))
        self._journals.pop(number, None)
        self._games.pop(number, None)

    def _check_may_replace(self, number: int) -> None:
        """Until the database is saved, a table's file may be the only trace of a duel's result."""
        if number in self._games and self._database.unsaved:
            raise NotSaved(self._database.unsaved)

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json"
