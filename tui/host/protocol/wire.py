"""A message on the wire is one line: the name of its class, a space, and its fields as JSON."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict

from core.errors import BadInput
from core.text import plain

LONGEST_REQUEST = 1024 * 1024  # A guest's game begins with its content.
LONGEST_NEWS = 16 * 1024 * 1024  # Whoever comes back to a table gets all its messages at once.
LONGEST_BACKLOG = 2 * 1024 * 1024

Plain = Annotated[str, AfterValidator(plain)]


class WireMessage(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def encode(self) -> bytes:
        return f"{type(self).__name__} {self.model_dump_json()}\n".encode()


Family = TypeVar("Family", bound=WireMessage)


def decode(line: bytes, family: type[Family]) -> Family:
    """The message on a line, which must be of a direct subclass of `family`, if that has any."""
    name, _, fields = line.partition(b" ")
    for kind in family.__subclasses__() or [family]:
        if kind.__name__.encode() == name:
            with suppress(ValueError):
                return kind.model_validate_json(fields)
    raise BadInput("the host does not understand that")


def check_length(request: WireMessage) -> None:
    """The host drops a line that brings a longer request, so the sender checks first."""
    if len(request.encode()) > LONGEST_REQUEST:
        raise BadInput(f"that is longer than the limit of {LONGEST_REQUEST} bytes")


def send(writer: asyncio.StreamWriter, message: WireMessage) -> None:
    """It never waits. A side that has stopped reading loses the line, and so slows nobody."""
    if writer.transport.get_write_buffer_size() > LONGEST_BACKLOG:
        writer.transport.abort()
    elif not writer.is_closing():
        writer.write(message.encode())


async def lines(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    """Ends when the other side has gone, or sends a line past the reader's limit."""
    with suppress(OSError, ValueError):
        while (line := await reader.readline()).endswith(b"\n"):
            yield line
