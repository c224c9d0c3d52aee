"""Names for the pictures that are in view."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from core.grid import Tile, distance
from tui.dungeon import glyphs
from tui.dungeon.explain import name_of
from tui.dungeon.letters import is_boulder_home, logic_mark, wire_in_wall
from tui.dungeon.widgets.board import picture
from tui.kit.glyphs import Glyph
from tui.kit.view import View


def legend(
    view: View, piles: Iterable[list[Seen]], signs: Mapping[Tile, Glyph], here: Tile
) -> dict[str, Text]:
    """A line for each different picture, by its name, the nearest first."""
    lines: dict[str, Text] = {}
    for pile in sorted(piles, key=lambda pile: distance(pile[0].thing.at, here)):
        bare = [
            Seen(Thing(t.kind, here, logic=t.logic if logic_mark(t) else None), on)
            for t, on in pile
            if t.kind is not Kind.PLAYER
        ]
        if not bare:
            continue
        fits = signs.get(pile[0].thing.at) is glyphs.DOOR_THAT_OPENS
        name = "door for your key" if fits else _name(bare)
        if name not in lines:
            drawn = view.glyph(glyphs.DOOR_THAT_OPENS) if fits else picture(view, bare)
            lines[name] = Text.assemble(drawn, (f" {name}", view.palette.dim))
    return lines


def _name(pile: list[Seen]) -> str:
    if is_boulder_home(pile):
        return "boulder on a switch"
    if wire_in_wall(pile):
        return "wire in a wall"
    label = pile[0].thing.kind.label
    return label + name_of(pile[0])[len(label) :]
