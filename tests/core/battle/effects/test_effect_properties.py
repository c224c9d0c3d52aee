"""What holds for any effects at all."""

from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.battle import Battle
from core.battle.engine.branching import fight_all
from core.battle.model.board import Side
from core.battle.numbers import TIME_LIMIT
from core.chance import Chance
from tests.core.battle.effects.inventions import invented_battle
from tests.core.battle.effects.plain_effects import PlainEffects
from tests.core.battle.lanes import WITH_DUMMIES as UNITS
from tests.core.battle.plain_engine import NeedsChance

seeds = st.integers(0, 2**32)
LONG_ENOUGH = 15_000  # ticks; overtime has begun, and an endless battle costs little


def played(scenario, seed, until=LONG_ENOUGH):
    battle = Battle(scenario, UNITS, seed, record=True)
    battle.run(until)
    return battle


def compare_with_the_plain_engine(seed, ticks):
    scenario = invented_battle(seed)
    with suppress(NeedsChance):
        plain, battle = PlainEffects(scenario), Battle(scenario, UNITS, 0)
        while plain.tick <= ticks:
            if plain.tick % 50 == 0 or plain.over:
                assert bool(battle.run(plain.tick)) == plain.over
                assert {(u.kind.id, u.at, u.hp, u.shield) for u in battle.field.standing()} == {
                    (u.kind, (u.col, u.row), u.hp, u.shield) for u in plain.units
                }
            if plain.over:
                return
            plain.play_tick()


@settings(max_examples=max(12, settings.default.max_examples // 4))
@given(seeds)
def test_a_plain_engine_agrees_until_chance_comes_in(seed):
    compare_with_the_plain_engine(seed, ticks=max(1500, 5 * settings.default.max_examples))


class Mirrorless(Chance):
    """Gives up at the first real draw, since a mirror need not draw the same."""

    def below(self, limit):
        if limit > 1:
            raise NeedsChance
        return 0


@given(seeds)
def test_mirrored_armies_agree(seed):
    scenario = invented_battle(seed, overtime=True)
    # These armies begin intermixed, which no scenario allows. Only there can a jump be tied
    # between an enemy ahead and one behind, or two enemies jump to one tile.
    assume(all(placed.unit != "assassin" for placed in scenario.player + scenario.opponent))
    with suppress(NeedsChance):
        one, other = (Battle(s, UNITS, Mirrorless(0)) for s in (scenario, scenario.swapped()))
        while not one.outcome and one.tick < LONG_ENOUGH:
            for battle in one, other:
                battle.run(battle.tick + 200)
            assert one.tick == other.tick
            assert {(u.army.side, u.at, u.hp, u.shield) for u in one.field.standing()} == {
                (u.army.side.other, (31 - u.at[0], u.at[1]), u.hp, u.shield)
                for u in other.field.standing()
            }


@given(seeds, st.randoms())
def test_reordered_armies_agree(seed, random):
    scenario = shuffled = invented_battle(seed, overtime=True)
    for side in Side:
        army = scenario.army(side)
        shuffled = shuffled.with_army(side, random.sample(army, len(army)))
    assert played(shuffled, seed).events == played(scenario, seed).events


@given(seeds, st.integers(100, 2000))
def test_every_tick_ends_on_a_sound_board_and_a_copy_goes_on_alike(seed, frame):
    scenario = invented_battle(seed, most=5, overtime=True)
    battle = Battle(scenario, UNITS, seed)
    while not battle.outcome and battle.tick < LONG_ENOUGH:
        battle = battle.copy()
        battle.run(battle.tick + frame)
        standing = battle.field.standing()
        assert len({unit.at for unit in standing}) == len(standing)
        for unit in standing:
            assert 1 <= unit.hp <= unit.max_hp
            assert unit.at[0] in range(1, 31)
            assert unit.at[1] in range(1, scenario.rows + 1)
    assert battle.to_json() == played(scenario, seed, battle.tick).to_json()


@settings(max_examples=max(10, settings.default.max_examples // 10))
@given(seeds)
def test_seeds_fought_together_end_as_they_do_alone(seed):
    scenario = invented_battle(seed, most=4)
    if played(scenario, 0).outcome:  # An endless one would be slow.
        together = {
            s: b.to_json() for b, group in fight_all(scenario, UNITS, range(6)) for s in group
        }
        assert together == {s: played(scenario, s, None).to_json() for s in range(6)}


@settings(max_examples=max(10, settings.default.max_examples // 4))
@given(seeds)
def test_every_battle_ends(seed):
    battle = Battle(invented_battle(seed, most=4, overtime=True), UNITS, seed)
    assert battle.run()
    assert battle.tick <= TIME_LIMIT
