"""How well and how fast TerraIncognita's bots play: python -m benchmarks.terra_bots [SEED]"""

import sys
from math import sqrt
from statistics import median
from time import process_time

from core.terra import Terra, generate
from core.terra.model.things import CLASSIC, Level, seats_for
from tests.core.terra.positions import bot_games

GAMES, SIZE = 300, (6, 6)
RANDOM, EXPLORER, HUNTER = Level


def ladder(games, seed, size, rules):
    for bots in [EXPLORER, RANDOM], [HUNTER, EXPLORER]:
        winners = [winner for winner, _ in bot_games(bots, games, seed, size, rules=rules)]
        wins, losses, draws = (winners.count(who) / games for who in (0, 1, None))
        margin = 1.96 * sqrt(wins * (1 - wins) / games)
        print(
            f"{bots[0]} v {bots[1]}: wins {wins:.1%} ± {margin:.1%}, "
            f"loses {losses:.1%}, draws {draws:.1%}"
        )


def strength(seed):
    for level in EXPLORER, HUNTER:
        alone = [(won == 0, game.round) for won, game in bot_games([level], GAMES, seed, SIZE, 0)]
        escapes, rounds = zip(*alone, strict=True)
        print(
            f"{level} alone, no bears: {sum(escapes)}/{GAMES} out, median {median(rounds)} rounds"
        )
    ladder(GAMES, seed, SIZE, CLASSIC)


def speed(seed):
    turns = []
    tables = [EXPLORER], [HUNTER], [HUNTER, EXPLORER, RANDOM] * 2, [HUNTER] * 6
    for number, bots in enumerate(tables):
        game = Terra(generate(seed + number, (30, 30), seats_for(bots)), seed)
        while not game.result:
            began = process_time()
            game.play_bot()
            turns.append(1000 * (process_time() - began))
    import resource  # Windows lacks it, and the tests import this module there too.

    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"30x30, {len(turns)} turns: median {median(turns):.2f} ms, slowest {max(turns):.1f} ms, "
        f"{memory:.0f} MB"
    )


if __name__ == "__main__":
    chosen = int(sys.argv[1]) if sys.argv[1:] else 1
    strength(chosen)
    speed(chosen)
