"""Recordings, for every game that keeps them."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import BadInput
from core.play.recording import Recording
from tests.core.guises import GUISES
from tests.samples import SAMPLES

RUNS = {
    "warband": ("battle warband run --rival random", "buy 1\nnonsense\nfight\n"),
    "descent": ("dungeon descent run", "explore\nnonsense\nwait\n"),
}


@pytest.fixture(params=RUNS)
def record(request, triptych):
    command, lines = RUNS[request.param]
    return lambda path: triptych(
        *command.split(), "--seed", 3, "--json", "--record", path, stdin=lines
    )


@pytest.fixture
def recorded(record, tmp_path):
    """The file, and the last state that the game printed."""
    result = record(path := tmp_path / "mine.json")
    return path, json.loads(result.out.splitlines()[-1])


def test_it_plays_to_the_same_state_however_it_was_saved(recorded, triptych, write):
    path, last = recorded
    assert triptych("replay", path, "--json").json == last
    for guise, change in GUISES.items():
        if guise not in ("capitals in keys", "spaces around keys"):  # Options are a game's own.
            assert triptych("replay", write(change(path.read_text())), "--json").json == last, guise


def test_one_that_cannot_be_trusted_is_refused_with_the_cause(recorded, triptych, write):
    recording = Recording.load(recorded[0])
    content = recording.to_json()
    for changed, cause in [
        (content | {"seed": 4}, "checksum does not match"),
        (content | {"commands": content["commands"][:-1]}, "checksum does not match"),
        (content | {"version": 2}, "from a newer version"),
        (replace(recording, rules=99).to_json(), "version 99 of the rules"),
        (replace(recording, commands=("dance",)).to_json(), "command 1, "),
        (replace(recording, game="chess").to_json(), "unknown game 'chess'"),
        ((SAMPLES / "scenario.json").read_text(), "not a recording"),
    ]:
        result = triptych("replay", write(changed, "theirs.json"), "--json")
        assert (result.status, result.out) == (2, "")
        assert "theirs.json" in result.err
        assert cause in result.err


def test_recording_replaces_an_earlier_recording_but_no_other_file(record, recorded, write):
    assert record(recorded[0]).status == 0
    result = record(precious := write("my thesis", "thesis.txt"))
    assert (result.status, precious.read_text()) == (2, "my thesis")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@given(st.data())
def test_any_change_is_refused_or_makes_no_difference(data):
    recording = Recording("warband", 1, 7, {"rival": "random"}, ("fight",))
    content = recording.to_json()
    content[data.draw(st.sampled_from(sorted(content)))] = data.draw(VALUES)
    with suppress(BadInput):
        assert Recording.from_json(content) == recording
