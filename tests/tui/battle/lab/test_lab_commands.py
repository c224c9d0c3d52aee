"""The lab's commands, mostly on a file of three units."""

import csv
import io

import pytest

from core.battle import load_scenario, load_units
from core.battle.model.board import Side
from core.battle.model.catalogue import UNITS_FILE
from tests.core.battle.lanes import UNITS

QUICK = "--seed", 1, "--jobs", 1


def test_matrix_has_both_tables_and_each_units_worth(triptych, few, snapshot):
    arguments = "battle", "matrix", "--units", few(), "--runs", 2, "--seed", 1, "--jobs", 1
    matrix = triptych(*arguments, "--json").json
    assert matrix["one_to_one"]["athlete"] == {"archer": 1, "bouncer": 0}
    for table in (matrix["one_to_one"], matrix["equal_gold"]):
        assert all(table[a][b] + table[b][a] == 1 for a in table for b in table[a])
    assert matrix["mixed"]["archer"]["cost"] == 36
    assert triptych(*arguments).out == snapshot


def test_names_stay_text_in_csv(triptych, few):
    arguments = "--runs", 1, "--jobs", 1, "--csv"
    table = triptych("battle", "matrix", "--units", few(id="=cmd()\x1b"), *arguments).out
    assert "'=cmd()?" in {row["unit"] for row in csv.DictReader(io.StringIO(table))}


def test_a_file_against_itself_shows_nothing(triptych):
    assert triptych("battle", "diff", UNITS_FILE, UNITS_FILE, "--json").json["changes"] == []


def test_diff_lists_what_changed_with_a_battle_that_flipped(triptych, write, few):
    old, new = few(), few("new.json", stats={"health": 40, "speed": 25})
    arguments = "battle", "diff", old, new, "--runs", 10, "--seed", 1, "--jobs", 1
    diff = triptych(*arguments, "--json").json
    assert diff["edited"] == ["archer"]
    first = diff["changes"][0]
    assert (first["unit"], first["rival"], first["old"], first["new"]) == (
        "archer",
        "athlete",
        0,
        1,
    )
    winners = {
        triptych(
            *("battle", "run", write(first[key]["scenario"]), "--units", units, "--json"),
            *("--seed", first[key]["seed"]),
        ).json["winner"]
        for key, units in (("before", old), ("flipped", new))
    }
    assert winners == {"player", "opponent"}
    assert "Archer v Athlete" in triptych(*arguments).out


def test_the_matrix_shows_draws_as_draws(triptych, write):
    bard = UNITS.by_id["bard"].model_dump()
    file = write({"units": [bard | {"cost": 90}, bard | {"id": "harpist", "cost": 90}]})
    arguments = "battle", "matrix", "--units", file, "--runs", 1, *QUICK
    assert triptych(*arguments, "--json").json["draws"]["one_to_one"]["bard"] == {"harpist": 1}
    assert "Ba Bard              .   =\n" in triptych(*arguments).out


def test_diff_gives_the_worth_of_added_and_edited_units(triptych, write, few):
    units = load_units(few("edited.json", cost=5)).to_json()["units"]
    new = write({"units": [*units, units[0] | {"id": "dear", "cost": 200}]})
    arguments = "battle", "diff", few(), new, "--runs", 2, *QUICK
    worth = triptych(*arguments, "--json").json["worth"]
    assert worth["archer"]["new"]["share"] > worth["archer"]["old"]["share"]
    assert worth["dear"]["old"] is None
    assert worth["dear"]["new"]["share"] < 0.1
    assert "No match-up changed" not in triptych(*arguments).out


def test_warbands_own_units_are_measured_too(triptych, write):
    few = "--runs", 4, "--seed", 1, "--jobs", 1, "--json"
    pack = write({"units": [{"id": "rhino", "stats": {"health": 90}}]})
    assert triptych("battle", "diff", pack, *few).json["edited"] == ["rhino"]
    rivals = [each["rival"] for each in triptych("battle", "fair", "hilde", *few).json["matchups"]]
    assert ("rhino" in rivals, "grom" in rivals) == (True, False)


def test_diff_admits_too_few_runs(triptych, few):
    arguments = "battle", "diff", few(), few("new.json", stats={"health": 999, "speed": 25})
    diff = triptych(*arguments, "--runs", 3, *QUICK, "--json").json
    assert (diff["changes"], diff["too_few_runs"], len(diff["unsure"])) == ([], True, 3)
    assert "too few runs to tell" in " ".join(triptych(*arguments, "--runs", 3, *QUICK).out.split())


def test_fair_prices_a_cheap_unit_up_with_any_number_of_jobs(triptych, few, snapshot):
    arguments = "battle", "fair", "Archer", "--units", few(cost=4), "--runs", 24, "--seed", 1
    fair = triptych(*arguments, "--json", "--jobs", 1).json
    assert fair == triptych(*arguments, "--json", "--jobs", 2).json
    assert (fair["unit"], fair["cost"]) == ("archer", 4)
    assert fair["interval"][0] < fair["worth"] > 0.7
    assert 20 < fair["fair_cost"] < 60
    assert [each["stat"] for each in fair["stats"]][:3] == ["health", "damage", "attack rate"]
    assert triptych(*arguments, "--jobs", 1).out == snapshot


@pytest.mark.slow
@pytest.mark.parametrize(("name", "wrong"), [("bard", 40), ("archer", 9), ("explosive_beetle", 3)])
def test_a_copy_at_a_wrong_price_gets_the_originals_back(triptych, write, name, wrong):
    copy = UNITS.by_id[name].model_dump() | {"id": "copy", "cost": wrong}
    file = write({"units": [*UNITS.to_json()["units"], copy]})
    fair = triptych("battle", "fair", "copy", "--units", file, "--seed", 1, "--json").json
    assert fair["fair_cost"] == pytest.approx(UNITS.by_id[name].price, rel=0.25)


def test_sweep_charts_the_worth_and_names_the_breakpoints(triptych, few, snapshot):
    arguments = "battle", "sweep", "archer", "attack.damage", 2, 20, "--units", few(), *QUICK
    sweep = triptych(*arguments, "--runs", 30, "--points", 3, "--json").json
    assert [point["value"] for point in sweep["points"]] == [2, 11, 20]
    assert sweep["points"][0]["worth"] < sweep["points"][2]["worth"]
    texts = {each["value"]: each["text"] for each in sweep["breakpoints"]}
    assert texts[10].startswith("At 10, it kills an Archer in one shot")
    assert triptych(*arguments, "--runs", 30, "--points", 3).out == snapshot


def test_a_swept_speed_moves_the_unit_although_the_file_gives_its_ticks_too(triptych, few):
    arguments = "battle", "sweep", "bouncer", "speed", 0.5, 90, "--units", few(), "--points", 2
    assert "nothing may read" not in triptych(*arguments, "--runs", 30, *QUICK).out


def test_meta_gives_a_mix_of_legal_armies(triptych, few, write, monkeypatch, snapshot):
    monkeypatch.setattr("core.battle.lab.meta.EFFORT", 40)
    monkeypatch.setattr("core.battle.lab.meta.CHECKS", 10)
    units = few()
    arguments = "battle", "meta", "--units", units, "--rows", 1, "--budget", 70, "--rounds", 2
    meta = triptych(*arguments, *QUICK, "--json").json
    assert sum(each["weight"] for each in meta["armies"]) == pytest.approx(1)
    assert sum(meta["gold_share"].values()) == pytest.approx(1)
    for each in *meta["armies"], meta["last_response"]:
        scenario = load_scenario(write({"player": each["army"]}), load_units(units), ready=False)
        assert 0 < scenario.cost(Side.PLAYER, UNITS) <= 70
    assert triptych(*arguments, *QUICK).out == snapshot


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("fair archr", "did you mean 'archer'"),
        ("fair skeleton", "only summoned"),
        ("sweep archer attack.damge 1 2", "did you mean 'attack.damage'"),
        ("sweep archer name 1 2", "unknown number 'name'"),
        ("sweep archer attack.targeting 1 2", "archer"),
        ("sweep archer health 0 5", "archer: stats.health: should be greater"),
        ("sweep archer health 1.5 5", "archer: stats.health"),
        ("sweep archer health 1 nan", "not a number"),
        ("sweep bard attack.damage 1 2", "bard: unknown number"),
        ("meta --budget 2", "buys nothing"),
        ("meta --rows 8", "--rows"),
    ],
)
def test_bad_usage_is_one_line(triptych, arguments, words):
    result = triptych("battle", *arguments.split(), "--seed", 1)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err
