"""Random keys and mouse moves inside a match, where the monkey of all screens seldom stays."""

import random

import pytest
from textual import events

from core.warband.game import Warband
from tests.core.warband.camps import SHIPPED, against
from tests.driving import playing
from tui.warband.menu import WarbandMenu
from tui.warband.solo import SoloPage

KEYS = [*"12345xurfFipmtc?.[]", "tab", "up", "down", "left", "right", *["enter", "space"] * 4]
LONG = [pytest.param(seed, 500, marks=pytest.mark.slow) for seed in (1, 3)]


@pytest.mark.parametrize(("seed", "presses"), [(0, 25), *LONG])
async def test_monkey(seed, presses):
    chance, game = random.Random(seed), against(seed, "random", SHIPPED, captain_a="pick")
    async with playing(WarbandMenu) as player:
        for _ in range(presses):
            if isinstance(player.screen, WarbandMenu):
                player.app.push_screen(SoloPage(game))
                await player.settle()
            in_shop = isinstance(player.screen, SoloPage)
            await player.press(chance.choice(KEYS + ["escape"] * (1 if in_shop else 12)))
            if chance.random() < 0.3:
                kind = chance.choice([events.MouseDown, events.MouseMove, events.MouseUp])
                spot = chance.randrange(chance.choice([24, 80])), chance.randrange(24)
                await player.mouse(kind, spot, chance.choice([1, 1, 3]))
            assert player.app.failure is None
    assert Warband.replay(game.recording).summary() == game.summary()
    assert presses < 100 or game.view().public.round > 2
