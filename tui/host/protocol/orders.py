"""What the operator may order through the socket in the state folder, and the host's answers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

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
    pass


class ListGuests(Order):
    pass


class Say(Order):
    text: Plain


class Kick(Order):
    name: Plain


class ListTables(Order):
    pass


class Close(Order):
    table: int


class Bar(Order):
    name: Plain


class Unbar(Order):
    name: Plain


class ListBarred(Order):
    pass


class Answer(WireMessage):
    pass


class Done(Answer):
    text: str


class Listed(Answer):
    rows: list[dict[str, Any]]
    if_empty: str


class NotDone(Answer):
    reason: str
