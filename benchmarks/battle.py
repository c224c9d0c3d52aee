"""Battle without a screen: the engine, replays, the opponent and batches."""

import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from core.battle import Battle, load_units
from core.battle.analysis.odds import winner
from core.battle.analysis.opponent import counter
from core.battle.engine.replay import Replay
from core.battle.model.armies import random_battle
from core.chance import Chance

UNITS = load_units()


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


if __name__ == "__main__":
    batch_memory(2000)
    batch_memory(20_000)
    for shape in (5, 3, 2000), (14, 7, 500), (70, 7, 60):
        engine(*shape)
    winding()
    for strength in ("easy", "normal", "hard"):
        opponent(strength)
