"""Kills the app at random moments while it saves, and checks what is left.

.venv/bin/python -m tests.kills 200
"""

import asyncio
import os
import random
import signal
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

from core.store.saves import SaveStore
from tests.driving import playing
from tests.games import SAVING


async def play_for_ever(game, report):
    async with playing(game.screen) as player:
        for move in range(70):
            await player.press(*game.keys_for(move))
            os.write(report, b"m")
            player.app.store.save(player.screen.keeper.snapshot(), "again", datetime.now())
            os.write(report, b"s")
        while True:
            player.screen.autosave()


def kill_once(game, folder, delay):
    os.environ["TRIPTYCH_SAVES"] = str(folder)
    listen, report = os.pipe()
    if not (child := os.fork()):
        try:
            asyncio.run(play_for_ever(game, report))
        finally:
            os._exit(1)
    os.close(report)
    with os.fdopen(listen, "rb", buffering=0) as reports:
        done = reports.read(1)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the app ended by itself"
        done += reports.readall()

    store = SaveStore(folder)
    named = sorted(game.moves_in(store.load(save)) for save in store.saves() if not save.automatic)
    assert named == list(range(1, len(named) + 1))
    assert len(named) >= done.count(b"s")
    # Only the move that was under way may be missing.
    assert game.moves_in(store.load(store.latest_autosave())) - done.count(b"m") in (0, 1)


if __name__ == "__main__":
    chance, kills = random.Random(1), int(sys.argv[1])
    for name, game in SAVING.items():
        for _ in range(kills):
            with tempfile.TemporaryDirectory() as folder:
                kill_once(game, Path(folder), chance.uniform(0, 0.1))
        print(f"{name}: nothing lost in {kills} kills")
