"""A level: the things on a map and its goal, before anything has moved."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

from core.dungeon.model.bitgrid import Box
from core.dungeon.model.goals import Goal, goal_content
from core.dungeon.model.kinds import Kind, Logic
from core.grid import Tile


class Thing(NamedTuple):
    """An entity of a map. Each detail applies to a few kinds only."""

    kind: Kind
    at: Tile
    key: str | None = None
    colour: str | None = None
    movement_factor: int | None = None
    logic: Logic | None = None

    def content(self) -> dict[str, Any]:
        """The entity as a map file holds it."""
        entity: dict[str, Any] = {"type": self.kind.value, "x": self.at[0], "y": self.at[1]}
        if self.key is not None:
            entity["key"] = int(self.key) if _is_plain_number(self.key) else self.key
        if self.colour is not None:
            entity["colour"] = self.colour
        if self.movement_factor is not None:
            entity["movement_factor"] = self.movement_factor
        if self.logic is not None:
            entity["logic"] = self.logic.value
        return entity


def _is_plain_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10 and str(int(text)) == text


@dataclass(frozen=True)
class Level:
    things: tuple[Thing, ...]
    goal: Goal | None = None
    width: int | None = None
    height: int | None = None
    name: str = ""
    lesson: str = ""
    """A line of advice, shown when the level begins."""
    remarks: tuple[str, ...] = ()
    """What looked like a slip in the file, but did not stop it from opening."""
    spawns: bool = True
    """Whether spiders, hydras and mercenaries appear by themselves. Spawners work either way."""

    @property
    def is_quiet(self) -> bool:
        """Older maps keep spiders and hydras out with a width and a height of 1."""
        return not self.spawns or self.width == self.height == 1

    @cached_property
    def start(self) -> Tile:
        return next(thing.at for thing in self.things if thing.kind is Kind.PLAYER)

    @cached_property
    def box(self) -> Box:
        return Box.around([thing.at for thing in self.things])

    @cached_property
    def spawn_box(self) -> Box:
        left, width = (0, self.width) if self.width else (self.box.left, self.box.width)
        top, height = (0, self.height) if self.height else (self.box.top, self.box.height)
        return Box(left, top, width, height)

    @cached_property
    def has_time_travel(self) -> bool:
        return any(thing.kind in (Kind.TIME_TURNER, Kind.TIME_PORTAL) for thing in self.things)

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same map, whatever its name and lesson."""
        played = {key: part for key, part in self.content.items() if key not in ("name", "lesson")}
        return blake2b(json.dumps(played).encode(), digest_size=4).hexdigest()

    @cached_property
    def content(self) -> dict[str, Any]:
        """The level in the common map format. Every autosave shares it, so leave it unchanged."""
        fields: dict[str, Any] = {
            "name": self.name,
            "lesson": self.lesson,
            "width": self.width,
            "height": self.height,
            "spawns": None if self.spawns else False,
            "goal-condition": self.goal and goal_content(self.goal),
            "entities": [thing.content() for thing in self.things],
        }
        return {key: value for key, value in fields.items() if value or value is False}
