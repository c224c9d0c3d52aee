"""The save store, at the usual number of saves and at ten times that."""

import tempfile
import time
import tracemalloc
from datetime import datetime
from pathlib import Path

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


if __name__ == "__main__":
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            measure(count, SaveStore(Path(folder)))
