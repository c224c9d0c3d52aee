"""The process that each guest gets: what it holds, and how it ends."""

import json
import re
import signal
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from tests.tui.host.hosting import UP, Host, eventually, needs_ssh

pytestmark = needs_ssh


def test_a_guest_and_its_parent_hold_nothing_of_the_hosts_or_of_another_guests(calm):
    def held(process):
        return Counter(str(path.readlink()) for path in Path(f"/proc/{process.pid}/fd").iterdir())

    if not Path("/proc/self/fd").exists():
        pytest.skip("needs /proc")
    with calm.connect("ann") as ann, calm.connect("bo") as bo:
        ann.expect("2 online")
        bo.expect("2 online")
        processes = [psutil.Process(calm.process.pid), *calm.children, *calm.guests]
        everything = Counter(name for process in processes for name in held(process))
        shared = {name for name, holders in everything.items() if holders > 1}
        assert {name for name in shared if "anon_inode" not in name} <= {
            str(calm.folder / "host.log"),
            "/dev/null",
        }
        assert "TRIPTYCH_SAVES" not in calm.children[0].environ()


@pytest.mark.slow
def test_guests_are_told_if_their_parent_dies_and_the_next_gets_a_new_one(calm):
    with calm.connect("ann") as ann:
        ann.expect("1 online")
        calm.children[0].kill()
        assert ann.wait() == 1
        assert b"Your game was stopped" in ann.output
    with calm.connect("ann") as ann:
        ann.expect("1 online")


def test_the_terminal_gets_through_and_nothing_else(calm):
    sent = "-oSetEnv=COLORTERM=truecolor TRIPTYCH_SAVES=elsewhere PYTHONSTARTUP=x LANG=../x"
    with calm.connect("ann", sent, size=(100, 30), TERM="tmux-256color") as ann:
        ann.expect("Play together")
        environment = json.loads((calm.state / "environment.json").read_text())
        assert environment.keys() == {"TERM", "COLORTERM", "LANG", "PYTHONPATH", "LD_LIBRARY_PATH"}
        assert (environment["TERM"], environment["LANG"]) == ("tmux-256color", "C.UTF-8")
        assert b"38;2;" in ann.output
        assert len(ann.text.splitlines()) == 30
        ann.resize(60, 20)
        ann.expect("Make the window larger")
        ann.resize(80, 24)
        ann.expect("Play together")
        ann.send("q")
        assert ann.wait() == 0
        assert b"\x1b[?1049l" in ann.output


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_guest_gets_the_terminal_back_and_is_told(calm, number):
    with calm.connect("ann") as ann:
        ann.expect("Play together")
        calm.guests[0].send_signal(number)
        assert ann.wait() == 1
        assert b"Your game was stopped" in ann.output
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", ann.output))
        assert modes[b"1003"] == b"l"
        assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}


def test_ctrl_z_does_not_suspend_a_guest(calm):
    with calm.connect("ann") as ann:
        ann.expect("Play together")
        ann.send("\x1a?")
        ann.expect("Three games in one")
        assert b"\x1b[?1049l" not in ann.output


@pytest.mark.slow
def test_a_players_oldest_connection_gives_way_and_a_killed_host_leaves_no_process(tmp_path):
    with Host(tmp_path, "--open", under=["nohup"]) as host, ExitStack() as stack:
        [listening] = psutil.Process(host.process.pid).net_connections()
        assert listening.laddr.ip == "127.0.0.1"
        host.process.send_signal(signal.SIGHUP)
        terminals = []
        for _ in range(4):
            terminals.append(stack.enter_context(host.connect("ann")))
            terminals[-1].expect("Play together")
        assert terminals[0].wait() == 1
        assert b"the limit is 3 connections a player" in terminals[0].output
        guests = host.guests + host.children
        assert len(guests) == 3 + 1
        host.process.kill()
        host.process.communicate()
        eventually(lambda: all(map(has_ended, guests)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_guest_gets_no_screenshot_and_no_traceback(calm):
    with calm.connect("ann") as ann:
        ann.expect("Play together")
        ann.send("\x10" + UP + "\r")  # Ctrl-P would open Textual's palette, with its screenshots.
        assert ann.wait() == 1
        assert b"unexpected error" in ann.output
        for secret in "Traceback", "settings_page", "creenshot", str(calm.folder):
            assert secret.encode() not in ann.output
        [log] = calm.state.glob("players/*/logs/*")
        assert "Traceback" in log.read_text()
