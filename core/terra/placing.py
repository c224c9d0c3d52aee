"""Filling a bare maze with players, things and beasts, fairly to every seat."""

from collections.abc import Callable, Sequence

from core.chance import Chance
from core.grid import DIRECTIONS, Tile, flood
from core.terra.model.items import Item, Pile
from core.terra.model.locations import Location
from core.terra.model.things import Rules
from core.terra.referee.labyrinth import Labyrinth

Moves = Callable[[Tile], list[Tile]]

_FAIR_MARGIN = 2  # moves by which the routes to the treasure may differ
# The least moves between two players, and from a player to a bear. Each pair gets an equal share
# of the tries, so players start closer only where the labyrinth is too crowded for the first.
_GAPS = ((5, 4), (5, 4), (4, 3), (3, 3), (2, 3))
_CLASSIC_GAPS = 0, 3
_THICK_WALLS = 0.25
_TILES_A_PILE = 12
_LOOSE: tuple[Pile, ...] = ({Item.BULLETS: 2}, {Item.GRENADES: 1}, {Item.CONCRETE: 1})
_LAYINGS = 4  # tries at pits and a river in one maze; a new maze would cost more


def populate(
    labyrinth: Labyrinth,
    bears: int,
    locations: Sequence[Location],
    rules: Rules,
    chance: Chance,
    effort_spent: float,
) -> bool:
    """One try at placing everything. `effort_spent` is the share of all tries that has failed."""
    tiles = [(x + 1, y + 1) for y in range(labyrinth.height) for x in range(labyrinth.width)]
    layings = (_lay_pits_and_river(labyrinth, tiles, rules, chance) for _ in range(_LAYINGS))
    ways = next(filter(None, layings), None) if rules.wild else (labyrinth.neighbours,) * 2
    if not ways:
        return False
    treasure, *dry = chance.shuffled([tile for tile in tiles if not labyrinth.terrain(tile)])
    apart, from_bears = _GAPS[int(effort_spent * len(_GAPS))] if rules.wild else _CLASSIC_GAPS
    starts = _fair_starts(labyrinth, ways, treasure, dry, apart)
    unsafe = _near(starts, from_bears, labyrinth.neighbours, ways[0])
    dens = [tile for tile in chance.shuffled(dry) if tile not in unsafe]
    if len(starts) < len(labyrinth.seats) or len(dens) < bears:
        return False
    if rules.wild:  # The order of these two draws decides which labyrinth a seed gives.
        starts, dry = chance.shuffled(starts), chance.shuffled(dry)
    else:
        dry, starts = chance.shuffled(dry), chance.shuffled(starts)
    labyrinth.players = {seat.name: at for seat, at in zip(labyrinth.seats, starts, strict=True)}
    labyrinth.bears = dens[:bears]
    free = [tile for tile in dry if tile not in starts]
    # A location shares the treasure's tile only if there is no other room.
    labyrinth.locations = dict(zip([*free, treasure], locations, strict=False))
    labyrinth.items = {treasure: {Item.TREASURE: 1}}
    if rules.wild:
        for tile in free[len(locations) :][: len(tiles) // _TILES_A_PILE]:
            labyrinth.items[tile] = chance.pick(_LOOSE)
        for wall in labyrinth.walls:
            labyrinth.walls[wall] += chance.happens(_THICK_WALLS)
    if rules.pace:
        labyrinth.dragon, labyrinth.pace = treasure, rules.pace
    return True


def _fair_starts(
    labyrinth: Labyrinth, ways: tuple[Moves, Moves], treasure: Tile, tiles: list[Tile], apart: int
) -> list[Tile]:
    """Tiles about as far from the treasure as the first one, apart and out of each other's fire.

    `ways` are the moves from a tile and into one, which differ where there are pits or a river.
    """
    moves = flood([treasure], ways[1])
    starts: list[Tile] = []
    barred: set[Tile] = set()
    for tile in tiles:
        if 0 <= moves[tile] - moves[tiles[0]] <= _FAIR_MARGIN and tile not in barred:
            starts.append(tile)
            if len(starts) == len(labyrinth.seats):
                break
            if apart:
                barred |= _near([tile], apart, *ways)
            for side in DIRECTIONS:
                barred.update(labyrinth.line_of_fire(tile, side))
    return starts


def _near(tiles: list[Tile], gap: int, *ways: Moves) -> set[Tile]:
    """The tiles that are fewer than `gap` moves away by any of the `ways`."""
    near: set[Tile] = set()
    for way in ways:
        ring = set(tiles)
        for _ in range(gap):
            near |= ring
            ring = {beyond for tile in ring for beyond in way(tile)}
    return near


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
