"""Random keys, clicks and resizes. For a long run: MONKEY_KEYS=10000 scripts/test -k monkey -s"""

import os
import random
import string

import pytest
from textual import events

from tests.driving import playing
from tui.kit.view import View
from tui.screens.menu import MainMenu

KEYS = [
    *string.ascii_lowercase,
    *"S1234567890+-[],.?!;é",
    *["up", "down", "left", "right"] * 5,
    *["enter"] * 8,
    *["space", "tab", "escape"] * 2,
    *["backspace", "delete", "pageup", "pagedown", "home", "f1"],
]
# Ways from the menu to the screens that chance alone would seldom reach.
DOORS = {
    "Battle": ["Warband", "Watch a fight", "Sandbox", "New campaign", "Balance lab", "Grand melee"],
    "Dungeon": ["", "Endless", "ditor"],
    "TerraIncognita": ["", "Quick", "Learn"],
    "Saves": [""],
    "Settings": ["", "Keys"],
}
VISITS = [(first, second) for first, seconds in DOORS.items() for second in seconds]
PRESSES = int(os.environ.get("MONKEY_KEYS", 800))


@pytest.mark.parametrize(("first", "second"), VISITS)
async def test_monkey(first, second, tmp_path, monkeypatch):
    den = tmp_path.joinpath(
        *["deep", "inside", "its", "own", "folder", "so", "that", "it", "cannot", "walk", "out"]
    )
    den.mkdir(parents=True)
    monkeypatch.chdir(den)
    chance = random.Random(f"{first} {second} {os.environ.get('MONKEY_SEED')}")
    seen = set()
    async with playing(glyphs=chance.choice(["emoji", "safe", "ascii"])) as player:
        for _ in range(-(-PRESSES // len(VISITS))):
            if isinstance(player.screen, MainMenu):
                await player.click(f"  {first}  " if f"  {first}  " in player.text else first)
                if second:
                    await player.click(second)
            if isinstance(player.screen, MainMenu):
                continue
            await player.press(chance.choice(KEYS))
            if chance.random() < 0.1:
                kind = chance.choice([events.MouseDown, events.MouseMove, events.MouseUp])
                await player.mouse(kind, (chance.randrange(80), chance.randrange(24)))
            if chance.random() < 0.01:
                await player.resize(chance.randint(1, 79), chance.randint(1, 40))
                await player.resize(chance.randint(80, 200), chance.randint(24, 60))
            seen.add(type(player.screen).__name__)
            assert player.app.failure is None
            assert isinstance(player.screen, View)
    print(first, second, sorted(seen))
