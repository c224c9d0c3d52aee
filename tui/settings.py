"""A player's preferences."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

from core.errors import BadInput, unknown
from core.store.files import REMARKS
from core.store.notes import Notes
from core.text import as_name, plain, quoted

NOTE = "settings"
GLYPH_CHOICES = ("auto", "emoji", "safe", "ascii")
CHOICES: dict[str, tuple[Any, ...]] = {
    "glyphs": GLYPH_CHOICES,
    "theme": ("dark", "light"),
    "frame_rate": (5, 10, 15, 30, 60),
    "reduced_motion": (False, True),
    "skip_lulls": (True, False),
}
# In 1.0.0 and 1.1.0 each game had a key of its own for these.
_MERGED_KEYS = {
    "replay.back": ("battle.tick_back", "dungeon.move_back"),
    "replay.on": ("battle.tick_on", "dungeon.move_on"),
    "replay.end": ("battle.finish",),
    "new": ("battle.seed", "dungeon.new", "terra.table"),
    "info": ("battle.report", "dungeon.look"),
    "browse": ("battle.browse", "dungeon.build"),
    "move": ("battle.move", "dungeon.travel", "terra.pan", "terra.guess"),
    "go_to": ("battle.go_to", "dungeon.exit"),
    "onward": ("battle.event", "dungeon.explore"),
}
_RENAMED_KEYS = {old: new for new, olds in _MERGED_KEYS.items() for old in olds}


@dataclass(slots=True)
class Settings:
    glyphs: str = "auto"
    theme: str = "dark"
    frame_rate: int = 30
    reduced_motion: bool = False
    skip_lulls: bool = True
    keys: dict[str, str] = field(default_factory=dict)

    @classmethod
    def recall(cls, notes: Notes) -> "Settings":
        """Checked by hand: importing Pydantic would delay the menu by a third."""
        settings = cls()
        for spelling, value in notes.recall(NOTE).items():
            try:
                settings._take(as_name(spelling), value)
            except BadInput as fault:
                notes.found_fault(NOTE, str(fault))
        return settings

    def remember(self, notes: Notes, name: str) -> None:
        """Store one setting. Another copy of the app may have changed the others."""
        stored = Settings.recall(notes)
        setattr(stored, name, getattr(self, name))
        notes.remember(NOTE, asdict(stored))

    def _take(self, name: str, value: object) -> None:
        if name == "keys":
            self._take_keys(value)
        elif name in CHOICES:
            choices = {_spelt(choice): choice for choice in CHOICES[name]}
            if _spelt(value) not in choices:
                raise BadInput(f"{name}: {unknown('value', str(value), choices)}")
            setattr(self, name, choices[_spelt(value)])
        elif name not in REMARKS:
            raise BadInput(unknown("setting", name, [*CHOICES, "keys"]))

    def _take_keys(self, keys: object) -> None:
        if not isinstance(keys, dict):
            raise BadInput(f"keys: should be an object in {{ }}, not {quoted(keys)}")
        faults = []
        for action, names in keys.items():
            listed = "".join(str(names).split())
            if isinstance(names, str) and re.fullmatch(r"[\w+]+(,[\w+]+)*", listed):
                known = _RENAMED_KEYS.get(as_name(action), as_name(action))
                both = f"{self.keys.get(known, listed)},{listed}".split(",")
                self.keys[known] = ",".join(dict.fromkeys(both))
            else:
                faults.append(f"keys.{plain(action)}: {quoted(names)} is not a list of keys")
        if faults:
            raise BadInput(faults[0])


def _spelt(value: object) -> str:
    """15, 15.0 and " 15" are one value; so are true and "True"."""
    return as_name(str(value)).removesuffix(".0")
