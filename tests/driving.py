"""Playing the app in tests, as a person would."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key, key_to_character

from tui.app import Triptych
from tui.screens.menu import MainMenu

SIZES = [(80, 24), (120, 40)]


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return self.app.screen

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        """What the screen shows."""
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def words(self):
        """The text as one line, without frames: for sentences that may wrap."""
        return " ".join(self.text.replace("│", " ").split())

    async def press(self, *keys):
        """Sends the keys in one burst, as SSH would: "enter", "q", "?"."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            event = events.Key(name, key if len(key) == 1 else key_to_character(key))
            event.set_sender(self.app)
            self.app.post_message(event)
        await self.settle()

    async def type(self, line):
        await self.press(*line, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        """Waits until all keys are handled and drawn."""
        while True:
            handled = asyncio.Event()
            if not self.app.call_later(handled.set):
                return
            while not handled.is_set() and self.app.is_running and not self.app._exit:
                await asyncio.sleep(0.001)
            if self.app._exit or self.app.failure or not self.app.is_running:
                return
            screen = self.app.screen
            await self.pilot.pause(0)
            await self.pilot.pause(0)
            if self.app.screen is screen and screen.is_mounted and not screen._layout_required:
                return

    async def until(self, wanted, seconds=30):
        """Waits for some text on the screen, or for a function to return true."""
        check = wanted if callable(wanted) else lambda: wanted in self.text
        for _ in range(seconds * 50):
            await self.settle()
            if check() or self.app.failure:
                break
            await asyncio.sleep(0.02)
        assert check(), f"never saw {wanted!r} in\n{self.text}"

    def find(self, text):
        """Where `text` begins on the screen, in cells."""
        from rich.cells import cell_len

        for y, line in enumerate(self.text.splitlines()):
            if text in line:
                return cell_len(line[: line.index(text)]), y
        raise AssertionError(f"no {text!r} in\n{self.text}")

    async def mouse(self, kind, spot, button=1):
        x, y = self.find(spot) if isinstance(spot, str) else spot
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.settle()

    async def click(self, spot, button=1):
        """Clicks a cell (x, y), or some text."""
        spot = self.find(spot) if isinstance(spot, str) else spot
        await self.mouse(events.MouseDown, spot, button)
        await self.mouse(events.MouseUp, spot, button)

    async def drag(self, start, end):
        await self.mouse(events.MouseDown, start)
        await self.mouse(events.MouseMove, end)
        await self.mouse(events.MouseUp, end)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()


@asynccontextmanager
async def playing(first=MainMenu, size=(80, 24), glyphs="emoji", **options):
    """`async with playing(lambda: SomePage()) as player:`"""
    app = Triptych(first, glyphs, **options)
    app.reaction_seconds = 0  # A test reads the screen at once.
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await player.settle()
        if not app.failure:
            yield player
    if app.failure:
        raise app.failure
