"""Names for the pictures that are in view."""

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from core.grid import Tile, distance
from tui.dungeon import glyphs
from tui.dungeon.letters import is_boulder_home, logic_mark, wire_in_wall
from tui.dungeon.widgets.outlook import Outlook
from tui.dungeon.widgets.painter import is_bare_wall
from tui.dungeon.widgets.pictures import is_enemy, picture
from tui.kit.glyphs import Glyph

_SIGNS = {
    glyphs.DOOR_THAT_OPENS: "door for your key",
    **{glyph: f"{way} stairs" for way, glyph in glyphs.STAIRS.items()},
}


def legend(
    outlook: Outlook, piles: Iterable[Sequence[Seen]], signs: Mapping[Tile, Glyph]
) -> dict[str, Text]:
    """A line for each different picture but the enemies', by its name, the nearest first."""
    view, here = outlook.page, outlook.world.player.at
    lines: dict[str, Text] = {}
    others = (pile for pile in piles if not is_enemy(pile[0]))
    for pile in sorted(others, key=lambda pile: distance(pile[0].thing.at, here)):
        bare = [
            Seen(Thing(t.kind, here, logic=t.logic if logic_mark(t) else None), on)
            for t, on in pile
            if t.kind not in (Kind.PLAYER, Kind.OLDER_PLAYER)
        ]
        if not bare or is_enemy(bare[0]) or is_bare_wall(bare):
            continue
        sign = signs.get(pile[0].thing.at)
        name = _SIGNS[sign] if sign in _SIGNS else _name(outlook, bare)
        if name not in lines:
            drawn = view.glyph(sign) if sign in _SIGNS else picture(view, bare)
            lines[name] = Text.assemble(drawn, (f" {name}", view.palette.dim))
    return lines


def _name(outlook: Outlook, pile: Sequence[Seen]) -> str:
    if is_boulder_home(pile):
        return "boulder on a switch"
    if wire_in_wall(pile):
        return "wire in a wall"
    name, is_proper = outlook.name(pile[0]), pile[0].thing.kind.label[0].isupper()
    return name if is_proper else name[0].lower() + name[1:]
