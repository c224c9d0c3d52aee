"""`triptych host`: the operator's orders to a running host."""

import socket
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import BadInput
from core.store.files import cause
from core.store.saves import saves_folder
from tui.cli.options import print_json
from tui.cli.parser import Parser, whole

if TYPE_CHECKING:
    from tui.host.protocol.orders import Answer, Order

_PATIENCE = 10  # seconds
_A_KEY = "a name, an id from 'who' or the log, or a key's SHA256: fingerprint"


def add_commands(commands: Parser) -> None:
    group = commands.group("host", "See and steer a running host.")

    def add(name: str, purpose: str, shared: str = "") -> Parser:
        parser = group.group(name, purpose)
        parser.share(f"--state {shared}")
        parser.set_defaults(run=_give_order, verb=name, json=False, words=[])
        return parser

    add("who", "List the guests, and what they are doing.", "--json")
    add("say", "Say something to every guest.").add_argument("words", nargs="+", metavar="TEXT")
    add("kick", "Disconnect a guest.").add_argument("words", nargs="+", metavar="NAME")
    add("tables", "List the tables.", "--json")
    close = add("close", "Close a table, unrated.")
    close.add_argument("words", nargs=1, type=whole(1, 10**6), metavar="N")
    for name, purpose in ("bar", "Disconnect a key, and keep it out."), ("unbar", "Lift a bar."):
        add(name, purpose).add_argument("words", nargs="+", metavar="NAME", help=_A_KEY)
    add("barred", "List the barred keys.", "--json")
    backup = add("backup", "Copy all that a host has stored, whether it runs or not.")
    backup.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    backup.set_defaults(run=_back_up)


def state_folder(options: Namespace) -> Path:
    return Path(options.state or saves_folder() / "host")


def check_platform() -> None:
    if sys.platform == "win32":
        raise BadInput("hosting needs pseudo-terminals: use Linux, macOS or WSL")


def _back_up(options: Namespace) -> None:
    from tui.host.records.backup import back_up

    back_up(state_folder(options), options.folder)
    print(f"Copied to {options.folder}, which 'triptych serve --state' can use as it is.")


def _give_order(options: Namespace) -> None:
    check_platform()
    from tui.host.protocol.orders import Order

    order = Order(verb=options.verb, words=" ".join(map(str, options.words)))
    answer = _ask(state_folder(options), order)
    if answer.refused:
        raise BadInput(answer.text)
    if options.json:
        for row in answer.rows:
            print_json(row)
    else:
        print(_columns([list(map(str, row.values())) for row in answer.rows]) or answer.text)


def _ask(state: Path, order: "Order") -> "Answer":
    from tui.host.protocol import orders, wire

    wire.check_length(order)
    try:
        with socket.socket(socket.AF_UNIX) as host:
            host.settimeout(_PATIENCE)
            with orders.inside(state):
                host.connect(orders.SOCKET)
            host.sendall(order.encode())
            with host.makefile("rb") as answers:
                return wire.decode(answers.readline(), orders.Answer)
    except (FileNotFoundError, ConnectionRefusedError):
        raise BadInput(f"{state}: no host is running with this state folder") from None
    except (TimeoutError, BadInput):
        raise BadInput(f"{state}: the host does not answer") from None
    except OSError as error:
        raise BadInput(f"{state}: {cause(error)}") from None


def _columns(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
