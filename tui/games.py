"""The one list of games. It names their modules, and imports each only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from textual.screen import Screen

    from tui.kit.keys import Key


class Game(NamedTuple):
    id: str  # Its package in `tui`, its module in `tui.cli`, and its word on the command line.
    name: str
    about: str
    saves: Mapping[str, str]  # Each kind of save that it resumes, and what players call that.

    def first_screen(self) -> "Screen[None]":
        screen: Screen[None] = self._module("entry").first_screen()
        return screen

    def resume(self, kind: str, state: dict[str, Any]) -> "Screen[None]":
        screen: Screen[None] = self._module("entry").resume(kind, state)
        return screen

    def keys(self) -> "list[Key]":
        return list(self._module("keys").KEYS)

    def commands(self) -> ModuleType:
        return import_module(f"tui.cli.{self.id}")

    def _module(self, name: str) -> ModuleType:
        return import_module(f"tui.{self.id}.{name}")


GAMES = (
    Game(
        "battle",
        "Battle",
        "Place two armies and watch them fight",
        {"warband": "Warband", "battle": "Battle", "replay": "Replay", "campaign": "Campaign"},
    ),
    Game(
        "dungeon",
        "Dungeon",
        "Keys, boulders, monsters and time travel",
        {"descent": "Descent", "dungeon": "Dungeon", "editor": "Editor"},
    ),
    Game(
        "terra",
        "TerraIncognita",
        "Find the treasure in a labyrinth you cannot see",
        {"terra": "Terra"},
    ),
)


def game_of(kind: str) -> Game | None:
    """The game that a kind of save belongs to."""
    return next((game for game in GAMES if kind in game.saves), None)
