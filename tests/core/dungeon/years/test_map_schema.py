"""`data/map.schema.json` agrees with the product on clean files."""

from itertools import product

import pytest
from jsonschema import Draft202012Validator

from core.dungeon import generate, parse_level
from core.dungeon.formats import mapfile
from core.dungeon.formats.catalogue import built_in
from core.dungeon.model.kinds import Kind, Logic
from core.errors import BadInput
from core.store.files import DATA, read_json
from tests.core.dungeon.sketch import SAMPLES, sketch

SCHEMA = read_json(DATA / "map.schema.json")
VALIDATOR = Draft202012Validator(SCHEMA)
FAR = mapfile.FARTHEST
PLAYER = {"type": "player", "x": 0, "y": 0}

ENTITIES = [
    *({"type": kind} for kind in [*Kind, "enemy", "invincibility", "wizard", "snake_head", 3]),
    *({"type": "switch_door", "logic": logic} for logic in [*Logic, "nand", 1]),
    *({"type": "swamp_tile", "movement_factor": n} for n in (0, FAR, -1, FAR + 1, 1.5, "deep")),
    *(
        {"type": t, f: v}
        for (t, f), v in product([("key", "key"), ("portal", "colour")], (1, "a", []))
    ),
    *({"type": "wall", "x": x} for x in (-3, 1.5, None, "left")),
    {"type": "door", "id": 2, "anything": []},
]
FIELDS = [
    *(
        {"goal-condition": goal}
        for goal in ({}, {"goal": "exit"}, {"goal": "win"}, {"goal": "AND"})
    ),
    *(
        {"goal-condition": {"goal": "OR", "subgoals": subgoals}}
        for subgoals in ([], [{}], ["exit", {"goal": "AND", "subgoals": ["enemies"]}], ["win"])
    ),
    *({"width": width} for width in (0, FAR, -1, FAR + 1, 2.5)),
    *({"entities": [PLAYER | {"y": y}]} for y in (-FAR, -FAR - 1)),
    {"entities": []},
    {"entities": [{"type": "player", "x": 0}]},
    {"name": "A", "lesson": "B", "spawns": False, "$schema": "map.schema.json", "author": 1},
]


def opens(content):
    try:
        parse_level(content)
    except BadInput:
        return False
    return True


def test_it_is_a_schema_with_the_product_s_limit():
    Draft202012Validator.check_schema(SCHEMA)
    assert SCHEMA["properties"]["entities"]["maxItems"] == mapfile.MOST_ENTITIES


def test_the_project_s_own_maps_are_valid():
    files = [SAMPLES / "dungeon-map.json", *built_in().values()]
    for content in generate(1).content, *map(read_json, files):
        VALIDATOR.validate(content)


@pytest.mark.parametrize("changes", [ENTITIES, FIELDS], ids=["entities", "fields"])
def test_it_accepts_just_what_opens(changes):
    if changes is ENTITIES:
        changes = [{"entities": [PLAYER, {"x": 1, "y": 0} | entity]} for entity in changes]
    maps = [sketch("@") | change for change in changes]
    assert [content for content in maps if VALIDATOR.is_valid(content) != opens(content)] == []
    assert {*map(opens, maps)} == {True, False}
