"""The save store, with many saves and in long games: python -m benchmarks.saves"""

import tempfile
import time
import tracemalloc
from datetime import datetime
from pathlib import Path
from statistics import median

from core.play import start
from core.store.saves import SaveStore, Slot, Snapshot
from tests.games import GAMES


def timed(work):
    began = time.process_time()
    work()
    return f"{1000 * (time.process_time() - began):.1f} ms"


def measure(count, store):
    snapshots = [Snapshot(name, "", game(1).state()) for name, game in GAMES.items()]
    snapshots.append(Snapshot("battle", "", GAMES["battle"](2).state()))
    for number in range(count):
        store.save(snapshots[number % 3], f"save {number}", datetime.now())
    (slot := Slot(store, "battle")).keep(snapshots[0], datetime.now())
    autosave = timed(lambda: slot.keep(snapshots[3], datetime.now()))
    listing, resume = timed(store.saves), timed(store.latest_autosave)
    tracemalloc.start()
    store.saves()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"{count} saves: list {listing} in {peak:.1f} MB, autosave {autosave}, Continue {resume}")


LONG_GAMES = {  # Each with ten times its usual number of moves, and a move that changes little.
    "dungeon": ({"level": "first-steps", "mode": "peaceful"}, 5000, "wait"),
    "terra": ({"players": 1, "bears": 0, "size": (12, 12)}, 1000, "pass"),
}


def autosaves(kind, moves, store, samples=400):
    """The mean CPU time of one, with all that makes the snapshot, after so many moves."""
    options, _, move = LONG_GAMES[kind]
    game, slot, seconds = start(kind, 1, **options), Slot(store, kind), 0.0
    for _ in range(moves):
        game.play(move)
    slot.keep(Snapshot(kind, "", game.to_state()), datetime.now())
    for _ in range(samples):
        game.play(move)
        began = time.thread_time()
        slot.keep(Snapshot(kind, "", game.to_state()), datetime.now())
        seconds += time.thread_time() - began
    return 1000 * seconds / samples


if __name__ == "__main__":
    for kind, (_, moves, _) in LONG_GAMES.items():
        with tempfile.TemporaryDirectory() as folder:
            pairs = [
                [autosaves(kind, n, SaveStore(Path(folder))) for n in (0, moves)] for _ in range(3)
            ]
        first, late = map(median, zip(*pairs, strict=True))
        print(f"{kind}: an autosave takes {first:.2f} ms at first, {late:.2f} after {moves} moves")
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            measure(count, SaveStore(Path(folder)))
