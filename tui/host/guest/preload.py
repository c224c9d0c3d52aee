"""What the parent of all guests does once, so that no guest needs its own copy."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules

import core
import tui

_NOT_FOR_GUESTS = ("tui.cli", "tui.host.ssh", "tui.host.lobby", "tui.host.records")


def preload() -> None:
    _import_all(core.__path__, "core.")
    _import_all(tui.__path__, "tui.")


def _import_all(path: Iterable[str], prefix: str) -> None:
    for found in iter_modules(path, prefix):
        if found.name not in (*_NOT_FOR_GUESTS, "tui.host.guest.parent"):
            # A broken module fails again in the guest that needs it, and is logged there.
            with suppress(ImportError):
                module = import_module(found.name)
                if found.ispkg:
                    _import_all(module.__path__, f"{found.name}.")
