"""What one guest's process holds of its own, screen by screen.

python -m benchmarks.host_memory [OTHER_TRIPTYCH]
"""

import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.host import ROUND_THE_ROOM, enter_descent
from tests.terminal import TRIPTYCH
from tests.tui.host.hosting import Host, choose


def press(guest, keys, then):
    guest.send(keys)
    guest.expect(then, 60)


def battle(guest):
    choose(guest, "Battle")
    choose(guest, "Watch a fight")


def warband(guest):
    for row in "Play together", "Daily Warband", "Play today's":
        choose(guest, row)
    guest.expect("daily 2", 60)
    press(guest, "11 ", "Fight")


def descent(guest):
    enter_descent(guest, "Play together", "Daily Descent", "Play today's")
    for key in ROUND_THE_ROOM:
        guest.send(key)
        guest.watch(0.5)


def table(guest):
    choose(guest, "Play together")
    press(guest, "njh ", "'s turn")


VISITS = {
    "at the menu": lambda guest: None,
    "in a battle": battle,
    "in a Warband fight": warband,
    "in the Descent": descent,
    "at a table": table,
}


def own_megabytes(host, visit):
    with host.connect(visit.__name__.strip("<>")) as guest:
        guest.expect(" online", 60)
        visit(guest)
        guest.watch(5)
        guests = host.guests
        own = guests[0].memory_full_info().uss / 2**20
    psutil.wait_procs(guests, timeout=10)
    return own


def main(*others):
    columns = []
    for program in TRIPTYCH, *others:
        with (
            tempfile.TemporaryDirectory() as folder,
            Host(Path(folder), "--open", program=program) as host,
        ):
            columns.append([own_megabytes(host, visit) for visit in VISITS.values()])
    for moment, ours, *theirs in zip(VISITS, *columns, strict=True):
        ratios = (f", against {other:.1f}: {ours / other:.2f} times" for other in theirs)
        print(f"{moment}: {ours:.1f} MB", *ratios, sep="")


if __name__ == "__main__":
    main(*sys.argv[1:])
