"""How often and how quickly the solver wins: python -m benchmarks.dungeon_solver [PART...]

The parts are `course`, `generated`, `real`, `later` and `sokoban`. Every answer is played again.
"""

import json
import resource
import sys
from collections import Counter
from time import process_time

from benchmarks.dungeon_ticks import SHARED
from core.dungeon import Dungeon, generate, load_level, parse_level, solve
from core.dungeon.formats.configfile import parse_config

SEEDS = range(1, 21)


def solved(level, seed, config=None):
    """The solution, and its CPU-seconds."""
    began, game = process_time(), Dungeon(level, "standard", seed, config=config)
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


def later():
    cases = json.loads((SHARED / "examples/dungeon-later.json").read_text())
    results = [solved(parse_level(c["map"]), 1, parse_config(c["config"]).config) for c in cases]
    report("maps with a config", results)
    print(Counter(found.verdict for found, _ in results))


def sokoban():
    path = SHARED / "examples/microban-sample.xsb"
    report("Microban", [solved(load_level(path, number), 1) for number in range(1, 11)])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (course, generated, real, later, sokoban)}
    for name in sys.argv[1:] or parts:
        parts[name]()
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
