"""What the editor paints with, and the palette that shows the choice."""

from functools import partial
from typing import Any

from rich.text import Text
from textual.geometry import Region

from core.dungeon.formats.draft import COLOURS
from core.dungeon.model.config import Config
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.model.level import Thing
from core.dungeon.model.numbers import standard_numbers
from core.dungeon.view import Seen
from core.errors import Refused
from core.grid import Tile
from core.text import as_name
from tui.dungeon.explain import about, name_of
from tui.dungeon.widgets.pictures import picture
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet
from tui.kit.view import View

KINDS: list[Kind] = [kind for kind in Kind if kind not in (Kind.OLDER_PLAYER, Kind.BULB_ON)]
_KEY_IDS = "key", [str(number) for number in range(1, 10)]
_DETAILS: dict[Kind, tuple[str, list[Any]]] = {
    Kind.KEY: _KEY_IDS,
    Kind.DOOR: _KEY_IDS,
    Kind.PORTAL: ("colour", list(COLOURS)),
    Kind.SWAMP: ("movement_factor", [2, 3, 4, 5, 10]),
    Kind.BULB_OFF: ("logic", list(Logic)),
    Kind.SWITCH_DOOR: ("logic", list(Logic)),
    Kind.SWITCH: ("logic", [None, *Logic]),
    Kind.BOMB: ("logic", [None, *Logic]),
}
_ACROSS = 6


def matching(query: str) -> list[Thing]:
    """The brushes with a word that begins with each typed word. 'gate x' finds the xor gate."""
    typed = as_name(query).split("_")

    def missed(names: str) -> list[str]:
        return [word for word in typed if f"_{word}" not in f"_{as_name(names)}"]

    found = []
    for kind in KINDS:
        names = f"{kind.label} {kind.value}"
        field, details = _DETAILS.get(kind, ("", []))
        if not missed(names):
            found.append(Thing(kind, (0, 0)))
        else:
            fitting = (each for each in details if each and not missed(f"{names} {each}"))
            found += [Thing(kind, (0, 0), **{field: detail}) for detail in fitting]
    # 'door' should give the door before the gate, whose type is `switch_door`.
    return sorted(found, key=lambda thing: not as_name(thing.kind.label).startswith(typed[0]))


class Brush:
    def __init__(self) -> None:
        self.kind = Kind.WALL
        self._chosen: dict[Kind, Any] = {kind: values[0] for kind, (_, values) in _DETAILS.items()}

    @property
    def has_detail(self) -> bool:
        return self.kind in _DETAILS

    def thing(self, at: Tile) -> Thing:
        detail = {_DETAILS[self.kind][0]: self._chosen[self.kind]} if self.has_detail else {}
        return Thing(self.kind, at, **detail)

    def take(self, thing: Thing) -> None:
        """Its kind, and its detail if it has one."""
        self.kind = thing.kind
        if self.has_detail and (detail := getattr(thing, _DETAILS[thing.kind][0])):
            self._chosen[thing.kind] = detail

    def turn(self, step: int) -> None:
        self.kind = cycled(KINDS, self.kind, step)

    def vary(self, step: int) -> None:
        if not self.has_detail:
            raise Refused(f"A {self.kind.label} has nothing to vary.")
        self._chosen[self.kind] = cycled(_DETAILS[self.kind][1], self._chosen[self.kind], step)

    def paint(self, view: View, sheet: Sheet, area: Region, config: Config | None) -> None:
        palette = view.palette
        for index, kind in enumerate(KINDS):
            row, column = divmod(index, _ACROSS)
            cell = Region(area.x + 4 * column, area.y + row, 4, 1)
            sheet.put(cell.x + 1, cell.y, *picture(view, [Seen(Thing(kind, (0, 0)))]))
            sheet.button(cell, partial(self.take, Thing(kind, (0, 0))))
            if kind is self.kind:
                sheet.put(cell.x, cell.y, "[", palette.title)
                sheet.put(cell.x + 3, cell.y, "]", palette.title)
                sheet.tint(cell, palette.wash("yellow", 0.4))
        y, thing = area.y + len(KINDS) // _ACROSS + 1, self.thing((0, 0))
        name = Text(name_of(Seen(thing)), palette.strong)
        if self.has_detail:
            name = Text.assemble(("‹ ", palette.key), name, (" ›", palette.key))
            sheet.button(Region(area.x, y, area.width, 1), partial(self.vary, 1))
        sheet.line(area.x, y, name, area.width)
        text = Text(about(thing, standard_numbers(), config), palette.dim)
        sheet.paragraph(Region(area.x, y + 1, area.width, area.bottom - y - 1), text)
