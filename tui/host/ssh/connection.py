"""One connection: a guest's process on a pseudo-terminal of its own."""

import asyncio
import fcntl
import os
import re
import signal
import socket
import struct
import termios
import tty
from collections.abc import Mapping
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any

import asyncssh

from core.text import counted, plain
from tui.host.limits import IDLE_WARNING, Limits
from tui.host.lobby.crowd import Visitor
from tui.host.lobby.lobby import Lobby
from tui.host.protocol.news import GuestTerms, Notice
from tui.host.ssh.forker import Forker
from tui.host.ssh.key_presses import KeyPresses

SshSession = asyncssh.SSHServerProcess[bytes]

_TERMINAL_VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
_HARMLESS = re.compile(r"[A-Za-z0-9_.@+-]{1,64}")
# Ends any sequence that was cut off, and then every mode that the app sets.
_RESTORE = (
    b"\x18\x1b[0m\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l"
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"
)
_GOODBYE_SECONDS = 3


def environment(offered: Mapping[str, str]) -> dict[str, str]:
    """What describes the client's terminal. Nothing else gets through."""
    passed = {
        name: offered[name]
        for name in _TERMINAL_VARIABLES
        if _HARMLESS.fullmatch(offered.get(name, ""))
    }
    # Many clients send no locale. The app then finds out what the terminal can draw.
    return {"TERM": "xterm", "LANG": "C.UTF-8"} | passed


class Connection:
    def __init__(self, client: SshSession, folder: Path, limits: Limits, terms: GuestTerms) -> None:
        self._client, self._folder, self._limits, self._terms = client, folder, limits, terms
        self.link: asyncssh.SSHServerConnection = client.get_extra_info("connection")
        self.player = folder.name
        self._ending = asyncio.Event()
        self._farewell = ""

    @property
    def ending(self) -> bool:
        return self._ending.is_set()

    def end(self, farewell: str = "") -> None:
        self._farewell = self._farewell or farewell
        self._ending.set()

    async def run(self, forker: Forker, lobby: Lobby) -> str:
        """Until the guest quits, drops or is sent away. Returns what is left to tell them."""
        master, slave = os.openpty()
        with open(master, "r+b", buffering=0) as self._terminal:  # noqa: PTH123
            try:
                tty.setraw(slave)  # Or an early Ctrl-C would be a signal.
                os.set_blocking(master, False)
                self._resize(*self._client.term_size[:2])
                ours, theirs = socket.socketpair()
                with theirs:
                    guest, status = forker.fork(slave, theirs.fileno())
            finally:
                os.close(slave)
            address = self._client.get_extra_info("peername")[0]
            visitor = await Visitor.on_line(ours, self.player, address, self.end)
            visitor.send(self._own_terms())
            attending = asyncio.create_task(lobby.attend(visitor))
            output = asyncio.create_task(self._pass_output())
            idling = self._drop_when_idle(visitor)
            waits = (
                self._pass_input(visitor),
                idling,
                self._ending.wait(),
                self._client.wait_closed(),
            )
            tasks = [output, *map(asyncio.create_task, waits)]
            ends: list[asyncio.Future[Any]] = [status, attending, *tasks]
            try:
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
                if attending.done():  # Most likely it is on its way out already.
                    await asyncio.wait([status], timeout=_GOODBYE_SECONDS)
                if not output.done():
                    forker.signal(guest, signal.SIGTERM)  # It restores the terminal as it goes.
                gone: list[asyncio.Future[Any]] = [status, output]
                await asyncio.wait(gone, timeout=_GOODBYE_SECONDS)
            finally:
                forker.signal(guest, signal.SIGKILL)
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
        await attending  # The guest's last moves may still be on the line.
        ended = status.result() if status.done() else -signal.SIGKILL
        return self._parting_words(ended, dropped=self._client.is_closing())

    def _parting_words(self, status: int, dropped: bool) -> str:
        if dropped:
            return self._farewell
        if status < 0:  # A signal ended it before it could give the terminal back.
            self._client.stdout.write(_RESTORE)
        if self._farewell or not status:
            return self._farewell
        what = "Triptych met an unexpected error" if status == 1 else "Your game was stopped"
        return f"{what}. Connect again, and Continue resumes your game."

    def _own_terms(self) -> GuestTerms:
        client = self._client
        own = {
            "folder": str(self._folder),
            "environment": environment({**client.env, "TERM": client.term_type or ""}),
            "login": plain(client.get_extra_info("username")[:100]),
        }
        return self._terms.model_copy(update=own)

    async def _pass_output(self) -> None:
        with suppress(OSError, asyncssh.Error):  # How a closed terminal and a lost client show.
            while True:
                await self._ready(reading=True)
                if (data := self._terminal.read(16384)) == b"":
                    return
                if not self._client.is_closing():
                    self._client.stdout.write(data or b"")
                    await self._client.stdout.drain()

    async def _pass_input(self, visitor: Visitor) -> None:
        presses = KeyPresses()
        while data := await self._next_keys():
            if presses.among(data):
                visitor.stirred.set()
            while data := data[self._terminal.write(data) or 0 :]:
                await self._ready(reading=False)

    async def _drop_when_idle(self, visitor: Visitor) -> None:
        idle = self._limits.idle_seconds
        notice = IDLE_WARNING if idle > IDLE_WARNING else idle / 2
        warning = f"Still there? Press a key within {counted(ceil(notice), 'second')} to stay."
        while True:
            if not await visitor.stirs_within(idle - notice):
                visitor.send(Notice(text=warning, urgent=True))
                if not await visitor.stirs_within(notice):
                    break
        self.end(f"No key for {counted(idle, 'second')}, this host's limit.")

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
