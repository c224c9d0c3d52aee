"""Alignment, as a real terminal counts the cells."""

import shlex
import shutil
import subprocess
import time
from importlib import import_module

import pytest
from rich.cells import set_cell_size

from tests.core.battle.lanes import UNITS
from tests.terminal import TRIPTYCH
from tui.battle.glyphs import unit_glyph
from tui.kit.glyphs import Glyph

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")


@pytest.fixture
def tmux(tmp_path):
    def run(*arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", "socket", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    yield run
    run("kill-server")


def screen_with(tmux, wanted):
    deadline = time.monotonic() + 30
    while wanted not in (screen := tmux("capture-pane", "-p")):
        assert time.monotonic() < deadline, screen
        time.sleep(0.05)
    return screen


def lines_that_wrap(tmux, write, lines, width):
    """Each line must end exactly at the right edge, so that one more letter starts a new one."""
    text = write("".join(f"{line}|#\n" for line in lines) + "END", "lines.txt")
    show = f"cat {shlex.quote(str(text))}; cat"
    tmux("new", "-d", "-s", "ruler", "-x", width + 1, "-y", 2 * len(lines) + 9, show)
    return screen_with(tmux, "END").splitlines()[1 : 2 * len(lines) : 2]


def glyphs_in(thing):
    if isinstance(thing, Glyph):
        return [thing]
    return (
        [glyph for part in thing.values() for glyph in glyphs_in(part)]
        if type(thing) is dict
        else []
    )


def every_glyph():
    modules = ["battle.glyphs", "dungeon.glyphs", "terra.glyphs", "screens.menu"]
    constants = {
        (module, name): value
        for module in modules
        for name, value in vars(import_module(f"tui.{module}")).items()
        if name.isupper()
    }
    return sorted({*glyphs_in(constants), *map(unit_glyph, UNITS.units)})


@pytest.mark.parametrize("glyph_set", ["safe", "ascii"])
def test_every_glyph_of_every_game_is_two_cells_wide(tmux, write, glyph_set):
    pictures = [glyph.drawn_in(glyph_set) for glyph in every_glyph()]
    assert len(pictures) > 70
    after = lines_that_wrap(tmux, write, [picture * 5 for picture in pictures], 10)
    assert dict(zip(pictures, after, strict=True)) == dict.fromkeys(pictures, "#")


def test_the_ruler_does_catch_a_crooked_emoji(tmux, write):
    assert lines_that_wrap(tmux, write, ["❄️" * 5], 10) != ["#"]


def test_rows_stay_aligned_with_all_sixteen_units_on_the_board(tmux, write):
    units = UNITS.to_json()
    units["units"][-1]["placeable"] = True
    army = [{"unit": u.id, "col": n % 8 + 1, "row": n // 8 + 1} for n, u in enumerate(UNITS.units)]
    files = write({"rows": 2, "player": army}), "--units", write(units, "units.json")
    command = shlex.join(map(str, [TRIPTYCH, "battle", "play", *files]))
    tmux("new", "-d", "-x", 80, "-y", 24, command, ";", "set", "status", "off")
    screen_with(tmux, "Start Battle")
    lanes = [line for line in screen_with(tmux, "🦴").splitlines() if line.startswith(("1 ", "2 "))]
    assert all(unit_glyph(u).drawn_in("safe") in "".join(lanes) for u in UNITS.units)
    assert lines_that_wrap(tmux, write, [set_cell_size(lane, 79) for lane in lanes], 79) == [
        "#",
        "#",
    ]
