"""`triptych battle fair`, `sweep`, `meta` and `diff`."""

from argparse import Namespace
from typing import Any

from core.battle.lab.bouts import flipped
from core.battle.lab.diff import Diff, MatchupChange
from core.battle.lab.fair import Fairness, Raise
from core.battle.lab.meta import Meta
from core.battle.lab.sweep import Sweep
from core.battle.model.catalogue import UnitFiles, Units
from core.battle.model.scenario import Army
from core.errors import BadInput
from core.warband.content.for_the_lab import among, compared
from tui.battle.lab.findings import Finding, note, of_diff, of_fairness, of_meta, of_sweep
from tui.battle.lab.wording import breakpoint_sentence
from tui.battle.wording import explain, headline
from tui.cli.lab import units_of
from tui.cli.lab.running import (
    bout_json,
    carry_out,
    print_findings,
    rounded,
    score_json,
    warn_of_missing_costs,
)
from tui.cli.options import open_screen, print_csv, print_json, seed_of

_DIFF_COLUMNS = "table", "unit", "rival", "old", "new"


def fair(options: Namespace) -> None:
    units = _units_with(options)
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


def _units_with(options: Namespace) -> Units:
    return among(UnitFiles(options.units, options.packs), [options.unit])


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


def sweep(options: Namespace) -> None:
    units, ends = _units_with(options), (options.first, options.last)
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


def meta(options: Namespace) -> None:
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


def diff(options: Namespace) -> int:
    lab = Diff(*compared(*_sides(options)), seed_of(options), options.runs)
    if options.watch:
        from tui.battle.lab.results import DiffPage

        return open_screen(options, lambda: DiffPage(lab))
    carry_out(lab, options)
    if options.json:
        print_json(_diff_json(lab))
    elif options.csv:
        print_csv(_DIFF_COLUMNS, map(_row, lab.changes))
    else:
        findings = list(of_diff(lab))
        print_findings(findings if findings[0].label else findings[1:])
        if lab.changes:
            print(f"To watch a battle that flipped, add: --seed {lab.seed} --watch")
    return 0


def _sides(options: Namespace) -> tuple[UnitFiles, UnitFiles]:
    """Two files both get `--pack`. With fewer, the packs are the change."""
    if not options.new and not options.packs:
        if not options.old:
            raise BadInput("give two units files or packs to compare, or one pack")
        return UnitFiles(), UnitFiles(None, [options.old])
    old = UnitFiles().opening(options.old) if options.old else UnitFiles()
    if options.new:
        return old.adding(options.packs), old.opening(options.new).adding(options.packs)
    return old, old.adding(options.packs)


def _row(change: MatchupChange) -> list[object]:
    matchup = change.matchup
    shares = rounded([change.old.share, change.new.share])
    return [matchup.table, matchup.unit, matchup.rival, *shares]


def _diff_json(lab: Diff) -> dict[str, Any]:
    def described(change: MatchupChange) -> dict[str, object]:
        run = flipped(change.before, change.after, 0)
        return dict(zip(_DIFF_COLUMNS, _row(change), strict=True)) | {
            "intervals": {"old": rounded(change.old.interval), "new": rounded(change.new.interval)},
            "flipped": bout_json(change.matchup.bout(lab.new, lab.seed, run)),
            "before": bout_json(change.matchup.bout(lab.old, lab.seed, run)),
        }

    worths = {
        name: {
            "old": score_json(old.score) if (old := lab.old_worths.get(name)) else None,
            "new": score_json(new.score),
        }
        for name, new in lab.new_worths.items()
    }
    return {
        "seed": lab.seed,
        "runs": lab.runs,
        "edited": lab.edited,
        "added": lab.added,
        "removed": lab.removed,
        "worth": worths,
        "comparisons": len(lab.compared),
        "too_few_runs": lab.too_few_runs,
        "changes": [described(change) for change in lab.changes],
        "unsure": [described(change) for change in lab.unsure],
    }
