"""Random keys, clicks, pastes and resizes.

For a long run: MONKEY_KEYS=10000 scripts/test -m slow -k monkey -s
"""

import os
import random
import string
from collections import Counter

import pytest
from textual import events

from tests.driving import playing
from tui.screens.menu import MainMenu
from tui.session import Session

KEYS = [
    *string.ascii_lowercase,
    *"SULBMRFXOZCDPGEW1234567890+-[],.?!;/>é",
    *["up", "down", "left", "right"] * 5,
    *["enter"] * 8,
    *["space", "tab", "escape"] * 2,
    *["backspace", "delete", "pageup", "pagedown", "home", "f1"],
]
MOUSE = [events.MouseDown, events.MouseMove, events.MouseUp, events.MouseScrollDown]
# Each screen, and the rows that lead to it from the menu.
ROUTES = {
    "SoloPage": ["Battle", "Warband", "Pip, recruit"],
    "GiftsPage": ["Battle", "Warband", "Perks and relics"],
    "FightPage": ["Battle", "Watch a fight"],
    "SandboxPage": ["Battle", "Sandbox"],
    "CampaignPage": ["Battle", "New campaign"],
    "LabPage": ["Battle", "Balance lab"],
    "MatrixPage": ["Battle", "Balance lab", "Match-ups"],
    "LevelPicker": ["Dungeon"],
    "DescentFightPage": ["Dungeon", "The Descent", "New run", "Knight"],
    "PlayPage": ["Dungeon", "The workshop"],
    "Editor": ["Dungeon", "Level editor"],
    "NewGamePage": ["TerraIncognita"],
    "LocalGame": ["TerraIncognita", "Quick start"],
    "SaveBrowser": ["Saves"],
    "SettingsPage": ["Settings"],
    "KeysPage": ["Settings", "Keys"],
}
LONG_RUN = -(-int(os.environ.get("MONKEY_KEYS", 2000)) // len(ROUTES))  # keys for each route


class OneCore(Session):
    cores = 1


@pytest.mark.parametrize("goal", ROUTES)
@pytest.mark.parametrize("presses", [12, pytest.param(LONG_RUN, marks=pytest.mark.slow)])
async def test_monkey(goal, presses, tmp_path, monkeypatch):
    den = tmp_path.joinpath(*["deep"] * 12)  # So that a file picker cannot walk out of it.
    den.mkdir(parents=True)
    monkeypatch.chdir(den)
    chance = random.Random(f"{goal} {os.environ.get('MONKEY_SEED')}")
    pressed_on = Counter()
    glyphs = chance.choice(["emoji", "safe", "ascii"])
    async with playing(glyphs=glyphs, session=OneCore()) as player:
        for _ in range(presses):
            if goal not in (type(screen).__name__ for screen in player.app.screen_stack):
                await follow(player, ROUTES[goal])
            pressed_on[type(player.screen).__name__] += 1
            await misbehave(player, chance)
            assert player.app.failure is None
    print(goal, dict(pressed_on))
    assert pressed_on[goal], pressed_on


async def follow(player, route):
    while not isinstance(player.screen, MainMenu):
        await player.app.pop_screen()
    for name in route:
        rows = player.screen.list
        rows.index = next(i for i, row in enumerate(player.screen.rows()) if name in row.label)
        await player.press("enter")


async def misbehave(player, chance):
    await player.press(chance.choice(KEYS))
    if chance.random() < 0.1:
        kind = chance.choice(MOUSE)
        await player.mouse(kind, (chance.randrange(80), chance.randrange(24)))
    if chance.random() < 0.02:
        await player.paste("go up\n[b]x\x1b")
    if chance.random() < 0.01:
        await player.resize(chance.randint(1, 79), chance.randint(1, 40))
        await player.resize(chance.randint(80, 200), chance.randint(24, 60))
