"""The arithmetic of battles, wear, drops and potions."""

from collections import Counter

import pytest

from core.dungeon.forecasts import forecast
from core.dungeon.model.kinds import Kind
from core.dungeon.model.numbers import standard_numbers
from core.errors import Refused
from tests.core.dungeon.sketch import calm_numbers, dungeon


def first_round(enemy, carrying="", **options):
    """What the player and the enemy lose in it."""
    game = dungeon(f"@{enemy}", carrying=carrying, **options).go("r")
    return pytest.approx(game.battles[0].rounds[0][2:4])


@pytest.mark.parametrize(("enemy", "left"), [("S", 117), ("Z", 115), ("M", 111.2), ("A", 84.8)])
def test_an_unarmed_battle_runs_to_the_death_within_the_tick(enemy, left):
    game = dungeon(f"@{enemy}").go("r")
    assert (game.health, game.summary()["entities"], game.world.tick) == (left, [], 1)


def test_an_enemy_that_steps_onto_the_player_starts_a_battle():
    assert dungeon("@M").go(".").health == 111.2


def test_all_on_a_tile_are_fought():
    assert dungeon("@x", x="spider zombie_toast").go("r").health == 112


@pytest.mark.parametrize(("mode", "start", "left"), [("peaceful", 120, 120), ("hard", 100, 90)])
def test_the_modes(mode, start, left):
    game = dungeon("@M", mode=mode)
    assert game.health == start
    assert (game.go("r").health, game.where("mercenary")) == (left, [])


@pytest.mark.parametrize(
    ("gear", "losses"),
    [
        ("", (8, 72)),
        ("sword", (8, 108)),
        ("bow", (8, 144)),
        ("anduril", (8, 108)),
        ("armour", (4, 72)),
        ("shield", (4, 72)),
        ("armour shield", (2, 72)),
        ("armour armour shield shield", (2, 72)),
        ("midnight_armour", (2, 144)),
        ("midnight_armour sword shield", (1, 216)),
        ("armour midnight_armour", (4, 72)),
        ("sword bow", (8, 108)),
        ("bow anduril", (8, 144)),
    ],
)
def test_the_first_piece_of_each_kind_counts(gear, losses):
    assert first_round("M", gear) == losses


@pytest.mark.parametrize(("boss", "lost"), [("A", 32), ("H", 40)])
def test_anduril_is_drawn_against_a_boss_and_is_threefold(boss, lost):
    assert first_round(boss, "bow anduril") == (lost, 216)


@pytest.mark.parametrize(
    ("kind", "uses"),
    [
        ("sword", 4),
        ("bow", 3),
        ("anduril", 4),
        ("armour", 4),
        ("shield", 3),
        ("midnight_armour", 8),
    ],
)
def test_gear_loses_one_use_a_battle_and_then_is_gone(kind, uses):
    game = dungeon("@x", carrying=kind, x="spider " * (uses - 1)).go("r")
    assert game.uses(kind) == [1]
    assert dungeon("@x", carrying=kind, x="spider " * uses).go("r").pack == {}


def test_only_the_gear_in_use_wears_however_many_rounds():
    game = dungeon("@A", carrying="armour armour", mode="hard").go("r")
    assert len(game.battles[0].rounds) == 2
    assert game.uses("armour") == [3, 4]


def test_a_hydra_heals_by_half_the_blows_but_never_past_200():
    games = [dungeon("@H", seed=seed, mode="peaceful").go("r") for seed in range(60)]
    rounds = [each for game in games for each in game.battles[0].rounds]
    assert {round(each.enemy_lost) for each in rounds} == {72, -72, 0}
    assert max(each.enemy_health for each in rounds) == 200
    assert 0.4 < sum(each.enemy_lost > 0 for each in rounds) / len(rounds) < 0.65


def test_a_hydra_never_heals_from_anduril():
    for seed in range(20):
        assert dungeon("@H", seed=seed, carrying="anduril").go("r").health == 80


def with_ally(picture, **options):
    return dungeon(picture, carrying="treasure", **options).go("interact 0 0")


def test_an_ally_s_luck_with_a_hydra_is_its_own():
    games = [with_ally("M@H", seed=seed, mode="peaceful").go("r") for seed in range(30)]
    blows = {round(each.enemy_lost) for game in games for each in game.battles[0].rounds}
    assert {72 + 16, 72 - 16, 16 - 72, -72 - 16} <= blows


@pytest.mark.parametrize(("gap", "blow"), [(3, 72 + 16), (4, 72)])
def test_an_ally_within_five_joins_in_and_is_not_hurt(gap, blow):
    held = "swamp movement_factor=99"
    game = with_ally(f"x@{'.' * gap}y", x=f"mercenary {held}", y=f"assassin {held}")
    game.go("r" * (gap + 1))
    assert game.battles[0].rounds[0].enemy_lost == pytest.approx(blow)
    assert game.where("mercenary", ally=True) == [(0, 0)]


def test_death_ends_the_game():
    game = dungeon("@x", x="assassin " * 3).go("r")
    assert (game.dead, game.health) == (True, 0)
    with pytest.raises(Refused, match="you are dead"):
        game.play("wait")


def test_dying_together_is_a_loss():
    game = dungeon("@A", "enemies", carrying="anduril", numbers=calm_numbers(player_attack=9))
    game.world.player.health = 32
    game.go("r")
    assert (game.where("assassin"), game.dead, game.won) == ([], True, False)


def test_the_one_ring_revives_once_and_the_battle_goes_on():
    game = dungeon("@A", carrying="one_ring")
    game.world.player.health = 10
    game.go("r")
    assert (game.health, game.pack, game.where("assassin")) == (120 - 29.6 - 0.8, {}, [])


@pytest.mark.parametrize(("enemy", "armours"), [("S", 0), ("Z", 0.2), ("M", 0.2), ("A", 0.2)])
def test_drops_go_straight_into_the_inventory(enemy, armours):
    loot = Counter()
    for seed in range(400):
        loot += dungeon(f"@{enemy}", seed=seed, numbers=standard_numbers()).go("r").pack
    shares = [loot[kind] / 400 for kind in ("one_ring", "anduril", "armour")]
    assert shares == pytest.approx([0.05, 0.1, armours], rel=0.4)


def test_a_health_potion_restores_all_health_and_takes_a_tick():
    game = dungeon("@Ah").go("rr; use health_potion")
    assert (game.health, game.pack, game.world.tick) == (120, {}, 3)


def test_invincibility_kills_at_once_without_harm_or_wear():
    game = dungeon("###/@H#/###", carrying="invincibility_potion sword armour")
    game.go("use invincibility_potion; r")
    assert (game.health, game.where("hydra")) == (120, [])
    assert game.uses("sword") == game.uses("armour") == [4]


def test_on_hard_invincibility_is_used_up_and_does_nothing():
    game = dungeon("@M", mode="hard", carrying="invincibility_potion")
    assert (game.go("use invincibility_potion").health, game.pack) == (90, {})


PINNED = {"x": "zombie_toast swamp movement_factor=99"}


@pytest.mark.parametrize("potion", ["invisibility_potion", "invincibility_potion"])
@pytest.mark.parametrize(("waits", "left"), [(8, 120), (9, 115)])
def test_a_potion_lasts_ten_ticks_with_the_one_of_drinking(potion, waits, left):
    game = dungeon("@x", carrying=potion, **PINNED)
    assert game.go(f"use {potion};{'.' * waits}r").health == left


@pytest.mark.parametrize("potion", ["invisibility_potion", "invincibility_potion"])
@pytest.mark.parametrize(("waits", "left"), [(8, 120), (9, 115)])
def test_a_second_dose_restarts_the_count(potion, waits, left):
    game = dungeon("@x", carrying=f"{potion} {potion}", **PINNED)
    assert game.go(f"use {potion}; ...; use {potion};{'.' * waits}r").health == left


def test_a_forecast_is_the_real_outcome_and_changes_nothing():
    game = dungeon("@A", carrying="sword shield")
    before = game.to_state()
    expected = forecast(game.world, Kind.ASSASSIN, (1, 0))
    assert game.to_state() == before
    assert game.go("r").health == expected.worst == expected.best


def test_a_forecast_of_a_hydra_is_a_range():
    expected = forecast(dungeon("@H", carrying="bow armour").world, Kind.HYDRA, (1, 0))
    assert expected.worst < expected.best
    assert 0 < expected.wins <= 1
