"""Unit files and scenarios, good and bad, through the command line."""

import copy
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.battle import Battle, load_scenario, load_units
from core.battle.engine.events import Hit
from core.battle.model.armies import random_battle
from core.battle.model.catalogue import UNITS_FILE, Units
from core.battle.model.conditions import parse_condition
from core.battle.model.scenario import READY_MADE
from core.chance import Chance
from core.errors import BadInput
from core.store.forms import check
from tests.core.battle.lanes import UNITS, fight, happened, units_with
from tests.samples import SAMPLES

DUEL = {
    "player": [{"unit": "athlete", "col": 10, "row": 1}],
    "opponent": [{"unit": "archer", "col": 21, "row": 1}],
}


def edited(content, path, value):
    """A copy with one value changed, or removed if it is None."""
    content = place = copy.deepcopy(content)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        place = place[key]
    if value is None:
        del place[last]
    else:
        place[last] = value
    return content


def assert_refused(result, file, *words):
    assert (result.status, result.out) == (2, "")
    assert result.err.count("\n") == 1
    for word in (file.name, *words):
        assert word in result.err


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("player.0.unit", "atlete", ["player[0]", "did you mean 'athlete'"]),
        ("player.0.unit", "skeleton", ["only summoned"]),
        ("player.0.col", 11, ["column 11", "columns 1 to 10"]),
        ("opponent.0.col", 3, ["opponent[0]", "columns 21 to 30"]),
        ("player.0.row", 2, ["row 2", "1 row"]),
        ("player.0.row", 1.5, ["player[0] (athlete).row"]),
        ("player.0.row", True, ["not true"]),
        ("player.0.row", None, ["row: missing"]),
        ("player", DUEL["player"] * 2, ["two units on one tile"]),
        ("opponent", [], ["opponent side is empty"]),
        ("rows", 8, ["rows", "7"]),
        ("overtme", False, ["did you mean 'overtime'"]),
    ],
)
def test_a_bad_scenario_is_named(triptych, write, path, value, words):
    file = write(edited(DUEL, path, value))
    assert_refused(triptych("battle", "run", file), file, *words)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("units.1.stats.health", 0, ["(archer).stats.health", "1"]),
        ("units.1.stats.health", 10**7, ["1000000"]),
        ("units.1.stats.helth", 3, ["(archer).stats", "did you mean 'health'"]),
        ("units.1.stats", {"health": 3}, ["needs a speed"]),
        ("units.1.stats.speed", 0.05, ["(archer).stats.speed"]),
        ("units.1.attack.frequency_ticks", 0, ["(archer).attack.frequency_ticks"]),
        ("units.1.attack.range_manhattan", None, ["needs 'range_manhattan'"]),
        ("units.1.attack.targeting", "randon", ["did you mean 'random'"]),
        ("units.1.id", "athlete", ["two units have the id"]),
        ("units.1.cost", 0, ["(archer).cost"]),
        ("units.1.emoji", "💀".encode().decode("cp1252"), ["(archer).emoji", "encoding"]),
        ("units.1.emoji", "??", ["(archer).emoji", "encoding"]),
        ("units.1.abilities", [{"type": "peirce"}], ["did you mean 'pierce'"]),
        ("units.1.abilities", [{"type": "teleport"}] * 2, ["twice"]),
        ("units.0.attack.rules.0.condition", "__import__('os')", ["(athlete)", "condition"]),
        ("units.0.attack.rules.0.condition", "target_sped > 1", ["'target_speed'"]),
        ("units.13.abilities.0.unit", "necromancer", ["its own kind"]),
        ("units.13.abilities.0.unit", "skelton", ["did you mean 'skeleton'"]),
        ("units.1.name", " ", ["(archer).name: should not be empty"]),
        ("units.1.name", "x" * 41, ["limit of 40 characters"]),
        ("units", [], ["units: should not be empty"]),
    ],
)
def test_a_bad_units_file_is_named(triptych, write, path, value, words):
    file = write(edited(UNITS.to_json(), path, value), "mine.json")
    assert_refused(triptych("battle", "run", write(DUEL), "--units", file), file, *words)


def test_a_file_of_the_wrong_kind_is_named(triptych, write):
    duel = write(DUEL)
    assert_refused(triptych("battle", "run", duel, "--units", duel), duel, "not a units file")
    assert_refused(triptych("battle", "run", UNITS_FILE), UNITS_FILE, "'units'")


def test_a_file_without_costs_or_abilities_loads(triptych, write):
    arguments = "battle", "run", write(DUEL), "--json", "--seed", 1
    assert triptych(*arguments, "--units", SAMPLES / "units-plain.json") == triptych(*arguments)


def test_the_stored_samples_still_give_their_battle(triptych):
    files = SAMPLES / "scenario.json", "--units", SAMPLES / "units.json"
    result = triptych("battle", "run", *files, "--seed", 1, "--json").json
    assert (result["winner"], result["tick"]) == ("player", 14351)


def test_export_writes_an_editable_copy_and_never_overwrites(triptych, tmp_path):
    file = tmp_path / "mine.json"
    assert triptych("battle", "export", file).status == 0
    assert load_units(file).units == UNITS.units
    assert file.with_name("units.schema.json").is_file()
    file.write_text("my work")
    assert_refused(triptych("battle", "export", file), file, "exists")
    assert file.read_text() == "my work"


@pytest.mark.parametrize("path", sorted(READY_MADE.glob("*.json")), ids=lambda path: path.stem)
def test_each_ready_made_fight_opens_by_name_and_has_a_winner(path):
    scenario = load_scenario(path.stem.partition("-")[2], UNITS)
    assert Battle(scenario, UNITS, 1).run().winner != "draw"


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("DEFAULT", True),
        ("target_speed>=0", True),
        ("target_health < 1000", False),
        ("own_health == 15 and distance != 1", False),
        ("own_speed < 3 and distance > 5 or target_max_health <= 1000", True),
    ],
)
def test_conditions(condition, holds):
    rules = [{"condition": condition, "damage": 9}]
    attack = {"type": "melee", "frequency_ticks": 9, "damage": 1, "rules": rules}
    battle = fight("athlete 1 | post 2", until=1, units=units_with(athlete={"attack": attack}))
    assert happened(battle, Hit)[0].damage == (9 if holds else 1)


WORDS = [
    "target_speed",
    "distance",
    "default",
    "and",
    "or",
    ">",
    "==",
    "(",
    "-",
    "1",
    ".",
    "٣",
    " ",
]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_condition_is_refused_or_gives_an_answer(text):
    attacker, target = fight("athlete 1 | post 2", until=0).field.roll
    with suppress(BadInput):
        assert parse_condition(text)(attacker, target) in (True, False)


def paths_in(content, path=()):
    if isinstance(content, dict | list):
        for key in content if isinstance(content, dict) else range(len(content)):
            yield ".".join(map(str, (*path, key)))
            yield from paths_in(content[key], (*path, key))


ODD = st.sampled_from([None, 0, 1, 2, 100, 10_000, 10**30, -1, 0.1, "", "x", "bard", True, [], {}])


@given(st.lists(st.tuples(st.sampled_from(list(paths_in(UNITS.to_json()))), ODD), max_size=3))
def test_any_edit_of_the_units_is_refused_or_gives_battles_that_end(edits):
    content = UNITS.to_json()
    for path, value in edits:
        with suppress(LookupError, TypeError):  # An earlier edit took that place away.
            content = edited(content, path, value)
    with suppress(BadInput):
        units = check(Units, content, "units.json")
        assert Battle(random_battle(units, 20, 3, Chance(1)), units, 1).run()


def test_the_most_extreme_units_still_end():
    frantic = {
        "stats": {"health": 500, "movement_ticks": 1},
        "attack": {"type": "ranged", "frequency_ticks": 1, "range_manhattan": 100, "damage": 1},
        "abilities": [
            {"type": "summon", "unit": "skeleton", "frequency_ticks": 1, "most": 1000},
            {"type": "explode", "damage": 10**6, "range_manhattan": 100},
        ],
    }
    assert fight("archer 1 | archer 30,7", overtime=True, units=units_with(archer=frantic)).outcome
