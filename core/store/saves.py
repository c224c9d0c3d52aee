"""The one store for every game's saves."""

import json
import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from core.errors import BadInput
from core.errors import NotSaved as NotSaved
from core.store.disk import sync_soon
from core.store.files import DATA, IN_CHECKOUT, cause, write_file
from core.store.notes import Notes
from core.text import plain

FORMAT = 1
LONGEST_NAME = 40
GONE = "continued or removed in another window"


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

    Every game in progress has an autosave file of its own, so that two copies of the app never
    write over each other. `most_saves` limits each of the three kinds.
    """

    def __init__(self, folder: Path, most_saves: int | None = None) -> None:
        super().__init__(folder)
        self.most_saves = most_saves
        self._named = folder / "named"
        self._autosaves = folder / "autosaves"
        self._finished = folder / "finished"

    def save(self, snapshot: Snapshot, name: str, now: datetime) -> Path:
        self._check_room(self._named, "saves; remove one under Saves")
        name = plain(name).strip()[:LONGEST_NAME] or "Unnamed"
        slug = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")
        path = self._named / f"{now:%Y%m%d-%H%M%S}-{slug}-{secrets.token_hex(8)}.json"
        _write(path, _record(snapshot, name, now), sync=True)
        return path

    def autosave(self, snapshot: Snapshot, now: datetime, slot: Path | None = None) -> Path:
        """Write over `slot`, or begin a new one. Returns the slot for the next call."""
        if slot is None:
            self._check_room(self._autosaves, "games in progress; remove one under Saves")
            slot = self._new_slot(snapshot.game)
        _write(slot, _record(snapshot, "Autosave", now), sync=False)
        return slot

    def take_over(self, autosave: Save) -> Path:
        """The slot for a game that goes on. Another copy of the app may still use the old one."""
        with suppress(OSError):
            slot = autosave.path.rename(self._new_slot(autosave.game))
            sync_soon(slot)
            return slot
        return autosave.path

    def keep_finished(self, snapshot: Snapshot, now: datetime) -> None:
        """Keep a game that is over, to be watched again."""
        self._check_room(self._finished, "finished games; remove one from their list")
        path = self._finished / f"{snapshot.game}-{now:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.json"
        _write(path, _record(snapshot, "Finished", now), sync=False)

    def finished(self, game: str) -> list[Save]:
        """The newest first."""
        return [save for save in _listing(self._finished) if save.path.name.startswith(game)]

    def saves(self) -> list[Save]:
        """All saves, the newest first."""
        return _listing(self._named, self._autosaves)

    def latest_autosave(self, game: str | None = None) -> Save | None:
        whole = (save for save in _listing(self._autosaves) if not save.problem)
        return next((save for save in whole if game in (None, save.game)), None)

    def load(self, save: Save) -> dict[str, Any]:
        """The state in a save."""
        found, state = _read(save.path)
        if found.problem:
            raise BadInput(f"{save.name}: {found.problem}")
        return state

    def remove(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
            sync_soon(path)
        except OSError as error:
            raise NotSaved(cause(error)) from None

    def _check_room(self, folder: Path, what: str) -> None:
        if self.most_saves is not None and len(_files(folder)) >= self.most_saves:
            raise NotSaved(f"the limit is {self.most_saves} {what}")

    def _new_slot(self, game: str) -> Path:
        return self._autosaves / f"{game}-{secrets.token_hex(8)}.json"


def _record(snapshot: Snapshot, name: str, now: datetime) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": snapshot.game,
        "name": name,
        "saved": now.astimezone().isoformat(),
        "progress": snapshot.progress,
        "state": snapshot.state,
    }


def _write(path: Path, record: dict[str, Any], sync: bool) -> None:
    text = json.dumps(record, separators=(",", ":"), check_circular=False)  # A quarter faster.
    try:
        write_file(path, text + "\n", sync=sync)
    except OSError as error:
        raise NotSaved(cause(error)) from None


def _files(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.suffix == ".json" and path.is_file()]
    except OSError:
        return []


def _listing(*folders: Path) -> list[Save]:
    found = (_read(path)[0] for folder in folders for path in _files(folder))
    saves = [save for save in found if save.problem != GONE]
    return sorted(saves, key=lambda save: (save.saved, save.path), reverse=True)


def _read(path: Path) -> tuple[Save, dict[str, Any]]:
    problem = "damaged"
    try:
        match json.loads(path.read_bytes()):
            case {"format": int(version)} if version > FORMAT:
                problem = "from a newer version"
            case {
                "format": 1,
                "game": str(game),
                "name": str(name),
                "saved": str(saved),
                "progress": str(progress),
                "state": dict(state),
            }:
                when = datetime.fromisoformat(saved).astimezone()
                return Save(path, plain(name), when, plain(game), plain(progress)), state
    except FileNotFoundError:
        problem = GONE
    except OSError as error:
        problem = cause(error)
    except (ValueError, RecursionError, OverflowError):
        pass
    changed = 0.0
    with suppress(OSError):
        changed = path.stat().st_mtime
    when = datetime.fromtimestamp(changed).astimezone()
    return Save(path, plain(path.stem), when, problem=problem), {}
