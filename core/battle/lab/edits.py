"""A unit's numbers by their paths, such as `attack.damage`, and the unit with one changed."""

import re
from collections.abc import Iterator
from typing import Any

from core.battle.model.catalogue import Units
from core.battle.model.unit_type import PACE_TWINS, UnitType
from core.errors import BadInput, unknown
from core.store.forms import check
from core.text import as_name


def numbers_of(unit: UnitType) -> dict[str, float]:
    """All that can be varied, with the values that hold where the file leaves them out."""
    numbers = dict(_numbers(unit.model_dump(), ""))
    speed, ticks = unit.stats.pace
    numbers |= {"cost": unit.price, "stats.speed": speed}
    if speed:
        numbers["stats.movement_ticks"] = ticks
    if unit.attack:
        numbers["attack.range_manhattan"] = unit.attack.reach
        if unit.attack.type == "melee":
            del numbers["attack.projectile_speed"]
    return numbers


def plain_path(unit: UnitType, path: str) -> str:
    """`abilities[0].amount` may be written so too, and `health` stands for `stats.health`."""
    path, known = ".".join(map(as_name, re.findall(r"[^.\[\]]+", path))), numbers_of(unit)
    endings = [name for name in known if name.endswith(f".{path}")]
    if path in known or len(endings) == 1:
        return path if path in known else endings[0]
    if path in dict(_numbers(unit.model_dump(), "", unset=True)):
        return path
    raise BadInput(f"{unit.id}: {unknown('number', path, known)}")


def is_whole(path: str) -> bool:
    return not path.endswith(("speed", "speed_bonus"))


def changed(unit: UnitType, values: dict[str, float]) -> UnitType:
    """BadInput if a value is out of its bounds."""
    content = unit.model_dump(mode="json")
    for path, value in values.items():
        *parents, last = path.split(".")
        place: Any = content
        for key in parents:
            place = place[int(key) if isinstance(place, list) else key]
        place[last] = value
        if last in PACE_TWINS and value != numbers_of(unit).get(path):
            place[PACE_TWINS[last]] = None
    return check(UnitType, content, unit.id)


def with_unit(units: Units, unit: UnitType) -> Units:
    swapped = tuple(unit if each.id == unit.id else each for each in units.units)
    return check(Units, units.to_json() | {"units": swapped}, unit.id)


def _numbers(content: object, path: str, unset: bool = False) -> Iterator[tuple[str, float]]:
    if isinstance(content, dict | tuple):
        for key, value in content.items() if isinstance(content, dict) else enumerate(content):
            yield from _numbers(value, f"{path}.{key}" if path else str(key), unset)
    elif isinstance(content, int | float) and not isinstance(content, bool):
        yield path, content
    elif content is None and unset:
        yield path, 0
