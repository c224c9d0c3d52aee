"""A seed keeps its result. `recorded_games.json` was made by release 1.0.0.

If one of these fails, the rules have changed: let content ask for the new ones instead.
"""

import hashlib
import json
from pathlib import Path

import pytest

from core.battle import Battle
from core.battle.analysis.odds import tallies
from core.battle.campaign import Campaign, Rounds, load_rounds
from core.battle.model.catalogue import Units
from core.battle.saves import Saved
from core.errors import BadInput
from core.store.files import DATA
from tests.core.battle.lanes import ROUNDS, UNITS, scenario
from tests.samples import SAMPLES

GAMES = json.loads(Path(__file__).with_name("recorded_games.json").read_text())


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["seed"])
def test_a_recorded_game_keeps_every_event(game):
    fight = scenario(game["armies"], game["rows"], overtime=True)
    battle = Battle(fight, UNITS, game["seed"], record=True)
    assert (battle.run().winner, battle.tick) == (game["winner"], game["tick"])
    events = json.dumps([event.to_json() for event in battle.events])
    assert hashlib.sha256(events.encode()).hexdigest().startswith(game["events"])
    if "odds" in game:
        assert list(tallies(fight, UNITS, game["seed"], 25))[-1] == game["odds"]


def stored(rules):
    return json.loads((SAMPLES / f"1.1/battle/fight-of-rules-{rules}.json").read_bytes())


def result(saved):
    battle = Battle(saved.scenario, saved.units, saved.seed)
    return battle.run().winner, battle.tick


def test_a_fight_saved_by_the_first_release_keeps_its_rules_however_often_it_is_saved():
    saved = Saved.from_state(stored(1))
    again = Saved(scenario=saved.scenario, units=saved.units, seed=saved.seed).to_state()
    assert result(saved) == result(Saved.from_state(again)) == ("draw", 11_667)
    today = saved.model_copy(update={"units": Units(units=saved.units.units)})
    assert result(today) == ("opponent", 33_335)


def test_a_fight_of_todays_rules_opens_with_its_upgrades():
    saved = Saved.from_state(stored(2))
    assert Saved.from_state(saved.to_state()) == saved
    assert result(saved) == ("player", 33_335)


def test_a_fight_from_a_later_release_is_refused_and_not_altered():
    with pytest.raises(BadInput, match="newer version"):
        Saved.from_state(stored(2) | {"version": 4})


def test_a_campaign_keeps_its_rounds_and_an_old_one_gets_those_of_its_release():
    old = Saved.from_state(json.loads((SAMPLES / "battle-campaign.json").read_bytes())["state"])
    assert old.campaign.content == load_rounds(DATA / "editions/1.1/campaign.json")
    short = Campaign(content=Rounds(rounds=ROUNDS.rounds[:2]), seed=1, won=1)
    state = json.loads(json.dumps(old.model_copy(update={"campaign": short}).to_state()))
    assert Saved.from_state(state).campaign.after("player").over
