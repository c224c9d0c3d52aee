"""The published schemas agree with the product on files that are cleanly written."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from core.battle import load_scenario, load_units
from core.battle.model.schemas import scenario_schema, units_schema
from core.chance import Chance
from core.errors import BadInput
from core.store.files import DATA
from tests.core.battle.effects.inventions import random_effect
from tests.core.battle.effects.test_effect_files import BAD, witch
from tests.core.battle.lanes import UNITS
from tests.core.battle.test_battle_files import DUEL, edited, paths_in

SCHEMAS = {"units": units_schema(), "scenario": scenario_schema()}
LOADERS = {"units": load_units, "scenario": lambda path: load_scenario(path, UNITS, ready=False)}
# What takes a comparison of two values, which a schema cannot make.
BEYOND_A_SCHEMA = "unknown unit", "its own kind", "beyond its range", "which has", "two units"
# Not true, "5" or "Bard": the product forgives those, and an editor should not suggest them.
ODD = [None, 0, 0.05, 1, 2, 1.5, 11, 101, 25, 10**7, -1, "", "x", "abc", "self", "aura", [], {}]
ARCHER, ATHLETE = (
    UNITS.by_id[name].model_dump(exclude_defaults=True) for name in ("archer", "athlete")
)


def assert_agreement(kind, content, folder):
    content, path = json.loads(json.dumps(content)), folder / "file.json"
    path.write_text(json.dumps(content))
    fault = ""
    try:
        LOADERS[kind](path)
    except BadInput as error:
        fault = str(error)
    if not any(words in fault for words in BEYOND_A_SCHEMA):
        assert Draft202012Validator(SCHEMAS[kind]).is_valid(content) == (not fault), fault
    return not fault


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_published_schema_is_current(kind):
    published = json.loads((DATA / f"{kind}.schema.json").read_bytes())
    assert published == SCHEMAS[kind], "copy the one that 'triptych battle export' writes"


def test_every_shipped_file_is_valid():
    for path in DATA.rglob("*.json"):
        content = json.loads(path.read_bytes())
        kind = (
            "units" if path.name == "units.json" else "scenario" if "opponent" in content else None
        )
        if kind:
            Draft202012Validator(SCHEMAS[kind]).validate(content)


@pytest.mark.parametrize(
    ("unit", "valid"),
    [
        (witch(comment="Too strong?", stats={"health": 1, "speed": 0, "_comment": 1}), True),
        (witch(letters="abc"), False),
        (witch(emoji="ab"), False),
        (witch(placeable=False), False),
        (witch(stats={"health": 3}), False),
        (witch(attack={"type": "melee", "frequency_ticks": 5}), False),
        (witch({"type": "teleport"}, {"type": "teleport"}), False),
        *((witch(effect), False) for effect, _ in BAD),
    ],
)
def test_units(unit, valid, tmp_path):
    assert assert_agreement("units", {"units": [unit]}, tmp_path) == valid


@settings(max_examples=2 * settings.default.max_examples)
@given(st.sampled_from(list(SCHEMAS)), st.integers(0, 2**32))
def test_any_edit(tmp_path_factory, kind, seed):
    chance, content = Chance(seed), DUEL | {"rows": 7, "name": "Duel"}
    if kind == "units":
        unit = chance.pick([ARCHER, ATHLETE]) | {"abilities": [random_effect(chance)]}
        content = json.loads(json.dumps({"units": [unit, witch(id="skeleton")]}))
    left_alone = "stop_on_adj", "target.lane", "units.1"  # The product takes 0 and 1 for a flag.
    paths = [path for path in paths_in(content) if not any(part in path for part in left_alone)]
    with suppress(LookupError):
        content = edited(content, chance.pick(paths), chance.pick(ODD))
    assert_agreement(kind, content, tmp_path_factory.getbasetemp())
