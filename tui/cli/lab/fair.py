"""`triptych battle fair`."""

from argparse import Namespace
from typing import Any

from core.battle.lab.fair import Fairness, Raise
from tui.battle.lab.findings import Finding, note, of_fairness
from tui.battle.wording import explain, headline
from tui.cli.lab import units_of
from tui.cli.lab.running import (
    carry_out,
    print_findings,
    rounded,
    score_json,
    warn_of_missing_costs,
)
from tui.cli.options import print_json, seed_of


def run(options: Namespace) -> None:
    units = units_of(options)
    lab = Fairness(units, options.unit, seed_of(options), options.runs)
    warn_of_missing_costs(units)
    carry_out(lab, options)
    unit, price = units.by_id[lab.unit], lab.price
    assert price is not None
    if not options.json:
        title = Finding(f"{unit.name}: {headline(unit)}")
        print_findings([title, note(f"{explain(unit, units)}."), Finding(""), *of_fairness(lab)])
        return
    print_json(
        {
            "unit": unit.id,
            "cost": unit.price,
            **score_json(lab.worth.score, "worth"),
            "fair_cost": price.gold,
            "fair_cost_interval": [round(price.low, 1), round(price.high, 1)],
            "fair_cost_limit": {-1: "least", 0: None, 1: "most"}[price.bound],
            "matchups": [{"rival": m.rival, **score_json(s)} for m, s in lab.ranked_matchups],
            "stats": [_raise_json(lab, raised, price.slope) for raised in lab.raises],
            "seed": lab.seed,
        }
    )


def _raise_json(lab: Fairness, raised: Raise, slope: float) -> dict[str, Any]:
    share, margin = lab.gain(raised)
    return {
        "stat": raised.stat,
        "old": raised.old,
        "new": raised.new,
        "gain": round(share, 4),
        "interval": rounded([share - margin, share + margin]),
        "gold": round(share / slope, 1) if slope else None,
    }
