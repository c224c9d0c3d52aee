"""`triptych battle odds`."""

from argparse import Namespace

from core.battle import load_scenario
from core.battle.analysis.odds import RESULTS, interval, tallies
from core.text import counted, plain
from tui.battle.wording import share
from tui.cli.lab import units_of
from tui.cli.options import blamed_on, jobs_of, print_csv, print_json, seed_of, with_progress


def odds(options: Namespace) -> None:
    units = units_of(options)
    scenarios = [load_scenario(path, units) for path in options.scenarios]
    seed, runs = seed_of(options), options.runs
    table: list[list[object]] = []
    for path, scenario in zip(options.scenarios, scenarios, strict=True):
        batch = tallies(scenario, units, seed, runs, jobs_of(options))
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
