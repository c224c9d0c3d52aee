"""The real program on a real pseudo-terminal: start-up, frames, bytes and a slow link."""

import compileall
import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from rich.cells import cell_len

from core.battle import load_units
from core.battle.model.armies import random_battle
from core.chance import Chance
from tests.terminal import TRIPTYCH, Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("TerraIncognita")
Empty().run()
"""
FRAME_END = b"\x1b[m"
SLOW_LINK = 32_000  # bytes a second


def start_up(*command):
    began = time.perf_counter()
    with Terminal(*command, widths=cell_len) as terminal:
        while b"TerraIncognita" not in terminal.output:
            terminal.read(1)
        return time.perf_counter() - began


def start_ups():
    for package in ("core", "tui"):  # As an installation does, and as Textual's files are.
        compileall.compile_dir(package, quiet=1)
    pairs = [(start_up(sys.executable, "-c", EMPTY_APP), start_up(TRIPTYCH)) for _ in range(15)]
    empty, menu = map(median, zip(*pairs, strict=True))
    print(f"start-up: menu {menu:.3f} s, empty Textual app {empty:.3f} s, {menu / empty:.2f} times")


def battle(size, answers=True, window=(80, 24)):
    path = Path(os.environ["TRIPTYCH_SAVES"], "armies.json")
    path.write_text(json.dumps(random_battle(load_units(), size, 7, Chance(1)).to_json()))
    command = TRIPTYCH, "battle", "play", path, "--start", "--seed", 1, "--glyphs", "emoji"
    terminal = Terminal(*command, size=window, widths=cell_len if answers else None)
    terminal.expect("Fight")
    return terminal


def fast_link(size, window=(80, 24)):
    with battle(size, window=window) as terminal:
        process = psutil.Process(terminal.process.pid)
        cpu = sum(process.cpu_times()[:2])
        seconds = [terminal.watch(1) for _ in range(10)]
        frames, rates = sum(s.count(FRAME_END) for s in seconds), [len(s) / 1000 for s in seconds]
        print(
            "{0} v {0} at {1}x{2}: ".format(size, *window) + f"{frames / 10:.1f} frames a second, "
            f"{sum(rates) / 10:.1f} KB/s (busiest second {max(rates):.1f}), "
            f"{(sum(process.cpu_times()[:2]) - cpu) / 10:.0%} of a core, "
            f"{process.memory_info().rss / 2**20:.0f} MB"
        )


def trickle(terminal, rate, done):
    """Reads no faster than the link would deliver. Answers to the terminal wait their turn too."""
    while not done():
        time.sleep(len(terminal.read(0.005, most=rate // 100)) / rate)


def slow_link(rate, answers, speed=""):
    with battle(30, answers) as terminal:
        terminal.send(speed)
        began, first, lags = time.monotonic(), tick_shown(terminal), []
        trickle(terminal, rate, lambda: time.monotonic() > began + 3)
        ticks = (tick_shown(terminal) - first) / 3
        for _ in range(5):
            terminal.send("r")
            began = time.monotonic()
            trickle(terminal, rate, lambda began=began: time.monotonic() > began + 2.5)
            seen, began = len(terminal.output), time.monotonic()
            terminal.send(" ")
            trickle(terminal, rate, lambda seen=seen: b"paused" in terminal.output[seen:])
            lags.append(1000 * (time.monotonic() - began))
        print(
            f"30 v 30 at {2 ** len(speed)}x on {rate // 1000} KB/s, "
            f"{'answering' if answers else 'silent'} terminal: {ticks:.0f} ticks a second, "
            f"a key answered in {median(lags):.0f} ms (at most {max(lags):.0f})"
        )


def tick_shown(terminal):
    return int(re.search(r"Tick +(\d+)", terminal.text)[1])


def idle(command):
    with Terminal(TRIPTYCH, *command.split(), widths=cell_len) as terminal:
        terminal.expect("help")
        terminal.watch(3)  # The title's scenes play once.
        print(f"idle for 3 s in 'triptych {command}': {len(terminal.watch(3))} bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            TRIPTYCH_SAVES=folder, TERM="xterm-256color", COLORTERM="truecolor", LC_ALL="C.UTF-8"
        )
        os.environ.pop("NO_COLOR", None)
        start_ups()
        fast_link(30)
        fast_link(30, (160, 45))
        fast_link(70)
        fast_link(70, (120, 40))
        slow_link(SLOW_LINK, answers=True)
        slow_link(SLOW_LINK, answers=False)
        slow_link(SLOW_LINK, answers=True, speed="+")
        slow_link(SLOW_LINK // 4, answers=True)
        for command in ("", "battle play skirmish", "dungeon play first-steps", "terra play"):
            idle(command)
