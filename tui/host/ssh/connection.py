"""One connection: a guest's process on a pseudo-terminal of its own."""

import asyncio
import fcntl
import json
import os
import re
import socket
import struct
import sys
import termios
import tty
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import asyncssh

from core.text import counted
from tui.host.limits import Limits
from tui.host.lobby.lobby import Lobby
from tui.host.ssh.key_presses import KeyPresses

Client = asyncssh.SSHServerProcess[bytes]

_TERMINAL_VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
_HARMLESS = re.compile(r"[A-Za-z0-9_.@+-]{1,64}")
# Ends any sequence that was cut off, and then every mode that the app sets.
_RESTORE = (
    b"\x18\x1b[0m\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l"
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"
)
_GOODBYE_SECONDS = 3


def environment(offered: Mapping[str, str]) -> dict[str, str]:
    """What describes the client's terminal, and where our code is. Nothing else gets through."""
    passed = {
        name: offered[name]
        for name in _TERMINAL_VARIABLES
        if _HARMLESS.fullmatch(offered.get(name, ""))
    }
    # Many clients send no locale. The app then finds out what the terminal can draw.
    usual = {"TERM": "xterm", "LANG": "C.UTF-8"}
    return usual | passed | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}


class Session:
    def __init__(self, client: Client, folder: Path, limits: Limits, lobby: Lobby) -> None:
        self._client, self._folder, self._limits, self._lobby = client, folder, limits, lobby
        self.connection: asyncssh.SSHServerConnection = client.get_extra_info("connection")
        self.player = folder.name
        self._ending = asyncio.Event()
        self._farewell = ""

    @property
    def ending(self) -> bool:
        return self._ending.is_set()

    def end(self, farewell: str = "") -> None:
        self._farewell = self._farewell or farewell
        self._ending.set()

    async def run(self) -> str:
        """Until the guest quits, drops or is sent away. Returns what is left to tell them."""
        master, slave = os.openpty()
        ours, theirs = socket.socketpair()
        with open(master, "r+b", buffering=0) as self._terminal, ours:  # noqa: PTH123
            try:
                tty.setraw(slave)  # Or an early Ctrl-C would be a signal.
                os.set_blocking(master, False)
                self._resize(*self._client.term_size[:2])
                guest = await self._start_guest(slave, theirs)
            finally:
                os.close(slave)
                theirs.close()
            output = asyncio.create_task(self._pass_output())
            others = [
                asyncio.create_task(self._pass_input()),
                asyncio.create_task(self._ending.wait()),
                asyncio.create_task(self._client.wait_closed()),
            ]
            attending = asyncio.create_task(self._lobby.attend(self.player, ours))
            try:
                await asyncio.wait([output, *others], return_when=asyncio.FIRST_COMPLETED)
                if not output.done():
                    with suppress(ProcessLookupError):
                        guest.terminate()  # It restores the terminal on its way out.
                with suppress(TimeoutError):
                    await asyncio.wait_for(asyncio.gather(output, guest.wait()), _GOODBYE_SECONDS)
            finally:
                with suppress(ProcessLookupError):
                    guest.kill()
                for task in (output, *others):
                    task.cancel()
                await asyncio.gather(guest.wait(), output, *others, return_exceptions=True)
                await attending
        return self._parting_words(guest.returncode or 0, dropped=self._client.is_closing())

    def _parting_words(self, status: int, dropped: bool) -> str:
        if dropped:
            return self._farewell
        if status < 0:  # A signal ended it before it could give the terminal back.
            self._client.stdout.write(_RESTORE)
        if self._farewell or not status:
            return self._farewell
        what = "Triptych met an unexpected error" if status == 1 else "Your game was stopped"
        return f"{what}. Connect again, and Continue resumes your game."

    async def _start_guest(self, terminal: int, line: socket.socket) -> asyncio.subprocess.Process:
        client, limits = self._client, self._limits
        terms = {
            "line": line.fileno(),
            "name": client.get_extra_info("username")[:100],
            "saves": limits.saves,
            "thinking": limits.thinking_seconds,
        }
        # Standard error stays the host's own, so a traceback goes to its log and to no guest.
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-X", "utf8", "-m", "tui.host.guest", json.dumps(terms)),
            stdin=terminal,
            stdout=terminal,
            cwd=self._folder,
            env=environment({**client.env, "TERM": client.term_type or ""}),
            pass_fds=[line.fileno()],
            start_new_session=True,
        )

    async def _pass_output(self) -> None:
        with suppress(OSError, asyncssh.Error):  # How a closed terminal and a lost client show.
            while True:
                await self._ready(reading=True)
                if (data := self._terminal.read(16384)) == b"":
                    return
                if not self._client.is_closing():
                    self._client.stdout.write(data or b"")
                    await self._client.stdout.drain()

    async def _pass_input(self) -> None:
        loop, idle = asyncio.get_running_loop(), self._limits.idle_seconds
        presses = KeyPresses()
        try:
            async with asyncio.timeout(idle) as idling:
                while data := await self._next_keys():
                    if presses.among(data):
                        idling.reschedule(loop.time() + idle)
                    while data := data[self._terminal.write(data) or 0 :]:
                        await self._ready(reading=False)
        except TimeoutError:
            limit = counted(idle, "second")
            self.end(f"No key for {limit}, this host's limit. Your games are saved.")

    async def _next_keys(self) -> bytes:
        while True:
            try:
                return await self._client.stdin.read(4096)
            except asyncssh.TerminalSizeChanged as change:
                self._resize(change.width, change.height)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue

    async def _ready(self, reading: bool) -> None:
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        (loop.add_reader if reading else loop.add_writer)(self._terminal, ready.set)
        try:
            await ready.wait()
        finally:
            (loop.remove_reader if reading else loop.remove_writer)(self._terminal)

    def _resize(self, width: int, height: int) -> None:
        size = struct.pack("4H", min(height, 200), min(width, 500), 0, 0)
        fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, size)
