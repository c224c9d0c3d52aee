"""The dungeon in ASCII, two letters a tile. The command line uses it too, so no Textual here."""

from core.dungeon.model.kinds import BULBS, Kind, Logic
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen

LETTERS = {
    Kind.PLAYER: "@ ",
    Kind.OLDER_PLAYER: "@'",
    Kind.WALL: "##",
    Kind.EXIT: ">>",
    Kind.BOULDER: "()",
    Kind.SWITCH: "__",
    Kind.DOOR: "D ",
    Kind.PORTAL: "P ",
    Kind.SWAMP: "~~",
    Kind.SPAWNER: "{}",
    Kind.WIRE: "--",
    Kind.BULB_OFF: "o.",
    Kind.BULB_ON: "O*",
    Kind.SWITCH_DOOR: "||",
    Kind.TIME_PORTAL: "T<",
    Kind.ASSASSIN: "A ",
    Kind.MERCENARY: "M ",
    Kind.ZOMBIE: "Z ",
    Kind.SPIDER: "S ",
    Kind.HYDRA: "H ",
    Kind.TREASURE: "$ ",
    Kind.KEY: "k ",
    Kind.WOOD: "wd",
    Kind.ARROW: "->",
    Kind.HEALTH_POTION: "!h",
    Kind.INVINCIBILITY_POTION: "!*",
    Kind.INVISIBILITY_POTION: "!?",
    Kind.BOMB: "b ",
    Kind.SWORD: "/ ",
    Kind.BOW: "|)",
    Kind.ANDURIL: "/*",
    Kind.ARMOUR: "[ ",
    Kind.MIDNIGHT_ARMOUR: "[*",
    Kind.SHIELD: "0 ",
    Kind.SCEPTRE: "Y ",
    Kind.ONE_RING: "=o",
    Kind.SUN_STONE: "<>",
    Kind.TIME_TURNER: "t<",
}
LETTERS_WHEN_ON = {
    Kind.DOOR: "' ",
    Kind.SWITCH_DOOR: "::",
    Kind.SWITCH: "^^",
    Kind.WIRE: "==",
    Kind.BOMB: "B!",
    Kind.MERCENARY: "m+",
    Kind.ASSASSIN: "a+",
}
FLOOR = ". "
BOULDER_HOME = "[]"
LOGIC_MARKS = {Logic.OR: "|", Logic.AND: "&", Logic.XOR: "^", Logic.NOT: "!", Logic.CO_AND: "="}


def letters(pile: list[Seen]) -> str:
    """For all that is on a tile, from the top down."""
    if not pile:
        return FLOOR
    if is_boulder_home(pile):
        return BOULDER_HOME
    if wire := wire_in_wall(pile):
        return LETTERS[Kind.WALL][0] + letters([wire])[0]
    thing, on = pile[0]
    if mark := logic_mark(thing):
        return (LETTERS | (LETTERS_WHEN_ON if on else {}))[thing.kind][0] + mark
    if on and thing.kind in LETTERS_WHEN_ON:
        return LETTERS_WHEN_ON[thing.kind]
    tag = (thing.key or thing.colour or "")[:1]
    return LETTERS[thing.kind][0] + tag if tag.isascii() and tag.isalnum() else LETTERS[thing.kind]


def logic_mark(thing: Thing) -> str:
    """The second letter of a thing with a logic. A gate or bulb with the usual `or` has none."""
    is_usual = thing.logic is Logic.OR and (thing.kind is Kind.SWITCH_DOOR or thing.kind in BULBS)
    return LOGIC_MARKS[thing.logic] if thing.logic and not is_usual else ""


def wire_in_wall(pile: list[Seen]) -> Seen | None:
    in_wall = pile[0].thing.kind is Kind.WALL
    return next((seen for seen in pile if in_wall and seen.thing.kind is Kind.WIRE), None)


def is_boulder_home(pile: list[Seen]) -> bool:
    return pile[0].thing.kind is Kind.BOULDER and any(s.thing.kind is Kind.SWITCH for s in pile)
