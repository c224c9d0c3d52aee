"""What the operator may order through the socket in the state folder, and the host's answers."""

from typing import Any

from tui.host.protocol.wire import Message, Plain

SOCKET = "operator.sock"


class Order(Message):
    pass


class Who(Order):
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


class Answer(Message):
    pass


class Done(Answer):
    text: str


class Listing(Answer):
    rows: list[dict[str, Any]]
    if_empty: str


class NotDone(Answer):
    reason: str
