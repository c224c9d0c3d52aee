from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from core.battle import Battle
from core.battle.analysis.report import health_over_time, records
from core.battle.engine.replay import EVENTS_A_CHECKPOINT, Replay
from core.battle.model.armies import random_battle
from core.battle.model.board import Side
from core.chance import Chance
from tests.core.battle.lanes import UNITS, units_with
from tests.core.battle.plain_engine import NeedsChance, PlainBattle

seeds = st.integers(0, 2**32)


def scenarios(most=10, rows=7):
    return st.builds(
        random_battle, st.just(UNITS), st.integers(1, most), st.integers(1, rows), seeds.map(Chance)
    )


def played(scenario, seed):
    battle = Battle(scenario, UNITS, seed, record=True)
    battle.run()
    return battle


@given(scenarios(), seeds, st.integers(30, 3000))
def test_the_board_stays_sound_and_slicing_changes_nothing(scenario, seed, frame):
    battle = Battle(scenario, UNITS, seed, record=True)
    while not battle.run(battle.tick + frame):
        units = battle.to_json()["units"]
        assert len({(unit["col"], unit["row"]) for unit in units}) == len(units)
        for unit in units:
            assert 1 <= unit["hp"] <= UNITS.by_id[unit["unit"]].stats.health
            assert 1 <= unit["col"] <= 30
            assert 1 <= unit["row"] <= scenario.rows
    assert battle.outcome.reason != "time"
    assert battle.events == played(scenario, seed).events


@settings(max_examples=max(10, settings.default.max_examples // 10))
@given(scenarios(), seeds)
def test_skipping_ticks_is_like_playing_every_one(scenario, seed):
    battle = Battle(scenario, UNITS, seed, record=True)
    while not battle.run(battle.tick + 1):
        pass
    assert battle.events == played(scenario, seed).events


@given(scenarios(), seeds, st.randoms())
def test_the_order_of_listing_does_not_matter(scenario, seed, random):
    shuffled = scenario
    for side in Side:
        army = scenario.army(side)
        shuffled = shuffled.with_army(side, random.sample(army, len(army)))
    assert played(shuffled, seed).events == played(scenario, seed).events


@given(scenarios(), seeds)
def test_recording_changes_nothing(scenario, seed):
    silent = Battle(scenario, UNITS, seed)
    silent.run()
    assert silent.to_json() == played(scenario, seed).to_json()


@settings(max_examples=max(5, settings.default.max_examples // 10))
@given(scenarios(most=4, rows=2))
def test_a_plain_engine_agrees_until_chance_comes_in(scenario):
    scenario = scenario.model_copy(update={"overtime": False})
    plain, battle = PlainBattle(scenario), Battle(scenario, UNITS, 0)
    with suppress(NeedsChance):
        while not plain.over:
            plain.play_tick()
            if plain.tick % 100 == 0 or plain.over:
                assert bool(battle.run(plain.tick)) == plain.over
                assert {(unit.kind.id, unit.at, unit.hp) for unit in battle.field.standing()} == {
                    (unit.kind, (unit.col, unit.row), unit.hp) for unit in plain.units
                }


@given(scenarios(), seeds, st.lists(st.integers(-10, 40_000), min_size=1, max_size=4))
def test_a_replay_wound_to_a_tick_is_the_battle_at_that_tick(scenario, seed, jumps):
    replay = Replay(scenario, UNITS, seed)
    for tick in jumps:
        replay.seek(tick)
        straight = Battle(scenario, UNITS, seed)
        straight.run(tick)
        assert replay.now.to_json() == straight.to_json()


def test_a_long_replay_winds_back_over_its_checkpoints():
    units = units_with(**{unit: {"stats": {"health": 99, "speed": 20}} for unit in UNITS.placeable})
    scenario = random_battle(UNITS, 70, 7, Chance(1))
    replay, straight = Replay(scenario, units, 1), Battle(scenario, units, 1)
    states = {}
    while not straight.run(straight.tick + 15_000):
        states[straight.tick] = straight.to_json()
    assert len(replay.events) > 2 * EVENTS_A_CHECKPOINT
    for tick in reversed(states):
        replay.seek(tick)
        assert replay.now.to_json() == states[tick]


@given(scenarios(), seeds)
def test_the_report_adds_up(scenario, seed):
    replay = Replay(scenario, UNITS, seed)
    rows, chart = records(replay), health_over_time(replay, 20)
    for side in Side:
        own = [row for row in rows if row.who.side is side]
        harm = sum(row.friendly_fire if row in own else row.dealt for row in rows)
        assert sum(row.taken for row in own) == harm
        assert chart[side][-1] == sum(row.hp for row in own)
        assert sum(row.kills for row in rows if row not in own) <= sum(not row.hp for row in own)
    assert all(0 <= row.blocked <= replay.final.tick for row in rows)
