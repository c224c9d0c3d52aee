"""`triptych dungeon ...`, and the words that it shares with the screen."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.numbers import standard_numbers
from tests.core.dungeon.sketch import SAMPLES, dungeon, sketch
from tui.dungeon.explain import about
from tui.dungeon.glyphs import GLYPHS, GLYPHS_WHEN_ON
from tui.dungeon.wording import sentence
from tui.kit.glyphs import is_safe


def test_run_prints_the_final_state_and_counts_blank_lines(triptych, write):
    path = write(sketch("@sx#", x="spider exit", goal="exit"))
    lines = "\ufeffRIGHT\r\n\r\nuse sword\r\nleft\nright\nright\nup\n"
    result = triptych("dungeon", "run", path, "--seed", 1, "--json", stdin=lines)
    state = result.json
    assert (result.status, state["tick"], state["won"], state["dead"]) == (0, 4, True, False)
    assert (state["player"]["x"], state["player"]["health"]) == (2, 120)
    assert state["inventory"] == [{"type": "sword", "uses": 4}]
    assert {"type": "wall", "x": 3, "y": 0} in state["entities"]
    assert [refusal["line"] for refusal in state["refused"]] == [3, 7]


def test_run_tells_the_game_for_people(triptych, snapshot):
    lines = (
        "right\n" * 4 + "use bomb\ndown\nbuild bow\nleft\nleft\ndown\nrewind 5\n" + "down\n" * 25
    )
    path = SAMPLES / "dungeon-map.json"
    result = triptych("dungeon", "run", path, "--seed", 3, "--mode", "Hard", stdin=lines)
    assert "line 7 is refused: the bow still needs 3 arrows" in result.out
    assert result.out == snapshot


def test_a_fresh_seed_is_shown_and_repeats_the_game(triptych):
    first = triptych("dungeon", "run", "steel-first", "--json", stdin="wait\n" * 30)
    seed = first.err.split()[1]
    again = triptych("dungeon", "run", "steel-first", "--json", "--seed", seed, stdin="wait\n" * 30)
    assert again.json == first.json


def test_check_gives_a_line_a_file(triptych, write):
    odd, bad = write(sketch("@"), "odd.json"), write(sketch("@x", x="hyra"), "bad.json")
    result = triptych("dungeon", "check", "first-steps", odd, bad, "--json")
    clean, warned, refused = map(json.loads, result.out.splitlines())
    assert clean == {"file": "first-steps", "ok": True, "error": None, "warnings": []}
    assert (warned["ok"], len(warned["warnings"])) == (True, 1)
    assert (result.status, refused["ok"]) == (2, False)
    assert "did you mean 'hydra'" in refused["error"]
    assert triptych("dungeon", "check", odd).status == 0


@pytest.mark.parametrize("options", [("--seed", 4), ("--seed", 9, "--mode", "hard")])
def test_what_generate_prints_solve_wins_under_run(options, triptych, write):
    path = write(triptych("dungeon", "generate", "--size", "31x19", *options).out)
    solved = triptych("dungeon", "solve", path, *options)
    state = triptych("dungeon", "run", path, "--json", *options, stdin=solved.out).json
    assert (solved.status, state["won"], state["refused"]) == (0, True, [])


def test_solve_tells_impossible_from_not_found(triptych, write):
    never = triptych("dungeon", "solve", write(sketch("@", "exit")))
    assert (never.status, never.out) == (1, "")
    assert "impossible: there is no exit" in never.err
    hard = triptych("dungeon", "solve", "an-old-friend", "--effort", 0.01, "--json")
    assert (hard.status, hard.json["verdict"]) == (1, "not found")


def test_levels_lists_the_built_in_names(triptych):
    lines = triptych("dungeon", "levels").out.splitlines()
    assert (lines[0].split()[0], lines[-1].split()[0]) == ("first-steps", "the-gauntlet")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("generate --size 5x5", "11x11 to 99x99"),
        ("generate --size big", "such as 15x11"),
        ("run first-steps --mode easy", "peaceful"),
        ("run nowhere/map.json", "nowhere/map.json: no such file"),
        ("play frist-steps", "did you mean 'first-steps'"),
        ("edit frist-steps", "did you mean 'first-steps'"),
        ("solve .", "directory"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(arguments, complaint, triptych):
    result = triptych("dungeon", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert complaint in result.err


@given(
    st.sampled_from("SZMAH"),
    st.lists(st.sampled_from(["sword", "anduril", "armour", "shield", "one_ring"]), max_size=3),
    st.floats(0.01, 120),
    st.integers(0, 99),
)
def test_the_numbers_in_a_battle_s_line_add_up(enemy, gear, health, seed):
    game = dungeon(f"@{enemy}", carrying=" ".join(gear), seed=seed)
    game.world.player.health = health
    line = sentence(game.go("r").battles[0])
    sums = re.findall(r": ([\d.]+(?: [-+] [\d.]+)*)(?: = (\d+(?:\.\d)?))?[.;]", line)
    assert len(sums) >= 2
    for terms, total in sums:
        added = sum(map(float, terms.replace("- ", "-").replace("+ ", "").split()))
        assert added == pytest.approx(float(total or terms), abs=1e-6)
    assert added == pytest.approx(game.world.player.health, abs=0.1)


def test_every_kind_has_words_and_a_picture_of_its_own():
    assert all(about(Thing(kind, (0, 0)), standard_numbers()) for kind in Kind)
    glyphs = [*(GLYPHS[kind] for kind in Kind), *GLYPHS_WHEN_ON.values()]
    for glyph_set in "emoji", "safe", "ascii":
        assert len({glyph.drawn_in(glyph_set) for glyph in glyphs}) == len(glyphs)
    assert all(is_safe(glyph.drawn_in("safe")) for glyph in glyphs)


def test_piped_input_is_utf8_whatever_the_code_page():
    command = Path(sys.executable).with_name("triptych"), "dungeon", "run", "first-steps", "--json"
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    lines = "\ufeffwait\nZoë\n".encode()
    ran = subprocess.run(command, input=lines, capture_output=True, env=environment, check=True)
    [refused] = json.loads(ran.stdout)["refused"]
    assert "'zoë'" in refused["reason"]
