"""Reading the common Dungeonmania map format, in all the spellings that real files use."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from core.dungeon.formats.configfile import is_config
from core.dungeon.model.goals import TASK_NAMES, Goal, Joined, Task
from core.dungeon.model.kinds import BULBS, CREATURES, Kind, Logic
from core.dungeon.model.level import Level, Thing
from core.dungeon.model.spellings import MAP_KINDS, kind_named
from core.errors import BadInput, unknown
from core.store.files import read_json
from core.store.forms import Label, Whole, check, loose_keys, loose_name
from core.text import as_name, plain, quoted

MOST_ENTITIES = 60_000
MOST_GOALS = 200
FARTHEST = 1_000_000
LONGEST_SIDE = 2_000
LARGEST_AREA = 250_000

# Each of these costs time in every tick or push.
_MOST_OF: dict[str, tuple[int, Callable[[Thing], bool]]] = {
    "creatures and spawners": (2_000, lambda thing: thing.kind in (*CREATURES, Kind.SPAWNER)),
    "swamps": (5_000, lambda thing: thing.kind is Kind.SWAMP),
    "wires": (5_000, lambda thing: thing.kind is Kind.WIRE),
    "portals": (500, lambda thing: thing.kind is Kind.PORTAL),
    "switches with logic": (200, lambda thing: thing.kind is Kind.SWITCH and bool(thing.logic)),
}

_FIELD_SPELLINGS = {
    "movementfactor": "movement_factor",
    "color": "colour",
    "goalcondition": "goal-condition",
    "goal_condition": "goal-condition",
}
_ALWAYS = {"type", "x", "y"}
_DETAILS = {
    Kind.KEY: "key",
    Kind.DOOR: "key",
    Kind.PORTAL: "colour",
    Kind.SWAMP: "movement_factor",
    **dict.fromkeys((Kind.SWITCH, Kind.SWITCH_DOOR, Kind.BOMB, *BULBS), "logic"),
}


def field_name(key: str) -> str:
    name = as_name(key)
    return _FIELD_SPELLINGS.get(name, name)


def _named(fields: dict[Any, Any]) -> dict[str, Any]:
    return {_FIELD_SPELLINGS.get(key, key): value for key, value in loose_keys(fields).items()}


def _kind(word: object) -> Kind:
    if isinstance(word, str) and (kind := kind_named(word)):
        return kind
    name = as_name(str(word))
    if name in ("snake_head", "snake_body"):
        raise ValueError(f"'{name}' is part of a snake, and snakes are not supported")
    raise ValueError(unknown("type", name, MAP_KINDS))


def _tag(value: object) -> object:
    """A key's id or a portal's colour: 1, 1.0 and "1" are the same."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() or None if isinstance(value, str | int | float) else value


def _pairing_id(value: object) -> str | None:
    """The maps of 2019 pair things by a number `id`. Other programs' ids are only names."""
    tag = _tag(value)
    return tag if isinstance(tag, str) and re.fullmatch("-?[0-9]+", tag) else None


def _flag(value: object) -> bool | None:
    """Other programs may mean anything by `spawns`, so what is not yes or no is passed over."""
    with suppress(ValidationError):
        return TypeAdapter(bool).validate_python(loose_name(value))
    return None


def _words(value: object) -> str:
    """Other programs may mean anything by `name`, so what is not text is passed over."""
    return value[:300] if isinstance(value, str) else ""


def _goal(content: object) -> Goal | None:
    fields = _named(content) if isinstance(content, dict) else {"goal": content}
    if "goal" not in fields and (near := get_close_matches("goal", list(fields), n=1, cutoff=0.7)):
        raise ValueError(f"unknown field {quoted(near[0])}; did you mean 'goal'?")
    if not fields.get("goal") and not fields.get("subgoals"):
        return None
    if "goal" not in fields:
        raise ValueError("these subgoals need a 'goal' of AND or OR")
    word = as_name(str(fields["goal"]))
    if word in TASK_NAMES:
        return TASK_NAMES[word]
    if word not in ("and", "or"):
        raise ValueError(unknown("goal", word, [*Task, "AND", "OR"]))
    subgoals = fields.get("subgoals")
    if not isinstance(subgoals, list) or not subgoals:
        raise ValueError(f"the goal '{word.upper()}' needs a list of one or more 'subgoals'")
    parts = tuple(part for subgoal in subgoals if (part := _goal(subgoal)))
    if len(parts) < len(subgoals):
        raise ValueError(f"a subgoal of '{word.upper()}' is empty")
    return Joined("AND" if word == "and" else "OR", parts)


def _limited_goal(content: object) -> Goal | None:
    waiting = [content]
    for part in waiting:
        if isinstance(part, dict) and isinstance(more := _named(part).get("subgoals"), list):
            waiting += more
        if len(waiting) > MOST_GOALS:
            raise ValueError(f"more goals than the limit of {MOST_GOALS}")
    return _goal(content)


Coordinate = Annotated[Whole, Field(ge=-FARTHEST, le=FARTHEST)]
Side = Annotated[Whole, Field(ge=0, le=FARTHEST)]
Tag = Annotated[Annotated[Label, AfterValidator(str.lower)] | None, BeforeValidator(_tag)]
Words = Annotated[Label, BeforeValidator(_words)]


class Entity(BaseModel, defer_build=True):
    type: Annotated[Kind, BeforeValidator(_kind)]
    x: Coordinate
    y: Coordinate
    key: Tag = None
    colour: Tag = None
    movement_factor: Annotated[Whole, Field(ge=0, le=FARTHEST)] | None = None
    logic: Annotated[Logic, BeforeValidator(loose_name)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _own_fields(cls, fields: Any) -> Any:
        """Drops what means nothing to this kind, such as the `logic` of a wire."""
        if not isinstance(fields, dict) or fields.keys() == _ALWAYS:
            return fields
        named = _named(fields)
        kind = kind_named(str(named.get("type")))
        detail = kind and _DETAILS.get(kind)
        if detail in ("key", "colour") and _tag(named.get(detail)) is None:
            named[detail] = _pairing_id(named.get("id"))
        return {key: value for key, value in named.items() if key in (*_ALWAYS, detail)}

    def thing(self) -> Thing:
        at = self.x, self.y
        return Thing(self.type, at, self.key, self.colour, self.movement_factor, self.logic)


class MapFile(BaseModel, defer_build=True):
    entities: Annotated[list[Entity], Field(max_length=MOST_ENTITIES, fail_fast=True)]
    goal: Annotated[Any, BeforeValidator(_limited_goal), Field(alias="goal-condition")] = None
    width: Side | None = None
    height: Side | None = None
    name: Words = ""
    lesson: Words = ""
    spawns: Annotated[bool | None, BeforeValidator(_flag)] = True

    @model_validator(mode="before")
    @classmethod
    def _a_map(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            raise ValueError("not a dungeon map, which is an object with a list of 'entities'")
        named = _named(fields)
        if "entities" not in named:
            if any(key.endswith("_entities") for key in named):
                raise ValueError("this is another program's saved game, not a dungeon map")
            if {"game", "state"} <= named.keys():
                raise ValueError("this is a saved game, not a dungeon map; open it under Saves")
            if is_config(named):
                raise ValueError("this is a config, not a dungeon map; give it with --config")
            near = get_close_matches("entities", [key[:60] for key in named], n=1)
            advice = f"; is {quoted(near[0])} meant?" if near else ""
            raise ValueError(f"not a dungeon map: 'entities' is missing{advice}")
        return named


def read_level(path: str | os.PathLike[str]) -> Level:
    level = parse_level(read_json(path), path)
    return level if level.name else replace(level, name=plain(Path(path).stem))


def parse_level(content: object, source: object = "map") -> Level:
    """The level in a map file's content, or BadInput that names `source`."""
    level = parse_unfinished(content, source)
    if fault := _fault(level):
        raise BadInput(f"{plain(str(source))}: {fault}")
    return level


def parse_unfinished(content: Any, source: object) -> Level:
    """The same for the editor, where a map may still lack its player."""
    file = check(MapFile, content, source)
    things = tuple(entity.thing() for entity in file.entities)
    remarks = tuple(_near_misses(content, things))
    if file.spawns is None:
        remarks += ("'spawns' is ignored: it should be true or false",)
    size, spawns = (file.width, file.height), file.spawns is not False
    return Level(things, file.goal, *size, file.name, file.lesson, remarks, spawns)


def _fault(level: Level) -> str | None:
    players = [index for index, thing in enumerate(level.things) if thing.kind is Kind.PLAYER]
    if not players:
        return "entities: there is no player"
    if len(players) > 1:
        return f"entities[{players[1]}] (player): a second player, after entities[{players[0]}]"
    for what, (most, counts) in _MOST_OF.items():
        if sum(map(counts, level.things)) > most:
            return f"entities: more {what} than the limit of {most}"
    box = level.box
    if max(box.width, box.height) > LONGEST_SIDE or box.width * box.height > LARGEST_AREA:
        return (
            f"entities: they span {box.width}x{box.height} tiles; "
            f"the limit is {LONGEST_SIDE} a side and {LARGEST_AREA} in all"
        )
    return None


def _near_misses(content: dict[str, Any], things: tuple[Thing, ...]) -> list[str]:
    """Unknown keys are ignored, but one that is nearly a known key is probably a slip."""
    fields = _named(content)
    places = [("", fields, known) for known in ("goal-condition", "width", "height", "spawns")]
    for index, (thing, entity) in enumerate(zip(things, fields["entities"], strict=True)):
        if detail := _DETAILS.get(thing.kind):
            places.append((f"entities[{index}] ({thing.kind}): ", _named(entity), detail))
    remarks = []
    for place, given, known in places:
        strays = [] if known in given else [key[:60] for key in given if key not in _ALWAYS]
        near = get_close_matches(known, strays[:50], n=1, cutoff=0.75)
        if near := near or [key for key in strays if key.rstrip("s") == known.partition("-")[0]]:
            remarks.append(f"{place}{quoted(near[0])} is ignored; did you mean '{known}'?")
    return remarks[:10]
