"""`triptych completion SHELL`: a completion script, made from the parser."""

from argparse import ArgumentParser, Namespace
from functools import partial

from tui.cli.parser import Parser

_FILES = ("FILE", "MAP", "SCENARIO", "OLD", "NEW")  # as the help names them


def add_commands(root: Parser) -> None:
    parser = root.group("completion", "Print the script that completes these commands in a shell.")
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))
    parser.set_defaults(run=partial(_print_script, root))


def _print_script(root: Parser, options: Namespace) -> None:
    import shtab

    def mark_paths(parser: ArgumentParser) -> None:
        for action in parser._actions:  # argparse has no public list of them.
            if action.metavar in (*_FILES, "DIR"):
                paths = shtab.DIRECTORY if action.metavar == "DIR" else shtab.FILE
                action.complete = paths  # type: ignore[attr-defined]
            if isinstance(action.choices, dict):
                for command in action.choices.values():
                    if isinstance(command, ArgumentParser):
                        mark_paths(command)

    mark_paths(root)
    print(shtab.complete(root, options.shell))
