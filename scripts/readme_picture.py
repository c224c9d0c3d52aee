"""Films a real fight for the README: .venv/bin/python -m scripts.readme_picture"""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image

from core.battle import load_scenario, load_units
from core.battle.engine.replay import Replay
from scripts.picture import picture
from tests.driving import playing
from tui.battle.billing import Billing
from tui.battle.screens.fight import FightPage

SCENARIO, SEED, SIZE = "skirmish", 6, (80, 24)
FRAME = 0.07  # seconds
LAST_FRAME = 2.5
FILE = Path(__file__).parents[1] / "docs/fight.gif"


async def film():
    """The screen's own frames, with this loop in place of its clock."""
    units = load_units()
    page = FightPage(Replay(load_scenario(SCENARIO, units), units, SEED), Billing())
    page.next_frame = lambda seconds: None
    frames = []
    async with playing(lambda: page, SIZE, "safe") as player:
        while page.playback.in_beat or not page.playback.over:
            page.redraw()
            await player.settle()
            frames.append(picture([list(strip) for strip in player.strips]))
            page.playback.advance(FRAME)
    return frames


def save(frames):
    """All frames share one palette, so that each need only hold what has changed."""
    samples = frames[:: len(frames) // 8]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    # The scenery's shades are kept exactly. They are so alike that they would be merged.
    commonest = sorted(strip.getcolors(1 << 24), reverse=True)[:24]
    others = strip.quantize(40, Image.Quantize.MAXCOVERAGE, kmeans=2).getpalette()[: 3 * 40]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for _, colour in commonest for part in colour] + others)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1000 * FRAME] * len(rest) + [1000 * LAST_FRAME]
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TRIPTYCH_SAVES"]:
        save(asyncio.run(film()))
    print(f"{FILE}: {FILE.stat().st_size // 1000} KB")
