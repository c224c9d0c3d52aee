"""Who may come in, and the key by which the host itself is known."""

import hashlib
import logging
import os
import time
from collections.abc import Container
from pathlib import Path

import asyncssh

from core.errors import BadInput
from core.store.files import cause
from tui.host.limits import KEYS_A_LOGIN
from tui.host.ssh.keys_file import KeysFile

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


class Door(asyncssh.SSHServer):
    """One connection's login. Forwarding of every kind stays refused, as asyncssh has it."""

    def __init__(
        self,
        keys: KeysFile | None,
        barred: Container[str],
        inside: list[asyncssh.SSHServerConnection],
        room: int,
    ) -> None:
        self._keys, self._barred, self._inside, self._room = keys, barred, inside, room
        self._player = ""
        self._refusals: dict[str, str] = {}  # by the key's fingerprint

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = conn.get_extra_info("peername")[0]
        self._inside.append(conn)
        if len(self._inside) > self._room:
            # Drop the oldest unfinished login, or silent clients could keep everyone out.
            next(other for other in self._inside if not other.get_extra_info("player")).abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._inside.remove(self._connection)
        if not self._connection.get_extra_info("player"):
            for fingerprint, reason in self._refusals.items():
                _log.info("refused %s from %s: %s", fingerprint, self._address, reason)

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
        objection = self._keys and self._keys.objection(key.public_data, self._address, time.time())
        if self._player in self._barred:
            objection = "the key is barred"
        if objection:
            self._refusals[key.get_fingerprint()] = objection
            if len(self._refusals) >= KEYS_A_LOGIN:
                self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, "Too many keys tried.")
        return not objection

    def auth_completed(self) -> None:
        self._connection.set_extra_info(player=self._player)
