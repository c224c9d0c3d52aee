"""The real program on a real pseudo-terminal."""

import json
import os
import re
import signal
import subprocess
import sys
import termios
import time

import psutil
import pytest
from rich.cells import cell_len

from core.store.saves import SaveStore
from tests.games import GAMES
from tests.terminal import TRIPTYCH, Terminal
from tui.terminal.capabilities import colour_depth, first_guess
from tui.terminal.link import Link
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


@pytest.mark.slow
def test_a_battle_from_the_menu_to_its_result():
    with Terminal(TRIPTYCH, widths=narrow) as terminal:
        terminal.expect("TerraIncognita")
        terminal.send("\rj\r++++")
        terminal.expect("Read the report")
        terminal.send("\r")
        terminal.expect("Battle · Setup")
        terminal.send("qqq")
        assert terminal.wait() == 0
        assert_restored(terminal)


def east_asian(text):
    """As GNU screen counts with `cjkwidth on`."""
    return cell_len(text) + text.count("─")


@pytest.mark.parametrize(
    ("widths", "paladin"),
    [(cell_len, "✝️"), (narrow, "😇"), (None, "😇"), (len, "Pa"), (east_asian, "Pa")],
)
def test_auto_follows_the_terminals_answer(widths, paladin):
    with Terminal(*BATTLE, widths=widths) as terminal:
        terminal.expect(f"{paladin} Paladin")
        # The question itself holds one, but only a terminal that knows wide characters is asked.
        asked = terminal.output.decode().replace(f"❄{SELECTOR}\x1b[6n", "" if widths else SELECTOR)
        assert (SELECTOR in asked) == (widths is cell_len)


@pytest.mark.parametrize(
    "environment",
    [
        pytest.param({"TERM": "linux"}, marks=pytest.mark.slow),
        pytest.param({"TERM": "vt100"}, marks=pytest.mark.slow),
        pytest.param({"LC_ALL": "C"}, marks=pytest.mark.slow),
        {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"},
        pytest.param({"TRIPTYCH_GLYPHS": "ascii"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_a_simple_terminal_gets_ascii_bytes_only(environment):
    with Terminal(*BATTLE, widths=cell_len, **environment) as terminal:
        terminal.expect("Pa Paladin")
        terminal.send("qq")
        assert terminal.wait() == 0
        assert terminal.output.isascii()


@pytest.mark.parametrize(
    ("name", "value", "glyphs"),
    [
        ("TERM", "linux", "ascii"),
        ("TERM", "vt100", "ascii"),
        ("TERM", "vte-256color", "safe"),
        ("LC_ALL", "C", "ascii"),
    ],
)
def test_the_first_guess_at_a_glyph_set(monkeypatch, name, value, glyphs):
    monkeypatch.setenv(name, value)
    assert first_guess() == glyphs


def test_windows_terminal_is_not_held_to_its_code_page(monkeypatch):
    monkeypatch.delenv("TERM")
    monkeypatch.setenv("LC_ALL", "cp1252")
    monkeypatch.setenv("WT_SESSION", "1")
    assert first_guess() == "safe"


@pytest.mark.parametrize(
    ("term", "inside", "depth"),
    [
        ("screen", "STY", "256"),
        ("xterm-256color", "STY", "256"),
        ("screen.xterm-kitty", "SSH_TTY", "256"),
        ("screen-256color", "TMUX", "true"),
    ],
)
def test_gnu_screen_gets_no_true_colour(monkeypatch, term, inside, depth):
    monkeypatch.delenv("TMUX", raising=False)
    for name, value in {"TERM": term, "COLORTERM": "truecolor", inside: "1"}.items():
        monkeypatch.setenv(name, value)
    assert colour_depth() == depth


def test_the_cursor_follows_the_player_and_ctrl_l_draws_every_cell_again():
    with Terminal(TRIPTYCH, "dungeon", "play", "first-steps", "--glyphs", "ascii") as terminal:

        def under_cursor():
            moves = re.findall(rb"\x1b\[(\d+);(\d+)H", terminal.output)
            y, x = (int(number) - 1 for number in moves[-1])
            return (x, y), terminal.text.split("\n")[y][x : x + 3]

        terminal.expect(lambda: "back" in terminal.text and "@" in under_cursor()[1])
        before, _ = under_cursor()
        terminal.send("d")
        terminal.expect(lambda: under_cursor()[0] != before and "@" in under_cursor()[1])
        shown, terminal.output = terminal.text, b""
        terminal.send("\x0c")
        terminal.expect(lambda: terminal.text.removeprefix("(B") == shown)


def test_a_terminal_that_does_not_block_is_waited_for():
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    link = Link(writing)
    link.start()
    link.write("x" * 300_000)
    time.sleep(0.05)  # The pipe fills up.
    with os.fdopen(reading, "rb") as far_end:
        assert link.is_alive()
        assert far_end.read(300_000) == b"x" * 300_000
        link.close()
    os.close(writing)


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
        terminal.send(b"\xff\xfe\x80\x00\x1b[M \xf0\xf0\x1b[M#\xf0\xf0\x1b[<0;0;0M\xc3")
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
        pytest.param("battle", "battle play", "Start Battle", "\r", marks=pytest.mark.slow),
        ("dungeon", "dungeon play first-steps", "Goal", " "),
        pytest.param("terra", "terra play --seed 1", "ound 1", "pass\r", marks=pytest.mark.slow),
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
        assert terminal.wait() == 128 + signal.SIGTERM
        assert_restored(terminal)


@pytest.mark.parametrize(
    ("module", "part"),
    [
        ("tui.screens.menu", "MainMenu._open"),
        ("tui.terminal.link", "Link.key_pressed"),  # in the input thread
    ],
)
def test_an_unexpected_error_restores_the_terminal_and_names_its_log(saves, module, part):
    script = (
        f"from tui import cli; import {module} as m; m.{part} = lambda *_: 1 / 0; exit(cli.main())"
    )
    with Terminal(sys.executable, "-c", script) as terminal:
        terminal.expect("TerraIncognita")
        terminal.send("\r")
        assert terminal.wait() == 1
        assert_restored(terminal)
    (log,) = (saves / "logs").iterdir()
    assert str(log).encode() in terminal.output
    assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in log.read_text()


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


@pytest.mark.parametrize(
    ("term", "depth"),
    [
        ("vte-256color", "256"),
        ("tmux-256color", "256"),
        ("screen.xterm-256color", "256"),
        *((term, "true") for term in ("alacritty", "foot", "xterm-direct", "xterm-kitty")),
        ("xterm", "16"),
        ("vt220", "none"),
    ],
)
def test_colours_are_those_of_the_terminal(monkeypatch, term, depth):
    monkeypatch.setenv("TERM", term)
    assert colour_depth() == depth


def test_a_terminal_that_is_known_by_name_is_sent_true_colour():
    with Terminal(TRIPTYCH, TERM="alacritty") as terminal:
        terminal.expect("TerraIncognita")
        assert b"38;2;" in terminal.output


@pytest.mark.parametrize("stop", ["ctrl+z", signal.SIGTSTP, signal.SIGSTOP])
def test_a_stopped_game_comes_back_with_fg(stop):
    with Terminal("bash", "--norc", "--noprofile", "+o", "history", PS1="ready> ") as terminal:
        terminal.expect(lambda: b"ready> " in terminal.output)
        terminal.send(f"{TRIPTYCH}\r")
        terminal.expect("TerraIncognita")
        terminal.output = b""
        (game,) = psutil.Process(terminal.process.pid).children()
        terminal.send("\x1a") if stop == "ctrl+z" else game.send_signal(stop)
        terminal.expect(lambda: b"ready> " in terminal.output)
        if stop != signal.SIGSTOP:  # which no program can answer
            assert b"\x1b[?1049l" in terminal.output
            assert b"\x1b[?1003l" in terminal.output
        terminal.output = b""
        terminal.send("fg\r")
        terminal.expect("TerraIncognita")

        def helps():
            terminal.send("?" * ("Three games in one" not in terminal.text))
            terminal.watch(0.3)
            return "Three games in one" in terminal.text

        terminal.expect(helps)
        terminal.send("\x03")
        terminal.expect(lambda: b"ready> " in terminal.output)
        assert not game.is_running()


def test_ctrl_z_does_nothing_to_a_guest(saves):
    with Terminal(TRIPTYCH, "guest", saves) as terminal:
        terminal.expect("TerraIncognita")
        terminal.send("\x1a?")
        terminal.expect("Three games in one")
        assert b"\x1b[?1049l" not in terminal.output


def test_a_split_arrow_is_one_step_and_escape_does_not_quit(saves):
    store = SaveStore(saves)
    with Terminal(TRIPTYCH, "dungeon", "play", "first-steps") as terminal:
        terminal.expect("Goal")
        terminal.send("\x1b")
        terminal.expect("Press q to quit")
        terminal.send("\x1b")
        terminal.watch(0.15)
        terminal.send("[C")
        terminal.expect(store.latest_autosave)
        assert GAMES["dungeon"].moves_in(store.load(store.latest_autosave())) == 1


@pytest.mark.parametrize(("closing", "status"), [(">&-", 2), ("2>&- <&-", 0)])
def test_a_closed_stream_gives_no_traceback(closing, status):
    result = subprocess.run(
        f"{TRIPTYCH} battle run duel --json {closing}", shell=True, capture_output=True, text=True
    )
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)
    assert status or json.loads(result.stdout)["winner"]


@pytest.mark.parametrize("module", ["argparse", "pydantic", "textual"])
def test_ctrl_c_during_start_up_gives_no_traceback(module):
    script = f"""if True:
        import signal, sys
        def interrupt(event, details):
            if event == "import" and details[0] == "{module}":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(interrupt)
        from tui.cli import main
        sys.exit(main())"""
    result = subprocess.run(
        [sys.executable, "-c", script, "battle", "play"], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (130, "triptych: stopped\n")
