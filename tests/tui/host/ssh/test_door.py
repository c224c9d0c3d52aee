"""Who the keys file lets in, and what counts as a key press."""

import time
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.host.ssh import asyncssh
from tui.host.ssh.key_presses import KeyPresses
from tui.host.ssh.keys_file import KeysFile

ANN, BO = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
ANN_LINE, BO_LINE = (key.export_public_key().decode().strip() for key in (ANN, BO))
NOW = datetime(2030, 6, 15, 12, tzinfo=UTC).timestamp()


def admits(keys, key, peer="10.1.2.3"):
    return keys.objection(key.public_data, peer, NOW) is None


@pytest.mark.parametrize(
    "line",
    [
        "KEY josé@laptop",
        'KEY an "unclosed quote in a comment',
        "\t KEY\t地\r",
        'permitopen="localhost:http" KEY',
        'Restrict,PTY,no-X11-forwarding,command="echo \\"a, b\\"",environment="A=b"\tKEY',
        'FROM="10.1.2.3" KEY',
        'from="example.org,10.0.0.0/8,!10.1.2.4" KEY',
        'from="10.?.*" KEY',
        'expiry-time="20300615120100Z" KEY',
        'expiry-time="20300617" KEY',
        'from="10.9.9.9" KEY\nKEY',
        'form="10.9.9.9" KEY\nKEY',
    ],
)
def test_a_line_that_admits(write, line):
    assert admits(KeysFile(write(line.replace("KEY", ANN_LINE))), ANN)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ('From="10.9.9.9"', "does not allow 10.1.2.3"),
        ('from="*,!10.1.0.0/16"', "does not allow"),
        ('from="!10.9.9.9"', "does not allow"),
        ('from="10.1.2.[0-9]"', "does not allow"),
        ('from="::/0"', "does not allow"),
        ('Expiry-Time="203006151159z"', "expired"),
        ('expiry-time="20200101",expiry-time="20400101"', "expired"),
    ],
)
def test_a_restriction_is_enforced(write, options, reason):
    keys = KeysFile(write(f"{options} {ANN_LINE}"))
    assert reason in keys.objection(ANN.public_data, "10.1.2.3", NOW)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('form="10.9.9.9" KEY', "unknown option 'form'"),
        ("no-ptty KEY", "unknown option 'no-ptty'"),
        ("from=10.1.2.3 KEY", 'expected NAME or NAME="VALUE"'),
        ("from KEY", "from needs a value"),
        ('restrict="yes" KEY', "takes no value"),
        ("restrict, KEY", "expected NAME"),
        ('restrict from="10.9.9.9" KEY', "no key"),
        ('from="10.1.2.3 KEY', "a quote is not closed"),
        ('from="10.1.2.3\\" KEY', "a quote is not closed"),
        ('from="" KEY', "not an address"),
        ('from="*,10.1.2.3/8" KEY', "not an address or a network"),
        ('from="*,!bad.example.org" KEY', "looks up no names"),
        ('from="*, !10.1.2.3" KEY', "has a space"),
        ('from="*",from="10.9.9.9" KEY', "given twice"),
        ('expiry-time="2040-01-01" KEY', "not a time"),
        ('expiry-time="20401301" KEY', "not a time"),
        ("Cert-Authority KEY", "no certificates"),
        ('principals="ann" KEY', "no certificates"),
        ("verify-required KEY", "PIN"),
        ("ssh-ed25519 AAAA", "damaged"),
        pytest.param("ssh-rsa " + ANN_LINE.split()[1], "damaged", id="wrong type"),
    ],
)
def test_a_bad_line_bars_its_key_alone_and_is_logged_once(write, caplog, line, cause):
    keys = KeysFile(write(f"# friends\n\n{line.replace('KEY', ANN_LINE)}\n{BO_LINE}\n"))
    assert admits(keys, BO)
    assert not admits(keys, ANN)
    [logged] = caplog.messages
    assert "line 3 is skipped" in logged
    assert cause in logged


def test_an_expiry_without_a_zone_is_in_the_hosts_own(write, monkeypatch):
    path = write(f'expiry-time="203006151300" {ANN_LINE}')
    for zone, in_time in ("WEST+2", True), ("EAST-2", False):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            keys = KeysFile(path)
        time.tzset()
        assert admits(keys, ANN) == in_time


def test_addresses_of_both_families(write):
    keys = KeysFile(write(f'from="2001:DB8::/32,10.1.2.3,fe80::*" {ANN_LINE}'))
    assert all(admits(keys, ANN, peer) for peer in ("2001:db8::1", "::ffff:10.1.2.3", "fe80::1%e0"))
    assert not admits(keys, ANN, "::1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_as_editors_save_it(write, encoding):
    keys = KeysFile(write(f"{ANN_LINE} josé\r\n{BO_LINE}\r\n".encode(encoding)))
    assert admits(keys, ANN)
    assert admits(keys, BO)


def test_a_key_in_another_form_is_called_what_it_is(write, caplog):
    pasted = ANN.export_public_key("rfc4716") + ANN.export_private_key()
    assert not admits(KeysFile(write(pasted + BO_LINE.encode())), ANN)
    assert "ssh-keygen -i" in caplog.messages[0]
    assert "this is a private key" in caplog.text


@pytest.mark.parametrize("mark", ["", "\r", "\x0c", "\x85", "\u2028"])
def test_a_key_in_a_comment_admits_nobody_and_is_logged(write, caplog, mark):
    assert not admits(KeysFile(write(f"{BO_LINE} bo{mark}{ANN_LINE}")), ANN)
    [logged] = caplog.messages
    assert "line 1: a key in a comment" in logged


def test_a_file_that_has_gone_admits_nobody(write):
    keys = KeysFile(path := write(ANN_LINE))
    path.unlink()
    assert "no such file" in keys.objection(ANN.public_data, "::1", NOW)


PIECES = st.sampled_from([*'",=\\ !*/', "from", "expiry-time", "00010101", "ssh-rsa ", ANN_LINE])


@given(pieces=st.lists(PIECES | st.text(max_size=4), max_size=12))
def test_no_line_locks_the_others_out(write, pieces):
    assert admits(KeysFile(write(f"# keys\n{''.join(pieces)}\n{BO_LINE}")), BO)


REPORTS = b"\x1b[I\x1b[O\x1b[12;40R\x1b[?62;4c\x1b[<35;9;9M\x1b[MC!!\x1b]11;rgb:0/0/0\x1b\\"


def test_a_terminals_reports_are_no_keys_wherever_they_are_split():
    for cut in range(len(REPORTS)):
        presses = KeyPresses()
        assert not presses.among(REPORTS[:cut])
        assert not presses.among(REPORTS[cut:])


@pytest.mark.parametrize("key", [b"a", b"I", b"\x1b[A", b"\x1bOP", b"\x1b[<0;3;4M", b"\x1b\x1b"])
def test_a_key_or_a_click_among_reports_counts(key):
    assert KeyPresses().among(REPORTS + key + REPORTS)
