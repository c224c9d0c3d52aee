"""The later rules: ticks, battles, potions, bribes and goals."""

import pytest

from core.dungeon import Dungeon
from core.dungeon.model.events import What
from core.errors import Refused
from tests.core.dungeon.years.later import later


def test_build_and_interact_take_a_tick_and_a_refusal_takes_none():
    game = later("@.M.....M", carrying="wood arrow arrow arrow treasure").go("build bow")
    assert (game.world.tick, game.where("mercenary")) == (1, [(1, 0), (7, 0)])
    with pytest.raises(Refused):
        game.go("build bow")
    assert game.go("interact 1 0").world.tick == 2


def test_there_are_no_modes_and_no_drops():
    game = later("@" + "Z" * 30 + "/" + "#" * 31, player_health=1000)
    hard = Dungeon(game.level, "hard", config=game.config)
    assert (hard.mode, hard.world.player.health) == ("standard", 1000)
    assert (game.go("r" * 30).pack, len(game.battles) > 5) == ({}, True)


def test_a_round_with_a_sword_a_bow_and_a_shield():
    game = later("@M", carrying="sword bow shield", shield_defence=2).go("r")
    first = game.battles[0].rounds[0]
    assert (first.enemy_lost, first.lost) == (pytest.approx(2.4), pytest.approx(0.3))
    assert game.health == 98.5


def test_every_piece_counts_and_wears_but_midnight_armour():
    gear = "sword sword bow bow shield shield midnight_armour"
    game = later("@M", carrying=gear, mercenary_attack=9, shield_durability=1).go("r")
    first = game.battles[0].rounds[0]
    assert (first.enemy_lost, first.lost) == (pytest.approx(9 * 2 / 5), pytest.approx(0.5))
    assert (game.uses("sword"), game.uses("bow")) == ([4, 4], [1, 1])
    assert game.pack == {"sword": 2, "bow": 2, "midnight_armour": 1}


def test_the_gear_of_2021_still_multiplies_and_the_ring_revives():
    assert later("@M", carrying="armour anduril").go("r").health == 100 - 7 * 0.25
    assert later("@M", carrying="one_ring", player_health=3).go("r").health == 1


def test_defence_never_heals():
    assert later("@M", carrying="shield", shield_defence=50).go("r").health == 100


def test_an_ally_counts_at_any_distance():
    game = later("@.......#/S......#M#/........#", carrying="sceptre")
    first = game.go("interact 8 1").battles[0].rounds[0]
    assert (first.enemy_lost, first.lost) == (pytest.approx(1.6), pytest.approx(0.2))


def test_nobody_takes_an_extra_step_after_a_battle():
    assert later("@M...M").go("r").where("mercenary") == [(4, 0)]


@pytest.mark.parametrize(
    ("enemy", "config"),
    [
        ("M", {"player_attack": 0, "mercenary_attack": 1}),
        ("H", {"hydra_health_increase_rate": 5, "hydra_attack": 1}),
    ],
)
def test_there_is_no_battle_if_neither_can_hurt_the_other(enemy, config):
    game = later(f"@{enemy}", carrying="shield", **config).go("r")
    assert (game.battles, game.uses("shield"), len(game.world.creatures)) == ([], [2], 1)


def test_dying_together_is_a_loss():
    game = later("@M", "enemies", player_health=5).go("r")
    assert (game.dead, game.won) == (True, False)


def test_a_hydra_heals_by_its_amount_and_never_past_full_health():
    game = later("@H", hydra_health_increase_rate=0.4, hydra_health_increase_amount=0.5, seed=3)
    rounds = game.go("r").battles[0].rounds[:20]
    assert {each.enemy_lost for each in rounds} - {0} == {1, -0.5}
    assert max(each.enemy_health for each in rounds) == 10
    assert later("@H", hydra_health_increase_rate=1).go("r").dead


@pytest.mark.parametrize(("health", "left"), [(10**9, 5 * 10**8), (10**8, 0)])
def test_a_battle_of_a_billion_rounds_is_worked_out(health, left):
    game = later("@M", player_health=health, mercenary_health=10**9).go("r")
    assert (game.health, len(game.battles[0].rounds)) == (left, 21)
    assert game.reloaded().health == left


def test_a_potion_drunk_during_another_waits_for_it():
    potions = "invisibility_potion invincibility_potion"
    game = later("@", carrying=potions, invisibility_potion_duration=3)
    game.go("use invisibility_potion; use invincibility_potion")
    assert game.happened(What.QUEUED)
    player = game.reloaded().go(".").world.player
    assert (player.invisible, player.invincible) == (0, 8)


@pytest.mark.parametrize(("waits", "health"), [(0, 100), (1, 95)])
def test_the_tick_of_drinking_is_a_potion_s_first(waits, health):
    room = "####/#@M#/####" if not waits else "#####/#@M.#/#####"
    game = later(room, carrying="invincibility_potion", invincibility_potion_duration=2)
    assert game.go("use invincibility_potion;" + "." * waits + "r").health == health


def test_the_invincible_kill_at_no_cost_or_wear():
    game = later("####/#@M#/####", "enemies", carrying="invincibility_potion sword")
    game.go("use invincibility_potion; r")
    assert (game.won, game.health, game.uses("sword")) == (True, 100, [5])


def test_a_bribe_reaches_over_a_square_and_takes_its_price():
    room = "@#./##./.#M"
    with pytest.raises(Refused, match="too far away"):
        later(room, carrying="treasure").go("interact 2 2")
    with pytest.raises(Refused, match="1 of the 2 treasure"):
        later(room, carrying="treasure sun_stone", bribe_radius=2, bribe_amount=2).go(
            "interact 2 2"
        )
    game = later(room, carrying="treasure " * 3, bribe_radius=2, bribe_amount=2).go("interact 2 2")
    assert (game.pack, len(game.where("mercenary", ally=True))) == ({"treasure": 1}, 1)


@pytest.mark.parametrize(("rate", "allies"), [(0, 1), (1, 0)])
def test_an_assassin_has_its_own_price_and_may_keep_it_for_nothing(rate, allies):
    config = {"assassin_bribe_amount": 2, "assassin_bribe_fail_rate": rate, "bribe_radius": 3}
    game = later("@..A", carrying="treasure treasure", **config).go("interact 3 0")
    assert (game.pack, len(game.where("assassin", ally=True))) == ({}, allies)


def test_the_sceptre_is_spent_on_one_creature_at_any_distance():
    game = later("@.........M.M", carrying="sceptre treasure").go("interact 12 0")
    assert (game.pack, game.where("mercenary", ally=True)) == ({"treasure": 1}, [(11, 0)])
    assert game.reloaded().go(".").where("mercenary", ally=True)
    assert not game.go("..").where("mercenary", ally=True)


@pytest.mark.parametrize(("waits", "health"), [(2, 100), (3, 95)])
def test_control_includes_the_tick_of_the_command(waits, health):
    assert later("@M", carrying="sceptre").go("interact 1 0;" + "." * waits).health == health


def test_a_possible_bribe_comes_before_the_sceptre():
    assert later("@M", carrying="sceptre treasure").go("interact 1 0").pack == {"sceptre": 1}


def test_the_treasure_goal_counts_sun_stones_and_what_was_spent():
    game = later("@$wwu$", "treasure", treasure_goal=2).go("rrr; build shield")
    assert (game.won, game.reloaded().go("r").won) == (False, True)
    assert not later("@.u", "treasure").go("r").won


def test_the_enemies_goal_wants_kills_and_no_spawner():
    assert later("@M.#M#", "enemies").go("r").won
    assert not later("@", "enemies").go(".").won
    assert not later("@M", "enemies", carrying="treasure").go("interact 1 0").won
    game = later("G@M", "enemies", carrying="sword").go(".")
    assert (game.won, game.reloaded().go("interact 0 0").won) == (False, True)


def test_a_bomb_s_victims_are_no_kills():
    game = later("@O_b#/..#M#/...#.", "enemies").go("r")
    assert (game.where("mercenary"), game.won) == ([], False)


def test_spawns_and_timers_come_before_the_goal():
    game = later("@>.G", "exit", zombie_spawn_interval=1).go("r")
    assert (game.won, len(game.where("zombie_toast"))) == (True, 1)
