"""The rules' file, recordings and the record."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.battle import Battle
from core.errors import BadInput
from core.play.recording import Recording
from core.store.saves import SaveStore
from core.warband.army import Band
from core.warband.content import WarbandContent
from core.warband.fight import Fight
from core.warband.game import Warband
from core.warband.record import NOTE, Record
from core.warband.view import Ending
from tests.core.warband.camps import CONTENT, SHIPPED, against, old, say_as_a_person
from tests.samples import SAMPLES

KEPT = SAMPLES / "1.1/battle"
HEALS = {"type": "effect", "on": "hit", "target": "self", "do": "heal", "amount": 1}


def test_there_are_enough_perks_and_relics():
    assert (len(SHIPPED.perks) >= 24, len(SHIPPED.relics) >= 12) == (True, True)


def test_no_perk_relic_or_bond_drags_a_fight_to_the_time_limit():
    relics = tuple(SHIPPED.relic)
    for unit, perks in SHIPPED.perks_for.items():
        band = Band(tuple(old(unit, col, 1, 3, tuple(perks)) for col in (7, 8, 9)), relics)
        battle = Battle(Fight(1, (band, band), 1, None, (0, 0)).scenario(SHIPPED), SHIPPED.units, 1)
        assert battle.run().reason != "time"


@pytest.mark.parametrize(
    ("perk", "complaint"),
    [
        ({"upgrade": {"abilities": [HEALS]}}, "its 'heal' can repeat, so it needs a 'limit'"),
        ({"upgrade": {}, "units": ["arhcer"]}, "did you mean 'archer'"),
        ({"upgrade": {}, "id": "buckler"}, "two perks, relics or bonds have the id 'buckler'"),
        ({}, "upgrade: missing"),
    ],
)
def test_a_bad_perk_is_named(perk, complaint):
    content = json.loads(json.dumps(CONTENT.to_json()))
    content["perks"].append({"id": "new", "name": "New"} | perk)
    with pytest.raises(BadInput, match=complaint):
        WarbandContent.from_json(content)


def test_a_new_perk_is_only_data():
    content = json.loads(json.dumps(CONTENT.to_json()))
    upgrade = {"abilities": [HEALS | {"limit": 2}]}
    content["perks"].append({"id": "new", "name": "New", "units": ["ranged"], "upgrade": upgrade})
    suited = WarbandContent.from_json(content).perks_for
    assert ("new" in suited["archer"], "new" in suited["rogue"]) == (True, False)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"commands": ("a buy 9",)}, "command 1, 'a buy 9', is refused: The offers are numbered"),
        ({"commands": ("buy 1",)}, "should begin with its seat"),
        ({"commands": ("b buy 1",)}, "round 1 does not go as it was recorded"),
        ({"options": {"rival": "dearest"}}, "unknown rival 'dearest'"),
        ({"content": {}}, "its content: units: missing"),
    ],
)
def test_a_recording_of_no_real_match_is_refused(changes, complaint):
    with pytest.raises(BadInput, match=complaint):
        Warband.replay(against(1).recording._replace(**changes))


def under_way():
    lines = "buy 1", "fight", "pick 1", "buy 2", "fight", "pick 1", "rehearse", "freeze 1"
    return say_as_a_person(against(1, "random", SHIPPED), *lines)


def test_a_save_whose_commands_no_longer_lead_to_its_position_goes_on_from_there():
    game = under_way()
    loaded = Warband.from_state(game.to_state() | {"commands": ["a buy 2"]})
    for one in (game, loaded):
        say_as_a_person(one, "fight")
    assert Warband.from_state(loaded.to_state()).view() == game.view()
    assert (game.match.reviewable, loaded.match.reviewable) == (True, False)
    with pytest.raises(BadInput, match="first moves were not kept"):
        Warband.replay(loaded.recording)


@given(st.data())
def test_a_damaged_position_is_refused_or_can_be_played(data):
    state = json.loads(json.dumps(under_way().to_state()))
    parent, key = state, "position"
    while isinstance(part := parent[key], dict | list) and part and data.draw(st.integers(0, 9)):
        keys = list(part) if isinstance(part, dict) else range(len(part))
        parent, key = part, data.draw(st.sampled_from(keys))
    parent[key] = data.draw(st.sampled_from([None, -1, 0, 99, "x", [], {}, True]))
    try:
        game = Warband.from_state(state)
    except BadInput:
        return
    say_as_a_person(game, "fight")
    assert game.summary()["last_fight"]


def test_what_release_1_1_stored_opens(saves):
    assert Warband.replay(
        Recording.load(KEPT / "warband-recording.json")
    ).match.public.ending == Ending(1, "no lives left")
    (saves / "autosaves").mkdir(parents=True)
    shutil.copy(KEPT / "warband-save.json", saves / "autosaves")
    shutil.copy(KEPT / "warband-record.json", saves)
    store = SaveStore(saves)
    game = Warband.from_state(store.load(store.latest_autosave("warband")))
    assert (game.view().public.round, len(game.view().band.relics), game.rival) == (5, 2, "recruit")
    record = store.recall_as(NOTE, Record)
    assert (record.against("recruit").won, record.daily_result) == (1, "lost")


def finished(rival, verdict, daily=None):
    game = against(1, rival or "veteran", **({"daily": daily} if daily else {}))
    game.match.play(int(verdict == "won"), "resign")
    return game


def test_beating_a_rival_opens_the_next():
    record = Record().after(finished("recruit", "lost")).after(finished("random", "won"))
    assert (record.next_rival(CONTENT), record.opened_by("veteran", CONTENT)) == (
        "recruit",
        "recruit",
    )
    record = record.after(finished("recruit", "won"))
    assert (record.next_rival(CONTENT), record.opened_by("champion", CONTENT)) == (
        "veteran",
        "veteran",
    )
    assert (record.against("recruit").won, record.against("recruit").lost) == (1, 1)


def test_only_the_first_attempt_at_a_day_counts():
    record = Record().after(finished(None, "lost", "2027-01-01"))
    assert record.after(finished(None, "won", "2027-01-01")) == record
    assert (record.daily_result, record.against("veteran").lost) == ("lost", 1)
    assert record.after(finished(None, "won", "2027-01-02")).daily_result == "won"
