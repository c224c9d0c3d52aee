"""The editor's draft, with its file, its undo and whether it has been saved."""

import os
import re
import shutil
from collections import deque
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from core.dungeon.formats.catalogue import built_in, built_in_name, collection_in, level_file
from core.dungeon.formats.configfile import ConfigFile
from core.dungeon.formats.draft import Draft
from core.dungeon.formats.sokoban import SUFFIXES
from core.dungeon.model.config import Config
from core.errors import BadInput, NotSaved, Refused
from core.store.files import cause, map_text, read_json, read_text, write_file
from core.store.forms import Form, check_saved
from core.store.saves import Snapshot
from core.text import counted, plain

_UNDO_STEPS = 200
_NEW_SIZE = 17, 11


class _StoredDraft(Form):
    version: Literal[1, 2]
    content: dict[str, Any]
    path: Annotated[str, Field(pattern=r"^[^\x00]+$")] | None
    unsaved: bool
    digest: str | None = None
    config: Config | None = None


class Document:
    def __init__(
        self,
        draft: Draft,
        path: Path | None = None,
        digest: str | None = None,
        config: Config | None = None,
    ) -> None:
        self.draft, self.path = draft, path
        self.config = config
        """With one, the map is tested by the later rules. It is no part of the map file."""
        self._digest = digest
        """Of the file as it was last read or written here."""
        self._saved: Draft | None = draft
        self._earlier: deque[Draft] = deque(maxlen=_UNDO_STEPS)
        self._undone: list[Draft] = []

    @classmethod
    def new(cls, config: Config | None = None) -> "Document":
        return cls(Draft.room(*_NEW_SIZE), config=config)

    @classmethod
    def open(cls, source: str | Path, number: int | None = None) -> "Document":
        """A map file, or a copy of a built-in level or of a level in a Sokoban collection."""
        if collection := collection_in(source, number):
            return cls(Draft.of(collection.content(1 if number is None else number), source))
        if name := built_in_name(source):
            return cls.copy_of(name)
        path = _real(source)
        digest = _digest_of(path)  # First, so that a change during the reading is noticed later.
        return cls(Draft.of(read_json(level_file(source)), source), path, digest)

    @classmethod
    def open_or_begin(cls, source: str, number: int | None = None) -> "Document":
        """The name of a `.json` file that is not there yet begins a blank map."""
        if Path(source).suffix.lower() == ".json" and number is None:
            try:
                Path(source).stat()
            except FileNotFoundError:
                return cls(Draft.room(*_NEW_SIZE), _real(source))
            except OSError as error:
                raise BadInput(f"{plain(source)}: {cause(error)}") from None
        return cls.open(source, number)

    @classmethod
    def copy_of(cls, name: str) -> "Document":
        return cls(Draft.of(read_json(built_in()[name])))

    @property
    def title(self) -> str:
        return plain(self.path.name) if self.path else self.draft.name or "New map"

    @property
    def unsaved(self) -> bool:
        return self.draft is not self._saved

    def edit(self, draft: Draft, same_stroke: bool = False) -> bool:
        """Says whether anything changed. One undo takes back a whole stroke."""
        if draft is self.draft:
            return False
        if not same_stroke:
            self._earlier.append(self.draft)
        self.draft = draft
        self._undone.clear()
        return True

    def undo(self) -> None:
        if not self._earlier:
            raise Refused("There is nothing to undo.")
        self._undone.append(self.draft)
        self.draft = self._earlier.pop()

    def redo(self) -> None:
        if not self._undone:
            raise Refused("There is nothing to redo.")
        self._earlier.append(self.draft)
        self.draft = self._undone.pop()

    def test_by(self, file: ConfigFile | None) -> None:
        self.config = file.config if file else None

    def mark_saved(self) -> None:
        self._saved = self.draft

    def danger_of_writing(self, path: Path) -> str | None:
        """What the maker must be asked about before `path` is written, if anything."""
        if not os.path.lexists(path):
            return None
        if _real(path) != self.path or not self._digest:
            return "That file exists"
        if _digest_of(path) != self._digest:
            return "That file has changed outside"
        return "That file's comments cannot be kept" if has_comments(path) else None

    def write(self, path: Path) -> Path | None:
        """A file with comments is first copied. Returns the copy."""
        self.draft.level()  # Refuses a map that would not open again.
        if path.suffix.lower() in SUFFIXES and path.suffix.lower() != ".txt":
            raise Refused(f"A map is written as JSON, so a {path.suffix} file would not open.")
        text = map_text(self.draft.content())
        try:
            copy = _copied(path) if has_comments(path) else None
            write_file(path, text)
        except OSError as error:
            raise NotSaved(f"{path}: {cause(error)}") from None
        self.path, self._digest = _real(path), _digest(text)
        self.mark_saved()
        return copy

    def snapshot(self) -> Snapshot:
        state = {
            "version": 2,
            "content": self.draft.content(),
            "path": self.path and str(self.path),
            "unsaved": self.unsaved,
            "digest": self._digest,
            "config": self.config and self.config.model_dump(),
        }
        things = counted(len(self.draft.entries), "thing")
        return Snapshot("editor", f"Editing {self.title}, {things}", state)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Document":
        stored = check_saved(_StoredDraft, state, "saved draft", newest=2)
        draft = Draft.of(stored.content, "saved draft")
        document = cls(
            draft, Path(stored.path) if stored.path else None, stored.digest, stored.config
        )
        if stored.unsaved:
            document._saved = None
        return document


def has_comments(path: Path) -> bool:
    return "/" in re.sub(r'"(?:[^"\\\n]|\\.)*+"', "", _text_of(path) or "")


def _copied(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    shutil.copy(path, copy)
    return copy


def _real(path: str | Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except OSError as error:  # The working folder has been deleted.
        raise BadInput(f"{plain(str(path))}: {cause(error)}") from None


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def _digest_of(path: Path) -> str | None:
    return None if (text := _text_of(path)) is None else _digest(text)


def _text_of(path: Path) -> str | None:
    with suppress(OSError, BadInput):
        if path.is_file():  # Reading a pipe would empty it.
            return read_text(path, errors="replace")
    return None
