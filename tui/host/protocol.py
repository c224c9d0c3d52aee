"""Lines of JSON between the host and a guest's process."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

LONGEST_REQUEST = 8 * 1024
LONGEST_NEWS = 16 * 1024 * 1024  # Whoever comes back to a table gets all its messages at once.


def send(writer: asyncio.StreamWriter, **content: Any) -> None:
    if writer.transport.get_write_buffer_size() > LONGEST_NEWS:
        writer.transport.abort()  # The other side has stopped reading.
    elif not writer.is_closing():
        writer.write(json.dumps(content).encode() + b"\n")


async def receive(reader: asyncio.StreamReader) -> AsyncIterator[dict[str, Any]]:
    """Ends when the other side has gone, or sends anything but a line of JSON."""
    with suppress(OSError, ValueError):
        while isinstance(content := json.loads(await reader.readline()), dict):
            yield content
