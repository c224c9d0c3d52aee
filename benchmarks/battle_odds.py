"""`battle odds` beside another installation's: battles a CPU-second, and the same counts.

    python -m benchmarks.battle_odds OTHER/bin/triptych [SCENARIOS] [RUNS]

Each whole command is timed, start-up included. The two take turns on one core, so that they meet
the same noise.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from core.battle import load_units
from core.battle.model.armies import random_battle
from core.chance import Chance

OURS = Path(sys.executable).with_name("triptych")


def side_by_side(programs, file, runs):
    """Each program's CPU-seconds. Their counts must agree."""
    arguments = [
        "battle",
        "odds",
        file,
        "--runs",
        str(runs),
        "--jobs",
        "1",
        "--seed",
        "1",
        "--json",
    ]
    running = [subprocess.Popen([each, *arguments], stdout=subprocess.PIPE) for each in programs]
    counts = [json.loads(process.stdout.read()) for process in running]
    assert counts[0] == counts[1], counts
    usages = [os.wait4(process.pid, 0)[2] for process in running]
    return [usage.ru_utime + usage.ru_stime for usage in usages]


def main(other, scenarios=12, runs=1000):
    scenarios, runs = int(scenarios), int(runs)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "scenario.json")
        for size, rows in (5, 3), (14, 7):
            times = []
            for seed in range(scenarios):
                scenario = random_battle(load_units(), size, rows, Chance(seed))
                file.write_text(json.dumps(scenario.to_json()))
                times.append(side_by_side([other, OURS], file, runs))
            theirs, ours = (scenarios * runs / sum(each) for each in zip(*times, strict=True))
            ratios = [their / our for their, our in times]
            print(
                f"{size} v {size}: {ours:.0f} battles a CPU-second against {theirs:.0f}, "
                f"{ours / theirs:.2f} times; by scenario {min(ratios):.2f} to {max(ratios):.2f}, "
                f"median {median(ratios):.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
