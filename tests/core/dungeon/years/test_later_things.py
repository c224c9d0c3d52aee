"""The later rules: bombs, portals, swamps, recipes, circuits, creatures and the solver."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon import solve
from core.dungeon.model.events import What
from core.errors import Refused
from core.grid import distance
from tests.core.dungeon.years.later import later


def test_a_placed_bomb_is_neither_solid_nor_picked_up():
    game = later("@b.O").go("r; use bomb; lrrl")
    assert (game.at, game.pack, game.where("bomb", placed=True)) == ((1, 0), {}, [(1, 0)])


def test_a_bomb_may_be_placed_on_another():
    game = later("@bb/.../.#.").go("rr; use bomb; use bomb")
    assert (game.pack, game.where("bomb", placed=True)) == ({}, [(2, 0)])


def test_a_bomb_on_the_floor_takes_all_in_its_square_but_the_player():
    game = later("@O_b$./...>#b/...b..", bomb_radius=1).go("r")
    assert [(e["type"], e["x"], e["y"]) for e in game.summary()["entities"]] == [
        ("bomb", 5, 1),
        ("bomb", 3, 2),
    ]
    assert game.reloaded().where("exit") == []


def test_a_bomb_goes_off_as_it_is_placed_and_sets_off_no_other():
    game = later("*@b#", carrying="bomb").go("use bomb")
    assert (len(game.happened(What.EXPLODED)), game.where("bomb")) == (1, [])
    assert (game.where("wall"), game.health) == ([(3, 0)], 100)


@pytest.mark.parametrize(("radius", "left"), [(0, 4), (3, 1), (2**31 - 1, 0)])
def test_a_bomb_s_radius(radius, left):
    game = later("*@..#.#", carrying="bomb", bomb_radius=radius).go("use bomb")
    assert len(game.summary()["entities"]) == left


@pytest.mark.parametrize(("bomb", "blasts"), [("bomb", 0), ("bomb logic=or", 1)])
def test_only_a_bomb_with_a_logic_heeds_wires(bomb, blasts):
    for picture, play in ("@O_+x", "r"), ("*+.x@", "ll; use bomb"):
        assert len(later(picture, legend={"x": bomb}).go(play).happened(What.EXPLODED)) == blasts


@pytest.mark.parametrize(("picture", "lit"), [("*L*", True), ("*L*/.+.", False), ("*L", False)])
def test_and_wants_every_wire_and_switch_beside_it(picture, lit):
    game = later(f"@/{picture}", legend={"L": "light_bulb logic=and"})
    assert bool(game.where("light_bulb_on")) == lit


@pytest.mark.parametrize(
    ("picture", "landing"),
    [
        ("....../@P..P.", (4, 0)),
        ("....#./@P..P.", (5, 1)),
        ("....#./@P..PO", (4, 2)),
        ("....#./@P..P#/....#.", (3, 1)),
        ("....#./@P.#P#/....#.", (0, 1)),
        ("....Q../@P..P.Q", (6, 0)),
        ("....Q.#./@P..P#Q#/......#.", (4, 2)),
    ],
)
def test_a_portal_leads_to_the_first_free_tile_beside_its_twin(picture, landing):
    assert later(picture).go("r").at == landing


def test_a_hunter_leaves_a_portal_by_the_nearest_side():
    assert later("MP......../.......P../........../.......@..").go(".").where("mercenary") == [
        (7, 2)
    ]


def test_a_spider_ignores_portals():
    assert later("P...P/S...@").track("spider", "..") == [(0, 0), (1, 0)]


@pytest.mark.parametrize("factor", [0, 1, 3])
def test_a_swamp_holds_a_creature_and_never_the_player(factor):
    legend = {"~": f"swamp_tile movement_factor={factor}"}
    game = later("########/#M~...@#/########", legend=legend)
    assert game.track("mercenary", "." * (factor + 2)) == [(2, 1)] * (factor + 1) + [(3, 1)]
    assert later("@~.", legend=legend).go("rr").at == (2, 0)


def test_a_hunter_counts_a_swamp_s_delay():
    def first_step(factor):
        legend = {"~": f"swamp_tile movement_factor={factor}"}
        return later("M~@/...", legend=legend).go(".").where("mercenary")

    assert (first_step(1), first_step(3)) == ([(1, 0)], [(0, -1)])


def test_an_ally_chases_then_stays_beside_the_player_and_keeps_up_through_anything():
    game = later("M..@~~P....P", carrying="treasure", bribe_radius=3).go("interact 0 0")
    track = game.reloaded().track("mercenary", "..rrrr")
    assert track == [(2, 0), (2, 0), (3, 0), (4, 0), (5, 0), (11, -1)]


def test_an_ally_that_is_walked_into_changes_places():
    assert later("@M", carrying="treasure").go("interact 1 0; r").where("mercenary") == [(0, 0)]


def test_only_zombies_mercenaries_and_assassins_flee():
    def tracks(kind, letter):
        for seed in range(6):
            game = later(f"@...{letter}", carrying="invincibility_potion", seed=seed)
            yield distance(game.track(kind, "use invincibility_potion; ..")[-1], (0, 0))

    for kind, letter in ("zombie_toast", "Z"), ("mercenary", "M"), ("assassin", "A"):
        assert set(tracks(kind, letter)) == {7}
    assert set(tracks("spider", "S")) == {5}
    assert min(tracks("hydra", "H")) < 7


@pytest.mark.parametrize(
    ("letter", "radius", "places"), [("M", 9, 4), ("A", 0, 4), ("A", 2, 4), ("A", 3, 1)]
)
def test_hunters_wander_while_the_player_is_unseen(letter, radius, places):
    def place(seed):
        config = {"assassin_recon_radius": radius, "seed": seed}
        game = later(f"@..{letter}", carrying="invisibility_potion", **config)
        return game.go("use invisibility_potion").world.creatures[0].at

    assert len(set(map(place, range(20)))) == places


@pytest.mark.parametrize(
    ("door", "pack"), [("D", {"sun_stone": 1}), ("E", {"key": 1, "sun_stone": 1})]
)
def test_a_sun_stone_opens_the_door_that_the_key_does_not(door, pack):
    game = later(f"@ku{door}=").go("rrrr")
    assert (game.at, game.pack) == ((3, 0), pack)


@pytest.mark.parametrize(
    ("built", "carried", "left"),
    [
        ("shield", "wood wood key treasure sun_stone", "key sun_stone"),
        ("shield", "wood wood sun_stone key", "sun_stone"),
        ("shield", "wood wood sun_stone", "sun_stone"),
        ("sceptre", "arrow arrow wood treasure key sun_stone", "arrow arrow treasure"),
        ("sceptre", "arrow arrow treasure sun_stone sun_stone", "sun_stone"),
        ("sceptre", "wood sun_stone sun_stone", "sun_stone"),
        ("midnight_armour", "sword sun_stone", ""),
    ],
)
def test_what_a_recipe_spends(built, carried, left):
    assert later("@", carrying=carried).go(f"build {built}").pack == Counter([*left.split(), built])


def test_what_cannot_be_built():
    assert later("@", carrying="wood sun_stone").summary()["buildables"] == []
    assert later("@#Z", carrying="sword sun_stone").summary()["buildables"] == []


def test_smashing_wears_a_sword_before_a_bow():
    game = later("@G", carrying="bow sword").go("interact 1 0")
    assert (game.uses("bow"), game.uses("sword")) == ([2], [4])


def test_nothing_appears_by_default():
    assert not later("@.G#/..#M#/...#").go("." * 100).happened(What.SPAWNED)


def test_spiders_appear_within_twenty_tiles_on_every_nth_tick():
    game = later("@O", player_health=10_000, spider_spawn_rate=2).go("." * 100)
    spawns = [event.at for event in game.happened(What.SPAWNED)]
    assert (len(spawns), {(0, 0), (1, 0)} & {*spawns}) == (50, set())
    assert 15 < max(distance(at, (0, 0)) for at in spawns) <= 20


def test_a_zombie_appears_on_any_open_tile_beside_a_spawner():
    games = (
        later(".#./.G./.O@", zombie_spawn_interval=2, seed=seed).go("..") for seed in range(12)
    )
    assert {at for game in games for at in game.where("zombie_toast")} == {(0, 1), (2, 1)}


def test_an_older_self_takes_a_tick_to_build():
    game = later("@twaaa...").go("rrrrr; build bow; rrd; rewind 5")
    assert game.track("older_player", "...") == [(5, 0), (5, 0), (6, 0)]


@pytest.mark.parametrize(
    ("picture", "goal", "config"),
    [
        ("#####/#@u$#/##$##/..#..", "treasure", {"treasure_goal": 3}),
        ("@$#../.#$#./..#..", "treasure", {}),
        ("@$.M.#/....#Z#/.....#", "enemies", {}),
        ("######/#@s.G#/######", "enemies", {"enemy_goal": 3, "zombie_spawn_interval": 6}),
        ("#########/#@P###>.#/######.P#/#########", "exit", {}),
        ("########/#@O_b#>#/########", "exit", {}),
    ],
)
def test_the_solver_wins_by_the_later_rules(picture, goal, config):
    game = later(picture, goal, **config)
    assert game.go(";".join(solve(game).commands)).won


@pytest.mark.parametrize(
    ("picture", "goal", "reason"),
    [("@$", "treasure", "too little treasure"), ("@M", "enemies", "too few enemies")],
)
def test_the_solver_proves_a_goal_too_high(picture, goal, reason):
    found = solve(later(picture, goal, treasure_goal=2, enemy_goal=2))
    assert (found.verdict, reason in found.reason) == ("impossible", True)


COMMANDS = ["up", "down", "left", "right", "up", "down", "left", "right", "wait"]
COMMANDS += ["use bomb", "use invisibility_potion", "use invincibility_potion", "build shield"]


@given(
    st.lists(st.sampled_from("....#O_*PPQQ~GSZMAH$wb!?uc+=Dk>t"), min_size=19, max_size=19),
    st.sampled_from(["exit", "treasure", "enemies", "boulders"]),
    st.lists(st.sampled_from([*COMMANDS, "interact", "rewind 1"]), min_size=8, max_size=25),
)
def test_any_game_saves_whole_and_no_proof_of_impossibility_is_false(tiles, goal, commands):
    tiles.insert(7, "@")
    picture = "/".join("".join(tiles[at : at + 5]) for at in range(0, 20, 5))
    config = {"zombie_spawn_interval": 5, "spider_spawn_interval": 9 * (goal == "exit")}
    game = later(picture, goal, **config)
    verdict, twin = solve(game, 60).verdict, game
    for number, command in enumerate(commands):
        x, y = game.world.creatures[0].at if game.world.creatures else (0, 0)
        line = command.replace("interact", f"interact {x} {y}")
        twin = game.reloaded() if number == len(commands) // 2 else twin
        for each in {game, twin}:
            with suppress(Refused):
                each.play(line)
    assert twin is not game
    assert twin.to_state()["world"] == game.to_state()["world"]
    assert not (game.won and verdict == "impossible")
