"""Ticks a CPU-second in 100-tick random walks: python -m benchmarks.dungeon_ticks [MAP...]"""

import sys
from pathlib import Path
from time import process_time

from core.chance import Chance
from core.dungeon import Dungeon, load_level

SHARED = Path(__file__).resolve().parents[2] / "shared"
USUAL_MAPS = SHARED / "dungeons/course/advanced.json", SHARED / "examples/maze-50x50.json"
WALKS = 100


def walked(game, ticks, chance):
    """The game after random steps, given as text, as a script would give them."""
    while game.world.tick < ticks and not (game.won or game.dead):
        game.play(chance.pick(("up", "right", "down", "left")))
    return game


def ticks_a_second(level, mode):
    """Each walk pays for setting up its game, too."""
    began, ticks = process_time(), 0
    for seed in range(WALKS):
        ticks += walked(Dungeon(level, mode, seed), 100, Chance(seed)).world.tick
    return ticks / (process_time() - began)


if __name__ == "__main__":
    for path in sys.argv[1:] or USUAL_MAPS:
        level = load_level(path)
        rates = (f"{mode} {ticks_a_second(level, mode):,.0f}" for mode in ("standard", "hard"))
        print(f"{level.name}: {', '.join(rates)} ticks a CPU-second")
