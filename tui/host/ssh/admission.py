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
_NO_KEY = "Triptych knows you by your SSH key, and none came. Make one with ssh-keygen."
_BARRED = "This host has barred the key {}."
_NOT_LISTED = (
    "This host does not admit the key {}.\n"
    "If no other key of yours gets in, send its operator your public key (the .pub file)."
)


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
        self._player, self._key = "", b""
        self._advised = False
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
        elif exc:
            _log.info("%s from %s lost the connection: %s", self._player[:8], self._address, exc)

    def kbdint_auth_supported(self) -> bool:
        """A client comes to this way in only if it has no key, and so can be told of that."""
        return not self._advised

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._advise(_NO_KEY)
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh asks again with the signed request, so the last key seen is the proven one."""
        self._player = hashlib.sha256(key.public_data).hexdigest()[:32]
        self._key = key.public_data
        objection = self._keys and self._keys.objection(key.public_data, self._address, time.time())
        if self._player in self._barred:
            objection = "the key is barred"
        if objection:
            barred = self._player in self._barred
            self._advise((_BARRED if barred else _NOT_LISTED).format(key.get_fingerprint()))
            self._refusals[key.get_fingerprint()] = objection
            if len(self._refusals) >= KEYS_A_LOGIN:
                self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, "Too many keys tried.")
        return not objection

    def auth_completed(self) -> None:
        self._connection.set_extra_info(player=self._player, key=self._key)

    def _advise(self, advice: str) -> None:
        if not self._advised:
            self._advised = True
            self._connection.send_auth_banner(f"{advice}\n")
