"""The tree of commands, and how a command's errors become an exit status."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from core.errors import BadInput, NotSaved, Refused
from core.store.files import cause
from core.text import plain
from tui.cli.options import Parser, add_screen_options, open_screen
from tui.games import GAMES


def run(arguments: Sequence[str]) -> int:
    try:
        if sys.stdout is None:
            raise BadInput("standard output is closed")
        # The menu need not wait for the commands to be set up.
        options = parser(with_commands=bool(arguments)).parse_args(arguments)
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except (BadInput, Refused, NotSaved) as error:
        return _complain(str(error))
    except BrokenPipeError:
        _drop_output()
        return 141
    except OSError as error:
        if not error.filename:
            _drop_output()
        return _complain(f"{error.filename or 'output'}: {cause(error)}")
    return status


def _complain(message: str) -> int:
    print(f"triptych: {plain(message)}", file=sys.stderr)
    return 2


def _drop_output() -> None:
    """Python flushes once more on the way out, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache
def parser(with_commands: bool = True) -> Parser:
    root = Parser(prog="triptych", description="Three terminal games. Without a command: the menu.")
    root.add_argument("--version", action="store_true", help="print the version")
    add_screen_options(root)
    root.set_defaults(run=_menu)
    commands = root.add_subparsers(title="commands", metavar="COMMAND")
    if with_commands:
        from tui.cli import arena, completion, serve
        from tui.cli.playing import recorded
        from tui.packs import command as pack

        games = (import_module(f"tui.cli.{game.id}") for game in GAMES)
        for module in (*games, arena, pack, recorded, serve):
            module.add_commands(commands)
        completion.add_commands(commands, root)
    return root


def _menu(options: Namespace) -> int:
    if options.version:
        from importlib.metadata import version

        print("triptych", version("triptych"))
        return 0
    from tui.screens.menu import MainMenu

    return open_screen(options, MainMenu)
