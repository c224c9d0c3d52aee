"""`triptych battle odds`, `matrix` and `diff`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.errors import BadInput, unknown
from core.text import as_name, counted, plain
from tui.cli.options import (
    Commands,
    Parser,
    add_command,
    add_seed,
    open_screen,
    print_json,
    seed_of,
    whole,
)
from tui.cli.output import blamed_on, print_csv, with_progress

if TYPE_CHECKING:
    from core.battle.analysis.lab import Matrix
    from core.battle.model.catalogue import Units
    from core.battle.model.scenario import Scenario


def add_units(parser: Parser) -> None:
    parser.add_argument("--units", type=Path, metavar="FILE", help="another units file")


def add_commands(battle: Commands) -> None:
    parser = add_command(battle, "odds", odds)
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO")
    _add_batch_options(parser, runs=1000, most=10**9)
    add_units(parser)

    parser = add_command(battle, "matrix", matrix)
    parser.add_argument("--watch", nargs=2, type=as_name, metavar="UNIT", help="watch one cell")
    parser.add_argument(
        "--table", choices=("one_to_one", "equal_gold"), default="equal_gold", help="for --watch"
    )
    _add_batch_options(parser, runs=20, most=10_000)
    add_units(parser)

    parser = add_command(battle, "diff", diff)
    parser.add_argument("old", type=Path, metavar="OLD")
    parser.add_argument("new", type=Path, metavar="NEW")
    parser.add_argument("--watch", action="store_true", help="browse and watch flipped battles")
    _add_batch_options(parser, runs=40, most=10_000)


def _add_batch_options(parser: Parser, runs: int, most: int) -> None:
    parser.add_argument(
        "--runs",
        type=whole(1, most),
        default=runs,
        metavar="N",
        help=f"battles for each figure (default {runs})",
    )
    parser.add_argument("--jobs", type=whole(1, 256), metavar="N", help="default: every core")
    add_seed(parser)
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON only")
    formats.add_argument("--csv", action="store_true", help="print CSV only")


def _jobs(options: Namespace) -> int:
    from core.batch import all_cores

    return options.jobs or all_cores()


def warn_of_missing_costs(units: "Units") -> None:
    from core.battle.model.unit_type import USUAL_COST

    if missing := [name for name in units.placeable if units.by_id[name].cost is None]:
        names = plain(", ".join(missing))
        print(f"warning: no cost for {names}; taking {USUAL_COST} gold", file=sys.stderr)


def odds(options: Namespace) -> None:
    """Say how often each side wins, with 95 percent confidence intervals."""
    from core.battle import load_scenario, load_units
    from core.battle.analysis.odds import RESULTS, interval, tallies
    from tui.battle.wording import share

    units = load_units(options.units)
    scenarios = [load_scenario(path, units) for path in options.scenarios]
    seed, runs = seed_of(options), options.runs
    table: list[list[object]] = []
    for path, scenario in zip(options.scenarios, scenarios, strict=True):
        batch = tallies(scenario, units, seed, runs, _jobs(options))
        with blamed_on(path):
            tally = with_progress(batch, lambda tally: tally.total() / runs)
        assert tally is not None
        counts: dict[str, int] = {result: tally[result] for result in RESULTS}
        bounds = {name: [round(b, 4) for b in interval(n, runs)] for name, n in counts.items()}
        if options.json:
            print_json({"runs": runs, **counts, "intervals": bounds, "seed": seed})
        elif options.csv:
            table += ([path, name, runs, n, *bounds[name]] for name, n in counts.items())
        else:
            shares = ", ".join(f"{name} {share(n, runs)}" for name, n in counts.items())
            print(f"{plain(path)}: {shares} in {counted(runs, 'run')}")
    if options.csv:
        print_csv(["scenario", "result", "runs", "count", "low", "high"], table)


def matrix(options: Namespace) -> int:
    """Play every unit against every other, and find each one's worth in mixed armies."""
    from core.battle import load_units
    from core.battle.analysis.lab import TABLES, Matrix

    units = load_units(options.units)
    names = units.placeable
    for name in options.watch or ():
        if name not in names:
            raise BadInput(f"--watch: {unknown('unit', name, names)}")
    if options.watch and len(set(options.watch)) < 2:
        raise BadInput("--watch: name two different units")
    warn_of_missing_costs(units)
    lab = Matrix(units, seed_of(options), options.runs)
    if options.watch:
        return _watch(options, units, *lab.typical_bout(lab.matchup(options.table, *options.watch)))
    with_progress(lab.fill(_jobs(options)), float)
    shares: dict[str, dict[str, dict[str, float]]] = {
        table: {
            a: {b: round(lab.share(table, a, b) or 0, 4) for b in names if b != a} for a in names
        }
        for table in TABLES
    }
    worth = {name: _worth(lab, name) for name in names}
    if options.json:
        print_json({"seed": lab.seed, "runs": lab.runs, **shares, "mixed": worth})
    elif options.csv:
        cells: list[list[object]] = [
            [table, a, b, won, lab.runs]
            for table in TABLES
            for a in names
            for b, won in shares[table][a].items()
        ]
        cells += (["mixed", name, "", w["share"], w["battles"]] for name, w in worth.items())
        print_csv(["table", "unit", "rival", "share", "battles"], cells)
    else:
        from tui.cli.heat_map import print_matrix

        print_matrix(lab)
    return 0


def _worth(lab: "Matrix", unit: str) -> dict[str, Any]:
    from core.battle.analysis.odds import interval

    points, battles = lab.worth(unit)
    return {
        "cost": lab.units.by_id[unit].price,
        "battles": battles,
        "share": round(points / battles, 4) if battles else None,
        "interval": [round(bound, 4) for bound in interval(points, battles)] if battles else None,
    }


def _watch(options: Namespace, units: "Units", scenario: "Scenario", seed: int) -> int:
    from core.battle.engine.replay import Replay
    from tui.battle.screens.fight import FightPage

    return open_screen(options, lambda: FightPage(Replay(scenario, units, seed)))


def diff(options: Namespace) -> int:
    """List the match-ups that differ between two units files."""
    from core.battle import load_units
    from core.battle.analysis.lab import Diff
    from tui.battle.wording import TABLE_NAMES

    old, new = load_units(options.old), load_units(options.new)
    lab = Diff(old, new, seed_of(options), options.runs)
    if options.watch:
        from tui.battle.screens.lab import DiffPage

        return open_screen(options, lambda: DiffPage(lab))
    with_progress(lab.fill(_jobs(options)), float)
    added = [name for name in new.placeable if name not in old.placeable]
    removed = [name for name in old.placeable if name not in new.placeable]
    header = ["table", "unit", "rival", "old", "new"]
    rows = [
        [c.matchup.table, c.matchup.unit, c.matchup.rival, round(c.old, 4), round(c.new, 4)]
        for c in lab.changes
    ]
    if options.json:
        changes: list[dict[str, object]] = [dict(zip(header, row, strict=True)) for row in rows]
        for entry, change in zip(changes, lab.changes, strict=True):
            for key, units in (("flipped", new), ("before", old)):
                scenario, seed = change.matchup.bout(units, lab.seed, change.flipped_run)
                entry[key] = {"scenario": scenario.to_json(), "seed": seed}
        files = {"edited": lab.edited, "added": added, "removed": removed}
        print_json({"seed": lab.seed, "runs": lab.runs, **files, "changes": changes})
    elif options.csv:
        print_csv(header, rows)
    else:
        for word, names in (("Edited", lab.edited), ("Added", added), ("Removed", removed)):
            if names:
                print(f"{word}: {plain(', '.join(names))}")
        for change in lab.changes:
            matchup = change.matchup
            pair = f"{new.by_id[matchup.unit].name} v {new.by_id[matchup.rival].name}"
            print(f"{pair:<36}{change.old:5.0%} ->{change.new:5.0%}  {TABLE_NAMES[matchup.table]}")
        advice = f"To watch a battle that flipped, add: --seed {lab.seed} --watch"
        print(advice if lab.changes else "No match-up changed.")
    return 0
