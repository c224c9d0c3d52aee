"""Finding a level: a built-in one, a map file, or one of a Sokoban collection."""

import os
from functools import cache
from pathlib import Path

from core.dungeon.formats.mapfile import parse_level, read_level
from core.dungeon.formats.sokoban import Collection, is_collection, read_collection
from core.dungeon.model.level import Level
from core.errors import BadInput, unknown
from core.store.files import DATA
from core.text import as_name, plain


@cache
def built_in() -> dict[str, Path]:
    """By name, in the order of play: `01-first-steps.json` is `first-steps`."""
    return {path.stem.partition("-")[2]: path for path in sorted(DATA.glob("levels/*.json"))}


def built_in_name(source: str | Path) -> str | None:
    """The built-in level that `source` names, unless a file has that name."""
    name = as_name(str(source)).replace("_", "-")
    # Unlike pathlib's test, this one does not raise in a folder that cannot be read.
    return name if name in built_in() and not os.path.isfile(source) else None  # noqa: PTH113


def level_file(source: str | Path) -> str | Path:
    """The file of the built-in level that `source` names, or else `source` itself."""
    if name := built_in_name(source):
        return built_in()[name]
    text = str(source)
    if text.replace("-", "").isalnum() and len(text) < 60 and not os.path.lexists(source):
        raise BadInput(f"{plain(text)}: no such file, and an {unknown('level', text, built_in())}")
    return source


def load_level(source: str | Path, number: int | None = None) -> Level:
    """The level in a map file, or the built-in level of that name.

    `number` picks a level of a Sokoban collection, from 1. The first is the default.
    """
    if collection := collection_in(source, number):
        return puzzle_level(collection, 1 if number is None else number)
    return read_level(level_file(source))


def collection_in(source: str | Path, number: int | None = None) -> Collection | None:
    """None for a single map. Asking for a level's `number` in one is BadInput."""
    if is_collection(file := level_file(source)):
        return read_collection(file)
    if number is not None:
        raise BadInput(f"{plain(str(source))}: only a Sokoban collection has numbered levels")
    return None


def puzzle_level(collection: Collection, number: int) -> Level:
    return parse_level(collection.content(number), f"{collection.source}: level {number}")
