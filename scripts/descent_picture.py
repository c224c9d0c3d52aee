"""Pictures a real run for the README: .venv/bin/python -m scripts.descent_picture"""

import asyncio
import os
import tempfile
from pathlib import Path

from core.descent import Descent, load_content
from core.descent.bots import BOTS
from scripts.picture import picture
from tests.driving import playing
from tui.descent.fights.page import DescentFightPage

SEED, SIZE = 9, (80, 24)
FILE = Path(__file__).parents[1] / "docs/descent.png"
CONTENT = load_content()


def is_worth_a_picture(view):
    kinds, attacks = {foe.kind for foe in view.menaces}, [foe for foe in view.foes if foe.marks]
    return len(kinds) > 2 and len(attacks) > 1 and len(view.known) > 120


async def pictured():
    page, bot = DescentFightPage(Descent(CONTENT, SEED)), BOTS["tactician"]()
    while not is_worth_a_picture(page.game.view()):
        page.played.play(bot.command(page.game.view()))
    async with playing(lambda: page, SIZE, "safe") as player:
        return picture([list(strip) for strip in player.strips])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TRIPTYCH_SAVES"]:
        asyncio.run(pictured()).save(FILE, optimize=True)
    print(f"{FILE}: {FILE.stat().st_size // 1000} KB")
