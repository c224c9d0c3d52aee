"""The search on bit masks, held against a plain one."""

from hypothesis import given
from hypothesis import strategies as st

from core.grid import DIRECTIONS, step
from tests.core.dungeon.sketch import dungeon


def plain_ticks(world, target):
    """Bellman and Ford's algorithm, by the rules for a mercenary."""
    terrain = world.terrain
    tiles = [at for at in terrain.box.tiles(terrain.floor) if not world.is_solid(at)]
    moves = []
    for at in tiles:
        for way in DIRECTIONS:
            if (ahead := step(at, way)) in terrain.twins and not world.is_solid(ahead):
                choices = step(terrain.twins[ahead], way), terrain.twins[ahead], ahead
                moves.append((at, next(to for to in choices if not world.is_solid(to)), 1))
            else:
                moves.append((at, ahead, terrain.swamps.get(at, 1)))
    ticks, known = {target: 0}, None
    while ticks != known:
        known = dict(ticks)
        for at, to, cost in moves:
            if to in ticks:
                ticks[at] = min(ticks.get(at, 999), ticks[to] + cost)
    return tiles, ticks


@given(st.text("....###~~OPQD", min_size=24, max_size=24))
def test_the_quick_search_agrees_with_a_plain_one(text):
    world = dungeon("/".join(f"{text[:12]}@{text[12:]}"[n : n + 5] for n in range(0, 25, 5))).world
    tiles, ticks = plain_ticks(world, world.player.at)
    assert world.paths().ticks_to(world.player.at, tiles) == ticks


@given(st.text("....###~~OPQD", min_size=24, max_size=24), st.integers(0, 200))
def test_a_search_that_ends_early_has_all_that_is_no_farther(text, choice):
    world = dungeon("/".join(f"{text[:12]}@{text[12:]}"[n : n + 5] for n in range(0, 25, 5))).world
    tiles, ticks = plain_ticks(world, world.player.at)
    last = sorted(ticks)[choice % len(ticks)]
    nearer = {at: count for at, count in ticks.items() if count <= ticks[last]}
    assert world.paths().ticks_to(world.player.at, tiles, until=[last]) == nearer
