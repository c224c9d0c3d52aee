"""The one store for every game's saves."""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import BadInput, NotSaved
from core.store.disk import sync_soon, undisturbed
from core.store.files import DATA, IN_CHECKOUT, cause
from core.store.journal import Journal, read_journal
from core.store.notes import Notes
from core.text import plain

FORMAT = 2
LONGEST_NAME = 40
GONE = "continued or removed in another window"

_LARGEST = 64 << 20  # bytes; many times the save of the largest game
_SUFFIXES = ".json", ".jsonl"
_ENDED = "ended"  # A note of the last games that were continued, and ended without a recording.
_ID = re.compile("[0-9a-f]{16}")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a game hands over to be saved."""

    game: str
    progress: str
    state: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Save:
    """A file in the store. If `problem` is set, it cannot be opened."""

    path: Path
    name: str
    saved: datetime
    game: str = ""
    progress: str = ""
    problem: str = ""
    record_to: str = ""  # the file that `--record` named

    @property
    def automatic(self) -> bool:
        return self.path.parent.name == "autosaves"


def saves_folder() -> Path:
    if chosen := os.environ.get("TRIPTYCH_SAVES"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 - pathlib's raises for ~nobody
    if IN_CHECKOUT:
        return DATA.parent / "saves"
    from platformdirs import user_data_path

    return user_data_path("triptych") / "saves"


class SaveStore(Notes):
    """Named saves, autosaves and finished games. None is overwritten by another, or evicted.

    Every game in progress has a `Slot` of its own, so that two copies of the app never write over
    each other. `most_saves` limits each of the three kinds.
    """

    def __init__(self, folder: Path, most_saves: int | None = None) -> None:
        super().__init__(folder)
        self.most_saves = most_saves
        self._named = folder / "named"
        self.autosaves_folder = folder / "autosaves"
        self.finished_folder = folder / "finished"

    def save(self, snapshot: Snapshot, name: str, now: datetime) -> Path:
        self.check_room(self._named, "saves; remove one under Saves")
        name = plain(name).strip()[:LONGEST_NAME] or "Unnamed"
        slug = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")
        path = self._named / f"{now:%Y%m%d-%H%M%S}-{slug}-{secrets.token_hex(8)}.json"
        try:
            Journal(path).write(_record(snapshot, name, now))
        except OSError as error:
            raise NotSaved(cause(error)) from None
        return path

    def take_over(self, autosave: Save) -> "Slot":
        """The slot of a game that goes on here. A copy of the app that had it finds it `taken`."""
        found = _ID.search(autosave.path.name)
        slot = Slot(self, autosave.game, found[0] if found else None, autosave.record_to)
        try:
            with undisturbed():
                sync_soon(autosave.path.rename(slot.path))
        except OSError:
            slot.move_to(autosave.path)
        return slot

    def finished(self, game: str) -> list[Save]:
        """The newest first."""
        return [
            save
            for save in _listing(_files(self.finished_folder))
            if save.path.name.startswith(game)
        ]

    def saves(self) -> list[Save]:
        """All saves, the newest first."""
        return _listing([*_files(self._named), *self._in_progress()])

    def latest_autosave(self, game: str | None = None) -> Save | None:
        whole = (save for save in _listing(self._in_progress()) if not save.problem)
        return next((save for save in whole if game in (None, save.game)), None)

    def load(self, save: Save) -> dict[str, Any]:
        """The state in a save."""
        found, state = _read(save.path)
        if found.problem:
            raise BadInput(f"{save.name}: {found.problem}")
        return state

    def remove(self, path: Path) -> None:
        try:
            with undisturbed():
                path.unlink(missing_ok=True)
            sync_soon(path)
        except OSError as error:
            raise NotSaved(cause(error)) from None

    def check_room(self, folder: Path, what: str) -> None:
        if self.most_saves is not None and len(_files(folder)) >= self.most_saves:
            raise NotSaved(f"the limit is {self.most_saves} {what}")

    def _in_progress(self) -> list[Path]:
        """An autosave may outlast its game, if the program is killed or it cannot be removed."""
        over = set(_ID.findall(" ".join(path.name for path in _files(self.finished_folder))))
        return [p for p in _files(self.autosaves_folder) if over.isdisjoint(_ID.findall(p.name))]


class Slot:
    """One game's autosave. Its file is named for the game's id, and anew for each new holder.

    What cannot be written waits in the store's backlog.
    """

    def __init__(
        self, store: SaveStore, game: str, id: str | None = None, record_to: str = ""
    ) -> None:
        self.record_to, self._finished, self._continued = record_to, False, bool(id)
        self._store, self._id = store, id or secrets.token_hex(8)
        self.move_to(store.autosaves_folder / f"{game}-{self._id}-{secrets.token_hex(4)}.jsonl")

    def move_to(self, path: Path) -> None:
        self.path, self._journal = path, Journal(path)

    @property
    def taken(self) -> bool:
        """Has the game gone on, or ended, in another copy of the app?"""
        folders = self._store.autosaves_folder, self._store.finished_folder
        if self._finished or os.path.lexists(self.path):
            return False
        names = [path.name for folder in folders for path in _files(folder)]
        return self._id in " ".join([*names, *self._store.recall(_ENDED)])

    def keep(self, snapshot: Snapshot, now: datetime) -> None:
        self._later(partial(self._write, snapshot, now))

    def drop(self) -> None:
        """There is nothing to continue. A copy of the app that had the game may yet ask why."""
        if self._continued:
            latest = [*self._store.recall(_ENDED)][-20:]
            self._store.remember(_ENDED, dict.fromkeys([*latest, self._id]))
        self._later(partial(self._store.remove, self.path))

    def finish(
        self, last: Snapshot, recording: Snapshot, now: datetime, count: Callable[[], object]
    ) -> None:
        """Move the game to the finished ones, and `count` it, once. Until then its save stays."""
        store = self._store
        path = store.finished_folder / f"{last.game}-{now:%Y%m%d-%H%M%S}-{self._id}.json"

        def write() -> None:
            try:
                store.check_room(path.parent, "finished games; remove one from their list")
                Journal(path).write(_record(recording, "Finished", now))
            except (NotSaved, OSError):
                self._write(last, now)
                raise
            self._finished = True
            count()
            with suppress(NotSaved):
                store.remove(self.path)

        self._later(write)

    def _later(self, write: Callable[[], object]) -> None:
        self._store.backlog.do(self, lambda: self.taken or write())

    def _write(self, snapshot: Snapshot, now: datetime) -> None:
        if not os.path.lexists(self.path):
            self._store.check_room(self.path.parent, "games in progress; remove one under Saves")
        self._journal.write(_record(snapshot, "Autosave", now) | {"record_to": self.record_to})


def _record(snapshot: Snapshot, name: str, now: datetime) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": snapshot.game,
        "name": name,
        "saved": now.astimezone().isoformat(),
        "progress": snapshot.progress,
        "state": snapshot.state,
    }


def _files(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.suffix in _SUFFIXES and path.is_file()]
    except OSError:
        return []


def _listing(paths: list[Path]) -> list[Save]:
    found = (_read(path)[0] for path in paths)
    saves = [save for save in found if save.problem != GONE]
    return sorted(saves, key=lambda save: (save.saved, save.path), reverse=True)


def _read(path: Path) -> tuple[Save, dict[str, Any]]:
    problem = "damaged"
    try:
        match path.stat().st_size <= _LARGEST and read_journal(path):
            case False:
                problem = f"larger than the limit of {_LARGEST >> 20} MB"
            case {"format": int(version)} if version > FORMAT:
                problem = "from a newer version"
            case {
                "format": 1 | 2,
                "game": str(game),
                "name": str(name),
                "saved": str(saved),
                "progress": str(progress),
                "state": dict(state),
            } as fields:
                when = datetime.fromisoformat(saved).astimezone()
                words = plain(game), plain(progress), "", str(fields.get("record_to", ""))
                return Save(path, plain(name), when, *words), state
    except FileNotFoundError:
        problem = GONE
    except OSError as error:
        problem = cause(error)
    except (ValueError, RecursionError, OverflowError):
        pass
    when = datetime.fromtimestamp(0, UTC)
    with suppress(OSError):
        when = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return Save(path, plain(path.stem), when, problem=problem), {}
