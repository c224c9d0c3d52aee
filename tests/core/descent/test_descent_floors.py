"""Floors and set pieces."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from core.descent.content import WAYS, DescentContent, Pieces
from core.descent.floors import Floor, make_floor
from core.dungeon import Dungeon, solve
from core.dungeon.model.goals import Task
from core.dungeon.model.kinds import ITEMS, Kind
from core.dungeon.model.level import Level, Thing
from core.errors import BadInput
from core.grid import around, flood
from core.store.files import DATA
from core.store.forms import check
from tests.core.descent.runs import CONTENT, arriving, first_floor_is
from tests.core.dungeon.damage import damaged

OBSTACLES = {Kind.WALL, Kind.BOULDER, Kind.DOOR, Kind.SWITCH_DOOR, Kind.SPAWNER, Kind.PORTAL}


@pytest.mark.parametrize("seeds", [1, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("number", range(1, 11))
def test_the_way_down_is_open_and_the_floor_is_closed(number, seeds):
    for seed in range(seeds):
        floor = make_floor(CONTENT, seed, number, WAYS[(seed + number) % 2])
        level = floor.level
        blocked = {thing.at for thing in level.things if thing.kind in OBSTACLES} | floor.guards

        def exits(at, blocked=blocked, level=level):
            assert at in level.box.grown(-1)
            return [tile for tile in around(at) if tile not in blocked]

        reach = flood([level.start], exits)
        assert sorted(floor.stairs.values()) == ([] if number == 10 else [*WAYS])
        assert all(at in reach for at in (*floor.stairs, *(p.doorstep for p in floor.pieces)))
        assert reach[floor.pieces[0].doorstep] > 15


def test_a_floor_follows_from_seed_depth_and_stairs_alone():
    floors = [
        make_floor(CONTENT, *which).level
        for which in [(1, 2, "rich"), (2, 2, "rich"), (1, 2, "quiet")]
    ]
    assert make_floor(CONTENT, 1, 2, "rich").level == floors[0]
    assert len(set(floors)) == 3


def test_every_item_can_turn_up():
    in_pieces = {mark.type for marks in CONTENT.pieces.legend.values() for mark in marks}
    assert {*CONTENT.loot, *CONTENT.prizes, *in_pieces} >= {*ITEMS}


def piece_alone(plan):
    """The player in its mouth, and treasure for each prize. Creatures are left out."""
    things = []
    for y, row in enumerate(plan):
        for x, letter in enumerate(row):
            if letter in "+?":
                things.append(Thing(Kind.PLAYER if letter == "+" else Kind.TREASURE, (x, y)))
            for mark in CONTENT.pieces.legend.get(letter, ()):
                if mark.type not in CONTENT.rules_for(1, ()).dungeon.creatures:
                    things.append(
                        Thing(
                            mark.type, (x, y), None, mark.colour, mark.movement_factor, mark.logic
                        )
                    )
    lid = [Thing(Kind.WALL, (x, len(plan))) for x in range(len(plan[0]))]
    return Level((*things, *lid), Task.TREASURE)


PLANS = {
    f"{name}-{number}": plan
    for name, piece in CONTENT.pieces.optional.items()
    for number, plan in enumerate(piece.plans, 1)
    if name != "time_lock"
}


@pytest.mark.parametrize("name", PLANS)
def test_every_set_piece_can_be_emptied(name):
    level = piece_alone(PLANS[name])
    if name.startswith("armoury"):
        level = replace(level, things=(*level.things, Thing(Kind.KEY, (2, 4))))
    assert solve(Dungeon(level, numbers=CONTENT.rules_for(1, ()).dungeon)).verdict == "won"


def test_the_time_lock_opens_to_one_key_taken_twice():
    level = replace(piece_alone(CONTENT.pieces.optional["time_lock"].plans[0]), goal=None)
    with first_floor_is(Floor(level, (), {}, frozenset())):
        run = arriving()
    run.go("." * 40 + "ullu; rrrr; ll; uu; dd; ll; rr; uuuu")
    assert run.pack == ["time_turner"]


@pytest.mark.parametrize(
    ("form", "name"), [(DescentContent, "descent"), (Pieces, "descent-pieces")]
)
def test_a_damaged_data_file_is_refused_by_name(form, name):
    @given(damaged(json.loads((DATA / f"{name}.json").read_text())))
    def reads(content):
        try:
            assert isinstance(check(form, content, name), form)
        except BadInput as error:
            assert str(error).startswith(name)  # noqa: PT017

    reads()


def test_a_boon_with_a_wrong_path_is_named(monkeypatch):
    boon = CONTENT.boons["ox_blood"].model_copy(update={"add": {"dungeon.player_atack": 1}})
    monkeypatch.setitem(CONTENT.boons, "slip", boon)
    with pytest.raises(BadInput, match="did you mean 'player_attack'"):
        CONTENT.rules_for(1, ("slip",))
