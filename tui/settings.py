"""A player's preferences."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

from core.saves import SaveStore

GLYPH_CHOICES = ("auto", "emoji", "safe", "ascii")
CHOICES: dict[str, tuple[Any, ...]] = {
    "glyphs": GLYPH_CHOICES,
    "theme": ("dark", "light"),
    "frame_rate": (5, 10, 15, 30, 60),
    "reduced_motion": (False, True),
}


@dataclass(slots=True)
class Settings:
    glyphs: str = "auto"
    theme: str = "dark"
    frame_rate: int = 30
    reduced_motion: bool = False
    keys: dict[str, str] = field(default_factory=dict)

    @classmethod
    def recall(cls, store: SaveStore) -> "Settings":
        """Checked by hand: importing Pydantic would delay the menu by a third."""
        stored = store.recall("settings")
        settings = cls(**{k: v for k, v in stored.items() if v in CHOICES.get(k, ())})
        if isinstance(keys := stored.get("keys"), dict):
            settings.keys = {
                key: names
                for key, names in keys.items()
                if isinstance(names, str) and re.fullmatch(r"[\w+]+(,[\w+]+)*", names)
            }
        return settings

    def remember(self, store: SaveStore) -> None:
        store.remember("settings", asdict(self))
