"""`triptych battle diff`."""

from argparse import Namespace
from typing import Any

from core.battle import load_units
from core.battle.lab.bouts import flipped
from core.battle.lab.diff import Diff, MatchupChange
from core.battle.model.catalogue import UnitFiles, Units
from core.errors import BadInput
from tui.battle.lab.findings import of_diff
from tui.cli.lab.running import bout_json, carry_out, print_findings, rounded, score_json
from tui.cli.options import open_screen, print_json, seed_of
from tui.cli.output import print_csv

COLUMNS = "table", "unit", "rival", "old", "new"


def run(options: Namespace) -> int:
    lab = Diff(*_compared(options), seed_of(options), options.runs)
    if options.watch:
        from tui.battle.lab.results import DiffPage

        return open_screen(options, lambda: DiffPage(lab))
    carry_out(lab, options)
    if options.json:
        print_json(_json(lab))
    elif options.csv:
        print_csv(COLUMNS, map(_row, lab.changes))
    else:
        findings = list(of_diff(lab))
        print_findings(findings if findings[0].label else findings[1:])
        if lab.changes:
            print(f"To watch a battle that flipped, add: --seed {lab.seed} --watch")
    return 0


def _compared(options: Namespace) -> tuple[Units, Units]:
    """Two files both get `--pack`. With fewer, the packs are the change."""
    if not options.new and not options.packs:
        if not options.old:
            raise BadInput("give two units files or packs to compare, or one pack")
        return load_units(), load_units(packs=[options.old])
    old = UnitFiles().opening(options.old) if options.old else UnitFiles()
    if options.new:
        return old.load(*options.packs), old.opening(options.new).load(*options.packs)
    return old.load(), old.load(*options.packs)


def _row(change: MatchupChange) -> list[object]:
    matchup = change.matchup
    shares = rounded([change.old.share, change.new.share])
    return [matchup.table, matchup.unit, matchup.rival, *shares]


def _json(lab: Diff) -> dict[str, Any]:
    def described(change: MatchupChange) -> dict[str, object]:
        run = flipped(change.before, change.after, 0)
        return dict(zip(COLUMNS, _row(change), strict=True)) | {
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
