"""How things look."""

from core.dungeon.model.kinds import Kind
from tui.dungeon.letters import BOULDER_HOME, LETTERS, LETTERS_WHEN_ON
from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue

_LOOKS: dict[Kind, tuple[str, Hue]] = {
    Kind.PLAYER: ("🧙", "yellow"),
    Kind.OLDER_PLAYER: ("👴", "purple"),
    Kind.WALL: ("🧱", "grey"),
    Kind.EXIT: ("🏁", "green"),
    Kind.BOULDER: ("🟤", "orange"),
    Kind.SWITCH: ("🔘", "cyan"),
    Kind.DOOR: ("🚪", "orange"),
    Kind.PORTAL: ("🌀", "blue"),
    Kind.SWAMP: ("🌿", "green"),
    Kind.SPAWNER: ("🍞", "red"),
    Kind.WIRE: ("──", "grey"),
    Kind.BULB_OFF: ("🔌", "grey"),
    Kind.BULB_ON: ("💡", "yellow"),
    Kind.SWITCH_DOOR: ("🚧", "orange"),
    Kind.TIME_PORTAL: ("🌌", "purple"),
    Kind.ASSASSIN: ("👺", "red"),
    Kind.MERCENARY: ("💂", "red"),
    Kind.ZOMBIE: ("🧟", "red"),
    Kind.SPIDER: ("🕷️", "red"),
    Kind.HYDRA: ("🐉", "red"),
    Kind.TREASURE: ("💰", "yellow"),
    Kind.KEY: ("🔑", "yellow"),
    Kind.WOOD: ("🌲", "cyan"),
    Kind.ARROW: ("📍", "cyan"),
    Kind.HEALTH_POTION: ("💖", "purple"),
    Kind.INVINCIBILITY_POTION: ("🌟", "purple"),
    Kind.INVISIBILITY_POTION: ("👻", "purple"),
    Kind.BOMB: ("💣", "cyan"),
    Kind.SWORD: ("🗡️", "cyan"),
    Kind.BOW: ("🏹", "cyan"),
    Kind.ANDURIL: ("🔱", "cyan"),
    Kind.ARMOUR: ("🧥", "cyan"),
    Kind.MIDNIGHT_ARMOUR: ("🌙", "cyan"),
    Kind.SHIELD: ("🛡️", "cyan"),
    Kind.SCEPTRE: ("🔮", "cyan"),
    Kind.ONE_RING: ("💍", "yellow"),
    Kind.SUN_STONE: ("🌞", "yellow"),
    Kind.TIME_TURNER: ("⏳", "purple"),
}
_SAFE = {Kind.SPIDER: "🐜", Kind.SWORD: "🔪", Kind.SHIELD: "🔰"}
_LOOKS_WHEN_ON: dict[Kind, tuple[str, Hue]] = {
    Kind.DOOR: ("┆ ", "orange"),
    Kind.SWITCH_DOOR: ("╎╎", "green"),
    Kind.SWITCH: ("🔆", "yellow"),
    Kind.WIRE: ("══", "yellow"),
    Kind.BOMB: ("🧨", "red"),
    Kind.MERCENARY: ("🤠", "green"),
    Kind.ASSASSIN: ("😎", "green"),
}

GLYPHS = {
    kind: Glyph(emoji, LETTERS[kind], _SAFE.get(kind, "")) for kind, (emoji, _) in _LOOKS.items()
}
GLYPHS_WHEN_ON = {
    kind: Glyph(emoji, LETTERS_WHEN_ON[kind]) for kind, (emoji, _) in _LOOKS_WHEN_ON.items()
}
HUES = {kind: hue for kind, (_, hue) in _LOOKS.items()}
HUES_WHEN_ON = {kind: hue for kind, (_, hue) in _LOOKS_WHEN_ON.items()}

BOULDER_ON_SWITCH = Glyph("🌕", BOULDER_HOME)
DOOR_THAT_OPENS = Glyph("🔓", "D!")
DEAD_PLAYER = Glyph("💀", "X ")
UNSEEN_PLAYER = Glyph("👤", "@?")
BLAST = Glyph("💥", "**")
TROPHY = Glyph("🏆", "**")
