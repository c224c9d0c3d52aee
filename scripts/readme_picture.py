"""Draws the README's picture from a real battle: .venv/bin/python -m scripts.readme_picture"""

import asyncio
import os
import tempfile
from pathlib import Path

from core.battle import Battle, load_scenario, load_units
from core.battle.engine import events
from scripts.picture import draw
from tests.driving import playing
from tui.battle.screens.sandbox import SandboxPage

SCENARIO, SEED, SIZE = "volley", 1, (120, 30)


def busiest_tick(scenario, units):
    """When the most shots are high in the air."""
    battle = Battle(scenario, units, SEED, record=True)
    battle.run()
    launches = [event.tick for event in battle.events if isinstance(event, events.Launch)]
    return max(range(battle.tick), key=lambda tick: sum(90 < tick - at < 200 for at in launches))


async def main():
    units = load_units()
    scenario = load_scenario(SCENARIO, units)
    async with playing(lambda: SandboxPage(units, scenario, SEED), SIZE) as player:
        await player.press("space", "g", *str(busiest_tick(scenario, units)), "enter")
        draw(
            [list(strip) for strip in player.strips], Path(__file__).parents[1] / "docs/battle.png"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TRIPTYCH_SAVES"]:
        asyncio.run(main())
