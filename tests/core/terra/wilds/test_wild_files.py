"""Files and saves of the Wilds, and the schema of labyrinths."""

import json

import pytest
from jsonschema import Draft202012Validator

from core.errors import BadInput
from core.store.files import DATA
from core.terra import Labyrinth, Notebook, Terra, generate
from core.terra.formats.desk import read_desk
from core.terra.formats.library import built_in
from core.terra.model.things import Level
from core.terra.referee.reveal import Reveal
from tests.core.terra.positions import damaged, field, for_all
from tests.samples import SAMPLES

LABYRINTH = json.loads((SAMPLES / "1.1/terra/wilds-labyrinth.json").read_text())
SAVED = json.loads((SAMPLES / "1.1/terra/wilds-save.json").read_text())["state"]
SCHEMA_TEXT = (DATA / "labyrinth.schema.json").read_text()
SCHEMA = Draft202012Validator(json.loads(SCHEMA_TEXT))
RIVER = [[2, 2], [3, 2]]


def opens(content):
    try:
        return bool(Labyrinth.from_json(content))
    except BadInput:
        return False


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"dragon": {"pace": 1}}, "dragon.pace: should be greater than or equal to 2"),
        ({"dragon": {"at": [1, 2]}}, "unknown field 'at'"),
        ({"pits": [[2, 2]]}, "a loop takes two or more"),
        ({"pits": [[2, 2], [3, 3], [2, 2]]}, "pits[2]: [2, 2] already has a pit"),
        ({"pits": [[2, 2], [6, 2]]}, "pits[1]: [6, 2] is outside"),
        ({"pits": [[2, 2], [1, 1]]}, "players[0]: nobody may start on a pit"),
        ({"pits": [[2, 2], [5, 4]]}, "the treasure may not start on a pit"),
        ({"pits": [[2, 2], [3, 3]], "river": RIVER}, "river[0]: [2, 2] already has a pit"),
        ({"river": [[2, 2]]}, "a river takes two or more"),
        ({"river": [[2, 2], [3, 3]]}, "river[1]: [3, 3] is not next to [2, 2]"),
        ({"river": [*RIVER, [2, 2]]}, "river[2]: [2, 2] already has the river"),
        ({"river": [[2, 1], [1, 1]]}, "nobody may start on the river"),
        ({"river": [[5, 3], [5, 4]]}, "the treasure may not start on the river"),
        ({"river": RIVER, "walls": [{"at": [3, 2], "side": "left"}]}, "across the river"),
        ({"river": RIVER, "locations": [{"kind": "swamp", "at": [3, 2]}]}, "has a location"),
        ({"supplies": {"bullets": -1}}, "supplies.bullets: should be greater"),
        ({"supplies": {"concrete": 1}}, "unknown field 'concrete'"),
        ({"notebook": "half"}, "notebook: unknown name 'half'"),
    ],
)
def test_a_file_that_breaks_a_rule_gets_one_clear_error(change, error, triptych, write):
    result = triptych("terra", "run", write(field((1, 1), more=change)))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert error in result.err


def test_the_sample_labyrinth_opens():
    assert Labyrinth.from_json(LABYRINTH).to_json() == LABYRINTH


def test_the_sample_save_opens_and_can_be_played_to_its_end():
    game = Terra.from_state(SAVED)
    assert game.to_state() | {"desk": SAVED["desk"]} == SAVED | {"version": 3, "commands": None}
    while game.play_bot(Level.HUNTER):
        pass
    assert game.result


@for_all(damaged(SAVED), short=10, long=40)
def test_a_damaged_save_is_refused_or_playable(state):
    try:
        game = Terra.from_state(state)
        pencils, _ = read_desk(state.get("desk", {}))
    except BadInput:
        return
    for _ in range(4):
        assert game.result or game.play_bot(Level.HUNTER)
    atlas = Notebook(game.setup, game.messages).atlas
    assert all(pencil.fragments(atlas, atlas.pages) for pencil in pencils.values())
    while not game.result:
        game.play("resign")
    Reveal(game.reveal(), game.messages).go_to(10**6)


def test_the_published_schema_is_current(triptych):
    assert triptych("terra", "schema").out == SCHEMA_TEXT


def test_the_schema_accepts_the_files_that_come_with_the_game():
    paths = [*built_in().values(), SAMPLES / "terra-labyrinth.json"]
    for content in [LABYRINTH, generate(1).to_json(), *(json.loads(p.read_bytes()) for p in paths)]:
        SCHEMA.validate(json.loads(json.dumps(content)))


@pytest.mark.parametrize(
    "change",
    [
        {"comment": "mine", "dragon": None, "pits": [], "round_limit": None},
        {"dragon": {}, "supplies": {"bullets": 0}, "notebook": "off", "river": RIVER},
        {"players": [{"at": [1, 1], "bot": "hunter", "name": "x" * 20}]},
        {"players": [{"at": [1, 1], "name": "x" * 21}]},
        {"players": [{"at": [1, 1], "name": ""}]},
        {"players": []},
        {"items": []},
        {"items": [{"kind": "treasure", "at": [2, 2]}] * 2},
        {"items": [{"kind": "treasure", "at": [2, 2], "count": 2}]},
        {"pits": [[2, 2]]},
        {"pits": [[2, 2]] * 2},
        {"bears": [[0, 1]]},
        {"dragon": {"pace": 1}},
        {"width": 101},
        {"wals": []},
    ],
)
def test_the_schema_agrees_with_the_product(change):
    content = json.loads(json.dumps(field((1, 1), more=change)))
    assert SCHEMA.is_valid(content) == opens(content)


@for_all(damaged(LABYRINTH), short=10, long=40)
def test_the_schema_misses_only_faults_that_take_a_comparison(content):
    try:
        Terra(Labyrinth.from_json(content)).play("pass")
        fault = ""
    except BadInput as error:
        fault = str(error)
    comparisons = "outside", "edge", "already", "next to", "start on", "across", "called", "exit"
    if not any(words in fault for words in comparisons):
        assert SCHEMA.is_valid(content) == (not fault)
