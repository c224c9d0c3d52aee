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
from core.store.forms import Form
from tui.app import Triptych
from tui.games import RECORDED
from tui.screens.menu import MainMenu
from tui.session import Guest

_NOT_FOR_GUESTS = ("tui.cli", "tui.host.ssh", "tui.host.lobby", "tui.host.records")


def preload() -> None:
    _import_all(core.__path__, "core.")
    _import_all(tui.__path__, "tui.")
    _build(Form)
    for game in RECORDED:
        import_module(f"core.{game}").load_content()
    asyncio.run(_rehearse())


def _build(base: type[Form]) -> None:
    """Otherwise each guest would build the forms that it uses."""
    for form in base.__subclasses__():
        form.model_rebuild()
        _build(form)


async def _rehearse() -> None:
    """Showing the menu once, to nobody, fills the caches of styles and of character widths."""
    app = Triptych(MainMenu, "emoji", Guest(Path(os.devnull)))
    async with app.run_test():
        pass


def _import_all(path: Iterable[str], prefix: str) -> None:
    for found in iter_modules(path, prefix):
        if found.name not in (*_NOT_FOR_GUESTS, "tui.host.guest.parent"):
            # A broken module fails again in the guest that needs it, and is logged there.
            with suppress(ImportError):
                module = import_module(found.name)
                if found.ispkg:
                    _import_all(module.__path__, f"{found.name}.")
