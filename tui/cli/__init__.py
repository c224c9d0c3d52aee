"""The `triptych` command. Handlers import what they need, so that each command starts quickly."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from core.errors import BadInput
from core.files import cause
from core.text import plain
from tui.cli.options import Parser, add_screen_options, open_screen
from tui.games import GAMES


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(20_000)  # Importing makes many objects and no garbage: this saves a tenth.
    for stream in (sys.stdin, sys.stdout):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        # The menu need not wait for the commands to be set up.
        options = _parser(with_commands=bool(arguments)).parse_args(arguments)
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except BadInput as error:
        print(f"triptych: {plain(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("triptych: stopped", file=sys.stderr)
        return 130
    except OSError as error:
        # Python flushes once more on the way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"triptych: {error.filename or 'output'}: {cause(error)}", file=sys.stderr)
        return 2
    return status


def _parser(with_commands: bool) -> Parser:
    parser = Parser(
        prog="triptych", description="Three terminal games. Without a command: the menu."
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    add_screen_options(parser)
    parser.set_defaults(run=_menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    if with_commands:
        from tui.cli import recorded, serve

        for module in (*(game.commands() for game in GAMES), recorded, serve):
            module.add_commands(commands)
    return parser


def _menu(options: Namespace) -> int:
    if options.version:
        from importlib.metadata import version

        print("triptych", version("triptych"))
        return 0
    from tui.screens.menu import MainMenu

    return open_screen(options, MainMenu)
