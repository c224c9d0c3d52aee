"""A file that follows a changing JSON object: its first line is the object, and each later line
is what has changed. So a move costs the same in a long game, and a torn line loses only itself.

A change is `[path, value]`, or `[path, length, more]` for a list that is cut and then extended.
Objects keep the order of their keys. But for speed, a list's entry that is equal to the one before
the move is not looked into, so a change of order alone goes unwritten there.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.store.disk import sync_soon
from core.store.files import write_file

Json = dict[str, Any]

_LEAST_ROOM = 32 * 1024


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: Json | None = None
        self._room = 0  # The changes may grow as long as the first line; then it begins anew.

    def write(self, fields: Json) -> None:
        """`fields` must not be changed afterwards. Raises OSError, and may then be tried again."""
        before, self._written = self._written, None
        if before is None or self._room <= 0 or not self.path.exists():
            write_file(self.path, line := _line(fields))
            self._room = max(len(line), _LEAST_ROOM)
        elif changes := list(_changes(before, fields, [])):
            with self.path.open("ab") as file:
                self._room -= file.write(_line(changes).encode())
            sync_soon(self.path)
        self._written = fields


def read_journal(path: Path) -> Any:
    """The object as it was last written whole. Raises OSError, or ValueError if it is damaged."""
    text = path.read_bytes()
    first, _, rest = text.partition(b"\n")
    if not rest.startswith(b"[["):  # Plain JSON, which a person may have indented.
        return json.loads(first if rest[:1] in (b"[", b"\0") else text)
    fields = json.loads(first)
    # After a power cut, what had not reached the disk may read as zeros.
    *lines, last = rest.partition(b"\0")[0].split(b"\n")
    with suppress(ValueError):  # It is torn, unless an editor has dropped only its line end.
        json.loads(last)
        lines.append(last)
    try:
        for line in filter(bytes.strip, lines):
            for change in json.loads(line):
                fields = _apply(fields, *change)
    except (LookupError, TypeError) as error:
        raise ValueError("a change does not fit") from error
    return fields


def shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many entries at the start of both are equal."""
    if new[: len(old)] == old:
        return len(old)
    differing = (n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))


def _line(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), check_circular=False) + "\n"


def _changes(old: Any, new: Any, path: list[str | int]) -> Iterator[list[Any]]:
    if old is new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key, value in new.items():
            yield from _changes(old[key], value, [*path, str(key)])
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        same = shared_start(old, new)
        if len(old) == len(new) and all(isinstance(entry, dict) for entry in new[same:]):
            for index in range(same, len(new)):
                yield from _changes(old[index], new[index], [*path, index])
        else:
            yield [path, same, new[same:]]
    elif isinstance(new, dict) or old != new:
        yield [path, new]


def _apply(fields: Any, path: list[Any], *change: Any) -> Any:
    if path:
        fields[path[0]] = _apply(fields[path[0]], path[1:], *change)
    elif len(change) == 2:
        fields[change[0] :] = change[1]
    else:
        return change[0]
    return fields
