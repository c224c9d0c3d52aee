"""How often and how quickly the solver wins: python -m benchmarks.dungeon_solver [PART...]

The parts are `course`, `generated` and `real`. Every answer is played again in a fresh game.
"""

import json
import resource
import sys
from collections import Counter
from time import process_time

from benchmarks.dungeon_ticks import SHARED
from core.dungeon import Dungeon, generate, load_level, solve

SEEDS = range(1, 21)


def solved(level, seed):
    """The solution, and its CPU-seconds."""
    began, game = process_time(), Dungeon(level, "standard", seed)
    found = solve(game)
    seconds = process_time() - began
    for command in found.commands:
        game.play(command)
    assert game.won == (found.verdict == "won"), f"{level.name}, seed {seed}"
    return found, seconds


def report(name, results):
    wins = sum(found.verdict == "won" for found, _ in results)
    slowest = max(seconds for _, seconds in results)
    print(f"{name}: {wins} of {len(results)} won, the slowest in {slowest:.2f} s", flush=True)


def course():
    for name in "maze", "boulders", "advanced", "advanced-2":
        level = load_level(SHARED / f"dungeons/course/{name}.json")
        report(name, [solved(level, seed) for seed in SEEDS])


def generated():
    report("generated", [solved(generate(seed), seed) for seed in SEEDS])


def real():
    index = json.loads((SHARED / "dungeons/index.json").read_text())
    files = [entry["file"] for entry in index if entry["expect"] == "opens"]
    levels = {file: load_level(SHARED / "dungeons" / file) for file in files}
    results = {file: solved(level, 1) for file, level in levels.items() if level.goal}
    report("real maps with a goal", list(results.values()))
    reasons = Counter((found.verdict, found.reason) for found, _ in results.values())
    for (verdict, reason), count in sorted(reasons.items()):
        if verdict != "won":
            print(f"{count:4} {verdict}: {reason}")
    for file, (found, _) in results.items():
        if found.verdict == "not found":
            print(f"not found: {file}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (course, generated, real)}
    for name in sys.argv[1:] or parts:
        parts[name]()
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
