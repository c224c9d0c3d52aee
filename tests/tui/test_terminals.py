"""The real program on a real pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys
import termios

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from textual import events

from core.saves import SaveStore
from tests.games import GAMES
from tests.terminal import TRIPTYCH, Terminal
from tui.terminal.keyboard import Keyboard
from tui.terminal.picture import Picture

SELECTOR = "\ufe0f"
BATTLE = TRIPTYCH, "battle", "play", "skirmish", "--seed", 1


def narrow(text):
    """As tmux and most terminals count."""
    return cell_len(text.replace(SELECTOR, ""))


def assert_restored(terminal):
    assert termios.tcgetattr(terminal.slave) == terminal.modes_before
    for on, off in [("1049h", "1049l"), ("25l", "25h"), ("1003h", "1003l"), ("2004h", "2004l")]:
        output = terminal.output.decode()
        assert output.rfind(f"\x1b[?{on}") <= output.rfind(f"\x1b[?{off}"), on


def test_a_battle_from_the_menu_to_its_result():
    with Terminal(TRIPTYCH, widths=narrow) as terminal:
        terminal.expect("TerraIncognita")
        terminal.send("\r\r++++")
        terminal.expect("Read the report")
        terminal.send("\r")
        terminal.expect("Battle · Setup")
        terminal.send("qqq")
        assert terminal.wait() == 0
        assert_restored(terminal)


@pytest.mark.parametrize(
    ("widths", "paladin"), [(cell_len, "✝️"), (narrow, "😇"), (None, "😇"), (len, "Pa")]
)
def test_auto_follows_the_terminals_answer(widths, paladin):
    with Terminal(*BATTLE, widths=widths) as terminal:
        terminal.expect(f"{paladin} Paladin")
        # The question itself holds one, but only a terminal that knows wide characters is asked.
        asked = terminal.output.decode().replace(f"❄{SELECTOR}\x1b[6n", "" if widths else SELECTOR)
        assert (SELECTOR in asked) == (widths is cell_len)


@pytest.mark.parametrize(
    "environment",
    [{"TERM": "linux"}, {"TERM": "vt100"}, {"LC_ALL": "C"}, {"TRIPTYCH_GLYPHS": "ascii"}],
    ids=str,
)
def test_a_simple_terminal_gets_ascii_bytes_only(environment):
    with Terminal(*BATTLE, widths=cell_len, **environment) as terminal:
        terminal.expect("Pa Paladin")
        terminal.send("qq")
        assert terminal.wait() == 0
        assert terminal.output.isascii()


def test_no_color_sends_no_colour():
    with Terminal(*BATTLE, NO_COLOR="1") as terminal:
        terminal.expect("Paladin")
        styles = ";".join(re.findall(r"\x1b\[([\d;]+)m", terminal.output.decode()))
        assert set(styles.split(";")) <= {"0", "1", "2", "4", "7", "39", "49"}


def test_without_a_terminal_it_points_to_the_run_commands():
    piped = subprocess.run([TRIPTYCH], input="", capture_output=True, text=True)
    assert (piped.returncode, piped.stdout) == (2, "")
    assert "triptych battle run" in piped.stderr
    with Terminal(TRIPTYCH, TERM="dumb") as terminal:
        assert terminal.wait() == 2
        assert b"\x1b" not in terminal.output


def test_stray_bytes_old_mouse_reports_and_resizes_are_survived():
    with Terminal(*BATTLE, size=(120, 40)) as terminal:
        terminal.expect("Paladin")
        terminal.send(b"\xff\xfe\x80\x00\x1b[M \xf0\xf0\x1b[M#\xf0\xf0\x1b[<0;0;0M\x1b[200~\xc3")
        terminal.resize(50, 10)
        terminal.expect("Make the window larger")
        terminal.resize(80, 24)
        terminal.expect(lambda: "Make the window larger" not in terminal.text)
        terminal.send("?")
        terminal.expect("Help")
        terminal.send("\x03")
        assert terminal.wait() == 0
        assert_restored(terminal)


@pytest.mark.parametrize(
    ("name", "arguments", "ready", "keys"),
    [
        ("battle", "battle play", "Start Battle", "\r"),
        ("dungeon", "dungeon play first-steps", "Goal", " "),
        ("terra", "terra play --seed 1", "ound 1", "pass\r"),
    ],
)
def test_a_hang_up_ends_the_process_and_continue_resumes(saves, name, arguments, ready, keys):
    store = SaveStore(saves)

    def moves():
        return (save := store.latest_autosave()) and GAMES[name].moves_in(store.load(save))

    with Terminal(TRIPTYCH, *arguments.split()) as terminal:
        terminal.expect(ready)
        terminal.send(keys)
        terminal.expect(lambda: moves() == 1)
        terminal.hang_up()
        terminal.wait()
    with Terminal(TRIPTYCH) as terminal:
        terminal.expect("Continue")
        terminal.send("\r" + "\x1b[D" * (name == "battle") + keys)
        terminal.expect(lambda: moves() == 2)


def test_a_signal_restores_the_terminal():
    with Terminal(*BATTLE, "--start") as terminal:
        terminal.expect("Fight")
        os.kill(terminal.process.pid, signal.SIGTERM)
        terminal.wait()
        assert_restored(terminal)


def test_an_unexpected_error_restores_the_terminal_and_names_its_log(saves):
    script = "from tui import cli, menu; menu.MainMenu._play = lambda *_: 1 / 0; exit(cli.main())"
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("TerraIncognita")
        terminal.send("\r")
        assert terminal.wait() == 1
        assert_restored(terminal)
    (log,) = (saves / "logs").iterdir()
    assert str(log).encode() in terminal.output
    assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in log.read_text()


PIECES = [
    b"\x1b",
    b"[",
    b"M",
    b"<",
    b";",
    b"0",
    b"999999",
    b"R",
    b"~",
    b"u",
    b"\xf0",
    b"\xff",
    b"m",
]


@given(st.lists(st.binary(max_size=8) | st.lists(st.sampled_from(PIECES)).map(b"".join)))
def test_after_any_bytes_keys_still_arrive(chunks):
    keyboard = Keyboard()
    for chunk in chunks:
        keyboard.feed(chunk)
    keys = [event.key for event in keyboard.feed(b"x" * 40) if isinstance(event, events.Key)]
    assert keys[-1] == "x"


def test_an_old_mouse_report_is_a_click_even_past_column_95_and_cut_in_two():
    keyboard = Keyboard()
    (click,) = keyboard.feed(b"\x1b[M ") + keyboard.feed(bytes([32 + 120, 32 + 5]))
    assert (type(click), click.x, click.y) == (events.MouseDown, 119, 4)


def test_only_the_cells_that_changed_are_sent():
    picture = Picture()
    picture.resize(80, 24)
    picture.draw("\x1b[2;1H\x1b[31mab🏹cd")
    assert "ab🏹cd" in picture.changes()
    picture.draw("\x1b[2;1H\x1b[31mab🏹Xd")
    picture.draw("\x1b[2;1H\x1b[31mab🏹Yd")
    assert picture.changes().startswith("\x1b[2;5H\x1b[31mY\x1b[m")
    picture.draw("\x1b[2;1H\x1b[31mab🏹Yd")
    assert picture.changes() == ""
