"""Making a floor: set pieces first, then the ground between them, then loot and creatures.

Every piece is a dead end with one mouth. So the way from the entrance to the stairs leads through
no door, gate or boulder.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple, TypeVar

from core.chance import Chance, branch
from core.descent.content import MOUTH, PRIZE, WAYS, DescentContent, Mark, Piece, Way
from core.descent.fights.ground import square
from core.descent.floors.groups import Promise, group, promise
from core.descent.floors.shapes import SHAPES, Ground, joined_up, pools
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Level, Thing
from core.errors import BadInput
from core.grid import Tile, around, distance, flood

T = TypeVar("T")

_CLEAR_START = 9  # No creature begins within this many steps of the entrance's mouth.
_TRIES = 60


class Placed(NamedTuple):
    name: str
    piece: Piece
    box: Box
    rows: list[str]
    doorstep: Tile
    """The tile outside its mouth."""

    @property
    def letters(self) -> dict[Tile, str]:
        return {
            (self.box.left + x, self.box.top + y): letter
            for y, row in enumerate(self.rows)
            for x, letter in enumerate(row)
        }


class Sleeper(NamedTuple):
    kind: str
    at: Tile
    guard: bool = False
    leads: bool = False
    """It is the first of a group."""


@dataclass(frozen=True, slots=True)
class Floor:
    level: Level
    pieces: tuple[Placed, ...]
    stairs: dict[Tile, Way]
    guards: frozenset[Tile]
    sleepers: tuple[Sleeper, ...] = ()
    signs: Mapping[Tile, str] = field(default_factory=dict)
    later: tuple[tuple[Tile, Mark], ...] = ()
    """What comes as the boss loses its heads."""

    @property
    def ends(self) -> list[Tile]:
        """The way to these must stay open."""
        return [self.lair.doorstep] if self.lair else list(self.stairs)

    @property
    def lair(self) -> Placed | None:
        return next((placed for placed in self.pieces if placed.name == "lair"), None)


def make_floor(content: DescentContent, seed: int, number: int, way: Way) -> Floor:
    """The floor of a run that lies at the foot of one kind of stairs. The first is number 1."""
    chance = Chance(branch(seed, "descent", number, way))
    for _ in range(_TRIES):
        if (site := _Site(content, chance, number, way)).place_pieces():
            return site.floor(
                Chance(branch(seed, "groups", number, way)), promise(content, seed, number, way)
            )
    raise BadInput(f"floor {number} is too small for its entrance and its stairs")


def weighted(weights: Mapping[T, int], chance: Chance) -> T:
    return chance.pick([option for option, weight in weights.items() for _ in range(weight)])


@dataclass
class _Site:
    content: DescentContent
    chance: Chance
    number: int
    way: Way
    placed: list[Placed] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    guards: set[Tile] = field(default_factory=set)
    sleepers: list[Sleeper] = field(default_factory=list)
    signs: dict[Tile, str] = field(default_factory=dict)
    later: list[tuple[Tile, Mark]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.depth = self.content.depths[self.number - 1]
        self.stairs = self.content.stairs[self.way]
        self.whole = Box(0, 0, self.depth.width, self.depth.height)

    def floor(self, for_groups: Chance, promised: Promise | None) -> Floor:
        depth, chance = self.depth, self.chance
        built = {at for placed in self.placed for at in placed.letters}
        rock = set(product(range(1, depth.width - 1), range(1, depth.height - 1))) - built
        doorsteps = [placed.doorstep for placed in self.placed]
        ground = joined_up(SHAPES[depth.shape](depth.width, depth.height, chance), rock, doorsteps)
        for placed in self.placed:
            self._build(placed)
        self._populate(ground)
        if depth.groups:
            self._post_groups(ground, for_groups, promised)
        if depth.shape in ("flooded", "cisterns"):
            self.things += [Thing(Kind.SWAMP, at) for at in sorted(pools(ground, chance))]
        tiles = product(range(depth.width), range(depth.height))
        self.things += [
            Thing(Kind.WALL, at) for at in tiles if at not in ground and at not in built
        ]
        exits = [thing.at for thing in self.things if thing.kind is Kind.EXIT]
        chance.shuffle(exits)
        level = Level(tuple(self.things), None, depth.width, depth.height, depth.name)
        stairs = dict(zip(exits, WAYS, strict=False))
        marks = frozenset(self.guards), tuple(self.sleepers), self.signs, tuple(self.later)
        return Floor(level, tuple(self.placed), stairs, *marks)

    def place_pieces(self) -> bool:
        """False if the first leaves no room for the second."""
        data, chance = self.content.pieces, self.chance
        last = ("lair", data.lair) if self.number == len(self.content.depths) else None
        ends = [
            last or ("landing", data.landing),
            ("entrance", self.depth.entrance or data.entrance),
        ]
        other = self.depth.width // 2, self.depth.height // 2
        for name, piece in ends:
            if not (spots := self._spots(name, piece)):
                return False
            # The two ends lie as far apart as the tries allow.
            other = self.placed[0].doorstep if self.placed else other
            far = sorted(spots, key=lambda spot: -distance(spot.doorstep, other))
            self.placed.append(chance.pick(far[:6]))
        names = [name for name, piece in data.optional.items() if piece.from_floor <= self.number]
        chance.shuffle(names)
        for name in names:
            if len(self.placed) < len(ends) + self.stairs.pieces:
                self.placed += self._spots(name, data.optional[name], most=1)
        return True

    def _spots(self, name: str, piece: Piece, most: int = _TRIES) -> list[Placed]:
        """Places where a piece fits, with rock all round it and its mouth facing inwards."""
        chance, spots = self.chance, list[Placed]()
        for _ in range(3 * _TRIES):
            rows = _turned(chance.pick(piece.plans), chance)
            width, height = len(rows[0]), len(rows)
            if width > self.depth.width - 4 or height > self.depth.height - 4:
                continue
            left = chance.between(2, self.depth.width - width - 2)
            box = Box(left, chance.between(2, self.depth.height - height - 2), width, height)
            if self.depth.snug:
                box = self._backed_up(box, rows)
            if any(
                self.whole.mask_of(box.grown(2)) & self.whole.mask_of(p.box) for p in self.placed
            ):
                continue
            y = next(y for y, row in enumerate(rows) if MOUTH in row)
            mouth = box.left + rows[y].index(MOUTH), box.top + y
            doorstep = next(at for at in around(mouth) if at not in box)
            if doorstep in self.whole.grown(-2 if self.depth.snug else -4):
                spots.append(Placed(name, piece, box, rows, doorstep))
            if len(spots) == most:
                break
        return spots

    def _backed_up(self, box: Box, rows: list[str]) -> Box:
        """The box, moved away from its mouth as far as the edge."""
        left, top, width, height = box.left, box.top, box.width, box.height
        if MOUTH in rows[0] or MOUTH in rows[-1]:
            return Box(left, (self.depth.height - height) * (MOUTH in rows[0]), width, height)
        faces_left = any(row[0] == MOUTH for row in rows)
        return Box((self.depth.width - width) * faces_left, top, width, height)

    def _build(self, placed: Placed) -> None:
        for at, letter in placed.letters.items():
            if letter == PRIZE:
                self.things.append(Thing(weighted(self.content.prizes, self.chance), at))
            for mark in self.content.pieces.legend.get(letter, ()):
                if mark.head:
                    self.later.append((at, mark))
                    continue
                if mark.type:
                    details = None, mark.colour, mark.movement_factor, mark.logic
                    self.things.append(Thing(mark.type, at, *details))
                if mark.creature:
                    self.sleepers.append(Sleeper(mark.creature, at, mark.guard))
                if mark.guard:
                    self.guards.add(at)
                if mark.hint:
                    self.signs[at] = mark.hint

    def _post_groups(self, ground: Ground, chance: Chance, promised: Promise | None) -> None:
        """One stands guard before the stairs. The others sleep apart, where there is room."""
        far_end, entrance = self.placed[:2]
        first, *others = self.depth.groups
        groups = [group(self.content, self.number, first, chance, newcomers=True)]
        groups += [promised.danger] if promised else []
        groups += [group(self.content, self.number, points, chance) for points in others]

        def from_(start: Tile) -> dict[Tile, int]:
            return flood([start], lambda at: filter(ground.__contains__, around(at)))

        steps, posts = from_(entrance.doorstep), [entrance.doorstep]
        roomy = [at for at in steps if square(at) <= ground]
        taken = {thing.at for thing in self.things}
        for number, members in enumerate(groups):
            spots = [chance.pick(roomy or [*steps]) for _ in range(12)]
            post = max(spots, key=lambda at: min(distance(at, other) for other in posts))
            posts.append(post := post if number else far_end.doorstep)
            near = [at for at in from_(post) if at not in taken and steps[at] > 6]
            for place, (kind, at) in enumerate(zip(members, near, strict=False)):
                self.sleepers.append(Sleeper(kind, at, guard=not number, leads=not place))
                taken.add(at)
            if promised and number == 1:
                self.things += [Thing(kind, post) for kind in promised.prize]
                taken.add(post)
        for prop in (*self.depth.props, *[None] * self.depth.boulders):
            post = chance.pick(posts[1:])
            # With open ground all round, it bars no way.
            if spots := [t for t in roomy if distance(t, post) <= 5 and not square(t) & taken]:
                taken.add(at := chance.pick(spots))
                if prop:
                    self.sleepers.append(Sleeper(prop, at))
                else:
                    self.things.append(Thing(Kind.BOULDER, at))

    def _populate(self, ground: Ground) -> None:
        chance, stairs = self.chance, self.stairs
        far_end, entrance = self.placed[:2]
        steps = flood([entrance.doorstep], lambda at: filter(ground.__contains__, around(at)))
        free = [at for at in steps if steps[at] > 3]
        chance.shuffle(free)
        items = [kind for placed in self.placed for kind in placed.piece.elsewhere]
        items += [weighted(self.content.loot, chance) for _ in range(stairs.loot)]
        items += [Kind.TREASURE] * stairs.treasure
        loot = [Thing(kind, at) for kind, at in zip(items, free, strict=False)]
        self.things += loot
        free = [at for at in free[len(loot) :] if steps[at] > _CLEAR_START]
        posts = [far_end.doorstep, *(thing.at for thing in loot)]
        for kind, count in self.depth.creatures.items():
            for _ in range(min(int(count * stairs.creatures + 0.5), len(free))):
                at = free[0]
                # Hunters sleep beside the stairs and the loot.
                if self.content.dungeon.creatures[kind].gait == "hunts" and posts:
                    post = posts.pop(0)
                    at = next((tile for tile in free if 2 <= distance(tile, post) <= 3), at)
                free.remove(at)
                self.things.append(Thing(kind, at))


def _turned(plan: tuple[str, ...], chance: Chance) -> list[str]:
    """One of a plan's eight turns and mirror images."""
    rows = list(plan)
    if chance.happens(0.5):
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    if chance.happens(0.5):
        rows.reverse()
    return [row[::-1] for row in rows] if chance.happens(0.5) else rows
