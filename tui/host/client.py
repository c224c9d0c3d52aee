"""A guest's line to the host."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from core.errors import Refused
from tui.host import protocol

News = dict[str, Any]


class Line:
    """It is opened on first use and stays open. News goes to the latest listener."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._writer: asyncio.StreamWriter | None = None
        self._listener: Callable[[News], object] = lambda news: None

    async def listen(self, listener: Callable[[News], object]) -> None:
        self._listener = listener
        if self._writer is None:
            end = socket.socket(fileno=self._descriptor)
            reader, self._writer = await asyncio.open_connection(
                sock=end, limit=protocol.LONGEST_NEWS
            )
            self._reading = asyncio.create_task(self._read(reader, self._writer))

    def ask(self, **request: Any) -> None:
        if self._writer is None or self._writer.is_closing():
            raise Refused("The line to the host is lost. Connect again.")
        protocol.send(self._writer, **request)

    async def _read(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async for news in protocol.receive(reader):
                self._listener(news)
        finally:
            writer.close()
