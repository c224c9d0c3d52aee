"""Declare, Land, Die and End."""

import pytest

from core.battle import Outcome
from core.battle.engine.events import Blast, Death, Hit, Launch, Miss
from tests.core.battle.lanes import POST, fight, find, happened, ticks, units_with


def damage(battle, by=None):
    return [hit.damage for hit in happened(battle, Hit, by)]


@pytest.mark.parametrize(
    ("unit", "dealt"),
    [
        *[("archer", 8), ("bouncer", 12), ("rogue", 20), ("supporter", 1), ("shield_bearer", 3)],
        *[("frost_mage", 2), ("berserker", 8), ("assassin", 15), ("paladin", 5)],
        *[("javelin_thrower", 6), ("skeleton", 1)],
    ],
)
def test_damage(unit, dealt):
    assert damage(fight(f"{unit} 1 | post 2", until=60)) == [dealt]


@pytest.mark.parametrize(
    ("target", "dealt"),
    [("necromancer", 5), ("bard", 5), ("javelin_thrower", 2), ("rogue", 2), ("archer", 5)],
)
def test_an_athlete_reads_the_current_speed_of_its_target(target, dealt):
    assert damage(fight(f"athlete 10 | {target} 11", until=1), "athlete") == [dealt]


def test_melee_strikes_the_adjacent_enemy_with_the_least_health():
    battle = fight("paladin 10,2 | post 11,2, bard 10,3, necromancer 10,1, straw 11,1", until=1)
    assert [hit.target.unit for hit in happened(battle, Hit)] == ["bard"]


@pytest.mark.parametrize("side", [1, -1])
def test_ties_go_ahead_then_up_then_down_then_behind(side):
    order = [(15 + side, 2), (15, 1), (15, 3), (15 - side, 2)]
    straws = ", ".join(f"straw {col},{row}" for col, row in order)
    battle = fight(" | ".join(["bouncer 15,2", straws][::side]))
    assert [hit.at for hit in happened(battle, Hit)] == order


def test_melee_reaches_further_if_the_data_says_so():
    pike = {"type": "melee", "frequency_ticks": 100, "damage": 4, "range_manhattan": 2}
    units = units_with({**POST, "id": "pike", "attack": pike})
    assert ticks(fight("pike 1 | straw 3", units=units), Hit) == [1]


def test_blows_are_simultaneous_and_nobody_left_is_a_draw():
    battle = fight("rogue 10 | rogue 11")
    assert (battle.outcome, battle.tick) == (Outcome("draw", "all fell"), 1)


def test_the_dead_leave_at_once_and_the_last_side_wins():
    battle = fight("bouncer 10 | archer 11")
    assert battle.outcome == Outcome("player", "last standing")
    # The arrow is still in the air, and changes nothing.
    assert (battle.tick, ticks(battle, Launch), find(battle, "bouncer").hp) == (1, [1], 28)


@pytest.mark.parametrize("unit", ["archer", "alchemist", "frost_mage", "javelin_thrower"])
def test_a_shot_flies_fifty_ticks_a_tile(unit):
    (launch,) = happened(fight(f"{unit} 10 | post 14", until=1), Launch)
    assert (launch.at, launch.lands) == ((14, 1), 201)


@pytest.mark.parametrize(
    ("unit", "reach"), [("archer", 5), ("alchemist", 4), ("frost_mage", 6), ("javelin_thrower", 5)]
)
def test_ranges(unit, reach):
    assert happened(fight(f"{unit} 10 | post {10 + reach}", until=1), Launch)
    assert not happened(fight(f"{unit} 10 | post {11 + reach}", until=1), Launch)


def test_a_shot_passes_over_others():
    battle = fight("archer 10, straw 11, straw 12 | post 13", until=200)
    assert [hit.target.unit for hit in happened(battle, Hit)] == ["post"]


def test_a_shot_at_a_tile_that_was_left_misses():
    battle = fight("archer 10 | athlete 15", until=251)
    assert (ticks(battle, Miss), damage(battle)) == ([251], [])


def test_a_shot_hits_a_friend_who_has_stepped_onto_the_tile():
    battle = fight("archer 10, athlete 14 | straw 15, post 30", until=1)
    assert happened(battle, Launch)[0].at == (15, 1)
    battle.run(251)
    assert find(battle, "athlete").hp == 15 - 8


def test_a_shot_lands_after_its_shooter_has_died():
    battle = fight("archer 10, post 1 | bouncer 11", until=51)
    assert (ticks(battle, Death), find(battle, "bouncer").hp) == ([1], 20)


@pytest.mark.parametrize("unit", ["archer", "alchemist"])
def test_random_targets_are_evenly_drawn(unit):
    position = f"{unit} 10,2 | post 12,1, post 13,3, post 8,2"
    aims = [happened(fight(position, until=1, seed=s), Launch)[0].at for s in range(150)]
    assert all(35 <= aims.count(aim) <= 65 for aim in [(12, 1), (13, 3), (8, 2)])


def test_a_frost_mage_takes_the_nearest():
    battle = fight("frost_mage 10,2 | straw 14,2, post 8,1, post 12,3, post 12,1", until=1)
    assert happened(battle, Launch)[0].at == (12, 1)


def test_a_blast_covers_four_tiles_of_friend_and_foe():
    position = "explosive_beetle 10,2, post 9,2, post 9,1, post 10,3 | bouncer 11,2, post 10,1"
    hits = happened(fight(position, until=1), Hit, "explosive_beetle")
    assert sorted(hit.at for hit in hits) == [(9, 2), (10, 1), (10, 3), (11, 2)]
    assert {hit.damage for hit in hits} == {15}


def test_blasts_set_each_other_off_within_the_tick():
    battle = fight("explosive_beetle 10, explosive_beetle 9, explosive_beetle 8 | bouncer 11")
    assert ticks(battle, Blast) == [1, 1, 1]
    assert (battle.outcome.winner, battle.tick) == ("opponent", 1)


def test_healing_comes_too_late_for_the_dead():
    battle = fight("rogue 10, supporter 9 | paladin 11", until=1)
    assert find(battle, "rogue").hp == 0
