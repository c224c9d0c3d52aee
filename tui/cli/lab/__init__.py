"""The balance lab's commands. Each is carried out by a module that is imported only then."""

import math
from argparse import ArgumentTypeError, Namespace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from core.text import as_name, quoted
from tui.cli.options import (
    Commands,
    Parser,
    add_command,
    add_jobs,
    add_json,
    add_packs,
    add_seed,
    add_units,
    open_screen,
    whole,
)

if TYPE_CHECKING:
    from core.battle.model.catalogue import Units


def add_content(parser: Parser) -> None:
    add_units(parser)
    add_packs(parser)


def units_of(options: Namespace) -> "Units":
    from core.battle import load_units

    return load_units(options.units, options.packs)


def add_commands(battle: Commands) -> None:
    about = "Say how often each side wins, with 95 percent confidence intervals."
    parser = _add(battle, "odds", about, runs=1000, most=10**9, csv=True)
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO")
    add_content(parser)

    about = "Play every unit against every other, and find each one's worth in mixed armies."
    parser = _add(battle, "matrix", about, runs=20, csv=True)
    parser.add_argument("--watch", nargs=2, type=as_name, metavar="UNIT", help="watch one cell")
    parser.add_argument(
        "--table", choices=("one_to_one", "equal_gold"), default="equal_gold", help="for --watch"
    )
    add_content(parser)

    about = "Find a unit's fair cost, its best and worst match-ups, and which stats count."
    parser = _add(battle, "fair", about, runs=1200, most=100_000)
    parser.add_argument("unit", type=as_name, metavar="UNIT")
    add_content(parser)

    about = "Chart a unit's worth as one of its numbers varies, and name the breakpoints."
    parser = _add(battle, "sweep", about, runs=800, most=100_000)
    parser.add_argument("unit", type=as_name, metavar="UNIT")
    parser.add_argument("field", metavar="FIELD", help="a path such as attack.damage")
    parser.add_argument("first", type=_number, metavar="FROM")
    parser.add_argument("last", type=_number, metavar="TO")
    _add_count(parser, "--points", 2, 100, 13, "the most values to try")
    add_content(parser)

    about = "Find the armies that good players would field, and each unit's share of the gold."
    parser = _add(battle, "meta", about, runs=12, most=1000)
    _add_count(parser, "--rows", 1, 7, 3, "lanes")
    _add_count(parser, "--budget", 1, 10**9, 120, "each army's gold", "GOLD")
    _add_count(parser, "--rounds", 1, 50, 10, "rounds of four best responses")
    add_content(parser)

    about = "Say what differs between two units files, or what packs change."
    parser = _add(battle, "diff", about, runs=40, csv=True)
    parser.add_argument("old", nargs="?", type=Path, metavar="OLD", help="a units file or a pack")
    parser.add_argument("new", nargs="?", type=Path, metavar="NEW")
    add_packs(parser)
    parser.add_argument("--watch", action="store_true", help="browse and watch flipped battles")

    parser = add_command(battle, "lab", lab)
    add_seed(parser)
    add_content(parser)


def lab(options: Namespace) -> int:
    """Open the balance lab's screen."""
    from core.battle.model.catalogue import UnitFiles
    from core.chance import seed_or_fresh

    files = UnitFiles(options.units, options.packs)
    units = files.load()

    from tui.battle.lab.menu import LabPage

    return open_screen(options, lambda: LabPage(units, seed_or_fresh(options.seed), files))


def _add(
    battle: Commands, name: str, about: str, runs: int, most: int = 10_000, csv: bool = False
) -> Parser:
    """A command that calls `run` in the module of its name, with the flags that all share."""

    def run(options: Namespace) -> int:
        return import_module(f"{__name__}.{name}").run(options) or 0

    run.__doc__ = about
    parser = add_command(battle, name, run)
    _add_count(parser, "--runs", 1, most, runs, "battles for each figure")
    parser.set_defaults(usual_runs=runs)
    add_jobs(parser)
    add_seed(parser)
    formats = parser.add_mutually_exclusive_group()
    add_json(formats)
    if csv:
        formats.add_argument("--csv", action="store_true", help="print CSV only")
    return parser


def _add_count(
    parser: Parser, flag: str, low: int, high: int, default: int, about: str, word: str = "N"
) -> None:
    about = f"{about} (default {default})"
    parser.add_argument(flag, type=whole(low, high), default=default, metavar=word, help=about)


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < 10**12:
        raise ArgumentTypeError(f"{quoted(text)} is not a number that a unit can have")
    return number
