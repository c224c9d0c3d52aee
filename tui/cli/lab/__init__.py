"""The balance lab's commands. Each is carried out by a module that is imported only then."""

import math
from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from core.text import as_name, quoted
from tui.cli.options import open_screen
from tui.cli.parser import Parser

if TYPE_CHECKING:
    from core.battle.model.catalogue import Units


def units_of(options: Namespace) -> "Units":
    from core.battle import load_units

    return load_units(options.units, options.packs)


def add_commands(battle: Parser) -> None:
    def add(name: str, about: str, shared: str, runs: int, most: int = 10_000) -> Parser:
        def run(options: Namespace) -> int:
            home = name if name in ("odds", "matrix") else "experiments"
            return resolve_name(f"{__name__}.{home}:{name}")(options) or 0

        parser = battle.command(name, run, f"--jobs --cluster --seed --pack {shared}", about)
        parser.number("--runs", 1, most, "battles for each figure", runs)
        parser.set_defaults(usual_runs=runs)
        return parser

    about = "Say how often each side wins, with 95 percent confidence intervals."
    parser = add("odds", about, "--units --json|--csv", runs=1000, most=10**9)
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO")

    about = "Play every unit against every other, and find each one's worth in mixed armies."
    parser = add("matrix", about, "--units --json|--csv", runs=20)
    parser.add_argument("--watch", nargs=2, type=as_name, metavar="UNIT", help="watch one cell")
    tables = "one_to_one", "equal_gold"
    parser.add_argument("--table", choices=tables, default="equal_gold", help="for --watch")

    about = "Find a unit's fair cost, its best and worst match-ups, and which stats count."
    parser = add("fair", about, "--units --json", runs=1200, most=100_000)
    parser.add_argument("unit", type=as_name, metavar="UNIT")

    about = "Chart a unit's worth as one of its numbers varies, and name the breakpoints."
    parser = add("sweep", about, "--units --json", runs=800, most=100_000)
    parser.add_argument("unit", type=as_name, metavar="UNIT")
    parser.add_argument("field", metavar="FIELD", help="a path such as attack.damage")
    parser.add_argument("first", type=_number, metavar="FROM")
    parser.add_argument("last", type=_number, metavar="TO")
    parser.number("--points", 2, 100, "the most values to try", 13)

    about = "Find the armies that good players would field, and each unit's share of the gold."
    parser = add("meta", about, "--units --json", runs=12, most=1000)
    parser.number("--rows", 1, 7, "lanes", 3)
    parser.number("--budget", 1, 10**9, "each army's gold", 120, "GOLD")
    parser.number("--rounds", 1, 50, "rounds of four best responses", 10)

    about = "Say what differs between two units files, or what packs change."
    parser = add("diff", about, "--json|--csv", runs=40)
    parser.add_argument("old", nargs="?", type=Path, metavar="OLD", help="a units file or a pack")
    parser.add_argument("new", nargs="?", type=Path, metavar="NEW")
    parser.switch("--watch", "browse and watch flipped battles")

    battle.command("lab", lab, "--seed --units --pack")


def lab(options: Namespace) -> int:
    """Open the balance lab's screen."""
    from core.battle.model.catalogue import UnitFiles
    from core.chance import seed_or_fresh

    files = UnitFiles(options.units, options.packs)
    units = files.load()

    from tui.battle.lab.menu import LabPage

    return open_screen(options, lambda: LabPage(units, seed_or_fresh(options.seed), files))


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < 10**12:
        raise ArgumentTypeError(f"{quoted(text)} is not a number that a unit can have")
    return number
