"""A map that is being edited. It keeps the file's own entries, so that saving loses nothing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from core.dungeon.formats.mapfile import FARTHEST, field_name, parse_level, parse_unfinished
from core.dungeon.model.goals import Goal, goal_content
from core.dungeon.model.kinds import CREATURES, ITEMS, Kind
from core.dungeon.model.level import Level, Thing
from core.errors import Refused
from core.grid import Tile

COLOURS = "blue", "red", "yellow", "green", "orange", "purple", "grey"
_ON_TOP = frozenset({Kind.PLAYER, Kind.BOULDER, Kind.SPAWNER, *CREATURES, *ITEMS})


class Entry(NamedTuple):
    thing: Thing
    content: dict[str, Any]


@dataclass(frozen=True)
class Draft:
    """Never changed: each edit gives a new draft, so undo is a list of the earlier ones."""

    fields: dict[str, Any]
    entries: tuple[Entry, ...]
    goal: Goal | None
    name: str = ""

    @classmethod
    def of(cls, content: Any, source: object = "draft") -> "Draft":
        level = parse_unfinished(content, source)
        entities = next(value for key, value in content.items() if field_name(key) == "entities")
        return cls(content, tuple(map(Entry, level.things, entities)), level.goal, level.name)

    @classmethod
    def room(cls, width: int, height: int) -> "Draft":
        """Four walls, a player and an exit."""
        things = [Thing(Kind.PLAYER, (1, 1)), Thing(Kind.EXIT, (width - 2, height - 2))]
        things += [
            Thing(Kind.WALL, (x, y))
            for y in range(height)
            for x in range(width)
            if x in (0, width - 1) or y in (0, height - 1)
        ]
        entities = [thing.content() for thing in things]
        return cls.of({"goal-condition": {"goal": "exit"}, "entities": entities})

    @cached_property
    def by_tile(self) -> dict[Tile, list[Thing]]:
        """From the top down."""
        tiles = defaultdict(list)
        for entry in sorted(self.entries, key=lambda entry: _depth(entry.thing.kind)):
            tiles[entry.thing.at].append(entry.thing)
        return dict(tiles)

    def content(self) -> dict[str, Any]:
        return _with(self.fields, "entities", [entry.content for entry in self.entries])

    def level(self) -> Level:
        """Raises BadInput if the map would not open."""
        return parse_level(self.content(), "this map")

    def painted(self, thing: Thing) -> "Draft":
        """A tile holds one thing in the floor and one on top. A wall admits only a wire."""
        here = self.by_tile.get(thing.at, [])
        if thing in here:
            return self
        if max(map(abs, thing.at)) > FARTHEST:
            raise Refused("that is beyond the edge of all maps")

        def gives_way(old: Thing) -> bool:
            same_layer = (old.kind in _ON_TOP) == (thing.kind in _ON_TOP)
            if old.at == thing.at:
                kinds = {old.kind, thing.kind}
                return kinds != {Kind.WALL, Kind.WIRE} and (same_layer or Kind.WALL in kinds)
            return old.kind is thing.kind is Kind.PLAYER

        if any(old.kind is Kind.PLAYER and gives_way(old) for old in here):
            raise Refused("the player stands here; paint the player elsewhere first")
        kept = (entry for entry in self.entries if not gives_way(entry.thing))
        return replace(self, entries=(*kept, Entry(thing, thing.content())))

    def erased(self, at: Tile) -> "Draft":
        """Without the topmost thing on a tile."""
        if at not in self.by_tile:
            return self
        top = self.by_tile[at][0]
        return replace(self, entries=tuple(e for e in self.entries if e.thing is not top))

    def pairable(self, at: Tile) -> Thing:
        for thing in self.by_tile.get(at, ()):
            if thing.kind in (Kind.KEY, Kind.DOOR, Kind.PORTAL):
                return thing
        raise Refused("only a key, a door or a portal can be paired")

    def paired(self, one: Tile, other: Tile) -> "Draft":
        """A key and a door, or two portals, get an id or a colour that nothing else has."""
        pair = self.pairable(one), self.pairable(other)
        rest = [entry.thing for entry in self.entries if entry.thing not in pair]
        kinds = {thing.kind for thing in pair}
        if kinds == {Kind.KEY, Kind.DOOR}:
            taken = {thing.key for thing in rest}
            number = next(number for number in count(1) if str(number) not in taken)
            return self._retagged(pair, "key", number)
        if kinds == {Kind.PORTAL} and one != other:
            taken = {thing.colour for thing in rest}
            names = (f"{colour}{lap or ''}" for lap in count() for colour in COLOURS)
            return self._retagged(pair, "colour", next(n for n in names if n not in taken))
        raise Refused("pair a key with a door, or a portal with another portal")

    def with_goal(self, goal: Goal | None) -> "Draft":
        fields = _with(self.fields, "goal-condition", goal_content(goal) if goal else {})
        return replace(self, fields=fields, goal=goal)

    def _retagged(self, things: tuple[Thing, ...], field: str, tag: int | str) -> "Draft":
        detail: dict[str, Any] = {field: str(tag)}
        entries = (
            Entry(thing._replace(**detail), _with(content, field, tag))
            if thing in things
            else Entry(thing, content)
            for thing, content in self.entries
        )
        return replace(self, entries=tuple(entries))


def _depth(kind: Kind) -> int:
    """As the game draws a tile: a wire lies beneath all else, so that a wall on it shows."""
    return 0 if kind in _ON_TOP else 1 if kind is Kind.WALL else 3 if kind is Kind.WIRE else 2


def _with(fields: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    """Sets a field under the spelling that the file already has for it."""
    spelling = next((old for old in fields if field_name(old) == field_name(key)), key)
    return fields | {spelling: value}
