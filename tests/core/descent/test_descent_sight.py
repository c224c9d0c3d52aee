"""Sight, memory, and that nothing tells of the unseen."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.descent.events import News
from core.dungeon.sight import in_sight
from core.errors import Refused
from tests.core.descent.runs import drawn

TILES = list(product(range(7), repeat=2))


@given(st.sets(st.sampled_from(TILES), max_size=20), st.integers(1, 8))
def test_sight_is_symmetric_and_within_the_light(walls, light):
    seen = {eye: in_sight(eye, light, walls) for eye in TILES[::3] if eye not in walls}
    for eye, other in product(seen, repeat=2):
        assert (other in seen[eye]) == (eye in seen[other])
    for (x, y), tiles in seen.items():
        assert all((a - x) ** 2 + (b - y) ** 2 <= (light + 0.5) ** 2 for a, b in tiles)


def test_walls_and_locked_doors_hide_but_bars_and_boulders_do_not():
    for blocker, treasures in ("#", 0), ("D", 0), ("=", 1), ("O", 1):
        assert len(drawn(f">@{blocker}$").where("treasure")) == treasures


def test_ground_is_remembered_and_creatures_are_not():
    run = drawn("M.=$@............>")
    assert run.where("mercenary")
    run.go("r" * 8)
    treasure = next(e for e in run.summary()["entities"] if e["type"] == "treasure")
    assert (run.where("mercenary"), treasure["in_sight"]) == ([], False)


LINES = "up", "down", "wait", "explore", "interact 4 2", "travel 4 3", "build midnight_armour"


@pytest.mark.parametrize("hidden", ["M/$", "Z/s", "G/.", "A/>"])
def test_what_lies_behind_a_wall_changes_nothing_that_is_shown(hidden):
    def shown(upper, lower):
        run = drawn(f"@#{upper}/.#{lower}/>##", carrying="treasure sword armour sun_stone")
        for line in LINES * 2:
            try:
                yield run.play(line)
            except Refused as refusal:
                yield str(refusal)
            yield {
                key: [e | {"below": ""} for e in value] if key == "entities" else value
                for key, value in run.summary().items()
            }

    assert list(shown(*hidden.split("/"))) == list(shown(".", "."))


def test_a_gate_out_of_sight_is_only_heard():
    run = drawn("@O_xxx=/>######", legend={"x": "wall wire"}).go("r")
    assert run.news() == [News.HEARD_GATE]
    assert (8, 2) not in [event.at for event in run.told]


def test_a_zombie_steps_out_of_a_seen_spawner_but_never_out_of_thin_air():
    seen = drawn("@....G/>#####", seed=3).go("." * 40)
    assert seen.where("zombie_toast") == [(6, 2)]
    unseen = drawn("@......G/>#######")
    with suppress(Refused):
        unseen.go("." * 40)
    assert not unseen._stage.world.creatures
