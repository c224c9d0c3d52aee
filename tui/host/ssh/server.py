"""The SSH server: it admits guests, and gives each a session."""

import asyncio
import fcntl
import logging
import os
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import IO

import asyncssh

from core.errors import BadInput, Refused
from core.files import cause
from core.text import counted
from tui.host.limits import (
    CONNECTIONS_A_PLAYER,
    LOGIN_SECONDS,
    LOITER_SECONDS,
    MOST_PLAYERS,
    Limits,
    Pace,
)
from tui.host.lobby.lobby import Lobby
from tui.host.ssh.admission import Door, host_key
from tui.host.ssh.connection import Client, Session
from tui.host.ssh.keys_file import KeysFile

_log = logging.getLogger(__name__)
_AT_THE_DOOR = 100  # connections beyond the limit that may be logging in, or being told no


class Host:
    """With no `keys`, any public key may come in."""

    def __init__(self, state: Path, keys: Path | None, limits: Limits) -> None:
        self._state, self._limits = state.absolute(), limits
        self._keys = KeysFile(keys) if keys else None
        self._lock = _claim(self._state)
        self._key = host_key(self._state / "host_key")
        self._lobby = Lobby(self._state / "tables")
        self._connections: list[asyncssh.SSHServerConnection] = []
        self._sessions: list[Session] = []  # the oldest first
        self._arrivals = Pace(20, 60, "connections")

    async def serve(self, address: str, port: int) -> None:
        """Until SIGINT, SIGTERM or SIGHUP."""
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        server = await self._listen(address, port)
        port = server.get_port()
        print(f"Listening on {address} port {port}. To play: ssh -p {port} {address}")
        print(f"Host key {self._key.get_fingerprint()}; state in {self._state}", flush=True)
        sweeper = asyncio.create_task(self._send_loiterers_away())
        await stop.wait()
        sweeper.cancel()
        server.close()
        for session in self._sessions:
            session.end("The host is stopping. Your games and tables are saved.")
        while self._sessions:
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.1)  # The farewells are still on their way.
        for connection in list(self._connections):
            connection.close()
        self._lobby.close()
        self._lock.close()

    async def _listen(self, address: str, port: int) -> asyncssh.SSHAcceptor:
        room = self._limits.connections + _AT_THE_DOOR
        try:
            return await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Door(self._keys, self._connections, room),
                server_host_keys=[self._key],
                process_factory=self._receive,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                login_timeout=LOGIN_SECONDS,
                keepalive_interval=30,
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
            inside = {client for client in self._connections if client.get_extra_info("player")}
            idle = inside - {session.connection for session in self._sessions}
            for connection in idle & suspects:
                connection.disconnect(asyncssh.DISC_BY_APPLICATION, "Nothing here but the games.")
            suspects = idle

    async def _receive(self, client: Client) -> None:
        player = client.get_extra_info("player")
        try:
            farewell = await self._run_session(client, player)
        except Refused as refusal:
            farewell = str(refusal)
        except OSError as error:
            farewell = f"The host cannot start your game: {cause(error)}."
        _log.info("%s left%s", player[:8], f": {farewell}" if farewell else "")
        with suppress(OSError):
            if farewell:
                client.stderr.write(f"{farewell}\r\n".encode())
            client.exit(1 if farewell else 0)

    async def _run_session(self, client: Client, player: str) -> str:
        if client.command is not None or client.subsystem is not None:
            raise Refused("This host runs no commands. Connect without one to play.")
        if client.term_type in (None, "", "dumb", "unknown"):
            raise Refused("The games need a terminal: connect with 'ssh -t', and with TERM set.")
        folder = self._folder_of(player)
        self._arrivals.spend(player)
        self._make_room_for(player)
        session = Session(client, folder, self._limits, self._lobby)
        _log.info("%s came from %s", player[:8], client.get_extra_info("peername")[0])
        self._sessions.append(session)
        try:
            return await session.run()
        finally:
            self._sessions.remove(session)

    def _make_room_for(self, player: str) -> None:
        """A player's oldest connection gives way, since it has most likely dropped unnoticed."""
        staying = [session for session in self._sessions if not session.ending]
        theirs = [session for session in staying if session.player == player]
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
