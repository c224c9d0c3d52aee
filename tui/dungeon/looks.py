"""How each kind of thing looks, and what the player is told of it. No Textual here."""

from typing import TYPE_CHECKING, NamedTuple

from core.dungeon.model.kinds import Kind
from core.dungeon.view import Seen

if TYPE_CHECKING:
    from tui.kit.palette import Hue


class Look(NamedTuple):
    emoji: str
    letters: str
    hue: "Hue"
    about: str = ""
    """`{n...}` is one of the game's numbers. Gear has none: its numbers say it all."""
    safe: str = ""
    """Stands in for an emoji on whose width terminals disagree."""
    on: "Look | None" = None
    """When it is open, live, placed or an ally. This one's `about` is that word."""


LOOKS = {
    Kind.PLAYER: Look("🧙", "@ ", "yellow", "That is you."),
    Kind.OLDER_PLAYER: Look(
        "👴",
        "@'",
        "purple",
        "Repeats what you did. A sun stone or midnight armour keeps the peace.",
    ),
    Kind.WALL: Look("██", "##", "grey", "Stops all but spiders."),
    Kind.EXIT: Look("🏁", ">>", "green", "Stand here once the rest of the goal is done."),
    Kind.BOULDER: Look("🟤", "()", "orange", "Walk into it to push it. It cannot be pulled."),
    Kind.SWITCH: Look(
        "🔘", "__", "cyan", "On while a boulder rests on it.", on=Look("🔆", "^^", "yellow", "on")
    ),
    Kind.DOOR: Look(
        "🚪",
        "D ",
        "orange",
        "Opens to its own key or a sun stone.",
        on=Look("┆ ", "' ", "orange", "open"),
    ),
    Kind.PORTAL: Look("🌀", "P ", "blue", "Leads to the tile beyond its twin."),
    Kind.SWAMP: Look("≈≈", "~~", "cyan", "Leaving takes several tries, for enemies too."),
    Kind.SPAWNER: Look("🍞", "{}", "red", "Makes zombies. Smash it from beside it with a weapon."),
    Kind.WIRE: Look(
        "──", "--", "grey", "Carries a switch's signal.", on=Look("══", "==", "yellow", "live")
    ),
    Kind.BULB_OFF: Look("🔌", "o.", "grey", "Lights up with its circuit."),
    Kind.BULB_ON: Look("💡", "O*", "yellow", "Lit by its circuit."),
    Kind.SWITCH_DOOR: Look(
        "🚧",
        "||",
        "orange",
        "Open only while its circuit says so.",
        on=Look("╎╎", "::", "green", "open"),
    ),
    Kind.TIME_PORTAL: Look(
        "🌌", "T<", "purple", "Sends you {n.time_portal_ticks} ticks into the past."
    ),
    Kind.ASSASSIN: Look(
        "👺",
        "A ",
        "red",
        "Hunts you. Its bribe is a treasure and the One Ring.",
        on=Look("😎", "a+", "green", "ally"),
    ),
    Kind.MERCENARY: Look(
        "💂",
        "M ",
        "red",
        "Hunts you. A treasure bribes it from {n.bribe_range} tiles away.",
        on=Look("🤠", "m+", "green", "ally"),
    ),
    Kind.ZOMBIE: Look("🧟", "Z ", "red", "Wanders at random."),
    Kind.SPIDER: Look("🕷️", "S ", "red", "Circles over walls, and turns at boulders.", safe="🐜"),
    Kind.HYDRA: Look("🐉", "H ", "red", "Wanders. Any blow but Anduril's may heal it."),
    Kind.TREASURE: Look("💰", "$ ", "yellow", "For goals, bribes and recipes."),
    Kind.KEY: Look("🔑", "k ", "yellow", "Opens its door. You can carry one at a time."),
    Kind.WOOD: Look("🌲", "wd", "cyan", "For bows, shields and sceptres."),
    Kind.ARROW: Look("📍", "->", "cyan", "For bows and sceptres."),
    Kind.HEALTH_POTION: Look("💖", "!h", "purple", "Restores all health."),
    Kind.INVINCIBILITY_POTION: Look(
        "🌟",
        "!*",
        "purple",
        "For {n.invincibility_ticks} ticks enemies flee, or die at a touch. Useless on hard.",
    ),
    Kind.INVISIBILITY_POTION: Look(
        "👻", "!?", "purple", "No battles and no pursuit for {n.invisibility_ticks} ticks."
    ),
    Kind.BOMB: Look(
        "💣",
        "b ",
        "cyan",
        "Once placed, it blasts the tiles around when a switch or wire beside it comes on.",
        on=Look("🧨", "B!", "red", "placed"),
    ),
    Kind.SWORD: Look("🗡️", "/ ", "cyan", safe="🔪"),
    Kind.BOW: Look("🏹", "|)", "cyan"),
    Kind.ANDURIL: Look("🔱", "/*", "cyan"),
    Kind.ARMOUR: Look("🧥", "[ ", "cyan"),
    Kind.MIDNIGHT_ARMOUR: Look("🌙", "[*", "cyan"),
    Kind.SHIELD: Look("🛡️", "0 ", "cyan", safe="🔰"),
    Kind.SCEPTRE: Look(
        "🔮",
        "Y ",
        "cyan",
        "Makes allies of all mercenaries and assassins for {n.sceptre_ticks} ticks.",
    ),
    Kind.ONE_RING: Look("💍", "=o", "yellow", "Brings you back from one death."),
    Kind.SUN_STONE: Look("🌞", "<>", "yellow", "Opens any door and pays bribes, and is kept."),
    Kind.TIME_TURNER: Look(
        "⏳", "t<", "purple", "Turns back time. You keep your place, health and pack."
    ),
}


def look_of(seen: Seen) -> Look:
    look = LOOKS[seen.thing.kind]
    return look.on if seen.on and look.on else look
