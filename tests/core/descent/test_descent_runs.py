"""Whole runs: legal commands, saves, recordings and the bots."""

import json
from contextlib import suppress
from functools import cache
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chance import Chance
from core.descent import Descent
from core.descent.commands import parse_order
from core.errors import BadInput, Refused
from core.play.match import play_out
from core.play.recording import Recording
from tests.core.descent.runs import CONTENT, TODAY, arriving
from tests.core.dungeon.damage import damaged
from tests.core.dungeon.sketch import SAMPLES

SAVE = json.loads((SAMPLES / "1.1/dungeon/descent-save.json").read_text())["state"]
RECORDING = SAMPLES / "1.1/dungeon/descent-recording.json"
KIT = "bomb bomb time_turner sword bow treasure wood wood invisibility_potion armour sun_stone"
OTHERS = "use bomb", "rewind 5", "build shield", "pick 1", "explore", "use health_potion"

rushed = cache(lambda seed: play_out(Descent(CONTENT, seed), ["rusher"]))


@pytest.mark.parametrize("floor", [2, 4, 10])
def test_legal_lists_what_is_accepted_and_a_refusal_changes_nothing(floor):
    run, chance = arriving(floor, KIT, seed=floor), Chance(floor)
    for _ in range(40):
        summary, recording = run.summary(), run.recording
        for line in {*OTHERS} - {*summary["legal"]}:
            with pytest.raises(Refused):
                run.play(line)
        assert run.recording == recording
        if not run.over:
            run.play(chance.pick(summary["legal"]))


@given(st.text(max_size=30) | st.from_regex(r"(travel|pick|ready|explore)( -?\w{1,15}){0,3}"))
def test_any_line_is_a_command_or_is_refused(line):
    with suppress(Refused):
        assert parse_order(str(order := parse_order(line))) == order


def test_a_recording_plays_to_the_same_end():
    game = rushed(1)
    again = Descent.replay(Recording.from_json(game.recording.to_json()))
    assert (again.summary(), again.routes) == (game.summary(), game.routes)


def test_leaving_and_continuing_rerolls_nothing():
    game, commands = Descent(CONTENT, 1), rushed(1).recording.commands
    for number, line in enumerate(commands):
        if number % 250 == 200:
            game = Descent.from_state(json.loads(json.dumps(game.to_state())))
        game.play(line)
    assert (game.summary(), game.recording) == (rushed(1).summary(), rushed(1).recording)


def test_the_samples_still_open_and_keep_their_results():
    game = Descent.from_state(SAVE)
    assert (game.view().floor, len(game.view().boons), game.over) == (4, 1, None)
    summary = Descent.replay(Recording.load(RECORDING)).summary()
    assert [summary[key] for key in ("over", "floor", "tick", "score")] == ["dead", 6, 815, 1355]


@settings(max_examples=15)
@given(damaged(SAVE["arrival"]))
def test_a_damaged_save_is_refused_or_plays(arrival):
    with suppress(BadInput):
        game = Descent.from_state(SAVE | {"arrival": arrival})
        assert game.summary()["legal"] or game.over


def test_the_rusher_never_uses_builds_or_bribes():
    verbs = {line.split()[0] for line in rushed(1).recording.commands}
    assert verbs <= {"up", "down", "left", "right", "wait", "pick"}
    assert rushed(1).over == "dead"


@pytest.mark.slow
def test_tactics_pay():
    careful, tactician = (
        [play_out(Descent(TODAY, seed), [bot]) for seed in range(12)]
        for bot in ("careful", "tactician")
    )
    assert not any(run.over == "won" for run in careful)
    assert 3 <= median(run.stage for run in careful) <= 6
    assert 3 <= sum(run.over == "won" for run in tactician) <= 10
