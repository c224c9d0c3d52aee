"""Choosing the labyrinth and the players."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.text import Text

from core.chance import seed_or_fresh
from core.terra import Labyrinth, Terra
from core.terra.formats.library import built_in
from core.terra.model.things import (
    CLASSIC,
    LONGEST_NAME,
    NAMES,
    WILDS,
    Level,
    NotebookLevel,
    Rules,
    Seat,
    tidy_name,
)
from core.terra.model.wording import introduction
from tui.kit import keys
from tui.kit.dialogs import Prompt, typed_number
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.screens.file_picker import pick_file
from tui.terra import preferences
from tui.terra.looks import SEAT_HUES
from tui.terra.screens.local_game import LocalGame
from tui.terra.widgets.shape import BOTS_ABOUT, Shape

_PERSON, _EMPTY = "person", "empty"
_SITTERS = (_PERSON, *Level, _EMPTY)
_ABOUT: dict[str, str] = {
    _PERSON: "Several people can share this keyboard: every message is for everyone anyway.",
    _EMPTY: "Nobody sits here.",
    **BOTS_ABOUT,
}
_ABOUT_WILDS = (
    "Steal the treasure from a sleeping dragon, in a labyrinth that you cannot see. Pits and a "
    "river tear your map apart, and a hunter is after the same prize."
)
_ABOUT_CLASSIC = (
    "Find the treasure in a labyrinth that you cannot see, and be the first out with it."
)


class NewGamePage(ListPage):
    HEADING = "TerraIncognita · Set-up"
    ABOUT = (
        "You wake in a labyrinth that you cannot see. A referee tells everyone what each step, "
        "shot and grenade led to, and your notebook turns that into a map. The first to carry the "
        "treasure out wins.\n\nTake the quick start, learn from the built-in labyrinths, or choose "
        "who plays and what the labyrinth holds."
    )
    BINDINGS = [keys.GO.does("start", "Start with these choices", "start")]

    def __init__(self) -> None:
        super().__init__()
        self._shape = Shape()
        self._names = list(NAMES)
        self._sitters: list[str] = [_PERSON, Level.HUNTER, *[_EMPTY] * (len(NAMES) - 2)]
        self._seed: int | None = None

    def on_mount(self) -> None:
        for seat, name in enumerate(preferences.recall(self.shell.store).names):
            self._names[seat] = tidy_name(name) or NAMES[seat]

    def rows(self) -> Sequence[Row]:
        wilds = partial(self._quick_start, WILDS, Level.HUNTER)
        classic = partial(self._quick_start, CLASSIC, Level.EXPLORER)
        about_built_in = "Small labyrinths that each teach one thing. Begin here if you are new."
        rows = [
            Row("Quick start", wilds, "the Wilds, against a hunter", about=_ABOUT_WILDS),
            Row("Learn…", self._show_built_in, "built-in labyrinths", about=about_built_in),
            Row("Classic", classic, "no dragon, against an explorer", about=_ABOUT_CLASSIC),
            Row("Start", self.action_start, "with the choices below"),
        ]
        if self.session.may_use_files:
            about = "A labyrinth file brings its own size, things and players."
            open_file = partial(pick_file, self, "Open a labyrinth", self._open)
            rows.insert(3, Row("Open a file…", open_file, about=about))
        seed = "fresh each game" if self._seed is None else str(self._seed)
        taken = [seat for seat, sitter in enumerate(self._sitters) if sitter != _EMPTY]
        seats = range(len(NAMES))[: max(taken, default=0) + 2]  # and one empty seat to add to
        return [
            *rows,
            Row("Players"),
            *map(self._seat_row, seats),
            self._shape.notebook_row(),
            Row("Labyrinth"),
            self._shape.rules_row(),
            *self._shape.rows(),
            *self._shape.contents_rows(),
            Row("Seed", self._ask_seed, seed, about="The same seed and choices give one game."),
        ]

    def _seat_row(self, seat: int) -> Row:
        def change(step: int) -> None:
            self._sitters[seat] = cycled(_SITTERS, sitter, step)

        def rename(name: str) -> None:
            self._names[seat] = tidy_name(name) or NAMES[seat]
            preferences.remember(self.shell.store, names=list(self._names))

        def ask_name() -> None:
            self.app.push_screen(Prompt("Name", rename, hint=NAMES[seat], longest=LONGEST_NAME))

        sitter = self._sitters[seat]
        style = self.palette.dim if sitter == _EMPTY else self.palette.ink(SEAT_HUES[seat])
        value = sitter if sitter in (_PERSON, _EMPTY) else f"{sitter} bot"
        about = f"{_ABOUT[sitter]} Enter changes the name."
        return Row(Text(self._names[seat], style), ask_name, value, change, about)

    def _ask_seed(self) -> None:
        def take(text: str) -> None:
            self._seed = typed_number(text) if text else None

        self.app.push_screen(Prompt("Seed", take, hint="empty for a fresh one"))

    def _quick_start(self, rules: Rules, rival: Level) -> None:
        name = self._names[0]
        rivals_name = "Red" if name.casefold() == "blue" else "Blue"
        shape = Shape(rules=rules, notebook=self._shape.notebook)
        self._generate(shape, [Seat(name), Seat(rivals_name, rival)])

    def action_start(self) -> None:
        seats = [
            Seat(name, None if sitter == _PERSON else Level(sitter))
            for name, sitter in zip(self._names, self._sitters, strict=True)
            if sitter != _EMPTY
        ]
        self._generate(self._shape, seats)

    def _generate(self, shape: Shape, seats: list[Seat]) -> None:
        seed = seed_or_fresh(self._seed)
        self.app.push_screen(LocalGame(Terra(shape.generate(seed, seats), seed)))

    def _show_built_in(self) -> None:
        self.app.push_screen(BuiltInPage(self._play_as_oneself))

    def _play_as_oneself(self, labyrinth: Labyrinth) -> None:
        first, *others = labyrinth.seats
        name = self._names[0]
        if name.casefold() not in (seat.name.casefold() for seat in others):
            labyrinth.seats = replace(first, name=name), *others
            labyrinth.players = {name: labyrinth.players.pop(first.name)} | labyrinth.players
        self._play(labyrinth)

    def _open(self, path: Path) -> None:
        self._play(Labyrinth.load(path))

    def _play(self, labyrinth: Labyrinth) -> None:
        if labyrinth.notebook is NotebookLevel.FULL:  # A file's stricter rule stands.
            labyrinth.notebook = self._shape.notebook
        self.app.push_screen(LocalGame(Terra(labyrinth, seed_or_fresh(self._seed))))


class BuiltInPage(ListPage):
    HEADING = "TerraIncognita · Built-in labyrinths"
    ABOUT = "Each labyrinth teaches one thing. They are best played in order."

    def __init__(self, play: Callable[[Labyrinth], object]) -> None:
        super().__init__()
        self._play = play
        self._labyrinths = [Labyrinth.load(path) for path in built_in().values()]

    def rows(self) -> Sequence[Row]:
        return [self._row(labyrinth) for labyrinth in self._labyrinths]

    def _row(self, labyrinth: Labyrinth) -> Row:
        lesson, _, advice = labyrinth.about.partition(". ")
        about = f"{advice}\n\n{introduction(labyrinth.setup())}"
        return Row(labyrinth.title, lambda: self._play(labyrinth.copy()), lesson, about=about)
