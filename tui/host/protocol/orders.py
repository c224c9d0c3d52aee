"""What the operator may order through the socket in the state folder, and the host's answers."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from tui.host.protocol.wire import Plain, WireMessage

SOCKET = "operator.sock"


@contextmanager
def inside(state: Path) -> Iterator[None]:
    """The socket is named from its folder, since its path has room for only about 100 bytes."""
    before = "/"
    with suppress(OSError):  # The folder that the command was given in may be gone, or closed.
        before = os.getcwd()  # noqa: PTH109
    os.chdir(state)
    try:
        yield
    finally:
        with suppress(OSError):
            os.chdir(before)


class Order(WireMessage):
    verb: Literal["who", "tables", "barred", "say", "kick", "close", "bar", "unbar"]
    words: Plain = ""


class Answer(WireMessage):
    text: str  # It is shown if there are no rows.
    rows: Sequence[dict[str, Any]] = ()
    refused: bool = False
