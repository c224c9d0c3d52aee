"""The pictures on TerraIncognita's maps: a row for each thing."""

from typing import NamedTuple

from core.terra.model.items import Item
from core.terra.model.locations import Location, Terrain
from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue


class Look(NamedTuple):
    glyph: Glyph
    hue: Hue
    meaning: str  # for the legend


LOOKS: dict[str, Look] = {
    Item.TREASURE: Look(Glyph("💰", "$$"), "yellow", "treasure"),
    Item.BULLETS: Look(Glyph("🔫", "bu"), "yellow", "bullets"),
    Item.GRENADES: Look(Glyph("💣", "gr"), "yellow", "grenades"),
    Item.CONCRETE: Look(Glyph("🧱", "co"), "yellow", "concrete"),
    Location.ARSENAL: Look(Glyph("🏰", "AR"), "cyan", "Arsenal"),
    Location.CONCRETE_FACTORY: Look(Glyph("🏭", "CF"), "cyan", "Factory"),
    Location.SWAMP: Look(Glyph("🐸", "SW"), "cyan", "Swamp"),
    Location.HOSPITAL: Look(Glyph("🏥", "H+"), "cyan", "Hospital"),
    Terrain.PIT: Look(Glyph("🌀", "()"), "cyan", "pit"),
    Terrain.RIVER: Look(Glyph("🌊", "ww"), "cyan", "river"),
    Terrain.MOUTH: Look(Glyph("⚓", "wM"), "cyan", "mouth"),
    "ghost": Look(Glyph("👻", "~~"), "grey", "ghost"),
    "bear": Look(Glyph("🐻", "B!"), "orange", "bear"),
    "dragon": Look(Glyph("🐉", "D!"), "orange", "dragon"),
    "sleeping dragon": Look(Glyph("🐲", "Dz"), "orange", "dragon asleep"),
    "bear near": Look(Glyph("🐾", "B?"), "orange", "bear near"),
    "faint snore": Look(Glyph("z2", "z2"), "orange", "snore 2 away"),
    "close snore": Look(Glyph("z1", "z1"), "orange", "snore 1 away"),
    "treasure maybe": Look(Glyph("$?", "$?"), "yellow", "maybe treasure"),
}
