"""The dungeon in ASCII, two letters a tile. The command line uses it too, so no Textual here."""

from collections.abc import Sequence

from core.dungeon.model.kinds import BULBS, Kind, Logic
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from tui.dungeon.looks import LOOKS, look_of

FLOOR = ". "
BOULDER_HOME = "[]"
LOGIC_MARKS = {Logic.OR: "|", Logic.AND: "&", Logic.XOR: "^", Logic.NOT: "!", Logic.CO_AND: "="}


def letters(pile: Sequence[Seen]) -> str:
    """For all that is on a tile, from the top down."""
    if not pile:
        return FLOOR
    if is_boulder_home(pile):
        return BOULDER_HOME
    if wire := wire_in_wall(pile):
        return LOOKS[Kind.WALL].letters[0] + letters([wire])[0]
    thing, look = pile[0].thing, look_of(pile[0])
    tag = (thing.key or thing.colour or "")[:1] if look is LOOKS[thing.kind] else ""
    second = logic_mark(thing) or (tag if tag.isascii() and tag.isalnum() else "")
    return look.letters[0] + second if second else look.letters


def logic_mark(thing: Thing) -> str:
    """The second letter of a thing with a logic. A gate or bulb with the usual `or` has none."""
    is_usual = thing.logic is Logic.OR and (thing.kind is Kind.SWITCH_DOOR or thing.kind in BULBS)
    return LOGIC_MARKS[thing.logic] if thing.logic and not is_usual else ""


def wire_in_wall(pile: Sequence[Seen]) -> Seen | None:
    in_wall = pile[0].thing.kind is Kind.WALL
    return next((seen for seen in pile if in_wall and seen.thing.kind is Kind.WIRE), None)


def is_boulder_home(pile: Sequence[Seen]) -> bool:
    return pile[0].thing.kind is Kind.BOULDER and any(s.thing.kind is Kind.SWITCH for s in pile)
