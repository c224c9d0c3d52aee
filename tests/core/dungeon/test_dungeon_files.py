"""Map files as people save them, their limits, and the numbers file."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon import Dungeon, load_level, parse_level
from core.dungeon.advice import warnings
from core.dungeon.formats import mapfile
from core.dungeon.model.commands import parse_command
from core.dungeon.model.goals import goal_text, parse_goal
from core.dungeon.model.numbers import Numbers, standard_numbers
from core.errors import BadInput, Refused
from core.store.files import map_text
from core.store.forms import check
from tests.core.dungeon.damage import damaged
from tests.core.dungeon.sketch import SAMPLES, calm_numbers, dungeon, sketch

SAMPLE = SAMPLES / "dungeon-map.json"
TEXT = SAMPLE.read_text(encoding="utf-8")
PLAYER = {"type": "player", "x": 0, "y": 0}


def beside_a_player(**entity):
    return {"entities": [PLAYER, {"x": 1, "y": 0} | entity]}


@pytest.mark.parametrize(
    "variant",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("}\n  ]", "},\n  ],"),
        f"// a map\n{TEXT}/* the end */",
        TEXT.upper().replace("A SAMPLE", "A sample"),
        TEXT.replace('"type": "', '" type ": " '),
        TEXT.replace('"x": 1,', '"x": "1",').replace('"key": 1', '"key": "1"'),
        TEXT.replace('"y": 1', '"y": 1.0').replace('"key": 1', '"key": 1.0'),
        TEXT.replace("movement_factor", "movementFactor").replace("colour", "color"),
        TEXT.replace("goal-condition", "goalCondition").replace('{"goal": "exit"}', '"exit"'),
        TEXT.replace('"name"', '"author": [1, {}], "name"'),
    ],
    ids=lambda _: "",
)
def test_a_variant_reads_like_the_clean_file(variant, write):
    assert variant != TEXT
    assert load_level(write(variant)) == load_level(SAMPLE)


@pytest.mark.parametrize(
    ("spelling", "kind"),
    [
        ("the_one_ring", "one_ring"),
        ("zombie", "zombie_toast"),
        ("spawner", "zombie_toast_spawner"),
        ("light_bulb", "light_bulb_off"),
        ("key_silver", "key"),
        ("door_locked_silver", "door"),
        ("SunStone", "sun_stone"),
        ("Switch Door", "switch_door"),
    ],
)
def test_other_spellings(spelling, kind):
    assert parse_level(beside_a_player(type=spelling)).things[1].kind == kind


def goal(condition):
    return {"entities": [PLAYER], "goal-condition": condition}


def many(count, **entity):
    return {"entities": [PLAYER, *[{"x": 1, "y": 1} | entity] * count]}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (beside_a_player(type="mercenery"), r"entities\[1\].*did you mean 'mercenary'"),
        (beside_a_player(type="older_player"), "unknown type 'older_player'"),
        (beside_a_player(type="player"), "a second player"),
        (beside_a_player(type="wall", x="left"), r"entities\[1\] \(wall\).x: .*'left'"),
        (beside_a_player(type="wall", x=1.5), r"\(wall\).x"),
        (beside_a_player(type="wall", x=True), "should be a number"),
        (beside_a_player(type="wall", X=2), "duplicate key 'x'"),
        (beside_a_player(type="switch_door", logic="xorr"), "logic: .*did you mean 'xor'"),
        (beside_a_player(type="swamp_tile", movement_factor=-1), "movement_factor"),
        ({"entities": [{"type": "player", "x": 0}]}, r"\(player\).y: missing"),
        ({"entities": []}, "there is no player"),
        ({"entites": [PLAYER]}, "is 'entites' meant"),
        ({"moving-entities": [], "static_entities": []}, "another program's saved game"),
        ({"rows": 2, "player": []}, "not a dungeon map"),
        ({"format": 1, "game": "dungeon", "state": {}}, "a saved game"),
        ([PLAYER], "not a dungeon map"),
        (goal({"goal": "tresure"}), "goal-condition: .*did you mean 'treasure'"),
        (goal({"goal": "AND", "subgoals": []}), "one or more"),
        (goal({"goal": "OR", "subgoals": ["exit", {}]}), "is empty"),
        (goal({"subgoals": ["exit"]}), "need a 'goal'"),
        (goal({"gaol": "exit"}), "did you mean 'goal'"),
        (goal({"goal": "OR", "subgoals": ["exit"] * 200}), "limit of 200"),
        (beside_a_player(type="wall", x=10**7), "1000000"),
        (beside_a_player(type="wall", x=2000), "2000 a side"),
        (beside_a_player(type="wall", x=600, y=600), "250000 in all"),
        (many(mapfile.MOST_ENTITIES, type="wall"), "limit of 60000"),
        (many(2001, type="spider"), "limit of 2000"),
        (many(201, type="switch", logic="or"), "limit of 200"),
        (many(5001, type="wire"), "more wires than the limit of 5000"),
        (many(5001, type="swamp"), "more swamps than the limit of 5000"),
        (many(501, type="portal"), "limit of 500"),
        ('{"entities": [], "entities": []}', "duplicate key"),
        ("", "empty"),
        (TEXT[:200], "cut off"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_refusal_names_the_file_the_place_and_the_cause(content, complaint, write):
    with pytest.raises(BadInput, match=f"file.json: .*{complaint}"):
        load_level(write(content))


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (sketch("@"), "sandbox"),
        (goal({}), "sandbox"),
        (sketch("@", "exit"), "impossible: there is no exit"),
        (sketch("@", "treasure"), "met from the start"),
        (sketch("@P>", "exit"), "blue portal has no twin"),
        (beside_a_player(type="portal", colur="red"), "did you mean 'colour'"),
        (sketch("@>") | {"goal-conditon": {"goal": "exit"}}, "did you mean 'goal-condition'"),
        (sketch("@>") | {"goal": "exit"}, "did you mean 'goal-condition'"),
    ],
)
def test_an_odd_map_opens_with_a_warning(content, warning):
    assert warning in "; ".join(warnings(Dungeon(parse_level(content)).world))


def test_the_sample_opens_without_a_warning_and_is_written_as_it_was_read():
    level = load_level(SAMPLE)
    assert warnings(Dungeon(level).world) == []
    assert map_text(level.content) == TEXT


def test_negative_coordinates():
    content = {"entities": [PLAYER | {"x": -7}, {"type": "mercenary", "x": -9, "y": -1}]}
    game = Dungeon(parse_level(content))
    game.play("wait")
    assert game.summary()["entities"] == [{"type": "mercenary", "x": -8, "y": -1, "ally": False}]


def test_a_misspelt_level_or_mode_gets_the_nearest_name():
    with pytest.raises(BadInput, match="did you mean 'the-mire'"):
        load_level("the-myre")
    with pytest.raises(BadInput, match="did you mean 'hard'"):
        Dungeon(load_level("The Mire"), "hrad")


def test_the_rules_take_their_numbers_from_the_file():
    assert dungeon("@M", numbers=calm_numbers(player_attack=4)).go("r").health == 112


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"spider_every": 0}, "spider_every"),
        ({"spidr_every": 5}, "did you mean 'spider_every'"),
        ({"modes": {}}, "the numbers for 'peaceful' are missing"),
        ({"drops": {"wall": 1}}, "unknown item 'wall'"),
    ],
)
def test_the_numbers_are_checked(change, complaint):
    with pytest.raises(BadInput, match=complaint):
        check(Numbers, standard_numbers().model_dump(mode="json") | change, "dungeon.json")


def test_a_battle_ends_whatever_the_numbers():
    numbers = calm_numbers().model_dump(mode="json")
    numbers["creatures"]["hydra"]["heal_chance"] = 1
    assert dungeon("@H", mode="peaceful", numbers=Numbers.model_validate(numbers)).go("r").dead


@given(damaged(json.loads(TEXT)))
def test_a_damaged_map_is_refused_or_plays(content):
    try:
        game = Dungeon(parse_level(content))
    except BadInput as refusal:
        assert str(refusal).isprintable()  # noqa: PT017
        return
    warnings(game.world)
    for command in ["right", "down"] * 6:
        with suppress(Refused):
            game.play(command)
    assert Dungeon.from_state(json.loads(json.dumps(game.to_state()))).summary() == game.summary()


def phrases(*words):
    return st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=7).map(" ".join)


@given(phrases("use", "build", "interact", "rewind", "up", "bomb", "-1", "9" * 30, "²", ","))
def test_any_line_is_refused_or_a_command_that_spells_itself(line):
    with suppress(Refused):
        command = parse_command(line)
        assert parse_command(str(command)) == command


@given(phrases("exit", "treasure", "and", "OR", "(", ")", "( exit or enemies )"))
def test_any_goal_text_is_refused_or_spells_itself(text):
    with suppress(BadInput):
        parsed = parse_goal(text)
        assert parse_goal(goal_text(parsed)) == parsed
