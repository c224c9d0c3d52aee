"""Films a round of Warband for the README: .venv/bin/python -m scripts.readme_picture"""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image

from core.play.match import play_out
from core.warband import Warband, load_content
from scripts.picture import picture
from tests.driving import playing
from tui.warband.fights import past_fight
from tui.warband.wording import names_in

SEED, SIZE = 3, (80, 24)
FRAME = 0.07  # seconds
LAST_FRAME = 2.5
FILE = Path(__file__).parents[1] / "docs/fight.gif"


def worth_showing(public):
    """A win without overtime, on as many lanes as may be, while there is still sky for the arcs."""
    fight = public.last
    lanes = {soldier.at[1] for band in fight.bands for soldier in band.soldiers}
    return fight.winner == 0, not fight.overtime, fight.round <= 6, len(lanes), fight.round


async def film():
    """The screen's own frames, with this loop in place of its clock."""
    options = {"rival": "veteran", "captain_a": "sylva", "captain_b": "grom"}
    game = play_out(Warband(load_content(), SEED, options), ("veteran", "veteran"))
    page = past_fight(max(game.match.history[1:], key=worth_showing), 0, names_in(game))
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
