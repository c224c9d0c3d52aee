"""Cases worked out by hand, for searches, conditions, pulls, poison and revival."""

import pytest

from core.battle.engine import events
from tests.core.battle.lanes import POST, fight, find, happened, ticks, units_with

ENEMIES = {"side": "enemy"}
RISE = {"on": "death", "do": "revive", "amount": 4}
VENOM = {"do": "poison", "amount": 2, "frequency_ticks": 100, "duration_ticks": 300}


def totem(*effects, name="totem", **fields):
    abilities = [{"type": "effect", "on": "start"} | each for each in effects]
    stats = {"health": 10, "speed": 0}
    return POST | {"id": name, "stats": stats, "abilities": abilities} | fields


def battle(armies, *effects, until=0, others=(), **fields):
    return fight(armies, until, units=units_with(totem(*effects, **fields), *others), overtime=True)


@pytest.mark.parametrize(
    ("search", "condition", "found"),
    [
        ({"lane": True}, None, {"archer", "bard"}),
        ({"units": ["melee"]}, None, {"bouncer"}),
        ({"units": ["ranged", "bard"]}, None, {"archer", "bard"}),
        ({"units": ["summoned"]}, None, set()),
        ({"pick": "nearest"}, "target_health > 10", {"bouncer"}),
        ({}, "own_health_percent < 100", set()),
    ],
)
def test_whom_a_search_finds(search, condition, found):
    zap = {"target": ENEMIES | search, "if": condition, "do": "damage", "amount": 1}
    hits = happened(battle("totem 1 | archer 21, bard 22, bouncer 25,2", zap), events.Hit)
    assert {hit.target.unit for hit in hits} == found


def test_a_firing_that_its_condition_stops_is_free():
    mend = {"on": "hurt", "target": "self", "if": "own_health_percent < 50", "limit": 1}
    played = battle("totem 10 | supporter 11", mend | {"do": "heal", "amount": 3}, until=2000)
    assert ticks(played, events.Heal) == [501]  # The sixth prick leaves 4 of 10.


def test_an_aura_follows_its_condition_though_nobody_moves():
    aura = {"on": "aura", "target": ENEMIES, "if": "own_health_percent <= 80", "do": "boost"}
    played = battle("totem 10 | supporter 11", aura | {"stat": "damage", "amount": -1}, until=900)
    assert find(played, "totem").hp == 8


@pytest.mark.parametrize(("pull", "push", "col"), [(3, 1, 19), (1, 3, 23), (2, 2, 21), (50, 1, 11)])
def test_pulls_and_pushes_are_summed_first(pull, push, col):
    moves = (
        {"target": ENEMIES, "do": do, "amount": n} for do, n in [("pull", pull), ("push", push)]
    )
    assert find(battle("totem 10 | archer 21", *moves), "archer").at == (col, 1)


def test_each_dose_runs_by_itself_follows_its_victim_and_outlives_its_owner():
    doses = VENOM | {"target": ENEMIES}, VENOM | {"target": ENEMIES, "frequency_ticks": 260}
    end = {"target": "self", "do": "damage", "amount": 10}
    played = battle("totem 10, post 1 | athlete 21", *doses, end, until=1000)
    assert ticks(played, events.Hit) == [0, 100, 200, 260, 300]
    assert find(played, "athlete").hp == 15 - 8


def test_poison_is_no_hurt_and_earns_no_kill():
    cheer = {"target": "self", "do": "shield", "amount": 1}
    prey = totem(cheer | {"on": "hurt"}, name="prey")
    effects = (
        VENOM | {"target": {"side": "enemy", "within": 1}, "amount": 5},
        cheer | {"on": "kill"},
    )
    played = battle("totem 10 | prey 11, post 30", *effects, others=[prey], until=400)
    assert (ticks(played, events.Death), ticks(played, events.Shield)) == ([200], [])


def test_a_revived_unit_keeps_its_side_in_the_battle_once_and_its_death_still_counts():
    blast = {"on": "death", "target": ENEMIES, "do": "damage", "amount": 1}
    played = battle("totem 10 | bouncer 11", RISE, blast, until=None)
    assert (ticks(played, events.Death), ticks(played, events.Revive)) == ([1, 601], [1])
    assert (played.tick, find(played, "bouncer").hp) == (601, 26)


def test_it_returns_free_of_statuses_with_full_health_at_most():
    ill = VENOM | {"target": "self", "amount": 10}
    slow = {"target": "self", "do": "boost", "stat": "damage", "amount": 3, "duration_ticks": 200}
    unit = find(battle("totem 1 | post 30", ill, slow, RISE | {"amount": 99}, until=400), "totem")
    assert (unit.hp, unit.boosts, unit.summoner) == (10, {}, None)


def test_a_bomb_that_rises_for_ever_in_overtime_still_lets_each_tick_end():
    abilities = [{"type": "explode", "damage": 250}, {"type": "effect", "limit": 10**6} | RISE]
    played = battle("totem 10 | post 11", abilities=abilities, until=None)
    assert ticks(played, events.Blast) == [5001, 5002, 5003, 5004]
    assert played.outcome.winner == "player"
