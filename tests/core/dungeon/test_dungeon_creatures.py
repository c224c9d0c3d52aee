"""How creatures move, and where and when they appear."""

from collections import Counter

import pytest

from core.dungeon import parse_level
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from tests.core.dungeon.sketch import Trial, calm_numbers, dungeon, sketch

CIRCLE = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
CELL = "###/#@#/###"


def spawns(game, ticks, kind):
    """(tick, tile) of each creature of a kind that appears while the player waits."""
    return [
        (game.world.tick, event.at)
        for _ in range(ticks)
        for event in game.go(".").happened(What.SPAWNED)
        if event.kind == kind
    ]


def test_a_spider_steps_up_and_circles_clockwise_over_anything():
    game = dungeon("#DG..@/LS~/#=$", **{"~": "exit"})
    assert game.track("spider", "." * 9) == [*CIRCLE, (1, 0)]


def test_a_spider_reverses_at_a_boulder_in_the_same_tick():
    game = dungeon(".....@/.SO")
    assert game.track("spider", ".....") == [(1, 0), (2, 0), (1, 0), (0, 0), (0, 1)]


def test_a_spider_reverses_at_another_creature():
    game = dungeon(".....@/.Sx", x="zombie_toast swamp movement_factor=99")
    assert game.track("spider", "...") == [(1, 0), (2, 0), (1, 0)]


def test_a_spider_between_two_boulders_stays():
    assert dungeon("O.O..@/.S.").track("spider", "...") == [(1, 0)] * 3


def test_a_spider_that_cannot_step_up_goes_down_and_anticlockwise():
    assert dungeon(".O...@/.S.").track("spider", "...") == [(1, 2), (2, 2), (2, 1)]


def test_a_spider_born_on_a_boulder_circles_anticlockwise():
    game = dungeon(".....@/.x.", x="spider boulder")
    assert game.track("spider", "...") == [(1, 0), (0, 0), (0, 1)]


def test_a_spider_circles_anew_beyond_a_portal():
    game = dungeon("..P....@/.S....../......../.....P..")
    assert game.track("spider", "....") == [(1, 0), (6, 3), (6, 2), (7, 2)]


def test_a_spider_flees_and_then_circles_anew():
    game = dungeon("@.S", carrying="invincibility_potion")
    assert game.track("spider", "use invincibility_potion;" + "." * 9)[-1] == (2, -10)
    assert game.track("spider", "..") == [(2, -11), (3, -11)]


@pytest.mark.parametrize(("letter", "kind"), [("Z", "zombie_toast"), ("H", "hydra")])
def test_a_wanderer_takes_each_of_the_four_steps_about_as_often(letter, kind):
    steps = Counter(dungeon(f"{letter}...@", seed=s).go(".").where(kind)[0] for s in range(200))
    assert steps.keys() == {(0, -1), (1, 0), (0, 1), (-1, 0)}
    assert min(steps.values()) > 30


@pytest.mark.parametrize(("letter", "kind"), [("Z", "zombie_toast"), ("H", "hydra")])
def test_a_wanderer_opens_and_pushes_nothing_and_ignores_portals(letter, kind):
    game = dungeon(f".D#../O{letter}P#./.##.P/....@")
    assert set(game.track(kind, "." * 25)) == {(1, 1), (2, 1)}


@pytest.mark.parametrize(("letter", "kind"), [("Z", "zombie_toast"), ("M", "mercenary")])
def test_a_creature_leaves_a_boulder_but_cannot_go_back(letter, kind):
    game = dungeon("####/#x.#/##~#/##@#", x=f"{kind} boulder", **{"~": "swamp movement_factor=99"})
    track = game.track(kind, "." * 20)
    assert (2, 1) in track
    assert (1, 1) not in track[track.index((2, 1)) :]


@pytest.mark.parametrize(("letter", "kind"), [("M", "mercenary"), ("A", "assassin")])
def test_a_hunter_takes_the_shortest_path(letter, kind):
    game = dungeon(f".#./.#./{letter}#@/...")
    assert game.track(kind, "...") == [(0, 3), (1, 3), (2, 3)]


@pytest.mark.parametrize(
    ("picture", "step"),
    [("..@/.../M..", (0, 1)), ("M../.../..@", (1, 0)), ("..M/.../@..", (2, 1))],
)
def test_ties_go_up_right_down_left(picture, step):
    assert dungeon(picture).go(".").where("mercenary") == [step]


@pytest.mark.parametrize("bar", "#DOG")
def test_a_mercenary_without_a_path_stays(bar):
    assert dungeon(f"#####/#M.{bar}@/#####").track("mercenary", "..") == [(1, 1)] * 2


def test_a_player_more_than_five_tiles_beyond_the_map_has_no_path():
    game = dungeon("M.......@").go("rrrrr")
    assert game.where("mercenary") == [(5, 0)]
    assert game.track("mercenary", "r.l") == [(5, 0), (5, 0), (6, 0)]


def test_a_mercenary_plans_through_a_portal():
    assert dungeon("PM.......@.P").track("mercenary", ".") == [(10, 0)]


def test_a_mercenary_lands_on_the_twin_if_the_tile_beyond_is_blocked():
    assert dungeon("#####..../#MP##.@.P#/#####....").track("mercenary", ".") == [(8, 1)]


def test_a_swamp_holds_creatures_too():
    game = dungeon("######/#M~..@/######")
    assert game.track("mercenary", "....") == [(2, 1), (2, 1), (2, 1), (3, 1)]
    assert dungeon("x..@", x="spider swamp").track("spider", "..") == [(0, 0), (0, -1)]


def test_paths_count_the_delay_of_swamps():
    assert dungeon("Mx.@", x="swamp movement_factor=9").track("mercenary", ".") == [(0, -1)]
    assert dungeon("Mx.@", x="swamp movement_factor=2").track("mercenary", ".") == [(1, 0)]


def test_a_mercenary_enters_a_portal_from_a_swamp_at_once():
    game = dungeon("xP......P..@", x="mercenary swamp movement_factor=9")
    assert game.track("mercenary", ".") == [(9, 0)]


def test_no_creature_steps_onto_another_and_paths_ignore_them():
    game = dungeon("MZ..@").go(".")
    assert game.where("mercenary") == [(0, 0)]


def test_an_assassin_moves_before_a_mercenary_whatever_the_order_in_the_file():
    game = dungeon("#####/#M.A#/##.##/##.##/##@##").go(".")
    assert (game.where("assassin"), game.where("mercenary")) == ([(2, 1)], [(1, 1)])


def test_a_mercenary_moves_before_a_spider_and_a_spider_before_a_hydra():
    game = dungeon("M....@/.S....").go(".")
    assert (game.where("mercenary"), game.where("spider")) == ([(1, 0)], [(1, 2)])
    for seed in range(12):
        assert dungeon("H....@/.S....", seed=seed).go(".").where("spider") == [(1, 0)]


def test_a_mercenary_stands_still_for_the_ten_ticks_of_invisibility():
    game = dungeon("M....@", carrying="invisibility_potion")
    assert game.track("mercenary", "use invisibility_potion;" + "." * 10) == [(0, 0)] * 10 + [
        (1, 0)
    ]


@pytest.mark.parametrize("kind", ["mercenary", "assassin", "zombie_toast", "hydra"])
def test_enemies_flee_from_invincibility_by_the_first_step_that_gains_most(kind):
    game = dungeon("..#./@.x./....", carrying="invincibility_potion", x=kind)
    assert game.track(kind, "use invincibility_potion; .") == [(3, 1), (3, 0)]


def test_invisibility_comes_before_invincibility():
    game = dungeon("@.M", carrying="invisibility_potion invincibility_potion")
    game.go("use invisibility_potion; use invincibility_potion; rr")
    assert (game.where("mercenary"), game.battles) == ([game.at], [])


def test_a_mercenary_within_five_of_a_battle_takes_an_extra_step():
    assert dungeon("@S....M").go("r").where("mercenary") == [(4, 0)]
    assert dungeon("@S......M").go("r").where("mercenary") == [(7, 0)]


def test_the_extra_step_may_start_another_battle():
    game = dungeon("@S.M").go("r")
    assert [battle.enemy for battle in game.battles] == ["spider", "mercenary"]


def test_an_ally_trails_the_player_and_never_blocks():
    game = dungeon("@$..M").go("r; interact 3 0")
    assert game.track("mercenary", "llll") == [(2, 0), (1, 0), (0, 0), (-1, 0)]
    game.go(".r")
    assert (game.at, game.health) == ((-2, 0), 120)


def test_an_ally_does_not_stop_a_push():
    game = dungeon("@OM", carrying="treasure").go("interact 2 0; r")
    assert game.where("boulder") == [(2, 0)]


@pytest.mark.parametrize(("mode", "ticks"), [("standard", [20, 40]), ("hard", [15, 30, 45])])
def test_a_spawner_keeps_its_mode_s_pace(mode, ticks):
    game = dungeon("###...G/#@#/###", mode=mode)
    assert [tick for tick, _ in spawns(game, 45, "zombie_toast")] == ticks


@pytest.mark.parametrize(
    ("picture", "tiles"),
    [
        (".../.G./...", [(1, 0)]),
        (".#./.G./...", [(2, 1)]),
        (".#./.GD/...", [(1, 2)]),
        (".#./.G#/.#.", [(0, 1)]),
        (".#./#G#/.#.", []),
        (".O./.G./...", [(1, 0)]),
    ],
)
def test_a_zombie_appears_above_else_right_below_left(picture, tiles):
    game = dungeon(f"{picture}/.../..@")
    assert [at for _, at in spawns(game, 20, "zombie_toast")] == tiles


def test_nothing_spawns_on_the_player():
    assert spawns(dungeon("@./G."), 20, "zombie_toast") == [(20, (1, 1))]


def test_a_spider_appears_every_ten_ticks_without_limit():
    game = dungeon("@" + "/." * 30 + "." * 30 + "$", numbers=calm_numbers(spider_every=10))
    game.world.player.invisible = 999
    assert [tick for tick, _ in spawns(game, 80, "spider")] == list(range(10, 81, 10))
    assert len(game.where("spider")) == 8


def test_a_spider_appears_only_where_its_circle_can_be_met():
    content = sketch(CELL) | {"width": 40, "height": 40}
    tiles = set()
    for seed in range(30):
        game = Trial(parse_level(content), seed=seed)
        tiles.update(at for _, at in spawns(game, 10, "spider"))
    assert len(tiles) > 4
    assert tiles <= set(CIRCLE)


def test_width_and_height_say_where_spawns_fall():
    content = sketch("." * 20 + "@") | {"width": 3, "height": 2}
    games = (Trial(parse_level(content), seed=seed) for seed in range(40))
    tiles = {at for game in games for _, at in spawns(game, 10, "spider")}
    assert tiles == {(x, y) for x in range(3) for y in range(2)}


@pytest.mark.parametrize(
    ("mode", "ticks"), [("peaceful", []), ("standard", []), ("hard", [50, 100])]
)
def test_a_hydra_appears_every_fifty_ticks_on_hard_only(mode, ticks):
    game = dungeon("@" + "/." * 20 + "." * 20 + "$", mode=mode)
    game.world.player.invisible = 999
    assert [tick for tick, _ in spawns(game, 100, "hydra")] == ticks


def hirelings(game, play):
    told = [(game.go(step).world.tick, game.happened(What.SPAWNED)) for step in play]
    return [(tick, event.kind, event.at) for tick, events in told for event in events]


PENNED = "@....#./....#Z#/.....#."


def test_a_hireling_comes_to_the_start_after_thirty_ticks_with_an_enemy():
    game = dungeon(PENNED, mode="peaceful", numbers=calm_numbers(assassin_chance=0))
    assert hirelings(game, "r" + "." * 60) == [(30, "mercenary", (0, 0)), (60, "mercenary", (0, 0))]


def test_no_hireling_comes_without_an_enemy_or_onto_the_player():
    assert hirelings(dungeon("@"), "r" + "." * 40) == []
    assert hirelings(dungeon(PENNED), "." * 31 + "r" + "." * 20) == []


def test_an_ally_brings_no_hireling():
    assert hirelings(dungeon("@.M", carrying="treasure").go("interact 2 0"), "d" * 35) == []


def test_the_count_restarts_when_no_enemy_is_left():
    game = dungeon("@........M/....../..###/..#G#/..#.#/..###", mode="peaceful")
    assert [tick for tick, kind, _ in hirelings(game, "l" + "." * 50) if kind != Kind.ZOMBIE] == [
        50
    ]


def test_one_hireling_in_five_is_an_assassin():
    numbers = calm_numbers(mercenary_every=1)
    kinds = Counter(
        hirelings(dungeon(PENNED, seed=s, numbers=numbers), "r")[0][1] for s in range(300)
    )
    assert 40 < kinds["assassin"] < 80
    assert kinds["assassin"] + kinds["mercenary"] == 300


def with_traits(kind, **traits):
    creatures = calm_numbers().model_dump(mode="json")["creatures"]
    return calm_numbers(creatures=creatures | {kind: creatures[kind] | traits})


def test_data_alone_makes_a_slow_hunter_of_the_hydra():
    game = dungeon("@.....H", numbers=with_traits("hydra", gait="hunts", pace=2))
    assert game.track("hydra", "....") == [(6, 0), (5, 0), (5, 0), (4, 0)]


def test_a_sleeper_stays_put_but_fights_when_walked_into():
    game = dungeon("@.M")
    game.world.creatures[0].asleep = True
    assert game.track("mercenary", "..r") == [(2, 0)] * 3
    assert game.go("r").health == 111.2
