"""From key to paint at tick 2,000, and memory: python -m benchmarks.dungeon_keys [MAP...]

The real program plays every tick on a pseudo-terminal, with an autosave after each. The mode is
peaceful, so that the player lives while the enemies pile up. The MAP `descent` is a run of the
Descent. A key is timed to the last byte of the frame that answers it.
"""

import re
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
from core.descent import Descent, load_content
from core.descent.bots import BOTS
from core.descent.fights.fray import Deed
from core.dungeon import Dungeon, load_level
from core.dungeon.solver.unwinnable import doom
from tests.terminal import TRIPTYCH, Terminal
from tui.dungeon.widgets.map_view import flares_of

TICK, SAMPLES, BURST = 2000, 100, 500
KEYS = {"w": "up", "d": "right", "s": "down", "a": "left", " ": "wait"}
QUIET = 0.1  # A paint is over when nothing follows it for this many seconds.
FADE = 0.06  # A flare's second frame comes no sooner than this many seconds after its key.
NEW_TICK = re.compile(rb"\x1b\[1;\d\d+H.*\x1b\[m", re.DOTALL)  # The title line, to a frame's end.
CONTENT = load_content()


def walk(path):
    """Random keys that bring up no box, whether each flares, and the creatures at the end."""
    game, chance, keys, flaring = Dungeon(load_level(path), "peaceful", 1), Chance(1), "", []
    hopeless = doom(game.world)
    while len(keys) < TICK + SAMPLES:
        happened = game.play(KEYS[key := chance.pick(list(KEYS))])
        if game.world.over or (doom(game.world) and not hopeless):
            game.undo()
        else:
            keys += key
            flaring.append(bool(flares_of(happened)))
    return keys, flaring, len(game.world.creatures)


def answer(terminal, key, flares=False):
    """Milliseconds from a key to the last byte of the frame that answers it.

    That is the last byte of all, unless the key `flares`: then it is the end of the frame that
    shows the new tick, or any later byte that is too early to be the flare's fading.
    """
    began, frame = time.perf_counter(), b""
    terminal.send(key)
    while not NEW_TICK.search(frame):
        piece = terminal.read(30)
        assert piece, "the key painted nothing"
        frame += piece
    seconds = time.perf_counter() - began
    while terminal.read(QUIET):
        if (now := time.perf_counter() - began) < FADE or not flares:
            seconds = now
    return 1000 * seconds


def terminal_for(*arguments, window, folder):
    environment = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    environment |= {"TRIPTYCH_SAVES": folder, "TRIPTYCH_GLYPHS": "emoji"}
    command = TRIPTYCH, "dungeon", *arguments
    terminal = Terminal(*command, size=window, widths=cell_len, **environment)
    terminal.output = bytearray()  # Or each read would copy megabytes, within the timed span.
    return terminal


def measure_descent(window, folder):
    """The careful bot's first steps, with sight and light."""
    game, bot, keys, flaring = Descent(CONTENT, 1), BOTS["careful"](), "", []
    while len(keys) < SAMPLES and game.stage == 1:  # Keys that follow the stairs are dropped.
        if (command := bot.command(game.view())) not in KEYS.values():
            break
        flaring.append(any(isinstance(event, Deed) for event in game.play(command)))
        keys += next(key for key in KEYS if KEYS[key] == command)
    with terminal_for("descent", "play", "--seed", 1, window=window, folder=folder) as terminal:
        terminal.expect("tick 0")
        terminal.watch(1)
        moves = []
        for key, flares in zip(keys, flaring, strict=True):
            moves.append(answer(terminal, key, flares))
            terminal.watch(0.3 * flares)  # An alarm drops the keys that follow it closely.
        terminal.expect(f"tick {len(keys)}")
    print(f"the Descent at {window[0]}x{window[1]}, {len(keys)} moves: {spread(moves)}", flush=True)


def spread(times):
    return f"{median(times):.0f} ms (at most {max(times):.0f})"


def measure(path, window, folder):
    keys, flaring, creatures = walk(path)
    command = "play", path, "--mode", "peaceful", "--seed", 1
    with terminal_for(*command, window=window, folder=folder) as terminal:
        terminal.expect("tick 0")
        for tick in range(0, TICK, BURST):
            terminal.send(keys[tick : tick + BURST])
            terminal.expect(f"tick {tick + BURST}", 120)
        terminal.watch(1)
        moves = [answer(terminal, keys[tick], flaring[tick]) for tick in range(TICK, len(keys))]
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
