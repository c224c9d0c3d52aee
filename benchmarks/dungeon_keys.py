"""From key to paint at tick 2,000, and memory: python -m benchmarks.dungeon_keys [MAP...]

The real program plays every tick on a pseudo-terminal, with an autosave after each. The mode is
peaceful, so that the player lives while the enemies pile up. The MAP `descent` is a run of the
Descent. A key that starts a battle counts until its flare has faded.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import psutil
from rich.cells import cell_len

from benchmarks.dungeon_ticks import USUAL_MAPS
from core.chance import Chance
from core.dungeon import Dungeon, load_level
from core.dungeon.descent import Descent
from core.dungeon.descent.bots import BOTS
from core.dungeon.solver.unwinnable import doom
from tests.terminal import TRIPTYCH, Terminal

TICK, SAMPLES, BURST = 2000, 100, 500
KEYS = {"w": "up", "d": "right", "s": "down", "a": "left", " ": "wait"}
QUIET = 0.1  # A paint is over when nothing follows it for this many seconds.


def walk(path):
    """Random keys that bring up no box: the game neither ends nor becomes impossible."""
    game, chance, keys = Dungeon(load_level(path), "peaceful", 1), Chance(1), ""
    hopeless = doom(game.world)
    while len(keys) < TICK + SAMPLES:
        game.play(KEYS[key := chance.pick(list(KEYS))])
        if game.world.over or (doom(game.world) and not hopeless):
            game.undo()
        else:
            keys += key
    return keys, len(game.world.creatures)


def answer(terminal, key):
    """Milliseconds from a key to the last byte that it causes."""
    began = time.perf_counter()
    terminal.send(key)
    assert terminal.read(30), "the key painted nothing"
    ended = time.perf_counter()
    while terminal.read(QUIET):
        ended = time.perf_counter()
    return 1000 * (ended - began)


def terminal_for(*arguments, window, folder):
    environment = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    environment |= {"TRIPTYCH_SAVES": folder, "TRIPTYCH_GLYPHS": "emoji"}
    return Terminal(TRIPTYCH, "dungeon", *arguments, size=window, widths=cell_len, **environment)


def measure_descent(window, folder):
    """The careful bot's first steps, with sight and light."""
    game, bot, keys = Descent(1), BOTS["careful"](), ""
    while len(keys) < SAMPLES and (command := bot.command(game.view)) in KEYS.values():
        game.play(command)
        keys += next(key for key in KEYS if KEYS[key] == command)
    with terminal_for("descent", "play", "--seed", 1, window=window, folder=folder) as terminal:
        terminal.expect("tick 0")
        terminal.watch(1)
        moves = [answer(terminal, key) for key in keys]
        terminal.expect(f"tick {len(keys)}")
    print(f"the Descent at {window[0]}x{window[1]}, {len(keys)} moves: {spread(moves)}", flush=True)


def spread(times):
    times = sorted(times)
    return f"{median(times):.0f} ms (nine in ten within {times[len(times) * 9 // 10]:.0f})"


def measure(path, window, folder):
    keys, creatures = walk(path)
    command = "play", path, "--mode", "peaceful", "--seed", 1
    with terminal_for(*command, window=window, folder=folder) as terminal:
        terminal.expect("tick 0")
        for tick in range(0, TICK, BURST):
            terminal.send(keys[tick : tick + BURST])
            terminal.expect(f"tick {tick + BURST}", 120)
        terminal.watch(1)
        moves = [answer(terminal, key) for key in keys[TICK:]]
        terminal.expect(f"tick {TICK + SAMPLES}")
        undos = [answer(terminal, "u") for _ in range(40)]
        megabytes = psutil.Process(terminal.process.pid).memory_info().rss / 2**20
    assert list(Path(folder).glob("autosaves/*"))
    print(
        f"{Path(path).stem} at {window[0]}x{window[1]}, {creatures} creatures: "
        f"a move in {spread(moves)}, an undo in {spread(undos)}, {megabytes:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or [*USUAL_MAPS, "descent"]:
        for window in (80, 24), (120, 40):
            with tempfile.TemporaryDirectory() as folder:
                (measure_descent if name == "descent" else partial(measure, name))(window, folder)
