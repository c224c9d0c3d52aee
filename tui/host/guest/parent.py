"""The process from which guests are forked: python -m tui.host.guest.parent

It has imported everything, so its children share that memory and start at once. It is a new
program, and so has no key or secret of the host's. It holds a guest's terminal and line only while
it forks, and reads from neither. Its standard input is a socket to the host.
"""

import gc
import os
import select
import signal
import socket
import traceback
from contextlib import suppress
from typing import NoReturn

from tui.host.guest import process
from tui.host.guest.preload import preload
from tui.host.protocol.forking import RECORD, START


class Parent:
    def __init__(self) -> None:
        self._host = socket.socket(fileno=0)
        self._children: dict[int, int] = {}  # from a process's id to the host's number for it
        self._woken, self._waker = socket.socketpair()

    def serve(self) -> None:
        """Until the host has gone. Its guests then see their terminals hang up."""
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno())
        signal.signal(signal.SIGCHLD, lambda number, frame: None)
        while True:
            ready, _, _ = select.select([self._host, self._woken], [], [])
            if self._woken in ready:
                self._woken.recv(4096)
                self._report_ended()
            if self._host in ready:
                record, descriptors, _, _ = socket.recv_fds(self._host, RECORD.size, 2)
                if not record:
                    return
                number, order = RECORD.unpack(record)
                if order == START:
                    self._fork(number, descriptors)
                else:
                    self._signal(number, order)

    def _fork(self, number: int, descriptors: list[int]) -> None:
        try:
            if (pid := os.fork()) == 0:
                self._become_guest(descriptors)
            self._children[pid] = number
        except OSError:
            traceback.print_exc()
            self._host.sendall(RECORD.pack(number, 1))
        for descriptor in descriptors:
            os.close(descriptor)

    def _become_guest(self, descriptors: list[int]) -> NoReturn:
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for end in (self._host, self._woken, self._waker):
                end.close()
            status = process.main(*descriptors)
        except BaseException:
            traceback.print_exc()  # Standard error is the host's log, which no guest sees.
        finally:
            os._exit(status)

    def _signal(self, number: int, signal_number: int) -> None:
        """Only a child that has not been waited for, since its id cannot have been used again."""
        for pid in [pid for pid, known in self._children.items() if known == number]:
            os.kill(pid, signal_number)

    def _report_ended(self) -> None:
        while self._children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = ended
            report = RECORD.pack(self._children.pop(pid), os.waitstatus_to_exitcode(status))
            self._host.sendall(report)


if __name__ == "__main__":
    gc.disable()  # A collection would leave holes in shared pages, for each child to copy and fill.
    preload()
    gc.freeze()
    with suppress(ConnectionError):
        Parent().serve()
    os._exit(0)  # Nothing here needs tidying, and that would take a while.
