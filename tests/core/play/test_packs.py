"""Packs add and patch, in order, within limits, and say what is wrong with them."""

import pickle

import pytest

from core.battle import Battle, load_scenario, load_units
from core.battle.campaign import Campaign
from core.battle.model.catalogue import UNITS_FILE
from core.errors import BadInput
from tests.core.battle.lanes import ROUNDS, UNITS

IMP = {"id": "imp", "name": "Imp", "emoji": "👿", "stats": {"health": 3, "speed": 20}}
CALL = {"type": "effect", "on": "death", "do": "summon", "unit": "imp"}


def pack(*units, **fields):
    return {"units": list(units), **fields}


def patched(unit, **patch):
    return load_units(packs=[pack({"id": unit, **patch})]).by_id[unit]


def test_a_whole_entry_adds_or_replaces_and_a_later_pack_patches_it():
    first = pack(IMP, IMP | {"id": "archer"}, name="Imps")
    units = load_units(packs=[first, pack({"ID": " Imp", "Stats": {"Health": "9"}}, name="More")])
    assert units.placeable == [*UNITS.placeable, "imp"]
    assert (units.by_id["imp"].stats.health, units.by_id["archer"].attack) == (9, None)
    assert pickle.loads(pickle.dumps(units)).packs == ("Imps", "More")


def test_a_patch_changes_only_what_it_gives():
    archer = patched("archer", attack={"damage": 1}, behavior={"slow_down": None})
    before = UNITS.by_id["archer"]
    assert archer.attack == before.attack.model_copy(update={"damage": 1})
    assert (archer.stats, archer.behavior.slow_down) == (before.stats, None)
    assert patched("archer", name="Bow", emoji="🏹", stats={"health": 1}).attack == before.attack


@pytest.mark.parametrize(
    ("stats", "pace"),
    [
        ({"speed": 10}, (10, 1000)),
        ({"movement_ticks": 500}, (20, 500)),
        ({"speed": 10, "movement_ticks": 500}, (10, 500)),
        ({"health": 1}, (40, 250)),
    ],
)
def test_patching_a_pace_changes_it(stats, pace):
    assert patched("athlete", stats=stats).stats.pace == pace


def test_any_units_file_is_a_pack_and_one_for_another_game_changes_nothing():
    assert load_units(packs=[UNITS_FILE]).units == UNITS.units
    assert load_units(packs=[{"relics": [{"id": "whetstone", "name": "Stone"}]}]) == UNITS


@pytest.mark.parametrize(
    ("packs", "words"),
    [
        ([pack(IMP), pack(IMP)], "1.json: units[0] (imp): this id has a whole entry already, in "),
        ([pack(IMP, IMP)], "0.json: units[0] (imp)"),
        ([pack(IMP | {"stats": {"helth": 5, "speed": 9}})], "'helth'; did you mean 'health'?"),
        ([pack({"id": "athlet", "cost": 1})], "name: missing for a new entry; as a patch, unknown"),
        ([pack(IMP | {"stats": {"health": 1}})], "(imp): stats.speed: missing"),
        ([pack({"id": "bard", "stats": {"health": 0}})], "0.json: units[0] (bard): stats.health:"),
        ([pack({"id": "bard", "stats": None})], "(bard): stats: missing"),
        ([pack({"id": "bard", "emoji": "ab"})], "(bard): emoji: 'ab' is not one glyph"),
        ([pack({"cost": 1})], "units[0]: id: missing"),
        ([pack(IMP | {"id": "\x1b[2J"})], "id: '?[2j' has characters that cannot be shown"),
        ([pack("bard")], "units[0]: should be an object"),
        ([{"unit": []}], "unknown section 'unit'; did you mean 'units'"),
        ([{"descent": {"depths": []}}], "descent: unknown section 'depths'"),
        ([{"units": "other.json"}], "units: should be a list"),
        ([[IMP]], "0.json: should be an object"),
        ([pack({"id": "bard", "abilities": [CALL]}), pack()], "0.json: bard: summon: unknown"),
        ([pack(IMP), pack({"id": "imp", "abilities": [CALL]})], "1.json: imp: summon: it would"),
        ([pack(*(IMP | {"id": f"{k}{n}"} for n in range(100))) for k in "ab"], "limit of 200"),
        ([pack(*[{"id": "bard"}] * 501)] * 2, "1.json: more entries in all packs"),
        ([pack({"id": "bard", "comment": "x" * 1_100_000})] * 2, "1.json: more characters"),
        ([pack()] * 21, "20.json: more packs than the limit of 20"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pack_is_refused_in_one_line(triptych, write, packs, words):
    flags = [word for n, each in enumerate(packs) for word in ("--pack", write(each, f"{n}.json"))]
    result = triptych("battle", "run", "duel", *flags)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err


def test_plain_data_serves_as_a_file_does():
    units = load_units(pack(IMP), [pack(IMP | {"id": "biter", "abilities": [CALL]})])
    armies = {"player": [{"unit": "imp", "col": 1, "row": 1}]}
    scenario = load_scenario(armies | {"opponent": [{"unit": "biter", "col": 30, "row": 1}]}, units)
    assert Battle(scenario, units, 1).run().winner == "draw"
    with pytest.raises(BadInput, match="the scenario: The opponent side is empty"):
        load_scenario(armies, units)


def test_the_campaign_follows_a_patch_and_offers_new_units_with_its_last_lesson():
    units = load_units(packs=[pack(IMP, {"id": "athlete", "cost": 7})])
    first, ninth, tenth = (Campaign(content=ROUNDS, seed=1, won=n).terms(units) for n in (0, 8, 9))
    assert (first.gold, "imp" in ninth.unlocked, "imp" in tenth.unlocked) == (14, False, True)


@pytest.mark.parametrize("form", ["PACK", "--pack PACK", "GAME PACK", "GAME --pack PACK"])
def test_diff_takes_a_pack(triptych, write, form):
    files = {"PACK": write(pack({"id": "bard", "cost": 1})), "GAME": UNITS_FILE}
    words = (files.get(word, word) for word in form.split())
    result = triptych("battle", "diff", *words, "--runs", 1, "--jobs", 1, "--json").json
    assert (result["edited"], result["removed"]) == (["bard"], [])
