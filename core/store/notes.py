"""Small files beside the saves, such as settings and records. People may edit them."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from core.errors import BadInput
from core.store.backlog import Backlog
from core.store.files import cause, copy_aside, read_json, write_file
from core.text import as_name

if TYPE_CHECKING:
    from pydantic import BaseModel

Model = TypeVar("Model", bound="BaseModel")

Change = Callable[[dict[str, Any]], dict[str, Any]]

FORMAT = 1


class Notes:
    """What cannot be read is reported once, and copied aside before the note is written again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.backlog = Backlog()
        self._unsaved: dict[str, list[Change]] = {}
        self._faults: dict[str, str] = {}  # By note, as it was last read.
        self._reported: set[str] = set()

    def recall(self, note: str) -> dict[str, Any]:
        """The note's content, unchecked, with any changes that are still to be written."""
        content = self._read(note)
        for change in self._unsaved.get(note, ()):
            content = change(content)
        return content

    def _read(self, note: str) -> dict[str, Any]:
        path = self._path(note)
        self._faults.pop(note, None)
        try:
            return _content(read_json(path)) if path.exists() else {}
        except BadInput as error:
            self.found_fault(note, str(error).rpartition(f"{path.name}: ")[2])
        except OSError as error:
            self.found_fault(note, cause(error))
        return {}

    def recall_as(self, note: str, model: type[Model]) -> Model:
        """All of the note that fits `model`, whose fields must have defaults."""
        return self._salvage(note, model, self.recall(note))

    def _salvage(self, note: str, model: type[Model], content: dict[str, Any]) -> Model:
        from core.store.forms import salvage  # Pydantic would delay the menu by a third.

        found, fault = salvage(model, content)
        if fault:
            self.found_fault(note, fault)
        return found

    def amend(self, note: str, model: type[Model], change: Callable[[Model], Model]) -> Model:
        """Change the note as it is on disk now, since another copy of the app may have written."""

        def amended(content: dict[str, Any]) -> dict[str, Any]:
            return change(self._salvage(note, model, content)).model_dump(mode="json")

        self._change(note, amended)
        return self.recall_as(note, model)

    def remember(self, note: str, content: dict[str, Any]) -> None:
        self._change(note, lambda _: content)

    def _change(self, note: str, change: Change) -> None:
        self._unsaved.setdefault(note, []).append(change)
        self.backlog.do(note, partial(self._write, note))

    def _write(self, note: str) -> None:
        path, fault = self._path(note), self._faults.get(note)
        record = {"format": FORMAT, "content": self.recall(note)}
        if fault or note in self._faults:
            copy_aside(path)
        write_file(path, json.dumps(record, separators=(",", ":")) + "\n")
        del self._unsaved[note]
        self._faults.pop(note, None)

    def found_fault(self, note: str, fault: str) -> None:
        self._faults[note] = f"{self._path(note).name}: {fault}"

    def new_fault(self) -> str | None:
        """A fault that has not been reported yet."""
        for fault in self._faults.values():
            if fault not in self._reported:
                self._reported.add(fault)
                return fault
        return None

    def _path(self, note: str) -> Path:
        return self.folder / f"{note}.json"


def _content(record: object) -> dict[str, Any]:
    fields = {as_name(k): value for k, value in record.items()} if isinstance(record, dict) else {}
    content = fields.get("content")
    if isinstance(version := fields.get("format"), int) and version > FORMAT:
        raise BadInput("from a newer version")
    if version not in (FORMAT, str(FORMAT)) or not isinstance(content, dict):
        raise BadInput('should look like {"format": 1, "content": {...}}')
    return content
