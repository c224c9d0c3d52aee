"""What a map shows: its things, its light, and the marks on top."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from rich.style import Style

from core.dungeon.model.bitgrid import Box
from core.dungeon.model.events import Happened, What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.view import BARE_WALL, Seen, beings, furnished, outdoors, scenery
from core.grid import Tile, square
from tui.dungeon import glyphs
from tui.kit.glyphs import Glyph
from tui.kit.palette import Hue

Piles = Callable[[Tile], Sequence[Seen]]
"""What is on a tile, from the top down."""

DARK, REMEMBERED, DIMMEST, LIT, BRIGHTEST = 0, 1, 2, 4, 6
"""Levels of light. Dark floor is not drawn."""

_FEW = 100  # things, for which making a table is worth while


def _daylight(at: Tile) -> int:
    return LIT


@dataclass(frozen=True, slots=True)
class Scene:
    whole: Box
    focus: Tile
    """The camera keeps this tile in view."""
    piles: Piles
    light: Callable[[Tile], int] = _daylight
    marks: Mapping[Tile, Style] = field(default_factory=dict)
    """Tints, such as the cursor."""
    signs: Mapping[Tile, Glyph] = field(default_factory=dict)
    """Pictures that stand in for the usual ones."""
    may_zoom: bool = False
    """Whether it is drawn at twice the size if all of it then fits."""
    torch: Hue | None = None
    """The colour of the light, where there is a light to fall off."""
    known: Box | None = None
    """Beyond it, all is dark and empty."""


def looked_up(*layers: Mapping[Tile, Sequence[Seen]]) -> Piles:
    """A painter asks for every tile in view, which is far quicker from a table."""
    table = defaultdict[Tile, Sequence[Seen]](tuple)
    for layer in layers:
        table.update(layer)
    return table.__getitem__


def world_scene(world: World, focus: Tile | None = None) -> Scene:
    """All of a world, evenly lit."""
    whole, box, standing = world.level.box, world.terrain.box, standing_in(world)
    walled_in = not outdoors(world.terrain) & box.bit(box.nearest(world.player.at))
    light = _indoor_light(world.terrain, whole) if walled_in else _daylight
    busy, walls = furnished(world), world.terrain.walls

    def pile(at: Tile) -> Sequence[Seen]:
        if at in busy or (at in standing and at in walls):
            return [*standing.get(at, ()), *scenery(world, at)]
        return BARE_WALL if at in walls else standing.get(at, ())

    piles: Piles = cache(pile)
    if len(busy) + len(standing) + len(walls) // 20 < _FEW:
        piles = looked_up(dict.fromkeys(walls, BARE_WALL), {t: pile(t) for t in (*busy, *standing)})

    signs = {}
    if key := world.player.first(Kind.KEY):
        fitting = (at for at in world.locked if world.terrain.doors[at] == key.key)
        signs = dict.fromkeys(fitting, glyphs.DOOR_THAT_OPENS)
    signs |= dict.fromkeys(blasted(world.events), glyphs.BLAST)
    signs = {at: sign for at, sign in signs.items() if at not in standing} | player_sign(world)
    return Scene(whole, focus or world.player.at, piles, light, signs=signs, may_zoom=True)


@lru_cache(maxsize=2)
def _indoor_light(terrain: Terrain, whole: Box) -> Callable[[Tile], int]:
    """Outside the walls, no floor is drawn."""
    outside, box = outdoors(terrain), terrain.box
    return lru_cache(20_000)(lambda at: DARK if at not in whole or outside & box.bit(at) else LIT)


def standing_in(world: World) -> dict[Tile, list[Seen]]:
    standing = defaultdict(list)
    for seen in beings(world):
        standing[seen.thing.at].append(seen)
    return standing


def player_sign(world: World) -> dict[Tile, Glyph]:
    if world.dead or world.player.invisible:
        return {world.player.at: glyphs.DEAD_PLAYER if world.dead else glyphs.UNSEEN_PLAYER}
    return {}


def blasted(events: Sequence[object]) -> list[Tile]:
    return [
        at
        for event in events
        if isinstance(event, Happened) and event.what is What.EXPLODED
        for at in square(event.at, event.amount)
    ]
