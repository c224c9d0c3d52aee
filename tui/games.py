"""The one list of games. It names their modules, and imports each only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import resolve_name
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import BadInput, unknown

if TYPE_CHECKING:
    from textual.screen import Screen

    from core.play.recording import Recorded, Recording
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

    def key_groups(self) -> "dict[str, list[Key]]":
        """Its own keys, under their headings. Keys of two groups never share a screen."""
        keys = self._module("keys")
        editor = {f"{self.name} editor": keys.EDITOR_KEYS} if hasattr(keys, "EDITOR_KEYS") else {}
        return {self.name: keys.KEYS} | editor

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


class RecordedGame(NamedTuple):
    """A game that keeps recordings. Each class is named as "module:Class"."""

    name: str
    rules: str  # a `Recorded`
    viewer: str  # a screen that takes a `Recording`


RECORDED: dict[str, RecordedGame] = {
    "warband": RecordedGame(
        "Warband",
        "core.warband.game:Warband",
        "tui.warband.watch:RecordingPage",
    ),
    "descent": RecordedGame("Descent", "core.descent:Descent", "tui.descent.watch:RecordingPage"),
}


def replay(recording: "Recording", source: str = "the recording") -> "Recorded":
    """The game at the end of a recording, or BadInput that says why it cannot be played."""
    from core.play.recording import replayed

    if recording.game not in RECORDED:
        raise BadInput(f"{source}: {unknown('game', recording.game, RECORDED)}")
    game: type[Recorded] = resolve_name(RECORDED[recording.game].rules)
    return replayed(game, recording, source)


def viewer(recording: "Recording") -> "Screen[None]":
    """The screen that shows a recording which `replay` has accepted."""
    screen: Screen[None] = resolve_name(RECORDED[recording.game].viewer)(recording)
    return screen
