"""The Descent against its targets: python -m benchmarks.descent [SEEDS] [FIRST_SEED] [JOBS] [PART…]

The parts are routines, tactics, verbs, tiers and boons.
Each seed is played with the kit whose turn it is.
"""

import sys
from collections import Counter, defaultdict
from functools import cache
from math import sqrt
from statistics import mean, median, pstdev
from time import process_time
from typing import NamedTuple

from core.batch import in_order
from core.descent import Descent, load_content
from core.play.match import play_out

CONTENT = load_content()
KITS = list(CONTENT.kits)


class Watched(Descent):
    """Counts the ticks with an awake enemy in sight."""

    fighting = 0

    def play(self, command, seat=None):
        happened = super().play(command, seat)
        self.fighting += any(foe.is_hostile and not foe.asleep for foe in self.view().foes)
        return happened


class Run(NamedTuple):
    won: bool
    floor: int
    ticks: int
    fighting: int
    kit: str
    boons: tuple
    killer: str
    seconds: float


def run(task):
    bot, seed, tier = task
    began, kit = process_time(), KITS[seed % len(KITS)]
    game = play_out(Watched(CONTENT, seed, {"kit": kit, "tier": str(tier)}), [bot])
    view, seconds = game.view(), process_time() - began
    won = game.over == "won"
    boons = tuple(boon for boon in view.boons if not CONTENT.boons[boon].price)
    return Run(won, view.floor, view.tick, game.fighting, kit, boons, view.killer, seconds)


def share(hits):
    """With Wilson's 95% interval."""
    count, z = len(hits), 1.96
    part, pull = sum(hits) / count, z * z / count
    half = z * sqrt(part * (1 - part) / count + pull / (4 * count))
    low, high = ((part + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))
    return f"{part:.0%} ({max(low, 0):.0%} to {high:.0%}, {sum(hits)} of {count})"


def wins(runs):
    return share([each.won for each in runs])


@cache
def played(bot, tier=1):
    runs = list(in_order(run, [(bot, seed, tier) for seed in SEEDS], JOBS))
    deaths = [each for each in runs if not each.won]
    floors = Counter(each.floor for each in deaths)
    print(f"{bot}, tier {tier}: wins {wins(runs)}; {median(r.seconds for r in runs):.1f} s a run")
    print(f"  dies on floor 1: {share([r.floor == 1 and not r.won for r in runs])}")
    print(f"  median death on {median([*floors.elements()] or [0]):g}: {sorted(floors.items())}")
    print(f"  killers: {Counter(each.killer for each in deaths).most_common(5)}")
    for kit in KITS:
        print(f"  {kit}: {wins([each for each in runs if each.kit == kit])}", flush=True)
    return runs


def routines():
    for bot in "rusher", "careful", "skirmisher":
        played(bot)


def tactics():
    if won := [each for each in played("tactician") if each.won]:
        ticks, parts = [r.ticks for r in won], [r.fighting / r.ticks for r in won]
        print(f"  a won run: {median(ticks):.0f} ticks ({min(ticks)} to {max(ticks)})")
        print(f"  with an enemy awake: {median(parts):.0%} ({min(parts):.0%} to {max(parts):.0%})")


def verbs():
    for bot in "flatfoot", "brawler":
        played(bot)


def tiers():
    played("tactician", CONTENT.last_tier)


def boons():
    """The bot takes the first that is offered, so its boons are dealt at random. Each is set
    against the win rate of all who reached the shrine at which it was taken.
    """
    gains = defaultdict(list)
    for shrine in range(len(CONTENT.boons_after)):
        runs = [each for each in played("tactician") if each.boons[shrine:]]
        usual = mean(each.won for each in runs)
        for each in runs:
            gains[each.boons[shrine]].append(100 * (each.won - usual))
    for name, points in sorted(gains.items()):
        error = 1.96 * pstdev(points) / sqrt(len(points))
        print(f"  {name}: {mean(points):+.0f} points, ± {error:.0f}, in {len(points)} runs")


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdecimal()]
    count, first, JOBS = *numbers, *(102, 10_000, 1)[len(numbers) :]
    SEEDS = range(first, first + count)
    for part in routines, tactics, verbs, tiers, boons:
        if part.__name__ in sys.argv or len(sys.argv) == len(numbers) + 1:
            part()
