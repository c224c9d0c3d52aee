"""Labyrinth files and saved games."""

import json

import pytest

from core.errors import BadInput
from core.terra import Labyrinth, Notebook, Terra, generate
from core.terra.model.things import Seat
from core.terra.referee.reveal import Reveal
from tests.core.terra.positions import damaged, field, for_all
from tests.samples import SAMPLES

LABYRINTH = SAMPLES / "terra-labyrinth.json"
SAVED = json.loads((SAMPLES / "terra-save.json").read_text())["state"]


def test_the_sample_labyrinth_opens():
    labyrinth = Labyrinth.load(LABYRINTH)
    assert labyrinth.players == {"Zoë": (1, 1)}
    assert sorted(labyrinth.walls.values()) == [1, 1, 2]
    assert labyrinth.items[1, 3] == {"bullets": 5}


def test_a_file_as_people_save_it_reads_like_the_clean_one(write):
    text = LABYRINTH.read_text(encoding="utf-8")
    for clean, sloppy in {
        '"width": 4,': '"Width": "4", // columns\n',
        '"concrete_factory"': '" Concrete Factory "',
        '"Zoë"': '" Zoë "',
        '"right"': '"EAST"',
        "[[3, 3]]": '[["3", 3.0],]',
    }.items():
        text = text.replace(clean, sloppy)
    path = write(text.replace("\n", "\r\n").encode("utf-16"))
    assert Labyrinth.load(path) == Labyrinth.load(LABYRINTH)


def test_an_accent_does_not_make_a_name_longer():
    players = [{"name": "e\u0301" * 20, "at": [1, 1]}]
    assert list(Labyrinth.from_json(field(more={"players": players})).players) == ["é" * 20]


def test_a_wall_may_be_listed_from_both_sides_or_on_the_edge():
    walls = [((1, 1), "right", 2), ((2, 1), "left", 2), ((1, 1), "up")]
    assert Labyrinth.from_json(field((1, 1), walls=walls)).walls == {((1, 1), "right"): 2}


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"exit": {"at": [2, 2], "side": "up"}}, "exit: side 'up' of [2, 2] is not on the field's"),
        ({"exit": {"at": [5, 1], "side": "left"}}, "is not on the field's edge"),
        ({"exit": {"at": [6, 1], "side": "right"}}, "exit: [6, 1] is outside the 5x4 field"),
        ({"exit": {"at": [5, 1], "side": "rihgt"}}, "did you mean 'right'?"),
        ({"bears": [[1, 2], [0, 2]]}, "bears[1]: [0, 2] is outside"),
        ({"bears": [[1, 2, 3]]}, "should be [column, row]"),
        ({"bears": [[2, 2]] * 1001}, "limit of 1000"),
        ({"items": []}, "there is no treasure"),
        ({"items": [{"kind": "treasure", "at": [1, 9]}]}, "items[0]: [1, 9] is outside"),
        ({"items": [{"kind": "treasure", "at": [1, 2], "count": 2}]}, "2 treasures"),
        ({"items": [{"kind": "tresure", "at": [1, 2]}]}, "did you mean 'treasure'?"),
        ({"players": []}, "a game takes 1 to 6"),
        ({"players": [{"at": [1, 1]}] * 7}, "limit of 6"),
        ({"players": [{"at": [1, 1]}, {"name": "red", "at": [2, 2]}]}, "are called 'red'"),
        ({"players": [{"name": " ", "at": [1, 1]}]}, "1 to 20 characters"),
        ({"locations": [{"kind": "swamp", "at": [2, 2]}] * 2}, "already has a location"),
        ({"walls": [{"at": [5, 1], "side": "right"}]}, "cannot stand in the exit"),
        ({"walls": [{"at": [1, 1], "side": "down", "thickness": 0}]}, "walls[0].thickness"),
        (
            {"walls": [{"at": [1, 1], "side": "down", "thickness": n} for n in (1, 2)]},
            "listed already",
        ),
        ({"width": 10**9}, "width: should be less than or equal to 100"),
        ({"wals": []}, "did you mean 'walls'?"),
    ],
)
def test_a_bad_labyrinth_gets_one_clear_error(change, error, triptych, write):
    path = write(field((1, 1), more=change))
    result = triptych("terra", "run", path, "--json")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert str(path) in result.err
    assert error in result.err


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("", "is empty"),
        (LABYRINTH.read_bytes()[:200], "cut off"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("[]", "should be an object"),
        ('{"entities": []}', "unknown field 'entities'"),
        ('{"width": 4, "width": 5}', "duplicate key 'width'"),
    ],
)
def test_a_file_that_is_no_labyrinth_is_named(content, error, triptych, write):
    result = triptych("terra", "run", write(content, "maze.json"))
    assert result.status == 2
    assert "maze.json: " in result.err
    assert error in result.err


def test_the_sample_save_opens_and_can_be_played_to_its_end():
    game = Terra.from_state(SAVED)
    assert (game.round, game.turn) == (13, "Red")
    assert game.to_state().items() >= (SAVED | {"version": 3}).items()
    game.play("resign")
    while game.play_bot():
        pass
    assert game.result.winner == "Blue"


@pytest.mark.parametrize("name", ["ZoÃ«", "Zo\ufffd", "[b]{who}", "🐻" * 20])
def test_a_game_opens_again_whatever_name_was_typed(name):
    game = Terra(generate(1, players=[Seat(name)]))
    assert Terra.from_state(json.loads(json.dumps(game.to_state()))).turn == name


def test_a_save_from_a_newer_version_is_named():
    with pytest.raises(BadInput, match="newer version"):
        Terra.from_state(SAVED | {"version": 4, "dragons": []})


@for_all(damaged(json.loads(LABYRINTH.read_text(encoding="utf-8"))), short=40, long=200)
def test_a_damaged_labyrinth_is_refused_or_playable(content):
    try:
        game = Terra(Labyrinth.from_json(content))
    except BadInput:
        return
    assert game.play("go down")


@for_all(damaged(SAVED), short=40, long=200)
def test_a_damaged_save_is_refused_or_playable(state):
    try:
        game = Terra.from_state(state)
    except BadInput:
        return
    Notebook(game.setup, game.messages)
    for _ in range(4):
        assert game.result or game.play_bot() or game.play("end")
    while not game.result:
        game.play("resign")
    story = Reveal(game.reveal(), game.messages)
    story.go_to(story.last)
    assert story.told
