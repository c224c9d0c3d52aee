"""What the parent of all guests does once, so that no guest needs its own copy."""

import asyncio
import os
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import core
import tui
from core.battle import Battle, load_units
from core.battle.model.armies import random_battle
from core.battle.model.board import within
from core.chance import Chance
from core.errors import BadInput
from core.games import replay, start
from core.store.forms import Form
from core.text import plural
from tui.app import Triptych
from tui.games import ALL, RECORDED
from tui.screens.menu import MainMenu
from tui.session import Guest
from tui.terminal.capabilities import Depth

_NOT_FOR_GUESTS = ("tui.cli", "tui.host.ssh", "tui.host.lobby", "tui.host.records")


def preload() -> None:
    _import_all(core.__path__, "core.")
    _import_all(tui.__path__, "tui.")
    import_module("textual.scrollbar")  # Textual imports it late.
    _build(Form)
    with suppress(BadInput):  # Edited data fails again in the guest that needs it, who is told.
        _begin_games()
    for depth in "16", "256", "true":
        asyncio.run(_rehearse(depth))


def _begin_games() -> None:
    """As a guest would: that works out their content's tables, and the forms of their saves."""
    for kind in RECORDED:
        game = replay(start(kind).recording)
        game.from_state(game.to_state())
    units = load_units()
    Battle(random_battle(units, 14, 7, Chance(1)), units, 1).run()
    for distance in range(1, 8):
        within(distance)
    plural("turn")  # Its patterns are compiled.


def _build(base: type[Form]) -> None:
    """Otherwise each guest would build the forms that it uses."""
    for form in base.__subclasses__():
        form.model_rebuild()
        _build(form)


async def _rehearse(depth: Depth) -> None:
    """Showing the menus to nobody fills the caches of styles, pictures and character widths."""
    app = Triptych(MainMenu, "emoji", Guest(Path(os.devnull)), depth)
    async with app.run_test() as pilot:
        if depth == "true":
            await app.push_screen(ALL["dungeon"].screen("first_screen"))
            await pilot.pause(0)


def _import_all(path: Iterable[str], prefix: str) -> None:
    for found in iter_modules(path, prefix):
        if found.name not in (*_NOT_FOR_GUESTS, "tui.host.guest.parent"):
            # A broken module fails again in the guest that needs it, and is logged there.
            with suppress(ImportError):
                module = import_module(found.name)
                if found.ispkg:
                    _import_all(module.__path__, f"{found.name}.")
