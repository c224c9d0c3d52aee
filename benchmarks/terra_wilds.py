"""How the Wilds play between bots: python -m benchmarks.terra_wilds [GAMES [SEED]]"""

import sys
from statistics import mean, median
from time import process_time

from benchmarks.terra_bots import ladder
from core.terra import Terra, generate
from core.terra.model.things import CLASSIC, WILDS, Level, seats_for
from tests.core.terra.positions import bot_games

RANDOM, EXPLORER, HUNTER = Level
SIZE = 5, 5
TARGETS = {
    "The first to take the treasure wins": "40-70%",
    "Somebody is dead by round 5": "under 15%",
    "The dragon kills somebody": "20-75%",
    "Draws": "under 5%",
    "Median rounds": "35-80",
}


def facts(game):
    """The first four rows of the table for one game. The first is None if nobody took it."""
    taker, early_death, dragon_kill, round_now = None, False, False, 1
    for message in game.messages:
        round_now = message.round or round_now
        if message.kind == "took" and "treasure" in message.counts:
            taker = taker or message.player
        if message.kind == "killed":
            early_death |= round_now <= 5
            dragon_kill |= message.result == "dragon"
    winner = game.result.winner
    return taker and taker == winner, early_death, dragon_kill, winner is None


def column(rules, games, seed):
    played = bot_games([HUNTER, HUNTER], games, seed, SIZE, rules=rules)
    *shares, rounds = zip(*((*facts(game), game.round) for _, game in played), strict=True)
    known = ([fact for fact in row if fact is not None] for row in shares)
    return [*(f"{mean(row):.0%}" for row in known), f"{median(rounds):g}"]


def table(games, seed):
    print(f"{games} games of hunter against hunter\n")
    print("| What | Classic | Wilds | Target |\n|---|--:|--:|--:|")
    columns = column(CLASSIC, games, seed), column(WILDS, games, seed)
    for (what, target), classic, wilds in zip(TARGETS.items(), *columns, strict=True):
        print(f"| {what} | {classic} | {wilds} | {target} |")
    print()


def speed(seed):
    turns = []
    tables = [[HUNTER, EXPLORER], [HUNTER] * 2, [HUNTER, EXPLORER, RANDOM] * 2, [HUNTER] * 6] * 2
    for number, bots in enumerate(tables):
        game = Terra(generate(seed + number, (12, 12), seats_for(bots), rules=WILDS), seed)
        while not game.result:
            began = process_time()
            game.play_bot()
            turns.append(1000 * (process_time() - began))
    print(f"12x12, {len(turns)} turns: median {median(turns):.2f} ms, slowest {max(turns):.1f} ms")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 400
    chosen = int(sys.argv[2]) if sys.argv[2:] else 1
    table(count, chosen)
    ladder(count, chosen, SIZE, WILDS)
    speed(chosen)
