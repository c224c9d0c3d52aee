import csv
import io
import json
import os
import signal
import subprocess
import time

import psutil
import pytest

from core.battle.analysis.advice import advise
from core.battle.analysis.odds import interval, winner
from core.battle.analysis.opponent import counter
from core.battle.model.armies import random_battle
from core.battle.model.board import Side
from core.battle.model.scenario import Scenario
from core.chance import Chance
from tests.core.battle.lanes import UNITS, scenario
from tests.terminal import TRIPTYCH, Terminal


@pytest.fixture
def duel(write):
    return write(scenario("athlete 10 | archer 21").to_json(), "duel.json")


def test_run_tells_people_the_result_and_the_fresh_seed(triptych, duel, snapshot):
    result = triptych("battle", "run", duel, "--events")
    assert result.err.startswith("seed ")
    assert "The player wins at tick" in result.out
    assert result.out.replace(str(duel), "duel.json") == snapshot


def test_run_prints_one_json_line_a_scenario_and_stops_after_until(triptych, duel):
    lines = triptych("battle", "run", duel, "skirmish", "--json", "--until", 0).out.splitlines()
    results = list(map(json.loads, lines))
    assert [(r["winner"], r["tick"], len(r["units"])) for r in results] == [
        (None, 0, 2),
        (None, 0, 18),
    ]


def test_one_bad_scenario_prints_no_result(triptych, duel):
    result = triptych("battle", "run", duel, "missing.json", "--json")
    assert (result.status, result.out) == (2, "")
    assert "missing.json: no such file" in result.err


def test_odds_are_the_same_for_any_jobs(triptych):
    arguments = "battle", "odds", "skirmish", "--runs", 60, "--seed", 1, "--json"
    odds = triptych(*arguments, "--jobs", 1).json
    on_two = subprocess.run([TRIPTYCH, *map(str, arguments), "--jobs", "2"], capture_output=True)
    assert json.loads(on_two.stdout) == odds
    assert odds["player"] + odds["opponent"] + odds["draw"] == odds["runs"] == 60
    assert 0 < odds["opponent"] < 60  # Each run has its own seed.
    low, high = odds["intervals"]["player"]
    assert low < odds["player"] / 60 < high


def test_intervals_are_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_odds_for_people_and_as_csv(triptych, duel):
    arguments = "battle", "odds", duel, "--runs", 10, "--jobs", 1
    assert "player 100% (72-100), opponent 0% (0-28)" in triptych(*arguments).out
    rows = list(csv.DictReader(io.StringIO(triptych(*arguments, "--csv").out)))
    assert [(row["result"], row["count"]) for row in rows] == [
        ("player", "10"),
        ("opponent", "0"),
        ("draw", "0"),
    ]


def test_a_batch_shows_a_bar_and_stops_cleanly_on_ctrl_c():
    with Terminal(TRIPTYCH, "battle", "odds", "skirmish", "--runs", 10**8, "--jobs", 2) as terminal:
        terminal.expect("Fighting")
        while len(workers := psutil.Process(terminal.process.pid).children()) < 2:
            terminal.read()
        terminal.watch(0.3)
        terminal.send("\x03")
        assert terminal.wait() == 130
        assert b"Traceback" not in terminal.output
        assert not psutil.wait_procs(workers, timeout=10)[1]


def test_workers_do_not_outlive_a_killed_batch():
    command = [TRIPTYCH, "battle", "odds", "skirmish", "--runs", "99999999", "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as batch:
        while len(workers := psutil.Process(batch.pid).children()) < 2:
            time.sleep(0.05)
        os.kill(batch.pid, signal.SIGKILL)
    alive = psutil.wait_procs(workers, timeout=3)[1]
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


def test_counter_keeps_the_player_and_the_budget_and_repeats_itself(triptych, duel):
    arguments = "battle", "counter", duel, "--budget", 45, "--seed", 3, "--json"
    drafted = triptych(*arguments, "--strength", "normal").json
    assert drafted == triptych(*arguments, "--strength", "normal").json
    assert drafted["player"] == json.loads(duel.read_text())["player"]
    assert drafted["win_rate"] > 0.9
    assert 0 < Scenario(**drafted).cost(Side.OPPONENT, UNITS) <= 45
    assert winner(Scenario(**drafted), UNITS, 99) == "opponent"


def test_a_stronger_opponent_wins_more_on_seeds_that_it_did_not_search():
    def wins(strength):
        armies = [random_battle(UNITS, 5, 3, Chance(n)) for n in range(6)]
        drafts = [counter(army, UNITS, 1, strength=strength) for army in armies]
        for draft in drafts:
            assert draft.cost(Side.OPPONENT, UNITS) <= draft.cost(Side.PLAYER, UNITS)
        return sum(winner(d, UNITS, seed) == "opponent" for d in drafts for seed in range(10))

    assert wins("easy") < wins("normal") >= 54


def test_an_impossible_budget_is_named(triptych, duel):
    result = triptych("battle", "counter", duel, "--budget", 2, "--json")
    assert (result.status, result.out) == (2, "")
    assert "2 gold buys nothing: the cheapest unit costs 5" in result.err


def test_advice_finds_the_move_that_turns_a_loss():
    lost = scenario("rogue 10, bouncer 1,2 | archer 21, rogue 21,2", overtime=True)
    advice = advise(lost, UNITS, 1)
    assert advice.before == 0
    assert advice.after == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("odds skirmish --runs 0", "--runs"),
        ("run skirmish --seed x", "--seed"),
        ("run skirmsh", "did you mean 'skirmish'"),
        ("play --start", "needs a scenario"),
        ("matrix --watch archer bowman", "unknown unit 'bowman'"),
        ("matrix --watch archer archer", "two different units"),
        ("diff missing.json missing.json", "missing.json"),
    ],
)
def test_bad_usage_is_one_line(triptych, arguments, words):
    result = triptych("battle", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err


def test_export_replaces_nothing(triptych, write):
    own = write("my own", "scenario.schema.json")
    result = triptych("battle", "export", own.with_name("mine.json"))
    assert (result.status, own.read_text()) == (0, "my own")
    assert "scenario.schema.json is there already" in result.err
    assert own.with_name("units.schema.json").exists()
