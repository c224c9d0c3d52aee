"""What the lab's commands share: running an experiment, and printing what it found."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from textwrap import fill
from typing import TYPE_CHECKING, Any

from core.battle.lab.bouts import Bench, Bout, Experiment, Score
from core.battle.model.catalogue import Units
from core.battle.model.unit_type import USUAL_COST
from core.text import plain
from tui.cli.options import jobs_of, with_progress

if TYPE_CHECKING:
    from tui.battle.lab.findings import Finding

BAR = 20
WIDEST_LABEL = 38


def carry_out(experiment: Experiment, options: Namespace) -> None:
    with Bench(jobs_of(options), effort=options.runs / options.usual_runs) as workers:
        with_progress(experiment.fill(workers), float)


def warn_of_missing_costs(units: Units) -> None:
    if missing := [name for name in units.placeable if units.by_id[name].cost is None]:
        names = plain(", ".join(missing))
        print(f"warning: no cost for {names}; taking {USUAL_COST} gold", file=sys.stderr)


def rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 4) for number in numbers]


def score_json(score: Score, name: str = "share") -> dict[str, Any]:
    return {
        name: round(score.share, 4),
        "interval": rounded(score.interval),
        "battles": score.battles,
        "draws": score.draws,
    }


def bout_json(bout: Bout) -> dict[str, Any]:
    return {"scenario": bout.scenario.to_json(), "seed": bout.seed}


def print_findings(findings: Iterable["Finding"]) -> None:
    """In colour, if it goes to a terminal."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.text import Text

    from tui.battle.lab.bars import bar, standing

    console, lines = Console(soft_wrap=True), list(findings)
    simple = not console.encoding.startswith("utf")
    labels = [cell_len(line.label) for line in lines if line.figure]
    width = min(max(labels, default=0), WIDEST_LABEL)
    for line in lines:
        label = plain(line.label)
        if line.note:
            text = Text(fill(label, 79, initial_indent="  ", subsequent_indent="  "), "dim")
        elif not line.figure:
            text = Text(label, "bold")
        else:
            gap = width - cell_len(label)
            text = Text(f"  {label}" + (" " * gap if gap >= 0 else "\n" + " " * (width + 2)) + "  ")
            if line.share is not None:
                full, empty = bar(line.share, BAR, simple)
                hues = {"good": "green", "bad": "red", "even": "cyan"}
                text.append(full, hues[standing(line.share, line.even)]).append(f"{empty} ", "dim")
            text.append(line.figure)
        if simple:
            text.plain = text.plain.replace("→", ">").replace("±", "~")
        console.print(text)
