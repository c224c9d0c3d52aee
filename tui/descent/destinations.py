"""The box that lists the stairs, and the rooms that still hold a prize."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from core.descent.trips import Trip
from core.descent.view import View as Sight
from core.grid import Tile
from core.text import counted
from tui.descent.wording import below, prospects
from tui.dungeon import glyphs
from tui.dungeon.widgets.pictures import icon
from tui.dungeon.wording import capital
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View


def where_to(page: View, sight: Sight, go: Callable[[Tile, str], None]) -> Choice:
    """`go` gets the tile, and a room's hint."""
    rows = []
    for way, at in sorted((way, at) for at, way in sight.stairs.items()):
        label = Text(f"{page.glyph(glyphs.STAIRS[way])} {below(sight, way)}")
        rows.append(Row(label, partial(go, at, ""), _steps(sight, at), about=prospects(sight, way)))
    for name, hint, at, prizes in sorted(sight.rooms, key=lambda room: room.name != "lair"):
        icons = (icon(page, kind) for kind in dict.fromkeys(prizes))
        label = Text(" ").join([Text(f"   {capital(name)}"), *icons])
        rows.append(Row(label, partial(go, at, hint), _steps(sight, at), about=hint))
    warning = "The stairs leave these rooms behind for good." * bool(sight.rooms and sight.stairs)
    return Choice("Where to?", warning, rows, width=64).add_class("low")


def _steps(sight: Sight, at: Tile) -> str:
    """Time is what a detour costs, since the hunters are coming."""
    legs = Trip([at]).legs(sight)
    return counted(len(legs), "step") if legs and legs[-1][1] == at else ""
