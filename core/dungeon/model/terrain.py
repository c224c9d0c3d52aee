"""The part of a dungeon that only a bomb can change, indexed by tile."""

from collections import defaultdict
from collections.abc import Collection

from core.dungeon.model.bitgrid import Mask
from core.dungeon.model.kinds import BULBS, Kind, Logic
from core.dungeon.model.level import Level, Thing
from core.dungeon.model.numbers import Numbers
from core.grid import Tile


class Terrain:
    """Never modified, so that all copies of a world can share it. `razed` tiles were blasted."""

    def __init__(
        self,
        level: Level,
        numbers: Numbers,
        razed: frozenset[Tile] = frozenset(),
        spared: Collection[Kind] = (),
    ) -> None:
        self.razed = razed
        self.box = level.box.grown(numbers.path_margin)
        """Paths are searched within this."""
        found: dict[Kind, dict[Tile, Thing]] = defaultdict(dict)
        for thing in level.things:
            if thing.at not in razed or thing.kind in spared:
                found[Kind.BULB_OFF if thing.kind in BULBS else thing.kind][thing.at] = thing

        self.walls = frozenset(found[Kind.WALL])
        self.exits = frozenset(found[Kind.EXIT])
        self.wires = frozenset(found[Kind.WIRE])
        self.time_portals = frozenset(found[Kind.TIME_PORTAL])
        self.doors = {at: door.key for at, door in found[Kind.DOOR].items()}
        self.switches = {at: switch.logic for at, switch in found[Kind.SWITCH].items()}
        self.bulbs = {at: bulb.logic or Logic.OR for at, bulb in found[Kind.BULB_OFF].items()}
        self.switch_doors = {at: d.logic or Logic.OR for at, d in found[Kind.SWITCH_DOOR].items()}
        self.portals = {at: portal.colour for at, portal in found[Kind.PORTAL].items()}
        self.twins = {
            at: twin for at, twin in _twins(level).items() if at not in razed and twin not in razed
        }
        self.swamps = {
            at: numbers.swamp_factor if swamp.movement_factor is None else swamp.movement_factor
            for at, swamp in found[Kind.SWAMP].items()
        }

        self.floor: Mask = self.box.mask_of(self.box) & ~self.box.mask([*self.walls, *self.bulbs])
        self.portal_mask = self.box.mask(self.twins)
        self.swamp_mask = self.box.mask(at for at, delay in self.swamps.items() if delay > 1)


def _twins(level: Level) -> dict[Tile, Tile]:
    """Portals of one colour pair off in the order of the file."""
    twins: dict[Tile, Tile] = {}
    single: dict[str | None, Tile] = {}
    for at, colour in {t.at: t.colour for t in level.things if t.kind is Kind.PORTAL}.items():
        if colour in single:
            twin = single.pop(colour)
            twins[at], twins[twin] = twin, at
        else:
            single[colour] = at
    return twins
