"""The picture and colours of what is on a tile."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from core.dungeon.model.kinds import CREATURES, Kind
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from tui.dungeon import glyphs
from tui.dungeon.letters import is_boulder_home, letters, logic_mark, wire_in_wall
from tui.dungeon.looks import look_of
from tui.kit.palette import Hue, Palette
from tui.kit.view import View

# Orange is the enemies' ground, and red is too like it, so no key, door or portal has either.
_TAG_HUES: tuple[Hue, ...] = "cyan", "yellow", "blue", "purple", "green", "grey"
_NAMED_HUES: dict[str, Hue] = {"red": "purple", "orange": "yellow", **{h: h for h in _TAG_HUES}}


def icon(view: View, kind: Kind) -> Text:
    return Text.assemble(picture(view, [Seen(Thing(kind, (0, 0)))]))


def picture(view: View, pile: Sequence[Seen]) -> tuple[str, Style]:
    palette, in_ascii = view.palette, view.shell.glyph_set == "ascii"
    if (wire := wire_in_wall(pile)) and not in_ascii:
        drawn, style = picture(view, [wire])
        return drawn, style + (palette.wash("grey", 0.3) or Style(reverse=True))
    thing, look = pile[0].thing, look_of(pile[0])
    # Where no tint can show which key fits which door, letters must.
    needs_its_tag = not palette.rich and thing.kind in (Kind.KEY, Kind.DOOR, Kind.PORTAL)
    if in_ascii or needs_its_tag or logic_mark(thing):
        drawn = letters(pile)
    elif is_boulder_home(pile):
        drawn = view.glyph(glyphs.BOULDER_ON_SWITCH)
    else:
        drawn = view.glyph(
            (pile[0].on and glyphs.GLYPHS_WHEN_ON.get(thing.kind)) or glyphs.GLYPHS[thing.kind]
        )
    if is_enemy(pile[0]):
        return drawn, enemy_style(palette)
    quiet = thing.kind in (Kind.WALL, Kind.SWAMP, Kind.WIRE)
    return drawn, palette.ink(look.hue) if quiet else palette.bold(look.hue)


def is_enemy(seen: Seen) -> bool:
    return seen.thing.kind in CREATURES and not seen.on


def enemy_style(palette: Palette) -> Style:
    return Style(reverse=True, bold=True) if palette.depth == "none" else palette.tile("orange")


def ground_of(palette: Palette, pile: Sequence[Seen]) -> Style | None:
    """The ground shows through whatever stands on it, and a key shares a hue with its door."""
    if is_enemy(pile[0]):
        return enemy_style(palette)
    for seen in pile:
        (thing, on), hue = seen, look_of(seen).hue
        if thing.kind in (Kind.KEY, Kind.PORTAL) or (thing.kind is Kind.DOOR and not on):
            tag = thing.key or thing.colour or ""
            by_number = _TAG_HUES[(sum(map(ord, tag)) or 1) % len(_TAG_HUES)]
            return palette.wash(_NAMED_HUES.get(tag, by_number), 0.4)
        if logic_mark(thing) and thing.kind is not Kind.SWITCH:  # Drawn as letters, so tint it.
            return palette.wash("green" if on else "blue", 0.3)
        if thing.kind in (Kind.SWITCH, Kind.WIRE) and on:
            return palette.wash("yellow", 0.15)
        if thing.kind in (Kind.SWITCH, Kind.SWAMP, Kind.EXIT):
            return palette.wash(hue, 0.2)
    return None
