"""`triptych battle meta`."""

from argparse import Namespace
from typing import Any

from core.battle.lab.meta import Meta
from core.battle.model.scenario import Army
from tui.battle.lab.findings import of_meta
from tui.cli.lab import units_of
from tui.cli.lab.running import carry_out, print_findings, score_json, warn_of_missing_costs
from tui.cli.options import print_json, seed_of


def run(options: Namespace) -> None:
    units = units_of(options)
    lab = Meta(units, seed_of(options), options.rows, options.budget, options.rounds, options.runs)
    warn_of_missing_costs(units)
    carry_out(lab, options)
    if not options.json:
        print_findings(of_meta(lab))
        return

    def scored(army: Army) -> dict[str, Any]:
        return {"army": [placed.model_dump() for placed in army], **score_json(lab.scores[army])}

    assert lab.last_response is not None
    print_json(
        {
            "armies": [{"weight": round(weight, 9), **scored(army)} for army, weight in lab.mix],
            "gold_share": {name: round(share, 9) for name, share in lab.gold_share.items()},
            "last_response": scored(lab.last_response),
            "pool": len(lab.pool),
            "rows": lab.rows,
            "budget": lab.budget,
            "seed": lab.seed,
        }
    )
