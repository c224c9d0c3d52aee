"""How players and things look, the same in the log, the notebook and the reveal."""

from collections.abc import Collection

from rich.style import Style
from rich.text import Text

from core.terra.model.items import Item
from core.terra.model.things import Setup
from core.terra.referee.tally import Player
from tui.kit.palette import Hue, Palette
from tui.kit.view import View
from tui.terra.glyphs import LOOKS
from tui.terra.lesson import GOAL, LessonPart

PENCIL: Hue = "purple"
SEAT_HUES: tuple[Hue, ...] = ("red", "blue", "green", "yellow", "purple", "orange")

Mark = tuple[Text, str]
"""A picture two cells wide, and its meaning for the legend."""


class Looks:
    def __init__(self, view: View, setup: Setup) -> None:
        self._view = view
        # Green is green in any seat. The other names share out the colours that are left.
        self._hues = {name: hue for name in setup.names for hue in SEAT_HUES if name.lower() == hue}
        spare = (hue for hue in SEAT_HUES if hue not in self._hues.values())
        for name in setup.names:
            self._hues[name] = self._hues.get(name) or next(spare)
        tags = [name[:2].title() for name in setup.names]
        # Two letters tell players apart without colour; where they cannot, the seat's number does.
        self._tags = {
            name: tag if tag.isascii() and len(tag) == 2 and tags.count(tag) == 1 else f"P{seat}"
            for seat, (name, tag) in enumerate(zip(setup.names, tags, strict=True), 1)
        }

    @property
    def palette(self) -> Palette:
        return self._view.palette

    @property
    def ascii(self) -> bool:
        return self._view.shell.glyph_set == "ascii"

    def style(self, name: str) -> Style:
        return self.palette.bold(self._hues.get(name, "grey"))

    def name(self, name: str) -> Text:
        return Text(name, self.style(name))

    def tag(self, name: str) -> Text:
        return Text(self._tags[name], self.style(name) + Style(reverse=True))

    def player(self, player: Player) -> list[Mark]:
        marks = [(self.tag(player.name), "")]
        if player.ghost:
            marks.append(self.mark("ghost"))
        if player.has(Item.TREASURE):
            marks.append(self.mark(Item.TREASURE))
        return marks

    def things(self, items: Collection[Item], ground: str | None) -> list[Mark]:
        """What lies on a tile, the most important first."""
        marks = [self.mark(item) for item in Item if item in items]
        if ground:
            marks.insert(1 if Item.TREASURE in items else 0, self.mark(ground))
        return marks

    def pit_number(self, number: int) -> Mark:
        return Text(f"{number:<2}"[-2:], self.palette.ink("cyan")), "drops to the next"

    def key(self) -> Text:
        """Every picture and its meaning, since a small legend has no room for them all."""
        entries = [
            Text.assemble(picture, f" {meaning:<15}") for picture, meaning in map(self.mark, LOOKS)
        ]
        rows = (entries[first : first + 4] for first in range(0, len(entries), 4))
        return Text("\n").join(Text().join(row) for row in rows)

    def lesson(self, sections: list[LessonPart]) -> Text:
        palette = self.palette
        lines = [Text(line, palette.strong) for line in GOAL]
        for section in sections:
            style = palette.key if section.commands else palette.strong
            lines += Text(), Text(section.heading, palette.title)
            lines += (Text.assemble((term, style), meaning) for term, meaning in section.table())
        return Text("\n").join(lines)

    def mark(self, thing: str) -> Mark:
        look = LOOKS[thing]
        return Text(self._view.glyph(look.glyph), self.palette.bold(look.hue)), look.meaning
