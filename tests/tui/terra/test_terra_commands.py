"""`triptych terra run`, `match` and `generate`."""

import subprocess
import sys
from itertools import chain

import pytest

from core.errors import Refused
from tests.core.terra.positions import field, game_in
from tests.samples import SAMPLES
from tui.terra.by_lines import Telling

LABYRINTH = SAMPLES / "terra-labyrinth.json"


def test_a_recorded_game_of_bots(triptych, snapshot):
    result = triptych(
        "terra", "run", "--seed", 3, "--players", 0, "--bots", "hunter,explorer,random"
    )
    assert result.out.endswith("and wins!\n")
    assert result.out == snapshot


def test_a_game_by_lines_speaks_plainly(triptych):
    lines = "s\n\ndance\nstatus\ne;e\ne;n\nend\ns;end;e\nhelp\n"
    assert triptych("terra", "run", LABYRINTH, stdin=lines).out.splitlines()[-10:] == [
        "Zoë may still use the concrete, or 'end' the turn.",
        "Zoë keeps the concrete for later.",
        "Round 6: Zoë to play.",
        "Zoë goes down.",
        "Zoë hears a bear, one or two moves away.",
        "Zoë may still use the concrete, or 'end' the turn.",
        "Zoë keeps the concrete for later.",
        "Round 7: Zoë to play.",
        "Zoë goes right, out into daylight with the treasure, and wins!",
        "Line 9 is refused: the game is over",
    ]


def test_json_holds_the_final_state_and_the_refused_lines(triptych):
    state = triptych("terra", "run", LABYRINTH, "--json", stdin="GO Down\n\nfly\nhelp\n").json
    supplies = {"bullets": 20, "grenades": 2, "concrete": 0, "treasure": False, "resigned": False}
    assert state["players"] == [{"name": "Zoë", "at": [1, 2], "alive": True} | supplies]
    assert (state["winner"], state["over"], state["round"], state["turn"]) == (None, None, 2, "Zoë")
    assert [refusal["line"] for refusal in state["refused"]] == [3]
    assert state["messages"][2] == {
        "kind": "moved",
        "player": "Zoë",
        "direction": "down",
        "location": "arsenal",
        "text": "Zoë goes down, into an Arsenal.",
    }


def test_a_line_is_for_one_player_only(triptych, write):
    state = triptych("terra", "run", write(field((1, 1), (3, 3))), "--json", stdin="s; s\n").json
    assert [player["at"] for player in state["players"]] == [[1, 2], [3, 3]]
    assert state["refused"] == [{"line": 1, "reason": "it is Blue's turn"}]


def test_help_teaches_and_quit_stops(triptych):
    out = triptych("terra", "run", LABYRINTH, stdin="help\nquit\ngo down\n").out
    assert "grenade DIR" in out
    assert "goes down" not in out


def test_only_a_person_at_a_keyboard_is_taken_to_answer_a_question():
    for with_a_person, deed in (True, "Red shoots down"), (False, "Red goes down"):
        telling = Telling(game_in((1, 1)), with_a_person)
        for line, answer in ("exit", "type 'quit'"), ("fire", "shoot which way"):
            with pytest.raises(Refused, match=answer):
                telling.play(line)
        telling.play("south, please")
        telling.play("where am I?")
        said = " ".join(chain(*telling.said))
        assert deed in said
        assert ("Red is on the starting tile." in said) == with_a_person


def test_a_fresh_seed_is_shown_and_gives_the_same_game_again(triptych):
    first = triptych("terra", "run", "--bots", "hunter", "--json", stdin="pass\n")
    seed = first.err.split()[-1]
    again = triptych("terra", "run", "--bots", "hunter", "--json", "--seed", seed, stdin="pass\n")
    assert again.json == first.json


def test_a_generated_file_is_the_game_of_its_seed(triptych, write):
    options = "--seed", 9, "--size", "7x4", "--players", 3, "--bears", 2, "--locations", "swamp"
    path = write(triptych("terra", "generate", *options).out)
    from_file = triptych("terra", "run", path, "--seed", 9, "--json", stdin="n\ne\ns\n").json
    assert from_file == triptych("terra", "run", *options, "--json", stdin="n\ne\ns\n").json


def test_bots_take_the_last_seats_of_a_file(triptych, write):
    path = write(field((1, 1), (3, 3)))
    state = triptych("terra", "run", path, "--bots", "explorer", "--json", stdin="resign\n").json
    assert state["winner"] == "Blue"


def test_a_match_counts_each_listed_bot(triptych):
    options = "--bots", "random,hunter", "--games", 6, "--seed", 1, "--size", "4x4"
    result = triptych("terra", "match", *options, "--json").json
    assert (result["games"], sum(result["wins"]) + result["draws"]) == (6, 6)
    assert result["wins"][1] > result["wins"][0]
    assert f"hunter{result['wins'][1]:>10}" in triptych("terra", "match", *options).out


def test_a_recorded_game_in_the_wilds(triptych, snapshot):
    options = "--rules", "wilds", "--seed", 8, "--players", 0, "--bots", "hunter,hunter"
    result = triptych("terra", "run", *options)
    assert "The dragon wakes!" in result.out
    assert result.out == snapshot


def test_generated_wilds_are_the_game_of_their_seed_and_a_file_has_its_own_rules(triptych, write):
    options = "--rules", "Wilds", "--seed", 9, "--pits", 4, "--pace", 3
    content = triptych("terra", "generate", *options).json
    assert (len(content["pits"]), content["dragon"]) == (4, {"pace": 3})
    played = triptych("terra", "run", *options, "--json", stdin="n\ne\ns\n").json
    for rules in "wilds", "classic":
        arguments = write(content), "--rules", rules, "--seed", 9, "--json"
        assert triptych("terra", "run", *arguments, stdin="n\ne\ns\n").json == played


def test_a_match_in_the_wilds_is_another_match(triptych):
    options = "terra", "match", "--bots", "explorer,random", "--games", 2, "--seed", 1, "--json"
    assert triptych(*options, "--rules", "wilds", "--size", "3x3").status == 2
    assert triptych(*options, "--rules", "wilds").json["games"] == 2


def test_a_built_in_labyrinth_opens_by_name_and_help_knows_what_it_holds(triptych):
    out = triptych("terra", "run", "The Pits", stdin="help\n").out
    assert "A fall tears the map" in out
    assert ("'pass' rides on" in out, "Dragon" in out) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["match", "--bots", "huntr"], "did you mean 'hunter'?"),
        (["match", "--bots", "hunter", "--size", "31x5"], "3x3 to 30x30"),
        (["match", "--bots", ",".join(["random"] * 7)], "1 to 6 players"),
        (["run", "--size", "3x3", "--bears", 9], "do not fit"),
        (["run", LABYRINTH, "--size", "5x5"], "--size is for generated labyrinths"),
        (["run", LABYRINTH, "--bots", "hunter,hunter"], "more bots than its 1 seat"),
        (["run", LABYRINTH, "--pits", 2], "--pits is for generated labyrinths"),
        (["run", "the-pit"], "did you mean 'the-pits'?"),
        (["play", "nowhere.json"], "nowhere.json: no such file"),
    ],
)
def test_bad_usage_gets_one_line(triptych, arguments, error):
    result = triptych("terra", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert error in result.err


def test_run_never_imports_textual():
    code = "import sys, tui.cli; tui.cli.main(['terra', 'run']); sys.exit('textual' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input=b"help\n", capture_output=True)
    assert (done.returncode, b"grenade DIR" in done.stdout) == (0, True)
