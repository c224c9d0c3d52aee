"""Battle without a screen: the engine, replays, the opponent and batches.

    python -m benchmarks.battle [OTHER_PYTHON]

Given another checkout's interpreter, it times single battles in both. They take turns, so that they
meet the same noise, and their results must agree.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from core.battle import Battle, load_units
from core.battle.analysis.odds import winner
from core.battle.analysis.opponent import counter
from core.battle.engine.replay import Replay
from core.battle.model.armies import random_battle
from core.battle.model.board import Side
from core.battle.model.scenario import Scenario, place
from core.chance import Chance
from core.warband import load_content

UNITS = load_units()
SHAPES = (5, 3, 2000), (14, 7, 500), (70, 7, 60)  # units a side, rows, battles
TURNS = 60


def engine(size, rows, battles):
    scenarios = [random_battle(UNITS, size, rows, Chance(seed)) for seed in range(battles)]
    ticks, results, began = 0, Counter(), time.process_time()
    for seed, scenario in enumerate(scenarios):
        battle = Battle(scenario, UNITS, seed)
        results[battle.run().winner] += 1
        ticks += battle.tick
    spent = time.process_time() - began
    print(
        f"{size} v {size} on {rows} rows: {battles / spent:.0f} battles a CPU-second, "
        f"{ticks / 1000 / spent:.0f} times real time, {1 - results['draw'] / battles:.1%} won"
    )


def winding():
    slowest, chance = 0, Chance(1)
    for seed in range(10):
        replay = Replay(random_battle(UNITS, 70, 7, Chance(seed)), UNITS, seed)
        for _ in range(50):
            began = time.process_time()
            replay.seek(chance.below(replay.final.tick + 1))
            slowest = max(slowest, time.process_time() - began)
    print(f"70 v 70 replay, slowest of 500 jumps: {1000 * slowest:.0f} ms")


def opponent(strength, armies=40, unseen=25):
    wins, seconds = [], []
    for number in range(armies):
        scenario = random_battle(UNITS, 5, 3, Chance(1000 + number))
        began = time.process_time()
        drafted = counter(scenario, UNITS, number, strength=strength)
        seconds.append(time.process_time() - began)
        wins += (winner(drafted, UNITS, 10**6 + run) == "opponent" for run in range(unseen))
    print(
        f"{strength} opponent: wins {mean(wins):.1%}, thinks {mean(seconds):.2f} CPU-seconds "
        f"(at most {max(seconds):.2f})"
    )


def batch_memory(runs):
    command = Path(sys.executable).with_name("triptych"), "battle", "odds", "duel", "--runs", runs
    subprocess.run(list(map(str, command)), capture_output=True, check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"odds, {runs} runs: the largest process holds {peak:.0f} MB")


def ask(timer, scenarios, folder):
    """`scenarios` are pairs of a seed and a scenario."""
    files = {seed: f"{folder}/{seed}.json" for seed, _ in scenarios}
    for seed, scenario in scenarios:
        Path(files[seed]).write_text(scenario.model_dump_json(exclude_defaults=True), "utf-8")
    print(json.dumps([*files.items()]), file=timer.stdin, flush=True)
    return json.loads(timer.stdout.readline())


def side_by_side(name, scenarios, timers, folder):
    spent, seeded = Counter(), [*enumerate(scenarios)]
    for turn in range(TURNS):
        results = []
        for timer in timers if turn % 2 else reversed(timers):
            seconds, ends = ask(timer, seeded[turn::TURNS], folder)
            spent[timer] += seconds
            results.append(ends)
        assert results[0] == results[1], f"{name}: the results differ"
    ours, theirs = (len(scenarios) / spent[timer] for timer in timers)
    print(f"{name}: {ours:.0f} a CPU-second against {theirs:.0f}, {ours / theirs:.2f} times")


def known_gifts(content, timer, folder):
    """Warband's perks and relics, less those that an older release cannot read."""

    def reads(gift):
        duel = Scenario(
            player=[place("archer", 1, 1, gift.upgrade)], opponent=[place("bard", 30, 1)]
        )
        return ask(timer, [(0, duel)], folder)

    return {gift.id for gift in (*content.perks, *content.relics) if reads(gift)}


def upgraded(scenario, content, known, chance):
    """As in Warband: two relics an army, and a perk for each level that a unit has gained."""

    def some(gifts, count):
        choices = [gift for gift in gifts if gift in known]
        return tuple(dict.fromkeys(chance.pick(choices) for _ in range(count)))

    for side in Side:
        relics, army = some(content.relic, 2), []
        for placed in scenario.army(side):
            level = chance.pick([1, 1, 1, 2, 2, 3])
            perks = some(content.perks_for[placed.unit], level - 1)
            army.append(
                place(placed.unit, *placed.at, content.upgrade(placed.unit, level, perks, relics))
            )
        scenario = scenario.with_army(side, army)
    return scenario


def compare(other):
    script, content = Path(__file__).with_name("battle_timer.py"), load_content()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, script], **pipes) as ours,
        subprocess.Popen([other, script], **pipes) as theirs,
        tempfile.TemporaryDirectory() as folder,
    ):
        for size, rows, battles in SHAPES:
            name = f"{size} v {size}"
            fights = [random_battle(UNITS, size, rows, Chance(seed)) for seed in range(battles)]
            side_by_side(name, fights, (ours, theirs), folder)
            if size == 14:
                known, chance = known_gifts(content, theirs, folder), Chance(1)
                fights = [upgraded(fight, content, known, chance) for fight in fights]
                side_by_side(f"{name}, upgraded", fights, (ours, theirs), folder)


def alone():
    batch_memory(2000)
    batch_memory(20_000)
    for shape in SHAPES:
        engine(*shape)
    winding()
    for strength in ("easy", "normal", "hard"):
        opponent(strength)


if __name__ == "__main__":
    if sys.argv[1:]:
        compare(sys.argv[1])
    else:
        alone()
