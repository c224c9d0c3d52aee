"""`triptych battle sweep`."""

from argparse import Namespace

from core.battle.lab.sweep import Sweep
from tui.battle.lab.findings import of_sweep
from tui.battle.lab.wording import breakpoint_sentence
from tui.cli.lab import units_of
from tui.cli.lab.running import carry_out, print_findings, score_json, warn_of_missing_costs
from tui.cli.options import print_json, seed_of


def run(options: Namespace) -> None:
    units, ends = units_of(options), (options.first, options.last)
    seed = seed_of(options)
    lab = Sweep(units, options.unit, options.field, ends, seed, options.runs, options.points)
    warn_of_missing_costs(units)
    carry_out(lab, options)
    if not options.json:
        print_findings(of_sweep(lab))
        return
    points = [{"value": v, **score_json(worth.score, "worth")} for v, worth in lab.points.items()]
    breakpoints = [
        {"value": each.value, "text": breakpoint_sentence(each, units)} for each in lab.breakpoints
    ]
    names = {"unit": lab.unit, "field": lab.path}
    print_json({**names, "points": points, "breakpoints": breakpoints, "seed": seed})
