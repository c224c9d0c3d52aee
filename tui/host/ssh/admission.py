"""Who may come in, and the key by which the host itself is known."""

import hashlib
import logging
import os
from pathlib import Path

import asyncssh

from core.errors import BadInput
from core.files import LARGEST_FILE, cause

_log = logging.getLogger(__name__)


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on the first start, and readable by its owner alone."""
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise BadInput(f"{path}: {cause(error)}") from None
    except ValueError:
        raise BadInput(f"{path}: not a private key; remove it to have a new one made") from None


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE)
        utf16 = raw.startswith((b"\xff\xfe", b"\xfe\xff"))  # What PowerShell's '>' writes.
        return asyncssh.import_authorized_keys(
            raw.decode("utf-16" if utf16 else "utf-8-sig", "replace")
        )
    except OSError as error:
        raise BadInput(f"{path}: {cause(error)}") from None
    except ValueError:
        raise BadInput(f"{path}: no usable public keys, such as 'ssh-ed25519 AAAA...'") from None


class Door(asyncssh.SSHServer):
    """One connection's login. Forwarding of every kind stays refused, as asyncssh has it."""

    def __init__(self, keys: Path | None, inside: set[asyncssh.SSHServerConnection], room: int):
        self._keys, self._inside, self._room = keys, inside, room
        self._player = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._inside.add(conn)
        if len(self._inside) > self._room:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inside.discard(self._connection)

    def begin_auth(self, username: str) -> bool:
        if self._keys is None:
            self._connection.send_auth_banner(
                "Triptych knows you by your SSH key. If you have none, make one with ssh-keygen.\n"
            )
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh asks again with the signed request, so the last key seen is the proven one."""
        self._player = hashlib.sha256(key.public_data).hexdigest()[:32]
        if self._keys is None:
            return True
        address = self._connection.get_extra_info("peername")[0]
        try:  # Read at each login, so that adding a friend needs no restart.
            return authorized_keys(self._keys).validate(key, address, address) is not None
        except BadInput as error:
            _log.warning("%s", error)
            return False

    def auth_completed(self) -> None:
        self._connection.set_extra_info(player=self._player)
