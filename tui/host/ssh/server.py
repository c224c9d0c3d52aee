"""The SSH server: it admits guests, and gives each a process."""

import asyncio
import fcntl
import logging
import os
import resource
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

import asyncssh

from core.errors import BadInput, NotSaved, Refused
from core.play.packs import Pack
from core.store.files import cause
from core.text import counted, joined
from tui.host.limits import (
    CONNECTIONS_A_MINUTE,
    CONNECTIONS_A_PLAYER,
    LOGIN_SECONDS,
    LOITER_SECONDS,
    MOST_PLAYERS,
    SILENT_SECONDS,
    Limits,
    RateLimit,
)
from tui.host.lobby.club import Club
from tui.host.lobby.lobby import Lobby
from tui.host.lobby.operator import Operator
from tui.host.protocol.news import GuestTerms
from tui.host.ssh.admission import Door, host_key
from tui.host.ssh.connection import Connection, SshSession
from tui.host.ssh.forker import Forker
from tui.host.ssh.keys_file import KeysFile

_log = logging.getLogger(__name__)
_AT_THE_DOOR = 100  # connections beyond the limit that may be logging in, or being told no
_KEYS_READ_EVERY = 0.5  # seconds
_UNLISTED = "This host no longer admits your key."


class Host:
    """With no `keys`, any public key may come in. `glyphs` is for guests who have chosen none."""

    def __init__(
        self,
        state: Path,
        keys: Path | None,
        limits: Limits,
        glyphs: str | None,
        packs: Sequence[Pack],
    ) -> None:
        self._state, self._limits = state.absolute(), limits
        self._terms = GuestTerms(
            glyphs=glyphs,
            packs=tuple(replace(pack, source=pack.name, file=None) for pack in packs),  # no paths
            saves=limits.saves,
            thinking_seconds=limits.thinking_seconds,
        )
        self._keys = KeysFile(keys) if keys else None
        os.environ.setdefault("HOME", "/")  # asyncssh fails without one, though it reads nothing.
        _allow_many_files()
        self._lock = _claim(self._state)
        self._key = host_key(self._state / "host_key")
        self._club = Club(self._state, limits.thinking_seconds, packs)
        self._lobby = Lobby(self._club)
        self._forker = Forker()
        self._links: list[asyncssh.SSHServerConnection] = []
        self._connections: list[Connection] = []  # the oldest first
        self._arrivals = RateLimit(CONNECTIONS_A_MINUTE, 60, "connections")
        self._stop, self._warned = asyncio.Event(), False

    async def serve(self, addresses: Sequence[str], port: int) -> None:
        """Until SIGINT, SIGTERM or SIGHUP. NotSaved if something was lost by stopping."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, self._signalled, number)
        async with AsyncExitStack() as stack:
            stack.enter_context(self._lock)
            stack.callback(self._club.close)
            stack.callback(self._forker.close)
            stack.push_async_callback(self._say_goodbye)
            operator = Operator(self._club, self._state)
            stack.callback((await operator.listen()).close)
            stack.callback(operator.close)
            for address in addresses:
                server = await self._listen(address, port)
                stack.callback(server.close)
                port = server.get_port()
            self._forker.start()
            chores = [self._send_loiterers_away(), self._club.dailies.keep_scoring()]
            chores.append(self._club.keep_time())
            for chore in [*chores, self._enforce(self._keys)] if self._keys else chores:
                stack.callback(asyncio.create_task(chore).cancel)
            where = f"{joined(addresses)} port {port}"
            name = socket.gethostname() if addresses[0] in ("0.0.0.0", "::") else addresses[0]
            print(f"Listening on {where}. To play: ssh -p {port} YOURNAME@{name}")
            print(f"Host key {self._key.get_fingerprint()}; state in {self._state}", flush=True)
            await self._stop.wait()
        if self._club.unsaved:
            raise NotSaved(f"stopped with changes that were not saved: {self._club.unsaved}")

    def _signalled(self, number: int) -> None:
        """Only Ctrl-C comes from somebody who can be asked."""
        if number == signal.SIGINT and not self._warned and (failure := self._club.save()):
            self._warned = True
            _log.warning("not saved: %s. Mend that, or press Ctrl-C again to stop anyway.", failure)
        else:
            self._stop.set()

    async def _say_goodbye(self) -> None:
        failure = self._club.save()
        kept = f"Its last moves are NOT saved: {failure}" if failure else "Its tables are saved"
        for connection in self._connections:
            connection.end(f"The host is stopping. {kept}.")
        while self._connections:
            await asyncio.sleep(0.02)
        if self._links:
            await asyncio.sleep(0.1)  # The farewells are still on their way.
        for link in list(self._links):
            link.close()

    async def _listen(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        room, barred = self._limits.connections + _AT_THE_DOOR, self._club.members.barred
        try:
            return await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Door(self._keys, barred, self._links, room),
                server_host_keys=[self._key],
                process_factory=self._receive,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                login_timeout=LOGIN_SECONDS,
                keepalive_interval=SILENT_SECONDS / 5,
                keepalive_count_max=4,
                reuse_address=True,
            )
        except (OSError, UnicodeError) as error:
            numbered = isinstance(error, OSError) and not isinstance(error, socket.gaierror)
            reason = os.strerror(getattr(error, "errno", 0) or 0) if numbered else "unknown address"
            raise BadInput(f"cannot listen on {address} port {port}: {reason.lower()}") from None

    async def _send_loiterers_away(self) -> None:
        """A client that logs in and opens no session ('ssh -N') must not keep a place for ever."""
        suspects: set[asyncssh.SSHServerConnection] = set()
        while True:
            await asyncio.sleep(LOITER_SECONDS)
            inside = {client for client in self._links if client.get_extra_info("player")}
            idle = inside - {connection.link for connection in self._connections}
            for link in idle & suspects:
                link.disconnect(asyncssh.DISC_BY_APPLICATION, "Nothing here but the games.")
            suspects = idle

    async def _enforce(self, keys: KeysFile) -> None:
        """A key must be missing at two looks, since an editor empties a file to write it."""
        suspects: set[asyncssh.SSHServerConnection] = set()
        while True:
            await asyncio.sleep(_KEYS_READ_EVERY)
            unlisted = {
                link
                for link in self._links
                if (key := link.get_extra_info("key"))
                and keys.objection(key, link.get_extra_info("peername")[0], time.time())
            }
            for link in unlisted & suspects:
                if not (sessions := [each for each in self._connections if each.link is link]):
                    link.disconnect(asyncssh.DISC_BY_APPLICATION, _UNLISTED)
                for session in sessions:
                    session.end(_UNLISTED)
            suspects = unlisted

    async def _receive(self, client: SshSession) -> None:
        player, address = client.get_extra_info("player"), client.get_extra_info("peername")[0]
        try:
            farewell = await self._run_session(client, player)
        except Refused as refusal:
            farewell = str(refusal)
        except OSError as error:
            farewell = f"The host cannot start your game: {cause(error)}."
        if farewell:
            _log.info("%s from %s was told: %s", player[:8], address, farewell)
        with suppress(OSError):
            if farewell:
                client.stderr.write(f"{farewell}\r\n".encode())
            client.exit(1 if farewell else 0)

    async def _run_session(self, client: SshSession, player: str) -> str:
        if client.command is not None or client.subsystem is not None:
            raise Refused("This host runs no commands. Connect without one to play.")
        if client.term_type in (None, "", "dumb", "unknown"):
            raise Refused("The games need a terminal: connect with 'ssh -t', and with TERM set.")
        if player in self._club.members.barred:  # It logged in before the bar.
            raise Refused("The host has barred your key.")
        folder = self._folder_of(player)
        self._arrivals.spend(player)
        self._make_room_for(player)
        connection = Connection(client, folder, self._limits, self._terms)
        self._connections.append(connection)
        try:
            return await connection.run(self._forker, self._lobby)
        finally:
            self._connections.remove(connection)

    def _make_room_for(self, player: str) -> None:
        """A player's oldest connection gives way, since it has most likely dropped unnoticed."""
        staying = [connection for connection in self._connections if not connection.ending]
        theirs = [connection for connection in staying if connection.player == player]
        if len(theirs) >= CONNECTIONS_A_PLAYER:
            limit = f"{CONNECTIONS_A_PLAYER} connections a player"
            theirs[0].end(f"You have connected again elsewhere, and the limit is {limit}.")
        elif len(staying) >= self._limits.connections:
            limit = counted(self._limits.connections, "connection")
            raise Refused(f"This host is full: its limit is {limit}. Try again later.")

    def _folder_of(self, player: str) -> Path:
        folder = self._state / "players" / player
        if not folder.exists() and len(list(folder.parent.glob("*"))) >= MOST_PLAYERS:
            raise Refused(f"This host takes no new players: its limit is {MOST_PLAYERS}.")
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def _claim(state: Path) -> IO[str]:
    """Two hosts on one folder would write over each other's tables."""
    try:
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (state / "lock").open("w")
    except OSError as error:
        raise BadInput(f"{state}: {cause(error)}") from None
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise BadInput(f"{state}: another host is using this folder") from None
    return lock


def _allow_many_files() -> None:
    """Each guest takes three descriptors, and the usual soft limit can be as low as 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(hard, 8192)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
