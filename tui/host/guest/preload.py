"""What the parent of all guests does once, so that no guest needs its own copy."""

import asyncio
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from textual.screen import Screen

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
    asyncio.run(_rehearse(partial(ALL["dungeon"].screen, "first_screen"), "true"))
    for depth in "16", "256", "true":
        asyncio.run(_rehearse(MainMenu, depth))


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


async def _rehearse(screen: Callable[[], Screen[Any]], depth: Depth) -> None:
    """Showing a screen to nobody fills the caches of styles, pictures and character widths."""
    async with Triptych(screen, "emoji", Guest(Path(os.devnull)), depth).run_test():
        pass


def _import_all(path: Iterable[str], prefix: str) -> None:
    for found in iter_modules(path, prefix):
        if found.name not in (*_NOT_FOR_GUESTS, "tui.host.guest.parent"):
            # A broken module fails again in the guest that needs it, and is logged there.
            with suppress(ImportError):
                module = import_module(found.name)
                if found.ispkg:
                    _import_all(module.__path__, f"{found.name}.")
