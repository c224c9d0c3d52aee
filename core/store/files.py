"""One reader for JSON as people save it, and one writer that never leaves half a file."""

import errno
import json
import os
import re
import secrets
import shutil
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import rapidjson

from core.errors import BadInput
from core.store.disk import sync_now, undisturbed
from core.text import plain, quoted

LARGEST_FILE = 8 * 1024 * 1024
DEEPEST_NESTING = 64
MOST_VALUES = 1_000_000
REMARKS = ("$schema", "comment", "_comment", "$comment")  # Fields that any object may have.

_PACKAGE = Path(__file__).resolve().parents[1]
IN_CHECKOUT = not (_PACKAGE / "data").is_dir()
DATA = _PACKAGE.parent / "data" if IN_CHECKOUT else _PACKAGE / "data"

_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_NOT_TEXT = "this is a binary file, not text"


def read_text(path: str | os.PathLike[str], errors: str = "strict") -> str:
    """A file's text, with plain line ends. UTF-16 and a byte-order mark are fine."""
    with _named(path), Path(path).open("rb") as file:
        return _decode(file.read(LARGEST_FILE + 1), errors)


def read_json(path: str | os.PathLike[str]) -> Any:
    """A file's content. Comments and trailing commas are fine."""
    text = read_text(path)
    with _named(path):
        return _parse(text)


@contextmanager
def _named(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{plain(str(path))}: {cause(error)}") from None
    except ValueError as error:
        raise BadInput(f"{plain(str(path))}: {error}") from None


def write_file(path: Path, text: str, *, replace: bool = True) -> None:
    """Write all of `text` or nothing. Without `replace`, an existing file is a FileExistsError.

    It waits for the disk before it renames, or a power cut could leave the file empty.
    """
    path = Path(os.path.realpath(path))  # Write through a symbolic link, not over it.
    existed = replace and _check_writable(path)
    new_folders = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            if existed:
                with suppress(OSError):  # Some drives have no modes.
                    shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            path.touch(exist_ok=False)  # Claims the name; hard links would fail on FAT drives.
        with undisturbed():
            draft.replace(path)
    finally:
        with suppress(OSError):  # Once the file is in place, nothing may say that it failed.
            draft.unlink(missing_ok=True)
    for written in (path, *new_folders):
        sync_now(written.parent)


def copy_aside(path: Path) -> None:
    """Keep what a file holds as `NAME.….kept`, before it is written over."""
    with suppress(FileNotFoundError):
        shutil.copy(path, path.with_suffix(f".{secrets.token_hex(4)}.kept"))


def _check_writable(path: Path) -> bool:
    """Does the file exist? Renaming would also replace a device, or a file that is read-only."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    if not stat.S_ISREG(mode):
        reason = "is a directory" if stat.S_ISDIR(mode) else "is not an ordinary file"
        raise OSError(errno.EINVAL, reason, str(path))
    if not mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    return True


def map_text(content: dict[str, Any]) -> str:
    """JSON for people to edit: a line for each field, and for each object in a list."""

    text = partial(json.dumps, ensure_ascii=False)

    def shown(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {text(entry)}" for entry in value) + "\n  ]"
        return text(value)

    lines = (f"  {text(key)}: {shown(value)}" for key, value in content.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def cause(error: OSError) -> str:
    """'no space left on device', without the path, which a guest must not see."""
    denied = os.name == "nt" and error.errno == errno.EACCES
    if denied and os.path.isdir(error.filename or ""):  # noqa: PTH112 - pathlib's raises
        return "is a directory"  # Windows calls opening one "permission denied".
    return (error.strerror or type(error).__name__).lower()


def _decode(raw: bytes, errors: str) -> str:
    if len(raw) > LARGEST_FILE:
        raise BadInput(f"the file is larger than the limit of {LARGEST_FILE >> 20} MB")
    try:
        text = raw.decode(json.detect_encoding(raw), errors)
    except UnicodeDecodeError as error:
        if _BINARY.search(raw.decode(error.encoding, "ignore")):
            raise BadInput(_NOT_TEXT) from None
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: not UTF-8; save the file as UTF-8") from None
    if _BINARY.search(text):
        raise BadInput(_NOT_TEXT)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


class _Decoder(rapidjson.Decoder):
    def start_object(self) -> list[tuple[str, Any]]:
        return []  # Collects pairs, where a dict would hide a repeated key.

    def end_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in pairs:
            if key in fields:
                values = f"{quoted(fields[key])} and {quoted(value)}"
                raise BadInput(f"duplicate key {quoted(key)}, given as {values}")
            fields[key] = value
        return fields


def _parse(text: str) -> Any:
    if not text.strip():
        raise BadInput("the file is empty")
    if text.count(",") >= MOST_VALUES:
        raise BadInput(f"the file has more values than the limit of {MOST_VALUES:,}")
    leniency = rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS
    too_deep = BadInput(f"brackets are nested deeper than the limit of {DEEPEST_NESTING}")
    try:
        content = _Decoder(parse_mode=leniency, number_mode=rapidjson.NM_NONE)(text)
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput(_syntax_error(text, str(error))) from None
    except RecursionError:
        raise too_deep from None
    level = [content]
    for _ in range(DEEPEST_NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise too_deep
    return content


def _syntax_error(text: str, complaint: str) -> str:
    found = re.match(r"Parse error at offset (\d+): (.*?)\.?$", complaint)
    if not found:
        return f"not JSON: {complaint}"
    before = text.encode()[: int(found[1])].decode(errors="ignore")
    rest = text[len(before) :].strip(" \t\n")
    place = "line {}, column {}".format(before.count("\n") + 1, len(before) - before.rfind("\n"))
    if not rest:
        return f"{place}: the JSON ends too early; is the file cut off?"
    if rest.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return f"{place}: a merge conflict is still marked here"
    if not rest[0].isascii():  # It may be invisible, or look like a space or a quote.
        name = unicodedata.name(rest[0], "character").lower()
        return f"{place}: JSON does not allow a {name} (U+{ord(rest[0]):04X}) here"
    line = rest[:99].partition("\n")[0]
    return f"{place}: not JSON at {quoted(line, 20)}: {found[2].lower()}"
