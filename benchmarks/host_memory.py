"""What one guest's process holds of its own, screen by screen: python -m benchmarks.host_memory"""

import tempfile
from pathlib import Path

import psutil

from tests.tui.host.hosting import Host, choose


def report(host, moment):
    memory = host.guests[0].memory_full_info()
    print(f"{moment}: {memory.uss / 2**20:.1f} MB its own, {memory.rss / 2**20:.1f} MB resident")


def visit(host, name, moment, *steps):
    """A step is a row to choose, or some keys and the text that they lead to."""
    with host.connect(name) as guest:
        guest.expect(" online", 60)
        for step in steps:
            if isinstance(step, str):
                choose(guest, step)
            else:
                guest.send(step[0])
                guest.expect(step[1], 60)
        guest.watch(5)
        report(host, moment)
        guests = host.guests
    psutil.wait_procs(guests, timeout=10)


def main(folder):
    with Host(folder, "--open") as host:
        visit(host, "a", "at the menu")
        visit(host, "b", "in a battle", "Battle", "Watch a fight")
        visit(host, "c", "in a Warband fight", "Play together", "Daily Warband", "Play today's",
              ("", "daily 2"), ("11 ", "Fight"))  # fmt: skip
        visit(host, "d", "at a table", "Play together", ("njh ", "'s turn"))
        for name, process in ("host", psutil.Process(host.process.pid)), ("parent", *host.children):
            print(f"the {name}: {process.memory_info().rss / 2**20:.1f} MB resident")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
