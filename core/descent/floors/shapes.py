"""The shapes of floors. Each digs within the rock that the set pieces have left."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from core.chance import Chance
from core.grid import Tile, around, distance, flood, maze_passages

Ground = set[Tile]


def halls(width: int, height: int, chance: Chance) -> Ground:
    """Rooms, the larger ones with pillars, each joined to its two nearest."""
    ground: Ground = set()
    centres: list[Tile] = []
    taken: Ground = set()
    for _ in range(80):
        across, down = chance.between(4, 9), chance.between(3, 6)
        x, y = chance.between(1, width - across - 1), chance.between(1, height - down - 1)
        room = _block(x, y, across, down)
        if taken.isdisjoint(room):
            taken |= _block(x - 1, y - 1, across + 2, down + 2)
            if across >= 7 and down >= 5:
                room -= set(product((x + 1, x + across - 2), (y + 1, y + down - 2)))
            ground |= room
            centres.append((x + across // 2, y + down // 2))
    for x, y in centres:
        for to_x, to_y in sorted(centres, key=lambda other: distance((x, y), other))[1:3]:
            ground |= _block(min(x, to_x), y, abs(x - to_x) + 1, 1)
            ground |= _block(to_x, min(y, to_y), 1, abs(y - to_y) + 1)
    return ground


def chambers(width: int, height: int, chance: Chance) -> Ground:
    """Four rooms wall to wall, with pillars. Doorways of one or two tiles join them in a ring."""
    x, y = width // 2 + chance.between(-2, 2), height // 2 + chance.between(-1, 1)
    ground = _block(1, 1, width - 2, height - 2) - _block(x, 0, 1, height) - _block(0, y, width, 1)
    for _ in range(5):
        ground.discard((chance.between(2, width - 3), chance.between(2, height - 3)))
    for low, high in (1, y - 2), (y + 1, height - 3):
        ground |= _block(x, chance.between(low, high), 1, chance.between(1, 2))
    for low, high in (1, x - 2), (x + 1, width - 3):
        ground |= _block(chance.between(low, high), y, chance.between(1, 2), 1)
    return ground


def caves(width: int, height: int, chance: Chance, share: float = 0.53) -> Ground:
    """Noise, smoothed three times: a tile is open if most of its 3x3 square is."""
    tiles = list(product(range(1, width - 1), range(1, height - 1)))
    ground = {tile for tile in tiles if chance.happens(share)}
    for _ in range(3):
        ground = {(x, y) for x, y in tiles if len(ground & _block(x - 1, y - 1, 3, 3)) >= 5}
    return ground


def maze(width: int, height: int, chance: Chance) -> Ground:
    """Passages two tiles wide, with loops, so that an enemy can be passed or shaken off."""
    columns, rows = (width - 1) // 4, (height - 1) // 4
    links = list(maze_passages(columns, rows, chance))
    for _ in range(columns * rows // 4):
        x, y = chance.below(columns - 1), chance.below(rows - 1)
        links.append(((x, y), chance.pick([(x + 1, y), (x, y + 1)])))
    ground: Ground = set()
    for one, other in links:
        (x, y), (to_x, to_y) = sorted((one, other))
        ground |= _block(2 + 4 * x, 2 + 4 * y, 2 + 4 * (to_x - x), 2 + 4 * (to_y - y))
    return ground


SHAPES: dict[str, Callable[[int, int, Chance], Ground]] = {
    "halls": halls,
    "caves": caves,
    "maze": maze,
    "flooded": halls,
    "chambers": chambers,
    "cavern": partial(caves, share=0.62),
    "cisterns": chambers,
}


def pools(ground: Ground, chance: Chance) -> Ground:
    """Ragged pools of water over about a fifth of the ground."""
    water: Ground = set()
    tiles = sorted(ground)
    for _ in range(len(tiles) // 45):
        at = chance.pick(tiles)
        for _ in range(25):
            water.add(at)
            at = chance.pick([tile for tile in around(at) if tile in ground] or [at])
    return water


def joined_up(ground: Ground, rock: Ground, mouths: list[Tile]) -> Ground:
    """The ground within `rock` as one piece that reaches every mouth, without scraps or stubs."""
    loose = ground & rock | {*mouths}
    is_ground = loose.copy().__contains__
    parts: list[Ground] = []
    while loose:
        part = set(flood([min(loose)], lambda at: filter(is_ground, around(at))))
        loose -= part
        if len(part) >= 8 or not part.isdisjoint(mouths):
            parts.append(part)
    whole, *others = sorted(parts, key=len, reverse=True)
    for part in others:
        whole |= {*_tunnel(part, whole, rock), *part}
    suspects = sorted(whole)
    for at in suspects:
        if at in whole and at not in mouths and len(beside := whole.intersection(around(at))) < 2:
            whole.remove(at)
            suspects += beside
    return whole


def _tunnel(part: Ground, whole: Ground, rock: Ground) -> Iterable[Tile]:
    """The shortest way through the rock from one piece of ground to another."""
    steps = flood(
        sorted(part), lambda at: () if at in whole else filter(rock.__contains__, around(at))
    )
    at = next(tile for tile in steps if tile in whole)
    while steps[at]:
        at = next(t for t in around(at) if steps.get(t) == steps[at] - 1)
        yield at


def _block(x: int, y: int, across: int, down: int) -> Ground:
    return set(product(range(x, x + across), range(y, y + down)))
