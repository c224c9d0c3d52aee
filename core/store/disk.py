"""Getting what was written onto the disk, so that it survives a power cut."""

import atexit
import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from threading import Lock, Timer

SYNC_DELAY = 0.5  # seconds; a run of moves shares one sync

_lock, _syncing = Lock(), Lock()
_waiting: set[Path] = set()


def sync_soon(path: Path) -> None:
    """Sync a file and its folder shortly, without making the caller wait."""
    with _lock:
        if not _waiting:
            timer = Timer(SYNC_DELAY, sync_waiting)
            timer.daemon = True
            timer.start()
        _waiting.add(path)


@atexit.register
def sync_waiting() -> None:
    with _lock:
        paths = list(_waiting)
        _waiting.clear()
    for path in (*paths, *{path.parent for path in paths}):
        with _syncing:
            sync_now(path)


def undisturbed() -> AbstractContextManager[object]:
    """For renaming or removing a file, which Windows refuses while it is open to be synced."""
    return _syncing


def sync_now(path: Path) -> None:
    """Sync a file or a folder. A new or renamed file is safe only once its folder is synced."""
    # The file may be gone by now, and Windows cannot open a folder.
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _start_afresh() -> None:
    """A forked child has no timer, and may have copied a lock while it was held."""
    global _lock, _syncing
    _lock, _syncing = Lock(), Lock()
    _waiting.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
