"""Too much work is refused, and any search stops when it is told to, even in mid-battle."""

import pytest

from core.batch import Stopped, never
from core.battle import Battle
from core.battle.analysis import odds, opponent
from core.battle.analysis.advice import advise
from core.battle.analysis.odds import tallies
from core.battle.analysis.opponent import counter
from core.battle.engine import work
from core.battle.engine.work import Allowance
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario, mirrored, place
from core.errors import BadInput

GIANT = {
    "id": "giant",
    "name": "Giant",
    "emoji": "🗿",
    "cost": 1,
    "stats": {"health": 1_000_000, "speed": 20},
    "attack": {"type": "ranged", "frequency_ticks": 1, "range_manhattan": 50, "damage": 1},
}
STORM = {"type": "effect", "on": "start", "target": {"side": "any"}, "do": "shield", "amount": 1}
ARMY = [place("giant", col, row) for col in range(1, 11) for row in range(1, 8)]
CROWD = Scenario(rows=7, player=ARMY, opponent=mirrored(ARMY))
GIANTS, STORMS = Units(units=[GIANT]), Units(units=[GIANT | {"abilities": [STORM] * 50}])


def after(asks):
    answers = iter([False] * asks)
    return lambda: next(answers, True)


@pytest.mark.parametrize("units", [GIANTS, STORMS], ids=["over many ticks", "within one wave"])
def test_a_battle_past_the_limit_is_refused(units, monkeypatch, triptych, write):
    monkeypatch.setattr(work, "MOST_WORK", 30_000)
    files = write(CROWD.to_json()), "--units", write(units.to_json(), "units.json")
    for command in ["run"], ["odds", "--jobs", 1], ["counter"]:
        result = triptych("battle", *command, *files, "--seed", 1)
        assert (result.status, result.out) == (2, "")
        assert "file.json: this battle takes more work than the limit of 30,000" in result.err


@pytest.mark.slow
def test_the_real_limit_is_reached():
    with pytest.raises(BadInput, match="more work than the limit"):
        Battle(CROWD, GIANTS, 1).run()


@pytest.mark.parametrize("units", [GIANTS, STORMS])
def test_a_battle_stops_in_its_first_moments(units):
    with pytest.raises(Stopped):
        Battle(CROWD, units, 1, stop=after(1)).run()


def test_odds_stop_within_one_battle():
    with pytest.raises(Stopped):
        next(tallies(CROWD, GIANTS, 1, runs=1, stop=after(2)))


def test_a_draft_stops_within_one_battle_and_keeps_what_it_has():
    assert len(counter(CROWD, GIANTS, 1, stop=after(1)).opponent) == 70


def test_a_search_among_long_battles_answers_within_its_allowance(monkeypatch):
    """Each battle is within its own limit, and hundreds of them would take minutes."""
    monkeypatch.setattr(opponent, "SEARCH_WORK", 10_000)
    monkeypatch.setattr(odds, "MOST_WORK", 10_000)
    units = Units(units=[GIANT | {"stats": {"health": 300, "speed": 0}}])
    fight = CROWD.model_copy(update={"player": ARMY[:7], "opponent": mirrored(ARMY[:7])})
    meter = Allowance(never, 10**9)
    assert len(counter(fight, units, 1, stop=meter).opponent) == 7
    assert advise(fight, units, 1, meter) is None
    assert 0 < 10**9 - meter.left < 200_000
    assert odds.sample(fight, units, range(200)).total() == 1
