"""A crowd of real OpenSSH clients at one host on loopback.

python -m benchmarks.host [OTHER_TRIPTYCH] [--clients 100] [--seconds 60]

Of every twenty guests, eight idle at the menu (one of them chats), six play the Descent at two keys
a second (three of them the daily), two duel at a key a second with a fight every half minute, three
watch a Descent and one watches the duel. Meanwhile a newcomer connects every three seconds,
and two of the watchers are stuck.

Given another release's program, the same crowd then visits that, and the ratios are printed.
"""

import argparse
import asyncio
import random
import re
import tempfile
import time
from contextlib import ExitStack, suppress
from itertools import count, cycle
from pathlib import Path
from statistics import mean, median, quantiles

import psutil
from rich.cells import cell_len

from tests.terminal import TRIPTYCH
from tests.tui.host.hosting import Host, choose, key
from tui.kit import keys

ROUND_THE_ROOM = "\x1b[A", "\x1b[C", "\x1b[B", "\x1b[D"  # It also fends off the first zombie.
ANY_PAINT = re.compile(rb"\x1b\[\d+;\d+H")
BELOW_THE_TITLE = re.compile(rb"\x1b\[(?!1;)\d+;\d+H")  # A duel's clock paints the title by itself.
# In the order in which `seat_twenty` connects them.
ROLES = [
    *["in the Descent", "watching one", "in the Descent"] * 3,
    *["in a duel", "in a duel", "watching a duel"],
    *["idle"] * 8,
]
PATIENCE = 5  # seconds; a key that has painted nothing by then counts as this slow


class Guest:
    """A client whose output is read as it comes, and searched only from the last key on."""

    def __init__(self, terminal):
        self.terminal, self._arrived = terminal, asyncio.Event()
        asyncio.get_running_loop().add_reader(terminal.master, self._read)

    def _read(self):
        self.terminal.read(0)
        self._arrived.set()

    def hang_up(self):
        asyncio.get_running_loop().remove_reader(self.terminal.master)

    async def press(self, keys, answer, patience=PATIENCE):
        """The seconds until `answer` is in the output."""
        seen, began = len(self.terminal.output), time.perf_counter()
        self.terminal.send(keys)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while not answer.search(self.terminal.output, seen):
                    self._arrived.clear()
                    await self._arrived.wait()
        return time.perf_counter() - began


async def descend(guest, times):
    for step in cycle(ROUND_THE_ROOM):
        await asyncio.sleep(random.uniform(0.36, 0.64))  # An alarm drops quicker keys.
        times["the Descent"].append(await guest.press(step, ANY_PAINT))


async def duel(pair, times):
    """Two fights. Each round opens with a pick: a captain, a clan, a relic."""
    for round_ in count(1):
        for guest in pair:
            guest.terminal.send("\r")
        for _ in range(random.randint(8, 20) if round_ <= 2 else 10**6):
            for guest in pair:
                await asyncio.sleep(random.uniform(0.25, 0.75))
                times["a duel"].append(await guest.press(keys.FREEZE.default, BELOW_THE_TITLE))
        for typed, seconds in ("11 ", 10), ("f", 3), ("\r", 2):
            for guest in pair:
                guest.terminal.send(typed)
            await asyncio.sleep(seconds)


async def chat(guest):
    while True:
        await asyncio.sleep(random.uniform(10, 30))
        guest.terminal.send("\x14good evening\r")


async def arrive(host, times):
    for number in count():
        await asyncio.sleep(3)
        began = time.perf_counter()
        with host.connect(f"new{number % 10}", widths=cell_len) as terminal:
            guest = Guest(terminal)
            try:
                await guest.press("", re.compile(b"Settings"), patience=30)
            finally:
                guest.hang_up()
            times.append(time.perf_counter() - began)


def choose_any(terminal, *labels):
    """The row that is on offer, where releases word it differently."""
    terminal.expect(lambda: any(label in terminal.text for label in labels), 60)
    choose(terminal, next(label for label in labels if label in terminal.text))


def enter_descent(terminal, *rows):
    for row in rows:
        choose(terminal, row)
    if "Tier" in terminal.text:  # Still the menu. Release 1.1.0 and the daily offer no kits.
        choose(terminal, "Knight")
    terminal.expect("e explore ", 60)
    return terminal


def seat_twenty(connect):
    """One group: its players of the Descent, its duellists, their watcher, and a talker."""

    def meets(other, choice):
        terminal = connect()
        choose(terminal, "Play together")
        terminal.expect(" here", 60)
        terminal.send("\t" + "\x1b[A" * 2)  # Names are in order, and a guest's own comes last.
        terminal.expect(f"▸ {other.name} ", 60)
        terminal.send("\r")
        choose(terminal, choice)
        return terminal

    players = []
    for _ in range(3):
        players.append(enter_descent(connect(), "Dungeon", "The Descent", "New run"))
        meets(players[-1], "Watch").expect("watching", 60)
        players.append(enter_descent(connect(), "Play together", "Daily Descent", "Play today's"))
    first = connect()
    second = meets(first, "Challenge")
    choose_any(second, "Live, at leisure", "At leisure")
    watcher, *idlers = (connect() for _ in range(9))
    return players, (first, second), watcher, idlers[0]


def begin_duel(number, pair, watcher):
    """Last of all, so that its clock does not run out while the others connect."""
    choose(pair[0], f"{pair[1].name} challenges you")
    choose(pair[0], "Accept")
    pair[1].expect("against", 60)
    choose(watcher, "Play together")
    choose_any(watcher, f"Watch {pair[1].name},", f"Table {number}")
    watcher.expect("Both are shopping", 60)


def cpu_seconds(processes):
    return [sum(process.cpu_times()[:2]) for process in processes]


async def measure(host, terminals, groups, seconds):
    guests = {terminal: Guest(terminal) for terminal in terminals}
    keys, arrivals = {"the Descent": [], "a duel": []}, []
    scripts = [arrive(host, arrivals)]
    for players, pair, _, talker in groups:
        scripts += [descend(guests[player], keys) for player in players]
        scripts += [duel([guests[one] for one in pair], keys), chat(guests[talker])]
    processes = [psutil.Process(host.process.pid), *host.children]
    processes += sorted(host.guests, key=lambda guest: (guest.create_time(), guest.pid))
    # Two watchers are stuck throughout: one's process is stopped, and one's client is not read.
    processes[2 + 1].suspend()
    guests[terminals[4]].hang_up()
    before = cpu_seconds(processes)
    psutil.cpu_percent()
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*scripts), seconds)
    busy = psutil.cpu_percent()
    processes[2 + 1].resume()
    spent = [now - then for then, now in zip(before, cpu_seconds(processes), strict=True)]
    cores, memory = sum(spent) / seconds, [process.memory_full_info() for process in processes]
    own, total = [m.uss / 2**20 for m in memory[2:]], sum(m.pss for m in memory) / 2**20
    fixed = (memory[0].rss + memory[1].rss) / 2**20
    print(f"{len(guests)} guests for {seconds} s; the machine was {busy:.0f}% busy")
    print(f"memory: {total:.0f} MB in all; a guest's own {mean(own):.1f}, at most {max(own):.1f}")
    print(f"CPU: {cores:.2f} cores, of which the host's process {spent[0] / seconds:.2f}")
    for role in dict.fromkeys(ROLES):
        those = [(cpu, held) for cpu, held, its in zip(spent[2:], own, cycle(ROLES)) if its == role]
        cpu, held = map(mean, zip(*those, strict=True))
        print(f"  {role}: {100 * cpu / seconds:.1f}% of a core and {held:.1f} MB each")
    print(f"time to the menu: median {median(arrivals):.2f} s, at most {max(arrivals):.2f} s")
    figures = {"memory in all": total, "a guest's own memory": mean(own), "CPU": cores}
    for game, times in keys.items():
        middle, slow = 1000 * median(times), 1000 * quantiles(times, n=20)[-1]
        print(
            f"key to paint in {game}: median {middle:.1f} ms, 95th percentile {slow:.1f} ms; "
            f"{sum(time >= PATIENCE for time in times)} of {len(times)} painted nothing"
        )
        figures[f"95th percentile in {game}"] = slow
    a_gigabyte = (1024 - fixed) / ((total - fixed) / len(guests))
    print(f"a core carries {len(guests) / cores:.0f} guests, and a gigabyte {a_gigabyte:.0f}")
    return figures


def crowd(program, folder, clients, seconds):
    print(program)
    random.seed(1)
    terminals = []
    options = "--open", "--max-connections", clients + 10
    with Host(folder, *options, program=program) as host, ExitStack() as stack:

        def connect():
            for waiting in terminals:  # An unread terminal would fill up.
                waiting.read(0)
            name = f"g{len(terminals):03}"
            terminals.append(stack.enter_context(host.connect(name, widths=cell_len)))
            terminals[-1].name = name
            terminals[-1].expect(" online", 60)
            return terminals[-1]

        for number in range(10):
            key(folder, f"new{number}")
        groups = [seat_twenty(connect) for _ in range(clients // 20)]
        for number, (_, pair, watcher, _) in enumerate(groups, 1):
            begin_duel(number, pair, watcher)
        figures = asyncio.run(measure(host, terminals, groups, seconds))
        guests = host.guests
        stack.close()
        left = psutil.wait_procs(guests, timeout=20)[1]
        print(f"after every client was killed: {len(left)} processes left")
        assert "Traceback" not in host.log
    return figures


def main(other, clients, seconds):
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        ours = crowd(TRIPTYCH, Path(first), clients, seconds)
        if other:
            for name, theirs in crowd(other, Path(second), clients, seconds).items():
                print(f"{name}: {ours[name] / theirs:.2f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?")
    parser.add_argument("--clients", type=int, default=100, choices=range(20, 201, 20))
    parser.add_argument("--seconds", type=int, default=60, choices=range(10, 91), metavar="10..90")
    main(**vars(parser.parse_args()))
