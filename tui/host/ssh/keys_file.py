"""An authorized_keys file. A line that cannot be used admits nobody, and bars no other line."""

import json
import logging
import re
from dataclasses import dataclass
from pathlib import Path

import asyncssh

from core.errors import BadInput
from core.store.files import LARGEST_FILE, cause
from tui.host.ssh.key_options import QUOTED, Restrictions, restrictions

_log = logging.getLogger(__name__)
_KEY = re.compile(r"((?:ssh|ecdsa|sk|rsa)-[!-~]+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t]|\Z)")
_OTHER_FORMS = {
    "BEGIN SSH2 PUBLIC KEY": "the key is in PuTTY's form; convert it with 'ssh-keygen -i -f FILE'",
    "PRIVATE KEY-----": "this is a private key; use the file that ends in .pub",
}
_OPTIONS = re.compile(rf'((?:{QUOTED}|[^ \t"])*+)[ \t]*')


@dataclass(frozen=True, slots=True)
class KeyLine:
    number: int  # of its line
    key: bytes
    restrictions: Restrictions


class KeysFile:
    """It is read whenever it is asked, so that adding or removing a friend needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._raw = b""
        self._entries: list[KeyLine] = []
        self._read()
        if not self._entries:
            raise BadInput(f"{path}: no usable public keys, such as 'ssh-ed25519 AAAA...'")

    def objection(self, key: bytes, peer: str, now: float) -> str | None:
        """Why this key may not come in, if so. Any one of its lines can admit it."""
        try:
            self._read()
        except BadInput as error:
            return str(error)
        objections = []
        for entry in self._entries:
            if entry.key == key:
                if (objection := entry.restrictions.objection(peer, now)) is None:
                    return None
                objections.append(f"line {entry.number}: {objection}")
        return "; ".join(objections) or "the key is on no usable line of the keys file"

    def _read(self) -> None:
        try:
            with self._path.open("rb") as file:
                raw = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise BadInput(f"{self._path}: {cause(error)}") from None
        if len(raw) > LARGEST_FILE:
            raise BadInput(f"{self._path}: larger than the limit of {LARGEST_FILE >> 20} MB")
        if raw == self._raw:
            return
        self._raw, self._entries = raw, []
        # A comment may be in any encoding. Only a line feed ends a line, or it could hide a key.
        lines = raw.decode(json.detect_encoding(raw), "replace").split("\n")
        for number, line in enumerate((line.strip(" \t\r\ufeff") for line in lines), 1):
            # Every key's data begins with AAAA. Old Mac line ends run lines together too.
            if line.count(" AAAA") > 1 or " AAAA" in line.partition("\r")[2]:
                advice = "a key in a comment admits nobody; give each key a line of its own"
                _log.warning("%s: line %s: %s", self._path, number, advice)
            if line and not line.startswith("#"):
                try:
                    self._entries.append(_entry(number, line))
                except BadInput as error:
                    _log.warning("%s: line %s is skipped: %s", self._path, number, error)


def _entry(number: int, line: str) -> KeyLine:
    for heading, advice in _OTHER_FORMS.items():
        if line.startswith("----") and heading in line:
            raise BadInput(advice)
    options = ""
    if not _KEY.match(line) and (found := _OPTIONS.match(line)):
        options, line = found[1], line[found.end() :]
    if not (written := _KEY.match(line)):
        unclosed = line.startswith('"')
        raise BadInput("a quote is not closed" if unclosed else "no key such as 'ssh-ed25519 AAAA'")
    try:
        key = asyncssh.import_public_key(f"{written[1]} {written[2]}")
    except (ValueError, OverflowError):
        raise BadInput("the key is damaged, or of a type that this host does not know") from None
    return KeyLine(number, key.public_data, restrictions(options))
