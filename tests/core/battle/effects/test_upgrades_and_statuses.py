"""A unit that differs from its type, and rules that the worked cases leave out."""

from core.battle import Battle
from core.battle.engine.events import Absorb, Hit, Overtime, Step, Summon
from core.battle.engine.statuses import statuses_of
from core.battle.model.scenario import place
from core.battle.model.upgrade import Upgrade
from tests.core.battle.lanes import (
    POST,
    WITH_DUMMIES,
    Anywhere,
    fight,
    find,
    happened,
    ticks,
    units_with,
)


def effect(on, target, do, **fields):
    return {"type": "effect", "on": on, "target": target, "do": do, **fields}


def upgraded(unit, upgrade, enemy, until):
    scenario = Anywhere(player=[place(unit, 10, 1, upgrade)], opponent=[place(*enemy, 1)])
    battle = Battle(scenario, WITH_DUMMIES, 0, record=True)
    battle.run(until)
    return battle


def test_strength_multiplies_its_own_numbers_but_not_what_is_added():
    zap = effect("hit", "victim", "damage", amount=1)
    veteran = Upgrade(level=2, strength_percent=150).plus(Upgrade(abilities=[zap]))
    battle = upgraded("athlete", veteran, ("post", 11), until=1)
    assert [hit.damage for hit in happened(battle, Hit)] == [8, 1]
    assert (find(battle, "athlete").hp, find(battle, "athlete").kind.level) == (23, 2)


def test_summons_inherit_the_strength_and_get_their_own_abilities():
    upgrade = Upgrade(strength_percent=225, summon_abilities=[{"type": "explode", "damage": 4}])
    battle = upgraded("necromancer", upgrade, ("bouncer", 20), until=4001)
    assert [(hit.cause, hit.lost) for hit in happened(battle, Hit)][:3] == [
        ("blow", 2),
        ("blow", 2),
        ("blast", 4),
    ]


def test_statuses_are_shown_summed_and_end_in_their_own_time():
    effects = [
        effect("start", "self", "boost", stat="damage", amount=2),
        effect("start", "self", "boost", stat="damage", amount=-5, duration_ticks=100),
        effect("start", "self", "shield", amount=20),
        effect("start", "self", "stun", duration_ticks=50),
    ]
    battle = upgraded("paladin", Upgrade(abilities=effects), ("bouncer", 11), until=1)
    paladin = find(battle, "paladin")
    assert statuses_of(paladin, 1) == [("stun", 0, 50), ("shield", 8, None), ("damage", -3, None)]
    assert [event.amount for event in happened(battle, Absorb)] == [12]
    battle.run(100)
    assert statuses_of(paladin, 100) == [("shield", 8, None), ("damage", 2, None)]


def test_no_effect_summons_in_overtime():
    call = effect("every", None, "summon", unit="straw", frequency_ticks=3000)
    units = units_with({**POST, "id": "nest", "abilities": [call]})
    battle = fight("nest 1 | post 30", units=units, overtime=True)
    assert (ticks(battle, Summon), ticks(battle, Overtime)) == ([3000], [5000])


def test_a_hunter_backs_off_to_its_minimum_range_and_never_swaps_with_a_post():
    lob = {"type": "ranged", "frequency_ticks": 9000, "range_manhattan": 3, "damage": 1}
    units = units_with(archer={"attack": lob | {"min_range_manhattan": 3}, "behavior": {}})
    battle = fight("archer 10 | post 11", until=7000, units=units, overtime=True)
    assert [step.at for step in happened(battle, Step)] == [(9, 1), (8, 1)]
    walled_in = fight("archer 10, post 9 | post 11", units=units, overtime=True)
    assert (walled_in.outcome.reason, happened(walled_in, Step)) == ("stalemate", [])


def test_overtime_waits_for_a_very_slow_hunter():
    units = units_with(bouncer={"stats": {"health": 9, "movement_ticks": 12_000}})
    battle = fight("bouncer 12 | straw 10", units=units, overtime=True)
    assert ticks(battle, Overtime) == [5000]
    assert (battle.outcome.winner, battle.tick) == ("player", 12_000)


def test_a_battle_that_healing_keeps_going_is_a_draw_by_time():
    mend = effect("hurt", "self", "heal", amount=99)
    troll = {**POST, "id": "troll", "abilities": [mend]}
    battle = fight("bouncer 10 | troll 11", units=units_with(troll))
    assert (battle.outcome.reason, battle.tick) == ("time", 300_000)
