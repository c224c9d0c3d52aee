"""Timers, speed and the Move phase."""

import pytest

from core.battle.engine.events import Frost, Hit, Launch, Step
from tests.core.battle.lanes import POST, UNITS, fight, find, happened, ticks, units_with

FIGURES = {  # health, speed, ticks a tile, attack period
    "athlete": (15, 40, 250, 500),
    "archer": (10, 25, 400, 1200),
    "bouncer": (28, 10, 1000, 600),
    "rogue": (3, 29, 350, 1600),
    "supporter": (5, 18, 550, 100),
    "shield_bearer": (50, 8, 1250, 1200),
    "alchemist": (8, 20, 500, 2000),
    "frost_mage": (12, 15, 667, 1500),
    "berserker": (10, 30, 333, 800),
    "assassin": (7, 35, 286, 1800),
    "explosive_beetle": (2, 50, 200, 0),
    "paladin": (25, 12, 833, 1000),
    "javelin_thrower": (15, 22, 455, 1400),
    "necromancer": (10, 10, 1000, 0),
    "bard": (8, 20, 500, 0),
    "skeleton": (1, 20, 500, 1000),
}


@pytest.mark.parametrize("unit", FIGURES)
def test_each_unit_has_its_figures(unit):
    health, speed, step, period = FIGURES[unit]
    marching = fight(f"{unit} 1 | post 30,2", until=2 * step)
    assert (find(marching, unit).hp, find(marching, unit).speed) == (health, speed)
    assert ticks(marching, Step) == [step, 2 * step]
    fighting = fight(f"{unit} 1 | post 2,2, post 2", until=2 * period)
    attacks = ticks(fighting, Launch) or ticks(fighting, Hit)
    assert attacks == ([1, 1 + period] if period else [])


def test_the_game_has_these_units_and_only_the_skeleton_cannot_be_placed():
    assert list(UNITS.by_id) == list(FIGURES)
    assert set(FIGURES) - set(UNITS.placeable) == {"skeleton"}


def test_the_sides_march_towards_each_other():
    battle = fight("athlete 1 | berserker 30", until=1000)
    assert (find(battle, "athlete").at, find(battle, "berserker").at) == ((5, 1), (27, 1))


def test_nobody_leaves_the_board():
    battle = fight("athlete 29 | berserker 2,2", until=3000)
    assert (find(battle, "athlete").at, find(battle, "berserker").at) == ((30, 1), (1, 2))


def test_a_waiting_line_follows_in_the_same_tick():
    battle = fight("bouncer 5, athlete 4, rogue 3, berserker 2 | post 30", until=1000)
    assert ticks(battle, Step) == [1000] * 4


def test_a_unit_that_is_not_ready_breaks_the_chain():
    battle = fight("athlete 5, bouncer 4, rogue 3 | post 30", until=999)
    assert {step.who.unit for step in happened(battle, Step)} == {"athlete"}


def test_a_held_unit_stays_ready_and_steps_in_the_first_tick_that_it_can():
    battle = fight("athlete 5 | necromancer 6, post 30", until=800)
    assert ticks(battle, Hit) == [1, 501]
    assert ticks(battle, Step, "athlete") == [502, 752]


def test_two_claims_to_one_tile_are_a_fair_draw():
    winners = [
        happened(fight("athlete 10 | athlete 12", until=250, seed=seed), Step)
        for seed in range(200)
    ]
    assert all(len(steps) == 1 for steps in winners)
    assert 80 <= sum(steps[0].who.side == "player" for steps in winners) <= 120


def test_stops_are_judged_as_the_tick_begins():
    battle = fight("athlete 10 | athlete 12,2", until=250)
    assert [step.at for step in happened(battle, Step)] == [(11, 1), (11, 2)]


def test_a_unit_can_move_and_attack_in_one_tick():
    battle = fight("athlete 10 | post 12", until=250)
    assert ticks(battle, Step) == ticks(battle, Hit) == [250]


@pytest.mark.parametrize(("enemy", "stops"), [("6,2", 1), ("5,1", 1), ("4,2", 1), ("6,1", 0)])
def test_an_adjacent_enemy_stops_a_unit_but_a_diagonal_one_does_not(enemy, stops):
    assert len(happened(fight(f"athlete 5,2 | post {enemy}", until=250), Step)) == 1 - stops


@pytest.mark.parametrize(
    ("unit", "gap"),
    [("archer", 4), ("rogue", 2), ("alchemist", 4), ("frost_mage", 6), ("javelin_thrower", 5)],
)
def test_a_lane_rule_looks_both_ways_and_replaces_the_usual_one(unit, gap):
    assert find(fight(f"{unit} 10 | post 20", until=9000), unit).at == (20 - gap, 1)
    assert not happened(fight(f"{unit} 10 | post {10 - gap}", until=3000), Step)
    assert happened(fight(f"{unit} 10 | post {9 - gap}", until=3000), Step)
    assert happened(fight(f"{unit} 10 | post 10,2", until=3000), Step)


def test_a_rogue_lies_in_wait():
    assert not happened(fight("rogue 10 | post 12", until=3000), Hit)
    assert fight("rogue 10 | athlete 12").to_json()["winner"] == "player"


def test_a_bard_never_stops_but_an_occupied_tile_holds_it():
    assert find(fight("bard 9 | post 10,2, post 12", until=4000), "bard").at == (11, 1)


@pytest.mark.parametrize(
    ("stats", "speed", "step"),
    [
        ({"speed": 32}, 32, 313),  # 312.5: halves round up
        ({"movement_ticks": 800}, 12.5, 800),
        ({"speed": 99, "movement_ticks": 300}, 99, 300),
    ],
)
def test_ticks_decide_movement_and_either_figure_gives_the_other(stats, speed, step):
    units = units_with({**POST, "id": "walker", "stats": {"health": 1, **stats}})
    battle = fight("walker 1 | post 30", until=step, units=units)
    assert (find(battle, "walker").speed, ticks(battle, Step)) == (speed, [step])


def test_an_archer_is_slow_while_an_enemy_is_within_five():
    assert ticks(fight("archer 10 | post 14,2", until=1500), Step) == [1500]
    assert ticks(fight("archer 10 | post 15,2", until=1500), Step) == [400]


def test_an_aura_adds_five_within_three_but_not_to_the_bard_or_the_enemy():
    battle = fight("bard 10, athlete 8,2, rogue 6 | bouncer 12", until=1)
    speeds = [find(battle, unit).speed for unit in ("bard", "athlete", "rogue", "bouncer")]
    assert speeds == [20, 45, 29, 10]


def test_auras_do_not_stack():
    battle = fight("bard 9, bard 8, athlete 10 | post 30", until=222)
    assert ticks(battle, Step) == [222]
    assert [unit.speed for unit in battle.field.player.units] == [25, 25, 45]


def test_speed_is_slowed_then_inspired_then_frosted():
    archer = find(fight("archer 10, bard 9 | frost_mage 14", until=201), "archer")
    assert (archer.speed, archer.step_ticks) == ((7 + 5) / 2, 2 * 833)


def test_frost_is_gone_after_exactly_its_time():
    units = units_with(frost_mage={"stats": {"health": 1, "speed": 15}})
    position = "frost_mage 10 | bouncer 11, bouncer 30,2"
    frosted = fight(position.replace("|", ", post 1,2 |"), until=2050, units=units)
    assert [(frost.tick, frost.until) for frost in happened(frosted, Frost)] == [(51, 2051)]
    assert frosted.field.roll[2].speed == 5
    frosted.run(2051)
    assert frosted.field.roll[2].speed == 10


def test_a_second_bolt_renews_frost_and_does_not_stack():
    units = units_with({**POST, "id": "snail", "stats": {"health": 99, "speed": 0.1}})
    battle = fight("frost_mage 10 | shield_bearer 30,2, snail 12", until=3000, units=units)
    assert [frost.until for frost in happened(battle, Frost)] == [2101, 3601]
    assert find(battle, "snail").speed == 0.05
