"""After any keys, the terminal shows what a screen painted afresh would."""

import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual.drivers.headless_driver import HeadlessDriver

from core.chance import Chance
from tests.driving import playing
from tests.games import SAVING
from tui.kit import sheet
from tui.kit.canvas import Canvas
from tui.kit.glyphs import cells
from tui.terminal.picture import Picture, is_frame

ARROWS = "left", "right", "up", "down"
KEYS = (*ARROWS * 3, "enter", "tab", "space", "escape", *"123uiFx?S")


def shown_by(output):
    """The cells that a terminal would show, each with its colours."""
    picture = Picture()
    picture.resize(200, 200)
    for frame in filter(is_frame, output):
        picture.draw(frame)
    return re.split(r"(?=\x1b\[\d+;1H)", picture.changes())


@pytest.mark.parametrize("name", ["warband", "descent", "dungeon", "battle", "terra"])
@settings(max_examples=settings.default.max_examples // 20)
@given(seed=st.integers(0, 2**32))
def test_no_cell_is_stale(name, seed):
    chance, output = Chance(seed), []
    keys, glyphs = [chance.pick(KEYS) for _ in range(20)], chance.pick(["emoji", "ascii"])

    async def drawn(player):
        await player.settle()
        while player.screen._dirty_widgets or player.screen._repaint_required:
            await asyncio.sleep(0.005)

    async def play():
        async with playing(SAVING[name].screen, glyphs=glyphs) as player:
            player.app.settings.reduced_motion = True
            patch.setattr(HeadlessDriver, "is_headless", False)
            patch.setattr(HeadlessDriver, "write", lambda _, text: output.append(text))
            await player.press("ctrl+l")
            for key in keys:
                await player.press(key)
                if any(type(screen).__name__ == "FightPage" for screen in player.app.screen_stack):
                    await player.press("f")  # A fight would move on by itself.
            await drawn(player)
            if not player.app.is_running:
                return
            kept = shown_by(output)
            for cache in (sheet._cells, sheet._wrapped, cells):
                cache.cache_clear()
            for canvas in (c for screen in player.app.screen_stack for c in screen.query(Canvas)):
                canvas._sheet = sheet.Sheet(0, 0)
            output.clear()
            await player.press("ctrl+l")
            await drawn(player)
            assert kept == shown_by(output)

    with pytest.MonkeyPatch.context() as patch:
        asyncio.run(play())
