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
from tui.cli import completion
from tui.cli.options import open_screen
from tui.cli.parser import Parser
from tui.games import ALL, GAMES

_HOMES = {game.id: f"cli.{game.id}" for game in GAMES} | {
    "arena": "cli.arena",
    "pack": "packs.command",
    "replay": "cli.playing.recorded",
    "serve": "cli.serve",
}

_BUILT_ON = {game.id: game.built_on for game in ALL.values() if game.built_on}


def run(arguments: Sequence[str]) -> int:
    try:
        if sys.stdout is None:
            raise BadInput("standard output is closed")
        options = _parsed(arguments)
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


def _parsed(arguments: Sequence[str]) -> Namespace:
    first_word = arguments[0] if arguments else None
    if first_word in _BUILT_ON:
        raise BadInput(
            f"{first_word}: its commands begin with 'triptych {_BUILT_ON[first_word]} {first_word}'"
        )
    options, strays = parser(first_word).parse_known_args(arguments)
    if strays:
        options.parser.refuse(strays)
    return options


def _complain(message: str) -> int:
    print(f"triptych: {plain(message)}", file=sys.stderr)
    return 2


def _drop_output() -> None:
    """Python flushes once more on the way out, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@cache
def parser(first_word: str | None = "--help") -> Parser:
    """With only the commands that can follow, since setting them all up takes a while."""
    root = Parser(prog="triptych", description="Three terminal games. Without a command: the menu.")
    root.switch("--version", "print the version")
    root.share("--glyphs")
    root.set_defaults(run=_menu, parser=root)
    root.commands.required = False
    if first_word in _HOMES:
        import_module(f"tui.{_HOMES[first_word]}").add_commands(root)
    elif first_word is not None:
        for home in _HOMES.values():
            import_module(f"tui.{home}").add_commands(root)
        completion.add_commands(root)
    return root


def _menu(options: Namespace) -> int:
    if options.version:
        from importlib.metadata import version

        print("triptych", version("triptych"))
        return 0
    from tui.screens.menu import MainMenu

    return open_screen(options, MainMenu)
