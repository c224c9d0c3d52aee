"""TerraIncognita at usual and at ten times the usual size: python -m benchmarks.terra_scale"""

import json
import tempfile
from datetime import datetime
from functools import partial
from pathlib import Path
from time import process_time

from core.store.saves import SaveStore, Slot, Snapshot
from core.terra import Labyrinth, Terra, generate
from core.terra.model.things import Level, seats_for
from core.terra.referee.reveal import Reveal
from tests.core.terra.positions import bot_games


def timed(job):
    """The best of five, in milliseconds of CPU."""
    times = []
    for _ in range(5):
        began = process_time()
        job()
        times.append(1000 * (process_time() - began))
    return f"{min(times):.1f} ms"


def played(rounds):
    labyrinth = generate(1, (30, 30), seats_for([Level.RANDOM] * 3), bears=0)
    labyrinth.round_limit = rounds
    game = Terra(labyrinth)
    while game.play_bot():
        pass
    return game


def game_length(rounds, store):
    game = played(rounds)
    state, slot = game.to_state(), Slot(store, "terra")
    slot.keep(Snapshot("terra", "", state), datetime.now())
    jobs = {
        "play": partial(played, rounds),
        "autosave": lambda: slot.keep(Snapshot("terra", "", game.to_state()), datetime.now()),
        "load": partial(Terra.from_state, state),
        "reveal": lambda: Reveal(game.reveal(), game.messages).go_to(10**9),
    }
    figures = ", ".join(f"{name} {timed(job)}" for name, job in jobs.items())
    print(f"30x30, {game.round} rounds of three: {figures}")


def map_size(side):
    """Whole games, since a larger labyrinth also takes more turns."""
    began, turns = process_time(), 0
    for _, game in bot_games([Level.HUNTER, Level.EXPLORER], 10, 1, (side, side)):
        turns += sum(message.kind == "turn" for message in game.messages)
    each = 1000 * (process_time() - began) / turns
    laying_out = timed(partial(generate, 1, (side, side)))
    print(f"{side}x{side}: generate {laying_out}; {turns // 10} turns a game at {each:.2f} ms")


def file_size(side, folder):
    tiles = [[x, y] for x in range(1, side + 1) for y in range(1, side + 1)]
    content = generate(1).to_json() | {"width": side, "height": side}
    content["exit"] = {"at": [1, 1], "side": "up"}
    content["walls"] = [{"at": at, "side": "right"} for at in tiles]
    path = folder / "labyrinth.json"
    path.write_text(json.dumps(content))
    print(f"a {side}x{side} file with {len(tiles)} walls: {timed(partial(Labyrinth.load, path))}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for length in 50, 500, 5000:
            game_length(length, SaveStore(Path(scratch)))
        for size in 5, 16:
            map_size(size)
        for size in 30, 100:
            file_size(size, Path(scratch))
