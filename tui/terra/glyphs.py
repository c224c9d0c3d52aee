"""The pictures on TerraIncognita's maps."""

from core.terra.model.items import Item
from core.terra.model.locations import Location
from tui.kit.glyphs import Glyph

BEAR = Glyph("🐻", "B!")
GHOST = Glyph("👻", "~~")
ITEMS = {
    Item.TREASURE: Glyph("💰", "$$"),
    Item.BULLETS: Glyph("🔫", "bu"),
    Item.GRENADES: Glyph("💣", "gr"),
    Item.CONCRETE: Glyph("🧱", "co"),
}
LOCATIONS = {
    Location.ARSENAL: Glyph("🏰", "AR"),
    Location.CONCRETE_FACTORY: Glyph("🏭", "CF"),
    Location.SWAMP: Glyph("🐸", "SW"),
    Location.HOSPITAL: Glyph("🏥", "H+"),
}
