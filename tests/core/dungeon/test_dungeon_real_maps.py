"""Other people's maps and cases, which stay outside the project."""

import json
from collections import Counter

import pytest

from core.chance import Chance
from core.dungeon import Dungeon, load_level, parse_level, solve
from core.dungeon.formats.draft import Draft
from core.dungeon.model.kinds import Mode
from core.errors import BadInput, Refused
from core.files import read_json
from tests.core.dungeon.sketch import SHARED, needs_shared

pytestmark = needs_shared


def listed(name):
    return json.loads((SHARED / name).read_text(encoding="utf-8")) if SHARED.is_dir() else []


def files(expect):
    index = listed("dungeons/index.json")
    return [SHARED / "dungeons" / entry["file"] for entry in index if entry["expect"] == expect]


@pytest.mark.parametrize("case", listed("examples/dungeon.json"), ids=lambda case: case["name"])
def test_worked_case(case):
    game, refused = Dungeon(parse_level(case["dungeon"]), case["mode"], seed=1), False
    for command in case["commands"]:
        try:
            game.play(command)
            refused = False
        except Refused:
            refused = True
    state, expect = game.summary(), case["expect"]
    entities = [[entity["type"], entity["x"], entity["y"]] for entity in state["entities"]]
    found = {
        "player": [state["player"]["x"], state["player"]["y"]],
        "inventory": Counter(item["type"] for item in state["inventory"]),
        "last_refused": refused,
        "won": state["won"],
        "buildables": sorted(state["buildables"]),
        "present": [entity for entity in expect.get("present", ()) if entity in entities],
        "absent": [entity for entity in expect.get("absent", ()) if entity not in entities],
    }
    assert {key: found[key] for key in expect} == expect


@pytest.mark.parametrize("path", files("refused"), ids=lambda path: path.name)
def test_a_faulty_map_is_refused_by_name(path):
    with pytest.raises(BadInput, match=f"{path.name}: ."):
        load_level(path)


@pytest.mark.parametrize("mode", Mode)
def test_every_other_map_survives_a_random_walk(mode):
    for seed, path in enumerate(files("opens")):
        game, chance = Dungeon(load_level(path), mode, seed), Chance(seed)
        while game.moves < 100 and not game.world.over:
            game.play(chance.pick(("up", "right", "down", "left")))
        assert Dungeon.from_state(game.to_state()).summary() == game.summary(), path


def test_the_editor_loses_nothing_of_any_map():
    for path in files("opens"):
        assert Draft.of(read_json(path)).content() == read_json(path), path


@pytest.mark.parametrize("name", ["maze", "boulders", "advanced", "advanced-2"])
def test_the_solver_wins_the_course_maps(name):
    game = Dungeon(load_level(SHARED / f"dungeons/course/{name}.json"), seed=1)
    for command in solve(game).commands:
        game.play(command)
    assert game.won
