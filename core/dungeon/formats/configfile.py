"""Reading the config files that go with Dungeonmania maps from 2022 on."""

import os
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from core.dungeon.formats.sokoban import is_collection
from core.dungeon.model.config import Config, usual_config
from core.errors import BadInput, suggestion
from core.store.files import read_json
from core.store.forms import check, loose_keys
from core.text import plain, quoted

_NAMES_OF_2022 = {
    "spider_spawn_rate": "spider_spawn_interval",
    "zombie_spawn_rate": "zombie_spawn_interval",
}
_IGNORED = "snake_", "hydra_spawn_rate", "$schema", "comment", "_comment", "$comment"
_MOST_REMARKS = 10


class ConfigFile(NamedTuple):
    config: Config
    remarks: tuple[str, ...]
    """Warnings about fields that were ignored."""
    source: str


def load_config(path: str | os.PathLike[str]) -> Config:
    """The config in a file. `Dungeon(level, config=...)` then plays by the later rules."""
    return read_config(path).config


def read_config(path: str | os.PathLike[str]) -> ConfigFile:
    if is_collection(path):
        raise BadInput(f"{plain(str(path))}: this is a Sokoban collection, not a config")
    return parse_config(read_json(path), path)


def parse_config(content: object, source: object = "config") -> ConfigFile:
    try:
        given = _fields(content)
    except ValueError as fault:
        raise BadInput(f"{plain(str(source))}: {fault}") from None
    numbers, remarks = usual_config().model_dump(), []
    for name, value in given.items():
        newer = _NAMES_OF_2022.get(name, name)
        if newer != name and newer in given:
            remarks.append(f"{quoted(name)} is ignored, since {quoted(newer)} is given")
        elif newer in numbers:
            numbers[newer] = value
        elif not name.startswith(_IGNORED) and len(remarks) < _MOST_REMARKS:
            remarks.append(f"unknown field {quoted(name)} is ignored{suggestion(name, numbers)}")
    try:
        return ConfigFile(check(Config, numbers, source), tuple(remarks), str(source))
    except BadInput as fault:
        message = str(fault)
        for older, newer in _NAMES_OF_2022.items():  # Name the field as the file spells it.
            message = message if newer in given else message.replace(newer, older)
        raise BadInput(message) from None


def is_config(fields: dict[str, Any]) -> bool:
    return any(name in Config.model_fields or name in _NAMES_OF_2022 for name in fields)


def configs_near(map_file: str | os.PathLike[str]) -> list[Path]:
    """The course keeps `dungeons/d_NAME.json` with `configs/c_NAME.json`. Beside it counts too.

    A map that has any was made for the later rules. The nearest in name come first.
    """
    folder, name = Path(map_file).parent, Path(map_file).name.lower()
    is_named_so = name.startswith("d_")
    if not (is_named_so or _real_name(folder).lower() == "dungeons"):
        return []
    above = _listing(Path(os.path.normpath(folder / "..")))
    found = [each for path in above if path.name.lower() == "configs" for each in _listing(path)]
    found += [path for path in _listing(folder) if is_named_so and path.name.lower()[:2] == "c_"]
    configs = [path for path in found if path.suffix.lower() == ".json"]
    wanted = _own_name(map_file)
    return sorted(configs, key=lambda path: -SequenceMatcher(a=wanted, b=path.name.lower()).ratio())


def own_config(map_file: str | os.PathLike[str]) -> Path | None:
    """The config that has the map's name, in any letter case."""
    own = [path for path in configs_near(map_file) if path.name.lower() == _own_name(map_file)]
    exact = (path for path in own if path.name[2:] == Path(map_file).name[2:])
    return next(exact, own[0]) if own else None


def _own_name(map_file: str | os.PathLike[str]) -> str:
    return f"c_{Path(map_file).stem.lower().removeprefix('d_')}.json"


def _real_name(folder: Path) -> str:
    with suppress(OSError):  # The working folder may have been deleted.
        return Path(os.path.realpath(folder)).name
    return ""


def _listing(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def _fields(content: object) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise ValueError("not a config, which is one object of numbers")
    fields = loose_keys(content)
    if "entities" in fields:
        raise ValueError("this is a dungeon map, not a config")
    if {"game", "state"} <= fields.keys():
        raise ValueError("this is a saved game, not a config; open it under Saves")
    if not is_config(fields) and any(isinstance(value, dict | list) for value in fields.values()):
        raise ValueError("not a config, which is one object of numbers")
    return fields
