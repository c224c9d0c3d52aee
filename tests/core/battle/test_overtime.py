from collections import Counter

import pytest

from core.battle import Battle, Outcome
from core.battle.engine.events import Death, Hit, Launch, Overtime, Step, Summon
from core.battle.model.armies import random_battle
from core.battle.model.board import Side
from core.battle.model.scenario import mirrored
from core.chance import Chance
from tests.core.battle.lanes import POST, UNITS, fight, find, happened, ticks, units_with


def overtime(text, until=None, **options):
    return fight(text, until, overtime=True, **options)


def hunt(battle, unit):
    """Where a unit stepped after overtime began."""
    (began,) = ticks(battle, Overtime)
    return [step.at for step in happened(battle, Step, unit) if step.tick > began]


def test_it_begins_5000_ticks_after_the_last_step_towards_an_enemy():
    battle = overtime("athlete 10 | post 12,3", until=9000)
    assert ticks(battle, Step)[:3] == [250, 500, 750]
    assert ticks(battle, Overtime) == [500 + 5000]


def test_without_overtime_that_tick_is_a_draw():
    battle = fight("athlete 10 | post 12,3")
    assert (battle.outcome, battle.tick) == (Outcome("draw", "stalemate"), 5500)


def test_lost_health_is_progress_even_from_acid():
    battle = overtime("alchemist 10 | post 12", until=20_000)
    assert not happened(battle, Overtime)


def test_a_skeletons_steps_and_wounds_are_no_progress():
    rooted = {"stats": POST["stats"]}
    units = units_with(necromancer=rooted, archer={**rooted, "behavior": {}})
    battle = overtime("necromancer 9 | post 20", until=5000, units=units)
    assert (ticks(battle, Step), ticks(battle, Overtime)) == ([4500, 5000], [5000])
    wounded = overtime("necromancer 9 | archer 15", until=5000, units=units)
    assert (ticks(wounded, Death), ticks(wounded, Overtime)) == ([4251], [5000])


def test_stop_rules_lapse_from_the_next_tick():
    battle = overtime("rogue 10 | post 12", until=5001)
    assert ticks(battle, Step) == ticks(battle, Hit) == [5001]


def test_a_hunter_turns_round_at_its_own_speed():
    battle = overtime("athlete 30 | post 26", until=6000)
    assert ticks(battle, Step) == [5001, 5251, 5501]
    assert hunt(battle, "athlete") == [(29, 1), (28, 1), (27, 1)]


def test_tie_order_picks_among_first_steps():
    assert hunt(overtime("athlete 30,3 | post 28,1", 6000), "athlete") == [
        (30, 2),
        (30, 1),
        (29, 1),
    ]


def test_a_hunter_goes_round_what_is_in_the_way():
    units = units_with(bouncer={"stats": POST["stats"]})
    battle = overtime("athlete 30, bouncer 29 | post 27", until=6000, units=units, rows=2)
    assert hunt(battle, "athlete") == [(30, 2), (29, 2), (28, 2), (28, 1)]


def test_a_shooter_hunts_only_until_it_is_in_range():
    assert hunt(overtime("archer 30 | post 23", until=9000), "archer") == [(29, 1), (28, 1)]


def test_with_no_path_it_stands_and_stays_ready():
    units = units_with(bouncer={"stats": {"health": 1, "movement_ticks": 6000}})
    battle = overtime("athlete 30, bouncer 29, bouncer 30,2 | post 20,3", 6001, units=units)
    assert ticks(battle, Step, "bouncer") == [6000, 6000]
    assert ticks(battle, Step, "athlete") in ([6000], [6001])


def test_two_equal_hunters_do_not_swap_rows_for_ever():
    results = Counter(
        overtime("bouncer 30 | bouncer 1,2", seed=seed).outcome.reason for seed in range(10)
    )
    assert set(results) <= {"last standing", "all fell"}


def test_the_order_of_hunters_is_drawn():
    sides = [
        happened(overtime("rogue 10 | rogue 12", 5001, seed=seed), Step)[0].who.side
        for seed in range(100)
    ]
    assert 35 <= sides.count("player") <= 65


def test_others_stand_and_an_ally_passes_by_swapping():
    battle = overtime("athlete 30, bard 29 | post 26", until=6000)
    assert hunt(battle, "athlete") == [(29, 1), (28, 1), (27, 1)]
    assert hunt(battle, "bard") == [(30, 1)]


def test_nobody_summons():
    battle = overtime("necromancer 30 | post 1", until=9000)
    assert (ticks(battle, Summon), ticks(battle, Overtime)) == ([4000], [5000])


def test_a_javelin_thrower_throws_both_ways():
    assert ticks(overtime("javelin_thrower 30 | post 27", until=5001), Launch) == [5001]


def test_a_beetle_seeks_an_enemy_and_dies_beside_it():
    battle = overtime("explosive_beetle 30 | post 27")
    assert ticks(battle, Step)[-1] == ticks(battle, Death)[0] == 5201
    assert find(battle, "post").hp == 1000 - 15


def test_armies_that_cannot_attack_end_in_stalemate():
    battle = overtime("bard 30 | bard 1")
    assert (battle.outcome, battle.tick) == (Outcome("draw", "stalemate"), 10_000)


def test_tick_300000_is_a_draw_by_time():
    units = units_with(paladin={"stats": {"health": 10**6, "speed": 1}})
    battle = overtime("paladin 10 | paladin 11", units=units)
    assert (battle.outcome, battle.tick) == (Outcome("draw", "time"), 300_000)


@pytest.mark.parametrize(("size", "rows"), [(5, 3), (7, 7)])
def test_nearly_all_random_battles_have_a_winner(size, rows):
    outcomes = [
        Battle(random_battle(UNITS, size, rows, Chance(seed)), UNITS, seed).run()
        for seed in range(300)
    ]
    assert sum(outcome.winner != "draw" for outcome in outcomes) >= 0.97 * 300
    assert all(outcome.reason != "time" for outcome in outcomes)


@pytest.mark.parametrize(("size", "rows"), [(5, 3), (7, 7)])
def test_mirror_armies_favour_no_side(size, rows):
    wins = Counter()
    for seed in range(300):
        scenario = random_battle(UNITS, size, rows, Chance(seed))
        scenario = scenario.with_army(Side.OPPONENT, mirrored(scenario.player))
        wins[Battle(scenario, UNITS, seed).run().winner] += 1
    decided = wins["player"] + wins["opponent"]
    assert decided > 50  # The rest fall together, as mirror images do.
    assert abs(wins["player"] - wins["opponent"]) < 2.6 * decided**0.5  # 99% of fair coins
