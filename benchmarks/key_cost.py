"""CPU for a key at 120x40: python -m benchmarks.key_cost [OTHER_TRIPTYCH]

The real program runs on a pseudo-terminal. Given another's command, such as that of an earlier
release, the two get the same keys in turn, so that both meet the same noise.
"""

import sys
import tempfile
from contextlib import ExitStack
from itertools import cycle, islice

import psutil
from rich.cells import cell_len

from tests.terminal import TRIPTYCH, Terminal

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
KEYS = 200
SCREENS = {
    "the shop": ("battle warband play --seed 1 --rival random", "Gold", [RIGHT, RIGHT, "F", LEFT]),
    "the Descent": ("dungeon descent play --seed 1", "tick 0", [UP, " ", DOWN, " "]),
    "a Dungeon room": ("dungeon play first-steps --mode peaceful", "tick 0", [RIGHT, LEFT]),
}


def opened(program, command, ready, folder):
    environment = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    environment |= {"TRIPTYCH_SAVES": folder, "TRIPTYCH_GLYPHS": "emoji"}
    terminal = Terminal(program, *command.split(), size=(120, 40), widths=cell_len, **environment)
    terminal.expect(ready)
    terminal.watch(1)
    terminal.output = bytearray(terminal.output)
    return terminal


def cpu_seconds(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def measure(name, programs, keys=KEYS):
    command, ready, steps = SCREENS[name]
    with ExitStack() as stack:
        folders = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in programs)
        terminals = [
            stack.enter_context(opened(program, command, ready, folder))
            for program, folder in zip(programs, folders, strict=True)
        ]
        before = list(map(cpu_seconds, terminals))
        for key in islice(cycle(steps), keys):
            for terminal in terminals:
                terminal.send(key)
                assert terminal.read(30), "the key painted nothing"
                terminal.watch(0.04)
        costs = [
            1000 * (cpu_seconds(t) - was) / keys for t, was in zip(terminals, before, strict=True)
        ]
    others = "".join(f", {costs[0] / other:.2f} of {other:.1f} ms" for other in costs[1:])
    print(f"{name}: {costs[0]:.1f} ms a key{others}", flush=True)


if __name__ == "__main__":
    for screen in SCREENS:
        measure(screen, [TRIPTYCH, *sys.argv[1:]])
