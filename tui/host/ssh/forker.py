"""The host's end of the parent from which guests are forked."""

import asyncio
import signal
import socket
import subprocess
from contextlib import suppress
from itertools import count

from tui.host.protocol.forking import RECORD, START
from tui.host.python import clean_environment, python


class Forker:
    def __init__(self) -> None:
        self._numbers = count(1)
        self._statuses: dict[int, asyncio.Future[int]] = {}
        self._parent: subprocess.Popen[bytes] | None = None
        self._received = b""

    def start(self) -> None:
        """The parent takes a second to get ready. Requests wait for it in the socket."""
        ours, theirs = socket.socketpair()
        with theirs:
            self._parent = subprocess.Popen(
                python("tui.host.guest.parent"),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=clean_environment(),
                start_new_session=True,
            )
        self._socket, self._received = ours, b""
        ours.setblocking(False)
        asyncio.get_running_loop().add_reader(ours, self._read)

    def fork(self, terminal: int, line: int) -> tuple[int, asyncio.Future[int]]:
        """The guest's number, and its exit status to come."""
        if self._parent is None:
            self.start()
        number = next(self._numbers)
        socket.send_fds(self._socket, [RECORD.pack(number, START)], [terminal, line])
        self._statuses[number] = asyncio.get_running_loop().create_future()
        return number, self._statuses[number]

    def signal(self, number: int, signal_number: int) -> None:
        if number in self._statuses:
            with suppress(OSError):  # Closing the guest's terminal ends it too.
                self._socket.send(RECORD.pack(number, signal_number))

    def close(self) -> None:
        """Also if the parent has died. Its guests are hung up on, and the next gets a new one."""
        if self._parent:
            asyncio.get_running_loop().remove_reader(self._socket)
            self._socket.close()
            self._parent.kill()
            self._parent.wait()
            self._parent = None
        for number in list(self._statuses):
            self._ended(number, -signal.SIGHUP)

    def _read(self) -> None:
        data = b""
        with suppress(OSError):
            data = self._socket.recv(4096)
        if not data:
            self.close()
        self._received += data
        while len(self._received) >= RECORD.size:
            self._ended(*RECORD.unpack_from(self._received))
            self._received = self._received[RECORD.size :]

    def _ended(self, number: int, status: int) -> None:
        self._statuses.pop(number).set_result(status)
