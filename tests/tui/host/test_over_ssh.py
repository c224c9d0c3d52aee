"""`triptych serve`, met by the real OpenSSH client on loopback."""

import json
import re
import signal
import socket
import stat
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from tests.terminal import TRIPTYCH, Terminal
from tests.tui.host.hosting import UP, Host, enter_lobby, eventually, key, needs_ssh

pytestmark = needs_ssh

# The system knows only the environment that a forked process's parent began with.
SHOW_ENVIRONMENT = """
import json, os, pathlib
def enable(enable=__import__("gc").enable):
    if pathlib.Path.cwd().parent.name == "players":
        pathlib.Path("../../environment.json").write_text(json.dumps(dict(os.environ)))
    enable()
__import__("gc").enable = enable
"""


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


LOOPBACKS = "127.0.0.1,[::1]" if has_ipv6() else "127.0.0.1"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    keys = "".join(key(folder, name).with_suffix(".key.pub").read_text() for name in ("ann", "bo"))
    (folder / "keys").write_text(keys)
    limits = "--max-connections", 2, "--max-saves", 1
    with pytest.MonkeyPatch.context() as patch:
        with_prelude(SHOW_ENVIRONMENT, folder, patch)
        host = Host(folder, "--authorized-keys", folder / "keys", *limits, "--host", LOOPBACKS)
    with host:
        yield host
        assert "Traceback" not in host.log


@pytest.fixture
def calm(host):
    """The host, with no process left from the test before or from this one."""
    eventually(lambda: not host.guests)
    yield host
    eventually(lambda: not host.guests)


def test_two_players_finish_a_game_across_a_dropped_line_and_a_restart(tmp_path):
    with Host(tmp_path, "--open") as host:
        with host.connect("ann") as ann, host.connect("bo") as bo:
            enter_lobby(ann)
            enter_lobby(bo)
            ann.send("njjjjl ")  # Classic rules.
            bo.expect("1 seat free")
            bo.send(UP + "\r")
            ann.expect("ann's turn")
            bo.expect("ann's turn")
            bo.send("say [b]good luck\rpass\r")
            bo.expect("it is ann's turn")
            ann.expect("bo says: [b]good luck")
            ann.send("pass\r")
            bo.expect("ann stays put")
            bo.process.kill()
            ann.expect("bo away")
            host.stop()
            ann.wait()
            assert b"The host is stopping" in ann.output

        # The labyrinth is the host's secret, so put a known one in its place while it is down.
        path = host.state / "tables" / "1.json"
        table = json.loads(path.read_text())
        for labyrinth in table["state"]["start"], table["state"]["now"]:
            labyrinth |= {"walls": [], "bears": [], "locations": []}
            labyrinth["exit"] = {"at": [5, 1], "side": "up"}
            labyrinth["items"] = [{"kind": "treasure", "at": [5, 1]}]
            labyrinth["players"][1]["at"] = [4, 1]
        path.write_text(json.dumps(table))

        host.start()
        with host.connect("ann") as ann, host.connect("bo") as bo:
            for terminal in ann, bo:
                terminal.expect("Continue: table 1")
                terminal.send("\r")
                terminal.expect("bo says: [b]good luck")
            bo.send("go right\r")
            ann.expect("bo takes the treasure!")
            ann.send("pass\r")
            bo.expect("Round 2 of")
            bo.expect("bo's turn")
            bo.send("go up\r")
            ann.expect("bo wins!")
            ann.send("\r")
            ann.expect("The labyrinth, and ann's route")
        eventually(lambda: not host.guests)
    assert "Traceback" not in host.log


def test_its_key_its_records_and_the_operators_socket_are_private(host):
    for name in "host_key", "club.sqlite3", "operator.sock":
        assert stat.S_IMODE((host.state / name).stat().st_mode) == 0o600


@pytest.mark.skipif(not has_ipv6(), reason="needs IPv6 on loopback")
def test_it_answers_on_ipv6_too(host):
    assert "need a terminal" in host.run("ann", "::1").stderr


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


def test_the_operator_sees_tells_kicks_and_bars(calm, triptych):
    def order(*words):
        return triptych("host", *words, "--state", calm.state)

    with calm.connect("bo") as bo:
        bo.expect("1 online")
        assert order("who", "--json").json.items() >= {"name": "bo", "doing": "at the menu"}.items()
        assert order("who").out.startswith("bo  at the menu")
        order("say", "Back", "in \x1b five")
        bo.expect("Host: Back in ? five")
        assert (order("kick", "nobody").status, order("kick", "BO").status) == (2, 0)
        assert bo.wait() == 1
        assert b"The host has sent you away" in bo.output
    key_id = re.search(r"bo \((\w+)\) came from 127.0.0.1", calm.log)[1]
    assert order("bar", key_id).status == 0
    assert "Permission denied" in calm.run("bo", "127.0.0.1").stderr
    eventually(lambda: "the key is barred" in calm.log)
    assert order("unbar", key_id).status == 0
    assert "need a terminal" in calm.run("bo", "127.0.0.1").stderr
    assert "no host is running" in triptych("host", "who", "--state", calm.folder).err


def test_guests_are_told_if_their_parent_dies_and_the_next_gets_a_new_one(calm):
    with calm.connect("ann") as ann:
        ann.expect("1 online")
        calm.children[0].kill()
        assert ann.wait() == 1
        assert b"Your game was stopped" in ann.output
    with calm.connect("ann") as ann:
        ann.expect("1 online")


def test_only_listed_keys_come_in_and_the_list_is_read_afresh(host):
    assert "Permission denied (publickey)" in host.run("cy", "127.0.0.1").stderr
    public = (host.folder / "cy.key.pub").read_text().strip()
    with (host.folder / "keys").open("a") as keys:
        keys.write(f'command="oops {public}\nFrom="10.9.9.9" {public}\n')
    assert "Permission denied (publickey)" in host.run("cy", "127.0.0.1").stderr
    eventually(lambda: "line 4: from= does not allow 127.0.0.1" in host.log)
    assert "line 3 is skipped: a quote is not closed" in host.log
    with (host.folder / "keys").open("a") as keys:
        keys.write(f"{public} josé@laptop\n")
    assert "need a terminal" in host.run("cy", "127.0.0.1").stderr


@pytest.mark.parametrize(
    "arguments", [["127.0.0.1", "id"], ["-tt", "127.0.0.1", "sh"], ["-s", "127.0.0.1", "netconf"]]
)
def test_there_is_no_command_or_shell(host, arguments):
    done = host.run("ann", *arguments)
    assert done.returncode == 1
    assert "This host runs no commands" in done.stdout + done.stderr


def test_there_is_no_sftp(host):
    assert "subsystem request failed" in host.run("ann", "127.0.0.1", program="sftp").stderr


def test_there_is_no_forwarding(host):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "open failed" in host.run("ann", "-W", target, "127.0.0.1").stderr
        backwards = "-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"
        assert "remote port forwarding failed" in host.run("ann", *backwards, "127.0.0.1").stderr


def test_the_terminal_gets_through_and_nothing_else(calm):
    sent = "-oSetEnv=COLORTERM=truecolor TRIPTYCH_SAVES=elsewhere PYTHONSTARTUP=x LANG=../x"
    with calm.connect("ann", sent, size=(100, 30), TERM="tmux-256color") as ann:
        ann.expect("Play together")
        environment = json.loads((calm.state / "environment.json").read_text())
        assert environment.keys() == {"TERM", "COLORTERM", "LANG", "PYTHONPATH"}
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


def test_saves_are_private_and_limited_and_so_are_connections(calm):
    with calm.connect("ann") as ann, calm.connect("bo") as bo:
        ann.expect("Play together")
        ann.send(UP * 4 + "\r")
        ann.expect("Quick start")
        assert "Open a file" not in ann.text
        ann.send("\rsave Secret\r")
        ann.expect("Saved as Secret")
        ann.send("save Another\r")
        ann.expect("the limit is 1 save")
        bo.expect("Play together")
        assert "This host is full: its limit is 2" in calm.run("bo", "-tt", "127.0.0.1").stderr
        bo.send(UP * 2 + "\r")
        bo.expect("0 saves")
        assert str(calm.state).encode() not in ann.output + bo.output
    eventually(lambda: not calm.guests)
    with calm.connect("ann", "-lsomeone-else") as ann:  # The key counts, and not the login name.
        ann.expect("Play together")
        ann.send(UP * 2 + "\r")
        ann.expect("Secret")


def test_thinking_is_limited_and_connecting_again_does_not_help(tmp_path, monkeypatch):
    # Each look at the clock costs a tenth of a second, however fast this machine is.
    clock = "import itertools, time; time.thread_time = itertools.count(0, 0.1).__next__"
    with_prelude(clock, tmp_path, monkeypatch)

    def watch_hunters(terminal):
        terminal.expect("Play together")
        terminal.send(UP * 4 + "\r")
        terminal.expect("Quick start")
        terminal.send("jj" + "l" * 25 + "j" + "l" * 25 + "jj\r4\r")  # 30 by 30, with seed 4
        terminal.send("jlll" + "jl" + "jh" + " reveal\r")  # Its end is many turns away.

    with Host(tmp_path, "--open", "--max-thinking", 1) as host:
        with host.connect("bo") as bo:
            watch_hunters(bo)
            bo.expect("This host allows 1 second")
        with host.connect("bo") as bo:
            watch_hunters(bo)
            bo.expect("This host allows 1 second")
            assert b"playing to the end" not in bo.output


def test_an_idle_guest_is_sent_away(tmp_path):
    with Host(tmp_path, "--open", "--max-idle", 1) as host, host.connect("ann") as ann:
        ann.expect(lambda: ann.send("\x1b[O\x1b[I") or b"No key for 1 second," in ann.output)
        assert ann.wait() == 1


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


def test_a_client_that_opens_no_session_is_sent_away(tmp_path, monkeypatch):
    with_prelude(
        "import tui.host.limits as limits; limits.LOITER_SECONDS = 0.1", tmp_path, monkeypatch
    )
    with Host(tmp_path, "--open") as host:
        assert "Nothing here but the games" in host.run("ann", "-N", "127.0.0.1").stderr


def with_prelude(code, folder, monkeypatch):
    """Runs `code` first in the host's process, and in each guest's."""
    (folder / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(folder))


def test_players_are_limited_and_so_is_how_often_each_connects(tmp_path):
    with Host(tmp_path, "--open", "--max-connections", 1) as host, host.connect("ann") as ann:
        ann.expect("Play together")
        answers = [host.run("ann", "-tt", "127.0.0.1").stderr for _ in range(20)]
        assert "This host is full" in answers[-2]
        assert "the limit is 20 connections in 60 seconds" in answers[-1]
        for number in range(999):
            (host.state / "players" / str(number)).mkdir()
        assert "no new players: its limit is 1000" in host.run("bo", "-tt", "127.0.0.1").stderr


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


def test_a_guest_gets_no_screenshot_and_no_traceback(tmp_path, monkeypatch):
    broken_settings = "import sys; sys.modules['tui.screens.settings'] = None"
    with_prelude(broken_settings, tmp_path, monkeypatch)
    with Host(tmp_path, "--open") as host, host.connect("ann") as ann:
        ann.expect("Play together")
        ann.send("\x10" + UP + "\r")  # Ctrl-P would open Textual's palette, with its screenshots.
        assert ann.wait() == 1
        assert b"unexpected error" in ann.output
        for secret in "Traceback", "settings_page", "creenshot", str(tmp_path):
            assert secret.encode() not in ann.output
        [log] = host.state.glob("players/*/logs/*")
        assert "Traceback" in log.read_text()


def test_a_guest_of_an_ordinary_sshd_keeps_to_one_folder(tmp_path, saves):
    with Terminal(TRIPTYCH, "guest", tmp_path / "ann") as ann:
        ann.expect("TerraIncognita")
        ann.send(UP * 3 + "\r")
        ann.expect("Quick start")
        assert "Open a file" not in ann.text
        ann.send("\rsave Mine\r")
        ann.expect("Saved as Mine")
    assert len(list(tmp_path.glob("ann/named/*"))) == 1
    assert not saves.exists()


def test_it_refuses_to_start_carelessly(host, triptych, tmp_path, write):
    def refusal(*options):
        result = triptych("serve", *options)
        assert result.status == 2
        return result.err

    state = "--state", tmp_path / "state"
    assert "--authorized-keys --open is required" in refusal(*state)
    assert "no such file" in refusal(*state, "--authorized-keys", tmp_path / "absent")
    assert "no usable public keys" in refusal(*state, "--authorized-keys", write("# none\n"))
    assert "another host is using" in refusal("--open", "--state", host.state)
    assert "address already in use" in refusal("--open", *state, "--port", host.port)
