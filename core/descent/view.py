"""What the player knows. The screen, the bots and the JSON get this, and never the true world."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from core.descent.content import WAYS, Boon, Depth, DescentContent, Rules, Start, Way
from core.descent.fights.forecast import Escape, marked, menaces
from core.descent.fights.fray import Foe, Fray
from core.descent.floors.groups import Promise
from core.dungeon.model.actors import Creature, Hero, OlderSelf
from core.dungeon.model.kinds import BULBS, ITEMS, Kind, Mode
from core.dungeon.model.level import Level, Thing
from core.dungeon.model.world import World
from core.dungeon.rules.turn import first_world
from core.dungeon.view import Seen, beings
from core.grid import Tile, distance

Pile = tuple[Seen, ...]
"""The scenery of a tile, from the top down. Bare floor has none."""

_SOLID = {Kind.WALL, Kind.BOULDER, Kind.SPAWNER, *BULBS}


def is_solid(pile: Pile) -> bool:
    for thing, on in pile:
        shut = thing.kind in (Kind.DOOR, Kind.SWITCH_DOOR) and not on
        if thing.kind in _SOLID or shut or (thing.kind is Kind.BOMB and on):
            return True
    return False


def loose_items(pile: Pile) -> list[Thing]:
    """A bomb that is `on` has been placed, and cannot be picked up again."""
    return [thing for thing, on in pile if thing.kind in ITEMS and not on]


NOTHING = "nothing"  # the first of a merchant's offers


class Score(NamedTuple):
    stairs: int
    treasure: int
    kills: int
    victory: int


class Room(NamedTuple):
    """A set piece that has been found, and is still worth going back to."""

    name: str
    hint: str
    at: Tile
    """A door that would open, or its doorstep; until that is seen, where it was found from."""
    prizes: tuple[Kind, ...]
    """What has been seen lying in it."""


class Lost(NamedTuple):
    """An enemy that was awake when it passed out of sight."""

    id: int
    kind: str
    at: Tile
    tick: int


@dataclass(frozen=True)
class View:
    content: DescentContent
    floor: int
    way: Way
    tick: int
    """Of the whole run."""
    floor_tick: int
    rules: Rules
    player: Hero
    boons: tuple[str, ...]
    offer: tuple[str, ...]
    """The boons or wares to pick from, if a pick is due."""
    score: Score
    over: str | None
    """None, "won" or "dead"."""
    killer: str | None
    escape: Escape | None
    """After a death."""
    start: Start
    promises: Mapping[Way, Promise]
    hunters_in: int
    """Ticks until the next hunter is due."""
    heads: int
    """Of the boss, on its floor."""
    entrance: Tile
    visible: frozenset[Tile]
    known: Mapping[Tile, Pile]
    """Every tile that has been seen, as it was then."""
    solid: frozenset[Tile]
    """Those of them that could not be walked on."""
    things: Mapping[Tile, Pile]
    """Those of them that held anything but a bare wall."""
    stairs: Mapping[Tile, Way]
    rooms: tuple[Room, ...]
    """In the order found."""
    creatures: tuple[Creature, ...]
    """Those in sight, as are `older_selves`."""
    older_selves: tuple[OlderSelf, ...]
    guards: frozenset[int]
    """The ids of those in sight that never leave their post."""
    met: frozenset[int]
    """The ids of all that have been seen."""
    sleepers: Mapping[Tile, str]
    """Where one was last seen."""
    lost: tuple[Lost, ...]
    fray: Fray | None
    """What is in sight, where fights are played blow by blow. There are then no `creatures`."""

    @property
    def foes(self) -> list[Foe]:
        """The nearest first."""
        foes = self.fray.foes if self.fray else []
        return sorted(foes, key=lambda foe: distance(foe.at, self.player.at))

    @cached_property
    def marks(self) -> Mapping[Tile, int]:
        return marked(self.fray) if self.fray else {}

    @cached_property
    def menaces(self) -> list[Foe]:
        return menaces(self.fray) if self.fray else []

    @property
    def in_danger(self) -> bool:
        here = self.player.at
        return bool(self.menaces) or any(distance(at, here) <= 1 for at in self.marks)

    @property
    def treasure(self) -> int:
        return sum(item.kind is Kind.TREASURE for item in self.player.inventory)

    @property
    def lasting_boons(self) -> list[Boon]:
        """Without the wares that were only things."""
        boons = (self.content.boons[name] for name in self.boons)
        return [boon for boon in boons if boon.set or boon.add or not boon.price]

    def price(self, offer: str) -> int:
        return 0 if offer == NOTHING else self.content.boons[offer].price

    @property
    def depth(self) -> Depth:
        return self.content.depths[self.floor - 1]

    @property
    def knows_both_stairs(self) -> bool:
        return len(self.stairs) == len(WAYS)

    @cached_property
    def enemies(self) -> list[Creature]:
        """Those in sight, the nearest first."""
        species, player = self.rules.dungeon.creatures, self.player
        hostile = (
            creature
            for creature in self.creatures
            if not (creature.bribed or (player.controlling and species[creature.kind].bribable))
        )
        return sorted(hostile, key=lambda creature: distance(creature.at, player.at))

    def is_boss(self, kind: Kind) -> bool:
        return kind is Kind.HYDRA and self.floor == len(self.content.depths)

    def lying(self, kind: Kind) -> list[Tile]:
        return [at for at, pile in self.things.items() if any(s.thing.kind is kind for s in pile)]

    def placed_bombs(self) -> list[Tile]:
        things = self.things.items()
        return [at for at, pile in things if any(t.kind is Kind.BOMB and on for t, on in pile)]

    def loot(self) -> set[Tile]:
        """The tiles with an item that the player would pick up."""
        full_hand = self.player.first(Kind.KEY)
        return {
            at
            for at, pile in self.things.items()
            for thing in loose_items(pile)
            if not (thing.kind is Kind.KEY and full_hand)
        }

    def beings(self) -> Iterator[Seen]:
        return beings(self.surroundings)

    @cached_property
    def surroundings(self) -> World:
        """A world built of only what is in sight, on which to try a fight, a bribe or a recipe."""
        things = [Thing(Kind.PLAYER, self.player.at)]
        for at in () if self.fray else sorted(self.visible):  # A fray has its own ground.
            if pile := self.known[at]:
                top = pile[0].thing
                if top.kind in (Kind.SPAWNER, Kind.BOULDER, Kind.SWAMP):
                    things.append(top._replace(at=at))
                elif at in self.solid and at != self.player.at:
                    things.append(Thing(Kind.DOOR if top.kind is Kind.DOOR else Kind.WALL, at))
        world = first_world(Level(tuple(things)), self.rules.dungeon, Mode.STANDARD, seed=0)
        world.tick, world.player = self.floor_tick, self.player
        world.creatures, world.older_selves = list(self.creatures), list(self.older_selves)
        return world
