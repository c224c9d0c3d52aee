"""The editor's draft, with its file, its undo and whether it has been saved."""

from collections import deque
from pathlib import Path
from typing import Any, Literal

from core.dungeon.formats.catalogue import built_in, built_in_name, level_file
from core.dungeon.formats.draft import Draft
from core.errors import Refused
from core.files import cause, map_text, read_json, write_file
from core.forms import Form, check_saved
from core.saves import NotSaved, Snapshot
from core.text import counted, plain

_UNDO_STEPS = 200
_NEW_SIZE = 17, 11


class _Stored(Form):
    version: Literal[1]
    content: dict[str, Any]
    path: str | None
    unsaved: bool


class Document:
    def __init__(self, draft: Draft, path: Path | None = None) -> None:
        self.draft, self.path = draft, path
        self._saved: Draft | None = draft
        self._earlier: deque[Draft] = deque(maxlen=_UNDO_STEPS)

    @classmethod
    def new(cls) -> "Document":
        return cls(Draft.room(*_NEW_SIZE))

    @classmethod
    def open(cls, source: str | Path) -> "Document":
        """A map file, or a copy of a built-in level."""
        draft = Draft.of(read_json(level_file(source)), source)
        return cls(draft, None if built_in_name(source) else Path(source).resolve())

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
        return True

    def undo(self) -> None:
        if not self._earlier:
            raise Refused("There is nothing to undo.")
        self.draft = self._earlier.pop()

    def mark_saved(self) -> None:
        self._saved = self.draft

    def write(self, path: Path) -> None:
        self.draft.level()  # A file that would not open is no use to anyone.
        try:
            write_file(path, map_text(self.draft.content()))
        except OSError as error:
            raise NotSaved(f"{path}: {cause(error)}") from None
        self.path = path.resolve()
        self.mark_saved()

    def snapshot(self) -> Snapshot:
        state = {
            "version": 1,
            "content": self.draft.content(),
            "path": self.path and str(self.path),
            "unsaved": self.unsaved,
        }
        things = counted(len(self.draft.entries), "thing")
        return Snapshot("editor", f"Editing {self.title}, {things}", state)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Document":
        stored = check_saved(_Stored, state, "saved draft", newest=1)
        draft = Draft.of(stored.content, "saved draft")
        document = cls(draft, Path(stored.path) if stored.path else None)
        if stored.unsaved:
            document._saved = None
        return document
