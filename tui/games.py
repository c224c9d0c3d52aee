"""What the menu, the command line, saves, replays and the host show of each of `core.games`.

A game's modules are imported only when they are asked for. Its `entry` has the ways into its
screens: `first_screen`, `resume`, and for a recorded game `page` and `viewer`.
"""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

import core.games

if TYPE_CHECKING:
    from textual.screen import Screen

    from core.play.recording import Recording


class Entry(NamedTuple):
    id: str
    name: str
    saves: Mapping[str, str]  # Each kind of save that it resumes, and what players call that.
    about: str = ""  # On the first menu.
    built_on: str = ""  # Or else the game under whose menu and command it is found.
    scoring: str = ""  # Of its daily board. Such a game has one life, and is recorded.
    table: str = ""  # Its module in `tui.host.games` and `tui.host.screens.tables`.

    def module(self, name: str) -> ModuleType:
        return import_module(f"tui.{self.id}.{name}")

    def screen(self, way: str, *arguments: object, **options: object) -> "Screen[None]":
        screen: Screen[None] = getattr(self.module("entry"), way)(*arguments, **options)
        return screen


_ENTRIES = (
    Entry(
        "battle",
        "Battle",
        {"battle": "Battle", "replay": "Replay", "campaign": "Campaign"},
        "Place two armies and watch them fight",
    ),
    Entry(
        "warband",
        "Warband",
        {"warband": "Warband"},
        built_on="battle",
        scoring="You score 100 for each life taken, and 250 for a draw. A win adds 500, and 50 for "
        "each life kept, less 1 for each round.",
        table="duel",
    ),
    Entry(
        "dungeon",
        "Dungeon",
        {"dungeon": "Dungeon", "editor": "Editor"},
        "Keys, boulders, monsters and time travel",
    ),
    Entry(
        "descent",
        "Descent",
        {"descent": "Descent"},
        built_on="dungeon",
        scoring="The score is that of any Descent.",
    ),
    Entry(
        "terra",
        "TerraIncognita",
        {"terra": "Terra"},
        "Find the treasure in a labyrinth you cannot see",
        table="terra",
    ),
)
ALL = {game.id: game for game in _ENTRIES}
assert ALL.keys() == core.games.GAMES.keys(), "each game needs an entry"
GAMES = [game for game in _ENTRIES if game.about]
RECORDED = {game.id: game for game in _ENTRIES if game.scoring}
HOSTED = {game.id: game for game in _ENTRIES if game.table}


def game_of(kind: str) -> Entry | None:
    """The game that a kind of save belongs to."""
    return next((game for game in _ENTRIES if kind in game.saves), None)


def viewer(recording: "Recording") -> "Screen[None]":
    """The screen that shows the recording of a game that `core.games.replay` gave."""
    return ALL[recording.game].screen("viewer", recording)
