"""`triptych serve`, met by the real OpenSSH client on loopback."""

import json
import re
import signal
import socket
import stat

import pytest

from core.store.journal import read_journal
from tests.terminal import TRIPTYCH, Terminal
from tests.tui.host.hosting import (
    UP,
    Host,
    choose,
    enter_lobby,
    eventually,
    has_ipv6,
    needs_ssh,
)
from tui.host.limits import SILENT_SECONDS

pytestmark = needs_ssh


@pytest.mark.slow
def test_two_players_finish_a_game_across_a_dropped_line_and_a_restart(tmp_path):
    with Host(tmp_path, "--open") as host:
        with host.connect("ann") as ann, host.connect("bo") as bo:
            enter_lobby(ann)
            enter_lobby(bo)
            ann.send("njjjjl ")  # Classic rules.
            bo.expect("1 seat free")
            choose(bo, "ann offers a labyrinth")
            choose(bo, "Take the seat")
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
        table = read_journal(path)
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
    assert "has barred the key" in calm.run("bo", "127.0.0.1").stderr
    eventually(lambda: "the key is barred" in calm.log)
    assert order("unbar", key_id).status == 0
    assert "need a terminal" in calm.run("bo", "127.0.0.1").stderr
    assert "no host is running" in triptych("host", "who", "--state", calm.folder).err


def test_only_listed_keys_come_in_and_the_list_is_read_afresh(host):
    assert "send its operator your public key" in host.run("cy", "127.0.0.1").stderr
    public = (host.folder / "cy.key.pub").read_text().strip()
    with (host.folder / "keys").open("a") as keys:
        keys.write(f'command="oops {public}\nFrom="10.9.9.9" {public}\n')
    assert "Permission denied (publickey)" in host.run("cy", "127.0.0.1").stderr
    eventually(lambda: "line 4: from= does not allow 127.0.0.1" in host.log)
    assert "line 3 is skipped: a quote is not closed" in host.log
    with (host.folder / "keys").open("a") as keys:
        keys.write(f"{public} josé@laptop\n")
    assert "need a terminal" in host.run("cy", "127.0.0.1").stderr


def test_a_guest_whose_key_is_removed_is_disconnected(calm):
    keys = calm.folder / "keys"
    listed, bos = keys.read_text(), (calm.folder / "bo.key.pub").read_text()
    with calm.connect("ann") as ann, calm.connect("bo") as bo:
        ann.expect("2 online")
        keys.write_text(listed.replace(bos, ""))
        assert bo.wait() == 1
        keys.write_text(listed)
        assert b"no longer admits your key" in bo.output
        ann.expect("1 online")
        ann.process.kill()
        eventually(lambda: "lost the connection" in calm.log)


def test_only_a_client_without_a_key_is_told_to_make_one(strict):
    assert "ssh-keygen" not in strict.run("ann", "127.0.0.1").stderr
    keyless = strict.run("ann", "127.0.0.1", first=["-oBatchMode=no", "-oPubkeyAuthentication=no"])
    assert keyless.stderr.count("Make one with ssh-keygen") == 1


def test_any_login_name_comes_in(host):
    assert "need a terminal" in host.run("ann", "127.0.0.1", first=["-l🐻🐻"]).stderr


@pytest.mark.slow
def test_a_frozen_client_soon_counts_as_gone(calm):
    with calm.connect("ann") as ann:
        ann.expect("1 online")
        ann.process.send_signal(signal.SIGSTOP)
        eventually(lambda: not calm.guests, SILENT_SECONDS + 10)
        ann.process.kill()
    assert "not responding" in calm.log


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


def test_thinking_is_limited_and_connecting_again_does_not_help(calm):
    def think():
        with calm.connect("bo") as bo:
            choose(bo, "Battle")
            choose(bo, "Balance lab")
            choose(bo, "Match-ups")
            bo.expect("This host allows 1 second")
        [note] = calm.state.glob("players/*/thinking.json")
        return note.read_text()

    assert think() == think()  # The second search was refused before it began.


@pytest.mark.slow
def test_an_idle_guest_is_sent_away(tmp_path):
    with Host(tmp_path, "--open", "--max-idle", 1) as host, host.connect("ann") as ann:
        ann.expect(lambda: ann.send("\x1b[O\x1b[I") or b"No key for 1 second," in ann.output)
        assert ann.wait() == 1


@pytest.mark.slow
def test_a_client_that_opens_no_session_is_sent_away(strict):
    assert "Nothing here but the games" in strict.run("cy", "-N", "127.0.0.1").stderr


def test_players_and_their_connections_are_limited_and_the_idle_are_warned(strict):
    with strict.connect("ann") as ann:
        ann.expect("Still there? Press a key within 600 seconds")
        ann.expect(lambda: b"\a" in ann.output)
        assert ann.text.isascii()
        assert "This host is full" in strict.run("ann", "-tt", "127.0.0.1").stderr
        assert "2 connections in 60 seconds" in strict.run("ann", "-tt", "127.0.0.1").stderr
        for number in range(999):
            (strict.state / "players" / str(number)).mkdir()
        assert "no new players: its limit is 1000" in strict.run("bo", "-tt", "127.0.0.1").stderr


@pytest.mark.slow
def test_the_hosts_packs_hold_for_its_guests(tmp_path, write):
    pack = write({"name": "Dear", "units": [{"id": "archer", "cost": 40}]})
    with Host(tmp_path, "--open", "--pack", pack) as host, host.connect("ann") as ann:
        pack.write_text("broken since")
        choose(ann, "Battle")
        choose(ann, "Warband")
        ann.expect("Dear")
        assert str(tmp_path).encode() not in ann.output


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
    assert "units[0]" in refusal("--open", *state, "--pack", write({"units": [{"id": "x"}]}))
    assert "another host is using" in refusal("--open", "--state", host.state)
    assert "address already in use" in refusal("--open", *state, "--port", host.port)
