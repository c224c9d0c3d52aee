"""Draws a game in the Wilds for the README: .venv/bin/python -m scripts.terra_picture"""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image

from core.terra import Notebook, Terra, generate
from core.terra.model.things import Level, seats_for
from scripts.picture import picture
from tests.driving import playing
from tui.terra.screens.local_game import LocalGame

SIZE = 80, 24
FILE = Path(__file__).parents[1] / "docs/terra.png"


def worth_a_picture(game):
    """Red flees with the treasure, on a well-filled map with a fragment to spare."""
    notebook = Notebook(game.setup, game.messages)
    page, dragon = notebook.spot("Red").page, notebook.signs.dragon
    return (
        notebook.tally.holder == game.turn == "Red"
        and any(message.kind == "dragon_flew" for message in game.messages[-6:])
        and not any(message.kind == "warned" for message in game.messages[-20:])
        and "river" in page.terrain.values()
        and dragon.now.page is page
        and len(page.visited) >= 14
        and len(notebook.atlas.pages) > 1
    )


def first_such_game():
    for seed in range(1000):
        game = Terra(generate(seed, players=seats_for([None, Level.HUNTER]), rules="wilds"), seed)
        while game.round < 45 and game.play_bot(stand_in=Level.HUNTER):
            if game.turn == "Red" and worth_a_picture(game):
                return game
    raise SystemExit("no game was worth a picture")


async def main():
    game = first_such_game()
    async with playing(lambda: LocalGame(game), SIZE) as player:
        image = picture([list(strip) for strip in player.strips])
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(FILE, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TRIPTYCH_SAVES"]:
        asyncio.run(main())
    print(f"{FILE}: {FILE.stat().st_size // 1000} KB")
