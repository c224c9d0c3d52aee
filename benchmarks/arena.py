"""What the arena itself costs: python -m benchmarks.arena

Its cost for a command is this process's CPU time with a program in the seat, less that of playing
the same commands directly and making each view. The program answers at once.
"""

import shlex
import sys
import tracemalloc
from time import process_time

from core.games import rules_of
from core.play import compete
from core.play.arena import Arena

PROGRAM = """
import json, sys
for number, line in enumerate(sys.stdin):
    legal = json.loads(line)["legal"]
    ends = number % 6 == 5 and "fight" in legal
    print("fight" if ends else legal and legal[number * 7 % min(len(legal), 5)], flush=True)
"""


def cost_of_a_command(kind, seats, games):
    program = shlex.join([sys.executable, "-S", "-c", PROGRAM])
    arena = Arena(kind, [program] * seats, games, seed=1, keeps=True)
    began = process_time()
    recordings = [played.recording for played in arena.play()]
    with_program, began, viewing = process_time() - began, process_time(), 0.0
    for recording in recordings:
        game, earlier = rules_of(kind).begin(recording), {}
        for line in recording.commands:
            seat, looked = game.waiting_for[0], process_time()
            game.summarise(view := game.view(seat), earlier.get(seat))
            earlier[seat] = view
            viewing += process_time() - looked
            game.follow(line)
    own, commands = (
        with_program - (process_time() - began),
        sum(len(r.commands) for r in recordings),
    )
    print(
        f"{kind}: {1000 * own / commands:.2f} ms of its own and {1000 * viewing / commands:.2f} ms "
        f"for the game's view, over {commands} commands"
    )


def memory(games):
    tracemalloc.start()
    compete("terra", ["explorer", "random"], games=games, size=(3, 3))
    print(f"{games} games: at most {tracemalloc.get_traced_memory()[1] / 2**20:.2f} MB")
    tracemalloc.stop()


if __name__ == "__main__":
    for setting in ("warband", 2, 10), ("terra", 2, 4), ("descent", 1, 2):
        cost_of_a_command(*setting)
    compete("terra", ["explorer", "random"], games=2)  # Imports are not counted.
    memory(100)
    memory(1000)
