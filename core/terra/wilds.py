"""Filling a bare maze with pits, a river and a dragon, fairly to every seat."""

from collections.abc import Sequence

from core.chance import Chance
from core.grid import Tile, flood
from core.terra.model.items import Item, Pile
from core.terra.model.locations import Location
from core.terra.model.things import Rules
from core.terra.placing import Moves, fair_starts, near
from core.terra.referee.labyrinth import Labyrinth

# The least moves between two players, and from a player to a bear. Each pair gets an equal share
# of the tries, so players start closer only where the labyrinth is too crowded for the first.
_GAPS = ((5, 4), (5, 4), (4, 3), (3, 3), (2, 3))
_THICK_WALLS = 0.25
_TILES_A_PILE = 12
_LOOSE: tuple[Pile, ...] = ({Item.BULLETS: 2}, {Item.GRENADES: 1}, {Item.CONCRETE: 1})
_LAYINGS = 4  # tries at pits and a river in one maze; a new maze would cost more


def populate_wilds(
    labyrinth: Labyrinth,
    bears: int,
    locations: Sequence[Location],
    rules: Rules,
    chance: Chance,
    effort_spent: float,
) -> bool:
    """One try at placing everything. `effort_spent` is the share of all tries that has failed."""
    tiles = [(x + 1, y + 1) for y in range(labyrinth.height) for x in range(labyrinth.width)]
    for _ in range(_LAYINGS):
        if ways := _lay_pits_and_river(labyrinth, tiles, rules, chance):
            break
    else:
        return False
    treasure, *dry = chance.shuffled([tile for tile in tiles if not labyrinth.terrain(tile)])
    apart, from_bears = _GAPS[int(effort_spent * len(_GAPS))]
    starts = fair_starts(labyrinth, ways, treasure, dry, apart)
    unsafe = near(starts, from_bears, labyrinth.neighbours, ways[0])
    dens = [tile for tile in chance.shuffled(dry) if tile not in unsafe]
    if len(starts) < len(labyrinth.seats) or len(dens) < bears:
        return False
    names = (seat.name for seat in labyrinth.seats)
    labyrinth.players = dict(zip(names, chance.shuffled(starts), strict=True))
    labyrinth.bears = dens[:bears]
    free = [tile for tile in chance.shuffled(dry) if tile not in starts]
    labyrinth.locations = dict(zip([*free, treasure], locations, strict=False))
    labyrinth.items = {treasure: {Item.TREASURE: 1}}
    for tile in free[len(locations) :][: len(tiles) // _TILES_A_PILE]:
        labyrinth.items[tile] = chance.pick(_LOOSE)
    for wall in labyrinth.walls:
        labyrinth.walls[wall] += chance.happens(_THICK_WALLS)
    if rules.pace:
        labyrinth.dragon, labyrinth.pace = treasure, rules.pace
    return True


def _lay_pits_and_river(
    labyrinth: Labyrinth, tiles: list[Tile], rules: Rules, chance: Chance
) -> tuple[Moves, Moves] | None:
    """The moves from a tile and into one, if every tile but the source can reach every other."""
    river = [chance.pick(tiles)] if rules.river else []
    while len(river) < rules.river:
        onward = [tile for tile in labyrinth.neighbours(river[-1]) if tile not in river]
        if not onward:
            return None
        river.append(chance.pick(onward))
    if labyrinth.exit[0] in river[:1]:
        return None
    labyrinth.river = tuple(river)
    dry = chance.shuffled([tile for tile in tiles if tile not in river])
    labyrinth.pits = tuple(dry[: rules.pits])
    moves = labyrinth.moves()
    onwards = {tile: moves(tile) for tile in tiles if tile not in river[:1]}
    backwards: dict[Tile, list[Tile]] = {tile: [] for tile in onwards}
    for tile, ends in onwards.items():
        for end in ends:
            backwards[end].append(tile)
    ways = onwards.__getitem__, backwards.__getitem__
    return ways if all(len(flood(dry[:1], way)) == len(onwards) for way in ways) else None
