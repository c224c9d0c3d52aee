"""A guest's line to the host."""

import asyncio
import socket
from collections.abc import Callable

from core.errors import Refused
from tui.host.protocol import wire
from tui.host.protocol.news import News
from tui.host.protocol.requests import Request


class HostLine:
    def __init__(self, end: socket.socket) -> None:
        self._end = end
        self._writer: asyncio.StreamWriter | None = None

    async def open(self, listener: Callable[[News], object]) -> None:
        reader, self._writer = await asyncio.open_connection(
            sock=self._end, limit=wire.LONGEST_NEWS
        )
        self._reading = asyncio.create_task(self._read(reader, listener))

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def ask(self, request: Request) -> None:
        wire.check_length(request)
        if self._writer is None or self._writer.is_closing():
            raise Refused("The line to the host is lost. Connect again.")
        wire.send(self._writer, request)

    async def _read(self, reader: asyncio.StreamReader, listener: Callable[[News], object]) -> None:
        try:
            async for line in wire.lines(reader):
                listener(wire.decode(line, News))
        finally:
            self.close()
