"""The tables on disk, so that they survive a restart of the host."""

import logging
from contextlib import suppress
from pathlib import Path

from core.store.disk import sync_soon
from core.store.files import cause
from core.store.journal import Journal, read_journal
from tui.host.games.table import Table

_log = logging.getLogger(__name__)


class Archive:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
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
                tables[table.number] = table
        return tables

    def has(self, number: int) -> bool:
        return self._path(number).exists()

    def keep(self, table: Table) -> str | None:
        """Why it could not be kept, if so. The disk is synced shortly after, on a thread."""
        try:
            journal = self._journals.setdefault(table.number, Journal(self._path(table.number)))
            journal.write(table.to_json())
        except OSError as error:
            _log.warning("table %s is not saved: %s", table.number, cause(error))
            return cause(error)
        return None

    def forget(self, table: Table) -> None:
        self._journals.pop(table.number, None)
        try:
            self._path(table.number).unlink(missing_ok=True)
        except OSError as error:
            _log.warning("table %s is not removed: %s", table.number, cause(error))
        sync_soon(self._path(table.number))

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json"
