"""Walls, boulders, doors, portals, swamps and picking up."""

import pytest

from core.dungeon.model.events import What
from tests.core.dungeon.sketch import dungeon


def test_bumping_a_wall_takes_a_tick():
    game = dungeon("@#").go("r")
    assert (game.at, game.world.tick) == ((0, 0), 1)


def test_the_world_has_no_edge():
    assert dungeon("@.").go("l" * 20 + "u" * 20).at == (-20, -20)


@pytest.mark.parametrize("floor", ">_+")
def test_exits_switches_and_wires_are_walkable(floor):
    assert dungeon(f"@{floor}").go("r").at == (1, 0)


@pytest.mark.parametrize("solid", "#DGL=")
def test_solid_things_stop_the_player(solid):
    assert dungeon(f"@{solid}").go("r").at == (0, 0)


def test_a_switch_is_on_only_under_a_boulder():
    game = dungeon("@O_.")
    assert game.go("r").where("switch", on=True) == [(2, 0)]
    assert game.go("r").where("switch", on=True) == []
    assert game.at == (2, 0)


@pytest.mark.parametrize("stop", "#DGOZMAH")
def test_what_stops_a_push(stop):
    game = dungeon(f"@O{stop}").go("r")
    assert game.at == (0, 0)
    assert (1, 0) in game.where("boulder")


def test_a_placed_bomb_stops_a_push():
    game = dungeon(".O@", carrying="bomb").go("use bomb; ulld; r")
    assert (game.at, game.where("boulder")) == ((0, 0), [(1, 0)])


@pytest.mark.parametrize(
    ("letter", "kind"), [("$", "treasure"), (">", "exit"), ("P", "portal"), ("b", "bomb")]
)
def test_a_boulder_rolls_over_items_exits_and_portals(letter, kind):
    game = dungeon(f"@O{letter}./P...").go("r")
    assert game.where("boulder") == [(2, 0)]
    assert (2, 0) in game.where(kind)


def test_a_boulder_goes_through_an_open_door():
    assert dungeon("k@D/..O/...").go("lrr; rddl; u").where("boulder") == [(2, 0)]


def test_a_spider_steps_out_from_under_a_boulder():
    game = dungeon("@OS").go("r")
    assert (game.where("boulder"), game.where("spider")) == ([(2, 0)], [(2, -1)])


def test_the_matching_key_opens_a_door_for_good_and_is_spent():
    game = dungeon("@kD.").go("rrrl")
    assert (game.at, game.pack, game.where("door", open=True)) == ((2, 0), {}, [(2, 0)])


def test_another_key_opens_nothing():
    game = dungeon("@jD").go("rr")
    assert (game.at, game.pack) == ((1, 0), {"key": 1})


def test_a_second_key_stays_on_the_floor():
    game = dungeon("@kj").go("rr")
    assert (game.pack, game.where("key", key=2)) == ({"key": 1}, [(2, 0)])


def test_keys_and_doors_without_an_id_match_each_other_only():
    game = dungeon("@xyxD", x="key", y="door").go("rrrr")
    assert (game.at, game.where("door", open=True)) == ((3, 0), [(2, 0)])


def test_a_sun_stone_opens_any_door_before_a_key_and_is_kept():
    game = dungeon("@kuDE").go("rrrr")
    assert (game.at, game.pack) == ((4, 0), {"key": 1, "sun_stone": 1})


def test_everything_on_a_tile_is_picked_up():
    game = dungeon("@x", x="wood arrow treasure bow").go("r")
    assert game.pack == {"wood": 1, "arrow": 1, "treasure": 1, "bow": 1}
    assert game.summary()["entities"] == []


def test_a_portal_leads_beyond_its_twin_and_back():
    game = dungeon("@PQ.Q.P$")
    assert (game.go("r").at, game.pack) == ((7, 0), {"treasure": 1})
    assert game.go("l").at == (0, 0)


def test_a_portal_beyond_the_twin_is_not_taken():
    assert dungeon("@P.PQ.Q").go("r").at == (4, 0)


def test_with_the_tile_beyond_blocked_the_player_lands_on_the_twin():
    assert dungeon("@P.P#").go("r").at == (3, 0)


def test_a_blocked_step_from_a_portal_leads_to_its_twin():
    assert dungeon("@P.P#").go("rr").at == (1, 0)


def test_beyond_a_portal_a_boulder_is_pushed_and_a_door_unlocked():
    pushed = dungeon("@P.PO.").go("r")
    assert (pushed.at, pushed.where("boulder")) == ((4, 0), [(5, 0)])
    assert dungeon("@kP.PD").go("rr").at == (5, 0)
    assert dungeon("@P.PO#").go("r").at == (3, 0)


def test_a_portal_without_a_twin_is_floor_and_colourless_ones_pair():
    assert dungeon("@P.Q").go("r").at == (1, 0)
    assert dungeon("@x.x", x="portal").go("r").at == (4, 0)


def test_leaving_a_swamp_takes_its_factor_in_tries():
    game = dungeon("@~.").go("r")
    assert [game.go("r").at for _ in range(3)] == [(1, 0), (1, 0), (2, 0)]


def test_blocked_tries_count_in_a_swamp_but_waiting_does_not():
    assert dungeon("@~#").go("r; rr; d").at == (1, 1)
    assert dungeon("@~#").go("r; ..; d").at == (1, 0)


def test_a_swamp_without_a_factor_takes_two_tries_each_time():
    game = dungeon("@xx.", x="swamp_tile")
    assert [game.go("r").at[0] for _ in range(5)] == [1, 1, 2, 2, 3]


def test_the_player_pushes_from_a_swamp_without_leaving_it():
    game = dungeon("@~O.").go("rr")
    assert (game.at, game.where("boulder")) == ((1, 0), [(3, 0)])


def test_a_placed_bomb_stays_and_is_solid_once_left():
    game = dungeon("@b.").go("r; use bomb; rl")
    assert (game.at, game.pack, game.where("bomb", placed=True)) == ((2, 0), {}, [(1, 0)])


def test_a_blast_clears_the_square_but_for_exits_and_treasure():
    game = dungeon("DG$#/_@.#/O#>#", carrying="bomb", D="door wood portal swamp")
    game.go("use bomb; lldd; r; u")
    assert game.happened(What.EXPLODED)
    left = {(entity["type"], entity["x"], entity["y"]) for entity in game.summary()["entities"]}
    assert left == {("treasure", 2, 0), ("exit", 2, 2), *(("wall", 3, y) for y in range(3))}


def test_a_blast_kills_creatures_and_spares_the_player():
    game = dungeon("...../..@.#/.O_x#/.....", carrying="bomb", x="hydra swamp movement_factor=99")
    game.go("use bomb; lld; r")
    assert (game.at, game.health, game.where("hydra")) == ((1, 2), 120, [])


def test_a_bomb_beside_a_switch_that_is_already_on_stays_quiet():
    game = dungeon("@*", carrying="bomb").go("use bomb; l..")
    assert game.where("bomb") == [(0, 0)]


def test_a_switch_on_the_diagonal_sets_off_nothing():
    game = dungeon("@../._O", carrying="bomb").go("use bomb; rrrdl")
    assert game.where("switch", on=True)
    assert not game.happened(What.EXPLODED)


def test_a_bomb_that_was_never_placed_stays_quiet():
    assert dungeon("@O_b").go("r").where("bomb") == [(3, 0)]
