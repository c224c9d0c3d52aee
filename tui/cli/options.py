"""Flags and output that the commands share."""

import json
import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from core.chance import fresh_seed
from core.errors import BadInput
from core.text import as_name, quoted
from tui.settings import GLYPH_CHOICES

if TYPE_CHECKING:
    from argparse import _ActionsContainer, _SubParsersAction

    from textual.screen import Screen

    from tui.session import Session


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help')")


Commands: TypeAlias = "_SubParsersAction[Parser]"
Handler = Callable[[Namespace], int | None]


def add_group(commands: Commands, name: str, purpose: str) -> Commands:
    """A game's word, such as `battle`, which takes further commands."""
    parser = commands.add_parser(name, help=purpose, description=purpose)
    return parser.add_subparsers(title="commands", metavar="COMMAND", required=True)


def add_command(commands: Commands, name: str, run: Handler) -> Parser:
    """A command that calls `run`, whose docstring is the help."""
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    add_screen_options(parser)
    return parser


def add_screen_options(parser: Parser) -> None:
    parser.add_argument(
        "--glyphs", type=as_name, choices=GLYPH_CHOICES, default=SUPPRESS, help="how screens draw"
    )


def add_seed(parser: "_ActionsContainer") -> None:
    parser.add_argument(
        "--seed", type=whole(-(2**63), 2**64 - 1), metavar="N", help="fixes all chance"
    )


def add_units(parser: Parser) -> None:
    parser.add_argument("--units", type=Path, metavar="FILE", help="replace all the units")


def add_packs(parser: Parser) -> None:
    parser.add_argument(
        "--pack",
        dest="packs",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="add to the content, or change it; may be repeated",
    )


def add_json(parser: "_ActionsContainer") -> None:
    parser.add_argument("--json", action="store_true", help="print JSON only")


def add_jobs(parser: Parser) -> None:
    parser.add_argument("--jobs", type=whole(1, 256), metavar="N", help="default: every core")
    parser.add_argument("--cluster", metavar="ADDRESS", help="of a Dask scheduler, for the work")


def jobs_of(options: Namespace) -> int | str:
    from core.batch import all_cores

    return str(options.cluster) if options.cluster else options.jobs or all_cores()


def seed_of(options: Namespace) -> int:
    """The chosen seed, or a fresh one, which is shown."""
    if options.seed is None:
        options.seed = fresh_seed()
        print(f"seed {options.seed}", file=sys.stderr)
    return int(options.seed)


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,20}", text.strip()) or not low <= int(text) <= high:
            raise ArgumentTypeError(f"{quoted(text)} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def decimal(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= float(text) <= high:
                return float(text)
        raise ArgumentTypeError(f"{quoted(text)} is not a number from {low} to {high}")

    return parse


def size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text):
        return int(found[1]), int(found[2])
    raise ArgumentTypeError(f"{quoted(text)} is not a size such as 15x11")


def print_json(content: object) -> None:
    print(json.dumps(content))


def open_screen(
    options: Namespace, first: "Callable[[], Screen[Any]]", session: "Session | None" = None
) -> int:
    """Run the app, beginning on the screen that `first` makes."""
    from tui.launch import launch

    return launch(first, getattr(options, "glyphs", None), session)
