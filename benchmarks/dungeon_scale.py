"""The Dungeon at the usual map size and game length, and at ten times those."""

import json
import tracemalloc
from time import process_time

from benchmarks.dungeon_ticks import walked
from core.chance import Chance
from core.dungeon import Dungeon, generate, parse_level


def timed(work):
    began = process_time()
    return work(), 1000 * (process_time() - began)


def map_size(size):
    content = generate(1, size, style="maze").content
    parse_level(content)  # The first reading also builds the format's checker.
    level, reading = timed(lambda: parse_level(content))
    game, playing = timed(lambda: walked(Dungeon(level, "peaceful", 1), 100, Chance(1)))
    print(
        f"{size[0]}x{size[1]}, {len(level.things)} entities: read in {reading:.1f} ms, "
        f"{playing / game.world.tick:.2f} ms a tick"
    )


def game_length(ticks):
    content = generate(1, style="maze").content
    level = parse_level({"entities": content["entities"]})  # Without a goal, it cannot end.

    def play():
        return walked(Dungeon(level, "peaceful", 1), ticks, Chance(1))

    game, playing = timed(play)
    text, saving = timed(lambda: json.dumps(game.to_state()))
    loaded, loading = timed(lambda: Dungeon.from_state(json.loads(text)))
    _, undoing = timed(loaded.undo)
    tracemalloc.start()
    play()
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(
        f"{ticks} ticks: {playing / ticks:.2f} ms a tick, {megabytes:.1f} MB, "
        f"a save of {len(text) // 1000} KB in {saving:.1f} ms, loaded in {loading:.1f} ms, "
        f"the first undo in {undoing:.1f} ms"
    )


if __name__ == "__main__":
    for size in (25, 16), (79, 51):
        map_size(size)
    for ticks in 2000, 20_000:
        game_length(ticks)
