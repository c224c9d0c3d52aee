"""Other people's maps and cases, which stay outside the project."""

import json
from collections import Counter

import pytest

from core.chance import Chance
from core.dungeon import Dungeon, load_level, parse_level, solve
from core.dungeon.formats.configfile import parse_config
from core.dungeon.formats.draft import Draft
from core.dungeon.model.kinds import Mode
from core.errors import BadInput, Refused
from core.store.files import read_json
from tests.core.dungeon.sketch import SHARED, needs_shared

pytestmark = needs_shared


def listed(name):
    return json.loads((SHARED / name).read_text(encoding="utf-8")) if SHARED.is_dir() else []


def files(expect):
    index = listed("dungeons/index.json")
    return [SHARED / "dungeons" / entry["file"] for entry in index if entry["expect"] == expect]


def is_last_refused(game, commands):
    refused = False
    for command in commands:
        try:
            game.play(command)
            refused = False
        except Refused:
            refused = True
    return refused


@pytest.mark.parametrize(
    "case", listed("examples/dungeon-later.json"), ids=lambda c: c["name"][:40]
)
def test_worked_case_of_the_later_rules(case):
    game = Dungeon(parse_level(case["map"]), config=parse_config(case["config"]).config)
    refused = is_last_refused(game, case["commands"])
    found = {
        "player": "dead" if game.dead else list(game.world.player.at),
        "health": pytest.approx(game.world.player.health, abs=1e-6),
        "inventory": sorted(item["type"] for item in game.summary()["inventory"]),
        "last_refused": refused,
        "won": game.won,
    }
    assert {key: found[key] for key in case["expect"]} == case["expect"]
    if game.won:
        assert solve(game.again()).verdict == "won"


@pytest.mark.parametrize("path", sorted(SHARED.glob("dungeons-2019/*/*")), ids=lambda p: p.name)
def test_a_map_of_2019_pairs_by_id(path):
    for thing, entity in zip(load_level(path).things, read_json(path)["entities"], strict=True):
        pairs = entity["type"] in ("key", "door", "portal")
        assert (thing.key or thing.colour) == (str(entity["id"]) if pairs else None)


@pytest.mark.parametrize(
    "number", [1, 4, 9, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 5, 6, 7, 8, 10))]
)
def test_the_solver_wins_microban(number):
    game = Dungeon(load_level(SHARED / "examples/microban-sample.xsb", number))
    assert not is_last_refused(game, solve(game).commands)
    assert (game.won, game.level.name) == (True, f"microban-sample {number}")


@pytest.mark.parametrize("case", listed("examples/dungeon.json"), ids=lambda case: case["name"])
def test_worked_case(case):
    game = Dungeon(parse_level(case["dungeon"]), case["mode"], seed=1)
    refused = is_last_refused(game, case["commands"])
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


SAMPLE_OR_ALL = [25, pytest.param(1, marks=pytest.mark.slow)]
BUSY = {"player_health": 50, "spider_spawn_interval": 7, "zombie_spawn_interval": 9}


@pytest.mark.parametrize("every", SAMPLE_OR_ALL)
@pytest.mark.parametrize("rules", [*Mode, "later"])
def test_every_other_map_survives_a_random_walk(rules, every):
    mode, config = ("standard", parse_config(BUSY).config) if rules == "later" else (rules, None)
    for seed, path in list(enumerate(files("opens")))[::every]:
        game, chance = Dungeon(load_level(path), mode, seed, config=config), Chance(seed)
        while game.moves < 100 and not game.world.over:
            game.play(chance.pick(("up", "right", "down", "left")))
        assert Dungeon.from_state(game.to_state()).summary() == game.summary(), path


@pytest.mark.parametrize("every", SAMPLE_OR_ALL)
def test_the_editor_loses_nothing_of_any_map(every):
    for path in files("opens")[::every]:
        assert Draft.of(read_json(path)).content() == read_json(path), path


@pytest.mark.parametrize("name", ["maze", "boulders", "advanced", "advanced-2"])
def test_the_solver_wins_the_course_maps(name):
    game = Dungeon(load_level(SHARED / f"dungeons/course/{name}.json"), seed=1)
    for command in solve(game).commands:
        game.play(command)
    assert game.won
