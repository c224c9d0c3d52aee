"""The notebook on the whole screen, with a cursor and a pencil."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.text import Text
from textual.geometry import Region

from core.errors import Refused
from core.grid import BY_STEP, Tile
from core.terra.notebook.page import Spot, minus, plus
from core.terra.notebook.pencil import LONGEST_NOTE, Fragment
from tui.kit import keys
from tui.kit.dialogs import Prompt
from tui.kit.page import Page
from tui.kit.sheet import Sheet
from tui.terra.binder import Binder
from tui.terra.looks import PENCIL, Looks
from tui.terra.widgets.known_chart import KnownChart
from tui.terra.widgets.notebook_panel import MOST_DRAWN, paint_fragments

_IN_VIEW = 3  # tiles either side of the middle, on the smallest screen


@dataclass(slots=True)
class _Laying:
    """A guess that is being made: `piece` is a tile of another fragment, now laid on `tile`."""

    piece: Spot
    tile: Tile


class NotebookPage(Page):
    HEADING = "TerraIncognita · Notebook"
    ABOUT = (
        "The map, as far as the messages prove it. A fall or a current begins a new fragment, "
        "with a letter of its own. Fragments are joined when the messages prove how they lie."
        "\n\nUntil then you may guess: lay one on another, and they are drawn as one. Guesses, "
        "notes and pencilled walls are purple, and nothing is deduced from them."
        "\n\nIf someone on another fragment destroys or builds a wall, it could be one on this. "
        "Such borders read 'was a wall' or 'was open' until they are tried again, or the "
        "fragments are joined."
    )
    BINDINGS = [
        *keys.arrows("arrow", "Move the cursor, or the fragment that you are laying", "move"),
        keys.SWITCH.does("switch", "The next fragment", "next"),
        keys.CHOOSE.does("note", "Write a note on the tile, or keep the guess", "note"),
        keys.WALL.does("wall", "Then an arrow: pencil a wall, or rub it out", "wall"),
        keys.MOVE.does("guess", "Guess: lay another fragment on this one", "guess"),
        keys.REMOVE.does("erase", "Rub out the tile's note, or else the last guess", "erase"),
    ]

    def __init__(self, binder: Binder, changed: Callable[[], object] = lambda: None) -> None:
        """`changed` is called after each stroke of the pencil."""
        super().__init__()
        self._binder, self._changed = binder, changed
        self._atlas, self._pencil = binder.notebook.atlas, binder.pencil
        self._looks = Looks(self, binder.notebook.setup)
        self._cursor = binder.here  # A spot stays good if a hosted game joins its page meanwhile.
        self._laying: _Laying | None = None
        self._walling = False

    def _fragments(self) -> list[Fragment]:
        """The one with the cursor comes first."""
        fragments = self._binder.fragments()
        first = next(n for n, each in enumerate(fragments) if each.place(self._cursor) is not None)
        return fragments[first:] + fragments[:first]

    def _at_cursor(self) -> tuple[Fragment, Tile]:
        fragment = self._fragments()[0]
        return fragment, fragment.place(self._cursor) or (0, 0)

    def _laid(self) -> Fragment | None:
        """The fragment with the cursor, with the one that is being laid on it."""
        base, *others = self._fragments()
        for other in others:
            if self._laying and (tile := other.place(self._laying.piece)) is not None:
                return base.with_laid(other, minus(self._laying.tile, tile))
        return None

    def about(self) -> Text:
        return Text.assemble(self.ABOUT, "\n\n", self._looks.key())

    def status(self) -> str:
        fragments = self._fragments()
        return f"Fragment {fragments[0].name}, one of {len(fragments)}" if fragments[1:] else ""

    def hint_words(self) -> dict[keys.Key, str]:
        last = {keys.HELP: "help", keys.BACK: "cancel"}
        if self._walling:
            return dict.fromkeys(keys.ARROWS, "which side?") | last
        if self._laying:
            words = {keys.SWITCH: "another fragment", keys.CHOOSE: "keep"}
            return dict.fromkeys(keys.ARROWS, "move it") | words | last
        return super().hint_words()

    def paint(self, sheet: Sheet) -> None:
        binder, (fragment, tile) = self._binder, self._at_cursor()
        setup, laid = binder.notebook.setup, self._laid()
        room, focus = [tile], tile
        if self._laying and laid:
            tile, base = self._laying.tile, KnownChart(self._looks, binder, fragment)
            focus = _near(base.columns, tile[0]), _near(base.rows, tile[1])
        if laid or binder.blank:  # Room all round keeps the map still while something moves on it.
            room += (1 - setup.width, 1 - setup.height), (setup.width - 1, setup.height - 1)
        first = KnownChart(self._looks, binder, laid or fragment, room)
        first.cursor = tile
        others = [] if laid else self._fragments()[1:MOST_DRAWN]
        charts = [first, *(KnownChart(self._looks, binder, other) for other in others)]
        paint_fragments(sheet, Region(0, 0, sheet.width, sheet.height - 1), binder, charts, focus)
        sheet.line(1, sheet.height - 1, self._comment(first, tile), sheet.width - 2)

    def _comment(self, chart: KnownChart, tile: Tile) -> Text:
        """What is wrong with the guess, and what is on the cursor's tile."""
        palette, fragment = self.palette, chart.fragment
        things = [self._looks.name(name) for name, at in chart.positions.items() if at == tile]
        things += (Text.assemble(mark, " ", says) for mark, says in chart.marks(tile) if says)
        parts = [Text.assemble("Here: ", Text("  ").join(things) or "nothing known")]
        if self._laying:
            parts = [Text(f"Laying {fragment.name}", palette.bold(PENCIL))]
        if objection := self._binder.objection(fragment):
            parts.append(Text(f"it cannot lie so: {objection}", palette.bad))
        elif self._laying and self._binder.full:
            parts.append(Text("it could lie so", palette.good))
        return Text(" · ", palette.dim).join(parts)

    def action_arrow(self, dx: int, dy: int) -> None:
        fragment, tile = self._at_cursor()
        setup = self._binder.notebook.setup
        if self._walling:
            self._walling = False
            self._pencil.toggle_wall(self._atlas, fragment, tile, BY_STEP[dx, dy])
            self._changed()
            return
        x, y = plus(self._laying.tile if self._laying else tile, (dx, dy))
        # No tile of the field is further than this from the page's first.
        if abs(x) < setup.width and abs(y) < setup.height:
            if self._laying:
                self._laying.tile = x, y
            else:
                self._cursor = Spot(fragment.page, (x, y))

    def action_switch(self) -> None:
        others = self._fragments()[1:]
        self._walling = False
        if not others:
            raise Refused("There is no other fragment.")
        if self._laying is None:
            self._cursor = self._handle(others[0])
            return
        piece = self._laying.piece
        now = next((n for n, other in enumerate(others) if other.place(piece) is not None), -1)
        self._laying.piece = self._handle(others[(now + 1) % len(others)])

    def _handle(self, fragment: Fragment) -> Spot:
        """The tile by which a fragment is held: the owner's, or else its first."""
        here = self._binder.here
        return here if fragment.place(here) is not None else Spot(fragment.page, (0, 0))

    def action_note(self) -> None:
        fragment, tile = self._at_cursor()
        self._walling = False
        if laying := self._laying:
            if self._laid():
                self._pencil.guess(Spot(fragment.page, laying.tile), laying.piece)
            self._laying = None
            self._changed()
            return
        old = self._pencil.notes_on(self._atlas, fragment).get(tile, "")[:LONGEST_NOTE]
        hint = "the map shows its first two letters"
        self.app.push_screen(Prompt("Note", self._write, old, hint, LONGEST_NOTE))

    def _write(self, text: str) -> None:
        self._pencil.write(self._atlas, *self._at_cursor(), text)
        self._changed()

    def action_wall(self) -> None:
        self._walling = not (self._walling or self._laying)

    def action_guess(self) -> None:
        others = self._fragments()[1:]
        if not others:
            raise Refused("There is no other fragment to lay on this one.")
        self._walling = False
        self._laying = _Laying(self._handle(others[0]), self._at_cursor()[1])

    def action_erase(self) -> None:
        fragment, tile = self._at_cursor()
        if self._laying or self._walling:
            self.action_back()
        elif tile in self._pencil.notes_on(self._atlas, fragment):
            self._write("")
        elif self._pencil.take_apart(self._atlas, fragment):
            self._changed()
        else:
            raise Refused("There is no note here, and no guess.")

    def action_back(self) -> None:
        if self._laying or self._walling:
            self._laying, self._walling = None, False
        else:
            self.close()


def _near(lines: range, held: int) -> int:
    """The middle row or column, or as near to it as keeps the `held` one in view."""
    return max(held - _IN_VIEW, min(lines[len(lines) // 2], held + _IN_VIEW))
