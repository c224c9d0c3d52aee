"""Choosing the labyrinth and the players."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.text import Text

from core.chance import seed_or_fresh
from core.terra import Labyrinth, Terra, generate
from core.terra.model.things import LONGEST_NAME, NAMES, Level, Seat, seats_for
from tui.kit import keys
from tui.kit.dialogs import Prompt, typed_number
from tui.kit.page import ListPage
from tui.kit.rows import Row, cycled
from tui.screens.file_picker import pick_file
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


class SetupPage(ListPage):
    HEADING = "TerraIncognita · Set-up"
    ABOUT = (
        "You wake in a labyrinth that you cannot see. A referee tells everyone what each step, "
        "shot and grenade led to, and your notebook turns that into a map. The first to carry the "
        "treasure out wins.\n\nTake the quick start, or choose a size and who plays each seat."
    )
    BINDINGS = [keys.GO.does("start", "Start with these choices", "start")]

    def __init__(self) -> None:
        super().__init__()
        self._shape = Shape()
        self._names = list(NAMES)
        self._sitters: list[str] = [_PERSON, Level.EXPLORER, *[_EMPTY] * (len(NAMES) - 2)]
        self._seed: int | None = None

    def rows(self) -> Sequence[Row]:
        quick = (
            "Find the treasure in a labyrinth that you cannot see, and be the first out with it."
        )
        seed = "fresh each game" if self._seed is None else str(self._seed)
        rows = [
            Row("Quick start", self._quick_start, "you against an explorer, 5 by 5", about=quick),
            Row("Start", self.action_start, "with the choices below"),
            Row("Labyrinth"),
            *self._shape.rows(),
            Row(
                "Seed", self._ask_seed, seed, about="The same seed and choices give the same game."
            ),
            Row("Players"),
            *map(self._seat_row, range(len(NAMES))),
        ]
        if self.session.may_use_files:
            about = "A labyrinth file brings its own size, things and players."
            open_file = partial(pick_file, self, "Open a labyrinth", self._open)
            rows.insert(2, Row("Open a file…", open_file, about=about))
        return rows

    def _seat_row(self, seat: int) -> Row:
        def change(step: int) -> None:
            self._sitters[seat] = cycled(_SITTERS, sitter, step)

        def rename(name: str) -> None:
            self._names[seat] = name or NAMES[seat]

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

    def _draw_seed(self) -> int:
        return seed_or_fresh(self._seed)

    def _quick_start(self) -> None:
        seed = self._draw_seed()
        self._play(generate(seed, players=seats_for([None, Level.EXPLORER])), seed)

    def action_start(self) -> None:
        seats = [
            Seat(name, None if sitter == _PERSON else Level(sitter))
            for name, sitter in zip(self._names, self._sitters, strict=True)
            if sitter != _EMPTY
        ]
        shape, seed = self._shape, self._draw_seed()
        self._play(generate(seed, (shape.width, shape.height), seats, shape.bears), seed)

    def _open(self, path: Path) -> None:
        self._play(Labyrinth.load(path), self._draw_seed())

    def _play(self, labyrinth: Labyrinth, seed: int) -> None:
        self.app.push_screen(LocalGame(Terra(labyrinth, seed)))
