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
from core.files import DATA, IN_CHECKOUT, cause, read_json, write_file
from core.text import plain

FORMAT = 1
LONGEST_NAME = 40
AUTOSAVES_KEPT = 3  # of each kind of game


class NotSaved(Exception):
    """Storing failed for the reason given. Everything stored earlier is whole."""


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
        return Path(chosen).expanduser()
    if IN_CHECKOUT:
        return DATA.parent / "saves"
    from platformdirs import user_data_path

    return user_data_path("triptych") / "saves"


class SaveStore:
    """Named saves, which are never overwritten; autosaves; and notes such as settings.

    Every game in progress has an autosave file of its own, so that two copies of the app never
    write over each other.
    """

    def __init__(self, folder: Path, most_saves: int | None = None) -> None:
        self.folder = folder
        self.most_saves = most_saves
        self._named = folder / "named"
        self._autosaves = folder / "autosaves"

    def save(self, snapshot: Snapshot, name: str, now: datetime) -> Path:
        if self.most_saves is not None and len(_files(self._named)) >= self.most_saves:
            raise NotSaved(f"the limit is {self.most_saves} saves; remove one under Saves")
        name = plain(name).strip()[:LONGEST_NAME] or "Unnamed"
        slug = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")
        path = self._named / f"{now:%Y%m%d-%H%M%S}-{slug}-{secrets.token_hex(8)}.json"
        _write(path, _record(snapshot, name, now), sync=True)
        return path

    def autosave(self, snapshot: Snapshot, now: datetime, slot: Path | None = None) -> Path:
        """Write over `slot`, or begin a new one. Returns the slot for the next call."""
        path = slot or self._new_slot(snapshot.game)
        _write(path, _record(snapshot, "Autosave", now), sync=False)
        if slot is None:
            kin = [save for save in _listing(self._autosaves) if save.game == snapshot.game]
            for old in [save for save in kin if save.path != path][AUTOSAVES_KEPT - 1 :]:
                with suppress(NotSaved):
                    self.remove(old.path)
        return path

    def take_over(self, autosave: Save) -> Path:
        """The slot for a game that goes on. Another copy of the app may still use the old one."""
        with suppress(OSError):
            return autosave.path.rename(self._new_slot(autosave.game))
        return autosave.path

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
        except OSError as error:
            raise NotSaved(cause(error)) from None

    def recall(self, note: str) -> dict[str, Any]:
        """What was remembered under a name; nothing if that cannot be read."""
        return _note(self.folder / f"{note}.json") or {}

    def remember(self, note: str, content: dict[str, Any]) -> None:
        path = self.folder / f"{note}.json"
        if _note(path) is None:
            # Damaged, or from a newer version: its owner may still want it.
            with suppress(OSError):
                path.rename(path.with_suffix(f".{secrets.token_hex(4)}.kept"))
        _write(path, {"format": FORMAT, "content": content}, sync=True)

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
    try:
        write_file(path, json.dumps(record, separators=(",", ":")) + "\n", sync=sync)
    except OSError as error:
        raise NotSaved(cause(error)) from None


def _files(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.suffix == ".json" and path.is_file()]
    except OSError:
        return []


def _listing(*folders: Path) -> list[Save]:
    saves = [_read(path)[0] for folder in folders for path in _files(folder)]
    return sorted(saves, key=lambda save: (save.saved, save.path), reverse=True)


def _read(path: Path) -> tuple[Save, dict[str, Any]]:
    problem = "damaged"
    with suppress(OSError, ValueError, RecursionError, OverflowError):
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
    changed = 0.0
    with suppress(OSError):
        changed = path.stat().st_mtime
    when = datetime.fromtimestamp(changed).astimezone()
    return Save(path, plain(path.stem), when, problem=problem), {}


def _note(path: Path) -> dict[str, Any] | None:
    with suppress(BadInput):
        match read_json(path):
            case {"format": 1, "content": dict(content)}:
                return content
    return None
