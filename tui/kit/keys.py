"""The keys that mean the same on every screen. A game's own keys are in its `keys.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from textual.binding import Binding
from textual.keys import REPLACED_KEYS, key_to_character

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


@dataclass(frozen=True, slots=True)
class Key:
    """Something that a player can ask for. Settings remap it by `id`, such as "battle.move"."""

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

    def also(self, purpose: str) -> "Key":
        """For screens that have no use for this key's own purpose. Both are remapped as one."""
        return replace(self, purpose=purpose)

    def names(self, keymap: Mapping[str, str]) -> list[str]:
        return keymap.get(self.id, self.default).split(",")


@cache
def shown(name: str, glyph_set: str = "ascii") -> str:
    """'question_mark' as '?'. In ASCII the arrows stay words, since 'v' and '<' are keys too."""
    character = key_to_character(REPLACED_KEYS.get(name, name))
    if character and character.isprintable() and not character.isspace():
        return character
    return (name if glyph_set == "ascii" else _ARROWS.get(name, name)).replace("escape", "esc")


UP = Key("up", "up,k,w", "Up")
DOWN = Key("down", "down,j,s", "Down")
LEFT = Key("left", "left,h,a", "Left")
RIGHT = Key("right", "right,l,d", "Right")
CHOOSE = Key("choose", "enter", "Choose")
GO = Key("go", "space", "Let time pass: start, pause, wait")
BACK = Key("back", "q,escape", "Go back")
HELP = Key("help", "question_mark", "Help")
SWITCH = Key("switch", "tab", "Switch side or view")
UNDO = Key("undo", "u", "Undo")
REMOVE = Key("remove", "x,delete", "Remove")
SAVE = Key("save", "S", "Save")
OPEN = Key("open", "o", "Open")
RETRY = Key("retry", "r", "Try again")
TIP = Key("tip", "t", "A tip, a rehearsal or a throw")
MORE = Key("more", "plus,equals_sign", "More")
LESS = Key("less", "minus", "Less")
PREVIOUS = Key("previous", "left_square_bracket,pageup", "Previous")
NEXT = Key("next", "right_square_bracket,pagedown", "Next")

SHARED = [key for key in list(globals().values()) if isinstance(key, Key)]
ARROWS = UP, DOWN, LEFT, RIGHT


def arrows(action: str, help: str = "Move", hint: str = "") -> list[Binding]:
    """The four direction keys, each calling `action` with (dx, dy)."""
    steps = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
    return [key.does(f"{action}{step}", help, hint) for key, step in steps.items()]
