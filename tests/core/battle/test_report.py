from hypothesis import given, settings
from hypothesis import strategies as st

from core.battle.analysis.advice import advise
from core.battle.analysis.report import causes, records, strength, total
from core.battle.campaign import Campaign
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.lineup import Lineup, Terms
from core.chance import Chance
from tests.core.battle.lanes import ROUNDS, UNITS, scenario


def played(armies):
    return Replay(scenario(armies, overtime=True), UNITS, 1)


def test_units_are_reported_in_the_lane_where_they_or_their_summoner_began():
    rows = records(played("necromancer 1,3, athlete 10 | shield_bearer 30,2"))
    lanes = {(row.who.unit, row.lane, row.summoned) for row in rows}
    assert lanes == {
        ("athlete", 1, False),
        ("necromancer", 3, False),
        ("skeleton", 3, True),
        ("shield_bearer", 2, False),
    }
    assert total(rows).summons == sum(row.summoned for row in rows)


def test_a_defeat_has_its_causes():
    found = causes(played("rogue 10, rogue 9 | archer 21, archer 22"), Side.PLAYER)
    assert (found.worst_enemy, found.their_number, found.their_share) == ("archer", 2, 1)
    assert (found.idle, found.gold_behind) == (2, 44)


def test_strength_begins_at_the_armys_cost_and_falls_with_its_health():
    replay = played("athlete 10 | bouncer 21")
    assert [strength(replay.now, side) for side in Side] == [20, 49]
    assert strength(replay.final, Side.PLAYER) == 0
    assert 49 / 3 < strength(replay.final, Side.OPPONENT) < 49


def test_advice_spends_gold_that_was_left_over():
    lost = scenario("archer 10 | bouncer 21", overtime=True)
    advice = advise(lost, UNITS, 1, terms=Terms(72, ("archer",)))
    assert (advice.change.old, advice.change.new.unit, advice.after) == (None, "archer", 1)


def test_advice_that_is_told_to_stop_gives_none():
    assert advise(scenario("athlete 10 | rogue 21"), UNITS, 1, stop=lambda: True) is None


@settings(max_examples=6)
@given(st.integers(0, 99), st.integers(1, 3))
def test_advice_keeps_to_the_campaigns_terms(seed, won):
    campaign = Campaign(content=ROUNDS, seed=seed, won=won)
    terms, board = campaign.terms(UNITS), campaign.challenge(UNITS)
    fight = campaign.random_answer(board, UNITS, Chance(seed))
    if advice := advise(fight, UNITS, seed, terms=terms):
        lineup = Lineup(board, UNITS, terms)
        for placed in advice.change.made(fight.player):
            lineup.place(placed.unit, placed.at)
        assert len(lineup.scenario.player) - len(fight.player) == (advice.change.old is None)
