"""The list of brushes, which typing narrows down."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from core.errors import Refused
from tui.dungeon.editor.brush import KINDS, matching
from tui.dungeon.explain import name_of
from tui.dungeon.widgets.pictures import picture
from tui.kit.dialogs import Prompt
from tui.kit.rows import Listing, Row
from tui.kit.sheet import Sheet


class BrushFinder(Prompt, Listing):
    ABOUT = (
        "Type the first letters of a brush, such as 'bou' or 'gate xor', and press enter. "
        "The word 'quit' goes back, and 'help' shows this."
    )
    DEFAULT_CSS = """
    BrushFinder > Vertical { width: 50; height: 18; }
    BrushFinder Input { offset: 4 1; width: 44; }
    """

    def __init__(self, current: Kind, then: Callable[[Thing], object]) -> None:
        super().__init__("Brush", lambda _: None, hint="type to find", longest=40)
        self._take = then
        self.list.index = KINDS.index(current)
        self._listed = ""
        """The text that the cursor's place in the list was chosen for."""

    def rows(self) -> Sequence[Row]:
        return [
            Row(
                Text.assemble(picture(self, [Seen(thing)]), f" {name_of(Seen(thing))}"),
                partial(self.answer, partial(self._take, thing)),
            )
            for thing in matching(self.field.value)
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "choose"), ("help", "for help"), ("esc", "back")]

    def on_input_changed(self) -> None:
        with self.acting():
            self._follow_text()

    def action_move(self, step: int) -> None:
        self._follow_text()
        super().action_move(step)

    def action_accept(self) -> None:
        self._follow_text()  # Enter can arrive before the field has reported its change.
        if self.field.value.strip().lower() in ("help", "quit"):
            super().action_accept()
        elif self.list.current:
            self.list.choose()
        else:
            raise Refused("No brush has that name.")

    def _follow_text(self) -> None:
        if self.field.value != self._listed:
            self._listed, self.list.index, self.notice = self.field.value, 0, Text()

    def paint(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, self._title)
        sheet.put(inside.x, inside.y, ">", self.palette.key)
        self.list.paint(sheet, inside.shrink((2, 0, 0, 0)), self.palette)
