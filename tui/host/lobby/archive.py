"""The tables on disk, so that they survive a restart of the host."""

import logging
import os
import threading
from contextlib import suppress
from pathlib import Path

from core.files import cause, write_file
from tui.host.games.table import Table

_log = logging.getLogger(__name__)
_SYNC_SECONDS = 0.5


class Archive:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsynced: set[Path] = set()
        self._lock = threading.Lock()

    def tables(self) -> dict[int, Table]:
        """A file that cannot be read is reported, and left as it is."""
        tables = {}
        for path in self._folder.glob("*.json"):
            try:
                table = Table.model_validate_json(path.read_bytes())
                if path != self._path(table.number):
                    raise ValueError("it would be written over another table's file")
            except (OSError, ValueError):
                _log.warning("%s is damaged or from a newer version; skipping it", path)
            else:
                tables[table.number] = table
        return tables

    def has(self, number: int) -> bool:
        return self._path(number).exists()

    def keep(self, table: Table) -> str | None:
        """Why it could not be kept, if so."""
        try:
            write_file(self._path(table.number), table.to_file(), sync=False)
        except OSError as error:
            _log.warning("table %s is not saved: %s", table.number, cause(error))
            return cause(error)
        self._sync_soon(self._path(table.number))
        return None

    def forget(self, table: Table) -> None:
        try:
            self._path(table.number).unlink(missing_ok=True)
        except OSError as error:
            _log.warning("table %s is not removed: %s", table.number, cause(error))
        self._sync_soon(self._folder)

    def sync_now(self) -> None:
        """Wait until the disk has the tables, so that they survive a power cut."""
        with self._lock:
            paths, self._unsynced = self._unsynced, set()
        for path in (*paths, self._folder, self._folder.parent):
            with suppress(OSError):  # The table has closed since.
                descriptor = os.open(path, os.O_RDONLY)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)

    def _sync_soon(self, path: Path) -> None:
        """In a thread, so that no key waits for the disk."""
        with self._lock:
            if not self._unsynced:
                threading.Timer(_SYNC_SECONDS, self.sync_now).start()
            self._unsynced.add(path)

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json"
