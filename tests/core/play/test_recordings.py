"""Recordings, for every game that keeps them."""

import json
from contextlib import suppress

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
    return lambda path, *more, seed=3, stdin=lines: triptych(
        *command.split(), "--seed", seed, "--json", "--record", path, *more, stdin=stdin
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
        if not guise.endswith(("keys", "names")):  # Such a change to its content is an edit.
            assert triptych("replay", write(change(path.read_text())), "--json").json == last, guise


def test_one_that_cannot_be_trusted_is_refused_with_the_cause(recorded, triptych, write):
    recording = Recording.load(recorded[0])
    content = recording.to_json()
    for changed, cause in [
        (content | {"seed": 4}, "checksum does not match"),
        (content | {"commands": content["commands"][:-1]}, "checksum does not match"),
        (content | {"version": 3}, "from a newer version"),
        (recording._replace(seed=4).to_json(), "1 does not go as it was recorded"),
        (recording._replace(commands=("dance",)).to_json(), "command 1, "),
        (recording._replace(game="chess").to_json(), "unknown game 'chess'"),
        ((SAMPLES / "scenario.json").read_text(), "not a recording"),
    ]:
        result = triptych("replay", write(changed, "theirs.json"), "--json")
        assert (result.status, result.out) == (2, "")
        assert "theirs.json" in result.err
        assert cause in result.err


def test_no_other_game_and_no_other_file_is_replaced_unasked(record, recorded, write):
    path, _ = recorded
    whole = path.read_text()
    assert "holds another game" in record(path, seed=4).err
    assert (record(path, stdin="").status, record(path).status, path.read_text()) == (0, 0, whole)
    assert record(path, stdin="wait\nbuy 2\n").status == 0
    assert [kept.read_text() for kept in path.parent.glob("*.kept")] == [whole]
    assert (record(path, "--replace", seed=4).status, Recording.load(path).seed) == (0, 4)
    result = record(precious := write("my thesis", "thesis.txt"), "--replace")
    assert (result.status, precious.read_text()) == (2, "my thesis")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@given(st.data())
def test_any_change_is_refused_or_makes_no_difference(data):
    recording = Recording("warband", 7, {"rival": "random"}, {"lives": 5}, ("fight",), ("00",))
    content = recording.to_json()
    content[data.draw(st.sampled_from(sorted(content)))] = data.draw(VALUES)
    with suppress(BadInput):
        assert Recording.from_json(content) == recording
