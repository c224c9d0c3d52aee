"""The parser of every command, and the flags that several share."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from core.errors import BadInput, suggestion
from core.text import as_name, quoted
from tui.settings import GLYPH_CHOICES

if TYPE_CHECKING:
    from argparse import _SubParsersAction

Flags = dict[str, dict[str, Any]]
Handler = Callable[[Namespace], int | None]


class Parser(ArgumentParser):
    _flags: Flags = {}

    def group(self, name: str, purpose: str, own: Flags | None = None) -> "Parser":
        """A word, such as `battle`, which takes further commands. They share its `own` flags."""
        parser = self.commands.add_parser(name, help=purpose, description=purpose)
        parser._flags = self._flags | (own or {})
        return parser

    def command(self, name: str, run: Handler, shared: str = "", purpose: str = "") -> "Parser":
        """A command that calls `run`, whose docstring is the usual `purpose`."""
        parser = self.group(name, purpose or str(run.__doc__))
        parser.set_defaults(run=run, parser=parser)
        parser.share(f"--glyphs {shared}")
        return parser

    def share(self, flags: str) -> None:
        """Add some of `SHARED`, spelt as in a usage line: '--seed|--daily --json'."""
        for either in flags.split():
            group = self.add_mutually_exclusive_group() if "|" in either else self
            for flag in either.split("|"):
                group.add_argument(flag, **self._flags.get(flag) or SHARED[flag])

    def number(
        self,
        flag: str,
        low: int,
        high: int,
        about: str,
        default: int | None = None,
        word: str = "N",
    ) -> None:
        about += f" (default {default})" * (default is not None)
        self.add_argument(flag, type=whole(low, high), default=default, metavar=word, help=about)

    def switch(self, flag: str, about: str) -> None:
        self.add_argument(flag, action="store_true", help=about)

    @cached_property
    def commands(self) -> "_SubParsersAction[Parser]":
        return self.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def refuse(self, strays: list[str]) -> NoReturn:
        """argparse would send the user to the first word's help, and suggest nothing."""
        near = suggestion(strays[0], re.findall(r"--[\w-]+", self.format_usage()))
        self.error(f"unrecognized arguments: {' '.join(strays)}{near}")

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see '{self.prog} --help')")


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


_SWITCH, _FILE = {"action": "store_true"}, {"type": Path, "metavar": "FILE"}
SHARED: Flags = {
    "--glyphs": dict(
        type=as_name, choices=GLYPH_CHOICES, default=SUPPRESS, help="how screens draw"
    ),
    "--seed": dict(type=whole(-(2**63), 2**64 - 1), metavar="N", help="fixes all chance"),
    "--daily": dict(_SWITCH, help="the same game for everyone today"),
    "--continue": dict(_SWITCH, dest="go_on", help="the last game left"),
    "--record": dict(_FILE, help="keep a recording here"),
    "--replace": dict(_SWITCH, help="even over another game's recording"),
    "--units": dict(_FILE, help="replace all the units"),
    "--pack": dict(
        _FILE,
        dest="packs",
        action="append",
        default=[],
        help="add to the content, or change it; may be repeated",
    ),
    "--games": dict(type=whole(1, 1_000_000), default=20, metavar="N", help="default %(default)s"),
    "--jobs": dict(type=whole(1, 256), metavar="N", help="default: every core"),
    "--cluster": dict(metavar="ADDRESS", help="of a Dask scheduler, for the work"),
    "--state": dict(type=Path, metavar="DIR", help="default: 'host' among the saves"),
    "--json": dict(_SWITCH, help="print JSON only"),
    "--csv": dict(_SWITCH, help="print CSV only"),
}
RECORDED = "--seed|--daily|--continue --record --replace --pack"
MATCH = "--games --jobs --cluster --seed --json"
