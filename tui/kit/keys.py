"""Every key, in one table: a key that does something on one screen does no other thing anywhere."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from textual.binding import Binding
from textual.keys import REPLACED_KEYS, key_to_character

from core.errors import Refused

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


@dataclass(frozen=True, slots=True)
class Key:
    """Something that a player can ask for. Settings remap it by `id`, such as "undo"."""

    id: str
    default: str  # Textual's key names, with commas between
    purpose: str = field(compare=False)

    def does(self, action: str, help: str = "", hint: str = "") -> Binding:
        """A binding for one screen. With a `hint` it is also shown in the bottom line."""
        # Priority bindings run in the order typed, even when keys arrive in one burst.
        return Binding(
            self.default,
            action,
            hint,
            show=bool(hint),
            tooltip=help or self.purpose,
            id=self.id,
            priority=True,
        )

    def names(self, keymap: Mapping[str, str]) -> list[str]:
        return keymap.get(self.id, self.default).split(",")


@cache
def shown(name: str, glyph_set: str = "ascii") -> str:
    """'question_mark' as '?'. In ASCII the arrows stay words, since 'v' and '<' are keys too."""
    character = key_to_character(REPLACED_KEYS.get(name, name))
    if character and character.isprintable() and not character.isspace():
        return character
    return (name if glyph_set == "ascii" else _ARROWS.get(name, name)).replace("escape", "esc")


GROUPS: dict[str, list[Key]] = {}  # under their headings in Settings


def _group(heading: str) -> Callable[[str, str, str], Key]:
    def add(id: str, default: str, purpose: str) -> Key:
        GROUPS.setdefault(heading, []).append(key := Key(id, default, purpose))
        return key

    return add


_key = _group("Everywhere")
UP = _key("up", "up,k,w", "Up")
DOWN = _key("down", "down,j,s", "Down")
LEFT = _key("left", "left,h,a", "Left")
RIGHT = _key("right", "right,l,d", "Right")
CHOOSE = _key("choose", "enter", "Choose")
GO = _key("go", "space", "Let time pass: start, pause, wait")
BACK = _key("back", "q,escape", "Go back")
HELP = _key("help", "question_mark", "Help")
SWITCH = _key("switch", "tab", "Switch side or view")
UNDO = _key("undo", "u", "Undo")
REMOVE = _key("remove", "x,delete", "Remove")
SAVE = _key("save", "S", "Save")
OPEN = _key("open", "o", "Open")
NEW = _key("new", "n", "A new one: shop, seed, map or table")
RETRY = _key("retry", "r", "Start again")
TIP = _key("tip", "t", "A tip: what would work")
INFO = _key("info", "i", "Tell me more")
BROWSE = _key("browse", "b", "List what I can field or build")
MOVE = _key("move", "m", "Move something to a tile")
GO_TO = _key("go_to", "g,greater_than_sign", "Go straight to a place or a tick")
ONWARD = _key("onward", "e", "Go on until something happens")
FIND = _key("dungeon.find", "slash", "Find")
MORE = _key("more", "plus,equals_sign", "More")
LESS = _key("less", "minus", "Less")
PREVIOUS = _key("previous", "left_square_bracket,pageup", "Previous")
NEXT = _key("next", "right_square_bracket,pagedown", "Next")

_key = _group("Replays")
STEP_BACK = _key("replay.back", "comma", "One step back")
STEP_ON = _key("replay.on", "full_stop", "One step on")
END = _key("replay.end", "f", "Skip to the end")
HURRY = _key("battle.hurry", "z", "Fast-forward through lulls, or not")

_key = _group("Battle")
VIEW = _key("battle.replay", "v", "View the last fight")
CLEAR = _key("battle.clear", "X", "Clear the board")
OPPONENT = _key("battle.versus", "O", "Let the computer draft the opponent")
FREEZE = _key("battle.freeze", "F", "Freeze an offer for the next round, or thaw it")
RESIGN = _key("battle.resign", "R", "Resign the match")

_key = _group("Dungeon")
USE = _key("dungeon.use", "p", "Use a potion or a bomb")
RESUME = _key("dungeon.resume", "c", "Go on travelling")
REWIND = _key("dungeon.rewind", "Z", "Turn back time")
CONFIGURE = _key("dungeon.settings", "C", "Level settings, or the rules")

_key = _group("Dungeon editor")
DRAW = _key("dungeon.pen", "D", "Paint while moving, or stop")
LINE = _key("dungeon.line", "L", "Draw a line")
BOX = _key("dungeon.box", "B", "Draw a box, hollow or filled")
SELECT = _key("dungeon.select", "M", "Select tiles, and move them")
PAIR = _key("dungeon.pair", "P", "Pair a key and a door, or two portals")
GOAL = _key("dungeon.goal", "G", "Set the goal")
EXPORT = _key("dungeon.export", "E", "Write the map file")
REDO = _key("dungeon.redo", "U", "Redo")

_key = _group("TerraIncognita")
WALL = _key("terra.wall", "W", "Pencil a wall")

_key = _group("The club")
CHAT = _key("terra.chat", "y", "Say something in the lobby")
LEND = _key("club.lend", "A", "Let a bot play for a rival who stays away, unrated")

_key = _group("The bar of units, offers or weapons")
_SHIFTED = "exclamation_mark", "at", "number_sign", "dollar_sign", "percent_sign"
SLOTS = [
    _key(f"battle.unit{number}", name, f"Number {number}")
    for number, name in enumerate((*"1234567890", *_SHIFTED), 1)
]

ALL = {key.id: key for members in GROUPS.values() for key in members}
ARROWS = UP, DOWN, LEFT, RIGHT


def arrows(action: str, help: str = "Move", hint: str = "") -> list[Binding]:
    """The four direction keys, each calling `action` with (dx, dy)."""
    steps = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
    return [key.does(f"{action}{step}", help, hint) for key, step in steps.items()]


def is_typed(name: str) -> bool:
    """A letter, digit, sign or space, as opposed to an arrow or enter."""
    return name == "space" or len(shown(name)) == 1


def is_plain(name: str) -> bool:
    """A key that every terminal delivers."""
    return is_typed(name) or name in (*_ARROWS, "enter", "tab")


def remapped(keymap: Mapping[str, str], key: Key, names: list[str]) -> dict[str, str]:
    """Give `key` these names. A key that loses its last plain one gets those that are set free."""
    changed = {**keymap, key.id: ",".join(names)}
    free = [name for name in key.names(keymap) if name not in names]
    for rival in ALL.values():
        left = [name for name in rival.names(keymap) if name not in names]
        if rival == key or left == rival.names(keymap):
            continue
        if not any(map(is_plain, left)):
            if not any(map(is_plain, free)):
                taken = shown(rival.names(keymap)[0])
                raise Refused(f"{taken} is the only key for: {rival.purpose}.")
            left, free = free + left, []
        changed[rival.id] = ",".join(left)
    return changed


def settled(chosen: Mapping[str, str]) -> dict[str, str]:
    """Stored choices, each made as if in Settings, so that none hides another action."""
    keymap: dict[str, str] = {}
    for id, names in chosen.items():
        with suppress(KeyError, Refused):  # The choice is then kept as it stands.
            keymap = remapped(keymap, ALL[id], names.split(","))
        keymap[id] = names
    return keymap
