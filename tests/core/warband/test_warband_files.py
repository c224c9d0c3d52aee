"""The rules' file, recordings and the record."""

import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.battle import Battle
from core.errors import BadInput
from core.play.recording import Recording, replayed
from core.store.saves import SaveStore
from core.warband.army import Band
from core.warband.fight import fight
from core.warband.game import Warband, duel_recording
from core.warband.match import Match
from core.warband.record import NOTE, Record
from core.warband.rules import RULES_FILE, load_rules, rules
from core.warband.saves import from_state, to_state
from core.warband.view import Ending
from tests.core.warband.camps import old
from tests.samples import SAMPLES

KEPT = SAMPLES / "1.1/battle"
HEALS = {"type": "effect", "on": "hit", "target": "self", "do": "heal", "amount": 1}


def test_there_are_enough_perks_and_relics():
    assert (len(rules().perks) >= 24, len(rules().relics) >= 12) == (True, True)


def test_no_perk_or_relic_drags_a_fight_to_the_time_limit():
    relics = tuple(rules().relic)
    for unit, perks in rules().perks_for.items():
        band = Band((old(unit, 8, 1, 3, tuple(perks)), old(unit, 9, 1, 3, tuple(perks))), relics)
        battle = Battle(fight(1, (band, band), 1).scenario, rules().units, 1)
        assert battle.run().reason != "time"


@pytest.mark.parametrize(
    ("perk", "complaint"),
    [
        ({"upgrade": {"abilities": [HEALS]}}, "its 'heal' can repeat, so it needs a 'limit'"),
        ({"upgrade": {}, "units": ["arhcer"]}, "did you mean 'archer'"),
        ({"upgrade": {}, "id": "buckler"}, "two perks or relics have the id 'buckler'"),
        ({}, "upgrade: missing"),
    ],
)
def test_a_bad_perk_is_named(write, perk, complaint):
    content = json.loads(RULES_FILE.read_text(encoding="utf-8"))
    content["perks"].append({"id": "new", "name": "New"} | perk)
    with pytest.raises(BadInput, match=complaint):
        load_rules(write(content))


def test_a_new_perk_is_only_data(write):
    content = json.loads(RULES_FILE.read_text(encoding="utf-8"))
    upgrade = {"abilities": [HEALS | {"limit": 2}]}
    content["perks"].append({"id": "new", "name": "New", "units": ["ranged"], "upgrade": upgrade})
    suited = load_rules(write(content)).perks_for
    assert ("new" in suited["archer"], "new" in suited["rogue"]) == (True, False)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"commands": ("a buy 9",)}, "command 1, 'a buy 9', is refused: The offers are numbered"),
        ({"commands": ("buy 1",)}, "should begin with its seat"),
        ({"commands": ("b buy 1",)}, "ends between the two armies' commands"),
        ({"commands": ("a fight",)}, "ends between the two armies' commands"),
        ({"options": {"rival": "dearest"}}, "unknown rival 'dearest'"),
        ({"rules": 99}, "version 99 of the rules"),
    ],
)
def test_a_recording_of_no_real_match_is_refused(changes, complaint):
    with pytest.raises(BadInput, match=complaint):
        replayed(Warband, replace(Warband.start(1).recording, **changes))


def test_a_duel_is_recorded_too():
    match = Match(1)
    for seat, line in ((1, "buy 1"), (0, "fight"), (1, "fight"), (1, "resign")):
        match.play(seat, line)
    game = replayed(Warband, duel_recording(match, ("Ann", "Bob")))
    assert (game.over, game.view.lives, game.rival) == ("won", 4, None)


def under_way():
    game = Warband.start(1, "random")
    for line in ("buy 1", "fight", "buy 2", "fight", "pick 1", "freeze 1"):
        game.play(line)
    return game


def test_a_save_holds_the_whole_match():
    game = under_way()
    for state in (to_state(game), game.recording.to_json()):
        loaded = from_state(json.loads(json.dumps(state)))
        assert (loaded.recording, loaded.view) == (game.recording, game.view)


def test_a_save_from_other_rules_goes_on_from_its_position():
    game = under_way()
    loaded = from_state(to_state(game) | replace(game.recording, rules=99).to_json())
    for one in (game, loaded):
        one.play("fight")
    assert from_state(to_state(loaded)).view == game.view
    assert (game.match.reviewable, loaded.match.reviewable) == (True, False)
    with pytest.raises(BadInput, match="begun under other rules"):
        replayed(Warband, loaded.recording)


@given(st.data())
def test_a_damaged_position_is_refused_or_can_be_played(data):
    state = to_state(under_way())
    parent, key = state, "position"
    while isinstance(part := parent[key], dict | list) and part and data.draw(st.integers(0, 9)):
        keys = list(part) if isinstance(part, dict) else range(len(part))
        parent, key = part, data.draw(st.sampled_from(keys))
    parent[key] = data.draw(st.sampled_from([None, -1, 0, 99, "x", [], {}, True]))
    try:
        game = from_state(state)
    except BadInput:
        return
    game.play("fight")
    assert game.summary()["last_fight"]


def test_what_release_1_1_stored_opens(saves):
    assert replayed(
        Warband, Recording.load(KEPT / "warband-recording.json")
    ).match.public.ending == Ending(1, "no lives left")
    (saves / "autosaves").mkdir(parents=True)
    shutil.copy(KEPT / "warband-save.json", saves / "autosaves")
    shutil.copy(KEPT / "warband-record.json", saves)
    store = SaveStore(saves)
    game = from_state(store.load(store.latest_autosave("warband")))
    assert (game.view.public.round, len(game.view.band.relics), game.rival) == (5, 2, "recruit")
    record = store.recall_as(NOTE, Record)
    assert (record.against("recruit").won, record.daily_result) == (1, "lost")


def finished(rival, verdict, daily=None):
    game = Warband.start(1, rival, daily)
    game.match.play(int(verdict == "won"), "resign")
    return game


def test_beating_a_rival_opens_the_next():
    record = Record().after(finished("recruit", "lost")).after(finished("random", "won"))
    assert (record.next_rival, record.opened_by("veteran")) == ("recruit", "recruit")
    record = record.after(finished("recruit", "won"))
    assert (record.next_rival, record.opened_by("champion")) == ("veteran", "veteran")
    assert (record.against("recruit").won, record.against("recruit").lost) == (1, 1)


def test_only_the_first_attempt_at_a_day_counts():
    record = Record().after(finished(None, "lost", "2027-01-01"))
    assert record.after(finished(None, "won", "2027-01-01")) == record
    assert (record.daily_result, record.against("veteran").lost) == ("lost", 1)
    assert record.after(finished(None, "won", "2027-01-02")).daily_result == "won"
