"""A map that is being edited. It keeps the file's own entries, so that saving loses nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from core.dungeon.formats.mapfile import (
    FARTHEST,
    MOST_ENTITIES,
    field_name,
    parse_level,
    parse_unfinished,
)
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.goals import Goal, goal_content
from core.dungeon.model.kinds import CREATURES, ITEMS, Kind
from core.dungeon.model.level import Level, Thing
from core.errors import Refused
from core.grid import Tile

COLOURS = "blue", "red", "yellow", "green", "orange", "purple", "grey"
_ON_TOP = frozenset({Kind.PLAYER, Kind.BOULDER, Kind.SPAWNER, *CREATURES, *ITEMS})


class DraftEntry(NamedTuple):
    thing: Thing
    content: dict[str, Any]


@dataclass(frozen=True)
class Draft:
    """Never changed: each edit gives a new draft, so undo is a list of the earlier ones."""

    fields: dict[str, Any]
    entries: tuple[DraftEntry, ...]
    goal: Goal | None
    name: str = ""
    lesson: str = ""
    spawns: bool = True

    @classmethod
    def of(cls, content: Any, source: object = "draft") -> "Draft":
        level = parse_unfinished(content, source)
        entities = next(value for key, value in content.items() if field_name(key) == "entities")
        entries = tuple(map(DraftEntry, level.things, entities))
        return cls(content, entries, level.goal, level.name, level.lesson, not level.is_quiet)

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
        if thing in self.by_tile.get(thing.at, ()):
            return self
        return self._added([DraftEntry(thing, thing.content())])

    def painted_over(self, tiles: Sequence[Tile], brush: Thing) -> "Draft":
        """A line or a box. It goes round the player, where a single stroke would be refused."""
        tiles = tiles[-1:] if brush.kind is Kind.PLAYER else tiles
        things = [
            thing
            for thing in (brush._replace(at=at) for at in tiles)
            if thing not in self.by_tile.get(thing.at, ()) and not self._hits_player(thing)
        ]
        return self._added([DraftEntry(thing, thing.content()) for thing in things])

    def moved(self, area: Box, by: Tile, copy: bool = False) -> "Draft":
        """With all that is in `area` moved or copied. The player is never copied."""
        if by == (0, 0):
            return self
        lifted = []
        for thing, content in self.entries:
            if thing.at in area and not (copy and thing.kind is Kind.PLAYER):
                x, y = thing.at[0] + by[0], thing.at[1] + by[1]
                lifted.append(
                    DraftEntry(thing._replace(at=(x, y)), _with(_with(content, "x", x), "y", y))
                )
        return (self if copy else self.cleared(area))._added(lifted)

    def cleared(self, area: Box) -> "Draft":
        kept = tuple(entry for entry in self.entries if entry.thing.at not in area)
        return replace(self, entries=kept) if len(kept) < len(self.entries) else self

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
        if goal == self.goal:
            return self
        fields = _with(self.fields, "goal-condition", goal_content(goal) if goal else {})
        return replace(self, fields=fields, goal=goal)

    def with_words(self, name: str, lesson: str) -> "Draft":
        fields = self.fields
        for key, old, new in ("name", self.name, name), ("lesson", self.lesson, lesson):
            if new != old:
                fields = _with(fields, key, new) if new else _without(fields, key)
        return (
            self
            if fields is self.fields
            else replace(self, fields=fields, name=name, lesson=lesson)
        )

    def with_spawns(self, spawns: bool) -> "Draft":
        """Turning them on also takes away the 1-by-1 size that older maps use to stop them."""
        if not spawns:
            return replace(self, fields=_with(self.fields, "spawns", False), spawns=False)
        fields = _without(self.fields, "spawns")
        if parse_unfinished(_with(fields, "entities", []), "draft").is_quiet:
            fields = _without(_without(fields, "width"), "height")
        return replace(self, fields=fields, spawns=True)

    def _hits_player(self, thing: Thing) -> bool:
        here = self.by_tile.get(thing.at, ())
        return any(old.kind is Kind.PLAYER and _clash(old.kind, thing.kind) for old in here)

    def _added(self, entries: list[DraftEntry]) -> "Draft":
        """Each takes the place of what it cannot share a tile with. A player replaces the last."""
        if not entries:
            return self
        kinds = defaultdict(list)
        for thing, _ in entries:
            if max(map(abs, thing.at)) > FARTHEST:
                raise Refused("that is beyond the edge of all maps")
            if self._hits_player(thing):
                raise Refused("the player stands here; paint the player elsewhere first")
            kinds[thing.at].append(thing.kind)
        has_player = any(thing.kind is Kind.PLAYER for thing, _ in entries)
        kept = [
            entry
            for entry in self.entries
            if not (has_player and entry.thing.kind is Kind.PLAYER)
            and not any(_clash(entry.thing.kind, kind) for kind in kinds.get(entry.thing.at, ()))
        ]
        if len(kept) + len(entries) > MOST_ENTITIES:
            raise Refused(f"a map holds {MOST_ENTITIES} things at most")
        return replace(self, entries=(*kept, *entries))

    def _retagged(self, things: tuple[Thing, ...], field: str, tag: int | str) -> "Draft":
        detail: dict[str, Any] = {field: str(tag)}
        entries = (
            DraftEntry(thing._replace(**detail), _with(content, field, tag))
            if thing in things
            else DraftEntry(thing, content)
            for thing, content in self.entries
        )
        return replace(self, entries=tuple(entries))


def _clash(one: Kind, other: Kind) -> bool:
    """A tile holds one thing in the floor and one on top. A wall admits only a wire."""
    if Kind.WALL in (one, other):
        return Kind.WIRE not in (one, other)
    return (one in _ON_TOP) == (other in _ON_TOP)


def _depth(kind: Kind) -> int:
    """As the game draws a tile: a wire lies beneath all else, so that a wall on it shows."""
    return 0 if kind in _ON_TOP else 1 if kind is Kind.WALL else 3 if kind is Kind.WIRE else 2


def _with(fields: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    """Sets a field under the file's own spelling. A new one goes before the long list."""
    spelling = next((old for old in fields if field_name(old) == field_name(key)), None)
    if spelling is None:
        return _without(fields, "entities") | {key: value} | fields
    return fields | {spelling: value}


def _without(fields: dict[str, Any], key: str) -> dict[str, Any]:
    return {old: value for old, value in fields.items() if field_name(old) != key}
