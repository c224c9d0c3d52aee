"""What could not be written is kept in memory, and tried again."""

from collections.abc import Callable, Hashable
from threading import RLock

from core.errors import NotSaved
from core.store.files import cause

RETRY_SECONDS = 2


class Backlog:
    """`cause` says why something is unsaved. It is empty when all is on the disk."""

    def __init__(self) -> None:
        self.cause = ""
        self._writes: dict[Hashable, Callable[[], object]] = {}
        self._lock = RLock()

    def do(self, subject: Hashable, write: Callable[[], object]) -> None:
        """Write now or later. It takes the place of an unsaved write on the same subject."""
        with self._lock:
            self._writes[subject] = write
            self.retry()

    def retry(self) -> None:
        with self._lock:
            causes = []
            for subject in list(self._writes):
                # Taken out first, since a write may add another and so come back here.
                if write := self._writes.pop(subject, None):
                    try:
                        write()
                    except (NotSaved, OSError) as error:
                        self._writes[subject] = write
                        causes.append(cause(error) if isinstance(error, OSError) else str(error))
            if causes or not self._writes:
                self.cause = causes[0] if causes else ""
