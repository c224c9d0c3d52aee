"""Twenty OpenSSH clients at one host on loopback: python -m benchmarks.host"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

from tests.tui.host.hosting import UP, Host, enter_lobby

CONNECTIONS = 20


def report_memory(host, moment):
    guests = [guest.memory_full_info() for guest in host.guests]
    resident, own = (
        max(getattr(guest, kind) for guest in guests) / 2**20 for kind in ("rss", "uss")
    )
    print(
        f"{moment}: {len(guests)} guests, the largest {resident:.1f} MB resident ({own:.1f} MB "
        f"unshared); the host {psutil.Process(host.process.pid).memory_info().rss / 2**20:.1f} MB"
    )


def answer_time(mover, watcher, words):
    began, seen = time.perf_counter(), len(watcher.output)
    mover.send(f"say {words}\r")
    while words.encode() not in watcher.output[seen:]:
        watcher.read()
    return 1000 * (time.perf_counter() - began)


def main(folder):
    with Host(folder, "--open") as host:
        with ExitStack() as stack:
            players = [stack.enter_context(host.connect(f"p{n}")) for n in range(CONNECTIONS)]
            for player in players:
                player.expect("Play together", 120)
            report_memory(host, "at the menu")
            pairs = list(zip(players[::2], players[1::2], strict=True))
            for first, second in pairs:
                enter_lobby(first)
                first.send("n\r")
                first.expect("1 seat free")
                enter_lobby(second)
                second.send(UP + "\r")
                for player in first, second:
                    player.expect("'s turn")
            for key in "neswnnee":
                for player in players:
                    player.send(f"{key};end\r")
                    player.watch(0.03)
            times = [answer_time(first, second, "anyone") for first, second in pairs]
            print(f"from one player's key to the other's screen: median {median(times):.0f} ms")
            report_memory(host, "at ten tables")
            for player in players:
                player.send("resign\r")
            for player in players:
                player.expect("Press enter")
                player.send("\r")
                player.expect("The reveal")
            report_memory(host, "at the reveal")
            for player in players:
                player.send("q")
                player.expect("Press enter")
                player.send("quit\r")
                player.expect("Lobby")
                player.send("q")
                player.expect("Play together")
                player.send("\r")
                player.expect("Watch a fight", 120)
            for player in players:
                player.send("\r")
            for player in players:
                player.expect("Standing", 120)
            report_memory(host, "in a battle after that")
            guests = host.guests
        left = psutil.wait_procs(guests, timeout=10)[1]
        print(f"after every client was killed: {len(left) + len(host.guests)} processes left")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
