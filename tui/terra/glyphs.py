"""The pictures on TerraIncognita's maps: a row for each thing."""

from typing import NamedTuple

from core.terra.model.items import Item
from core.terra.model.locations import Location, Terrain
from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue


class MapLook(NamedTuple):
    glyph: Glyph
    hue: Hue
    meaning: str  # for the legend


LOOKS: dict[str, MapLook] = {
    Item.TREASURE: MapLook(Glyph("💰", "$$"), "yellow", "treasure"),
    Item.BULLETS: MapLook(Glyph("🔫", "bu"), "yellow", "bullets"),
    Item.GRENADES: MapLook(Glyph("💣", "gr"), "yellow", "grenades"),
    Item.CONCRETE: MapLook(Glyph("🧱", "co"), "yellow", "concrete"),
    Location.ARSENAL: MapLook(Glyph("🏰", "AR"), "cyan", "Arsenal"),
    Location.CONCRETE_FACTORY: MapLook(Glyph("🏭", "CF"), "cyan", "Factory"),
    Location.SWAMP: MapLook(Glyph("🐸", "SW"), "cyan", "Swamp"),
    Location.HOSPITAL: MapLook(Glyph("🏥", "H+"), "cyan", "Hospital"),
    Terrain.PIT: MapLook(Glyph("🌀", "()"), "cyan", "pit"),
    Terrain.RIVER: MapLook(Glyph("🌊", "ww"), "cyan", "river"),
    Terrain.MOUTH: MapLook(Glyph("⚓", "wM"), "cyan", "mouth"),
    "ghost": MapLook(Glyph("👻", "~~"), "grey", "ghost"),
    "bear": MapLook(Glyph("🐻", "B!"), "orange", "bear"),
    "dragon": MapLook(Glyph("🐉", "D!"), "orange", "dragon"),
    "sleeping dragon": MapLook(Glyph("🐲", "Dz"), "orange", "dragon asleep"),
    "bear near": MapLook(Glyph("🐾", "B?"), "orange", "bear near"),
    "faint snore": MapLook(Glyph("z2", "z2"), "orange", "snore 2 away"),
    "close snore": MapLook(Glyph("z1", "z1"), "orange", "snore 1 away"),
    "treasure maybe": MapLook(Glyph("$?", "$?"), "yellow", "maybe treasure"),
}
