"""The levels that come with the game."""

import os
from functools import cache
from pathlib import Path

from core.dungeon.formats.mapfile import read_level
from core.dungeon.model.level import Level
from core.errors import BadInput, unknown
from core.files import DATA
from core.text import as_name, plain


@cache
def built_in() -> dict[str, Path]:
    """By name, in the order of play: `01-first-steps.json` is `first-steps`."""
    return {path.stem.partition("-")[2]: path for path in sorted(DATA.glob("levels/*.json"))}


def built_in_name(source: str | Path) -> str | None:
    """The built-in level that `source` names, unless a file has that name."""
    name = as_name(str(source)).replace("_", "-")
    return name if name in built_in() and not Path(source).is_file() else None


def level_file(source: str | Path) -> str | Path:
    """The file of the built-in level that `source` names, or else `source` itself."""
    if name := built_in_name(source):
        return built_in()[name]
    text = str(source)
    if text.replace("-", "").isalnum() and len(text) < 60 and not os.path.lexists(source):
        raise BadInput(f"{plain(text)}: no such file, and an {unknown('level', text, built_in())}")
    return source


def load_level(source: str | Path) -> Level:
    """The level in a map file, or the built-in level of that name."""
    return read_level(level_file(source))
