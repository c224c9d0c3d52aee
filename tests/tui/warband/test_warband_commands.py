import json
import subprocess
import sys

import pytest

from core.chance import Chance
from tests.core.warband.camps import SHIPPED
from tui.warband.wording import gift_sentence

RUN = "battle", "warband", "run"
MATCH = "battle", "warband", "match"


def states(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_every_line_is_answered_with_the_state(triptych):
    lines = "buy 1 9 1\n\nbuy 1\nFIGHT\npick 1\nrehearse\n"
    start, bought, blank, refused, fought, allied, rehearsed = states(
        triptych(*RUN, "--seed", 11, "--captain", "Grom", "--json", stdin=lines)
    )
    offer = start["shop"][0]["unit"]
    assert (start["clans"], offer in SHIPPED.clan["raiders"].units) == (["raiders"], True)
    assert (start["gold"], start["lives"], start["over"], start["refused"]) == (50, 5, None, None)
    assert bought["army"][1] == {"unit": offer, "col": 9, "row": 1, "level": 1, "perks": []}
    assert (bought["shop"][0], bought["rival_clans"], bought["cause"]) == (None, ["wardens"], None)
    assert (fought["pick"]["kind"], "the damage" in fought["cause"]) == ("clan", True)
    assert allied["clans"] == ["raiders", fought["pick"]["options"][0]]
    assert (allied["rehearsal"], allied["rehearsals_left"]) == (None, 3)
    assert (rehearsed["rehearsal"], rehearsed["rehearsals_left"]) == (fought["last_fight"], 2)
    assert blank["refused"]
    assert refused == bought | {"refused": "Offer 1 is already bought."}
    assert (fought["round"], fought["rows"]) == (2, 2)
    assert min(unit["col"] for unit in fought["rival_army"]) >= 21


def test_a_program_can_play_through_a_pipe_and_its_recording_replays(triptych, tmp_path):
    file, chance = tmp_path / "match.json", Chance(1)
    code = "import sys, tui.cli; tui.cli.main(); sys.exit('textual' in sys.modules)"
    command = [sys.executable, "-c", code, *RUN, "--rival=random", "--json", f"--record={file}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--seed=2"], **pipes) as game:
        while not (state := json.loads(game.stdout.readline()))["over"]:
            assert state["refused"] is None
            print(chance.pick(state["legal"]), file=game.stdin, flush=True)
    assert game.returncode == 0
    assert triptych("replay", file, "--json").json == state

    file.write_text(file.read_text().replace('"seed": 2', '"seed": 3'))
    assert "changed since it was recorded" in triptych("replay", file, "--json").err


def test_the_daily_match_is_the_same_for_everyone(triptych):
    assert triptych(*RUN, "--daily").out == triptych(*RUN, "--daily").out
    assert "against Mara" in triptych(*RUN, "--daily").out


def test_a_match_by_lines_reads_as_sentences(triptych, snapshot):
    lines = (
        "help, buy 1, buy 2, undo, freeze 2, about frost mage, about covn, review, fight, pick 1"
    )
    stdin = f"{lines}, rehearse, sell 9 1, reroll, resign, review, play on 1".replace(", ", "\n")
    result = triptych(*RUN, "--seed", 11, stdin=stdin)
    assert result.out.isascii()
    assert "guesses at Pip's next army." in result.out
    assert result.out.count("Round 1 of 10") == 2
    assert result.out == snapshot


def test_a_match_that_is_played_on_by_lines_can_be_continued(triptych, monkeypatch):
    monkeypatch.setattr("tui.cli.playing.lines.at_a_keyboard", lambda options: True)
    triptych(*RUN, "--seed", 11, stdin="buy 1\nfight\nresign\nplay on 1\nbuy 2 3 1\n")
    state = states(triptych(*RUN, "--continue", "--json"))[0]
    assert (state["round"], state["over"]) == (1, None)
    assert [(unit["col"], unit["row"]) for unit in state["army"]] == [(3, 1), (8, 1)]


def test_a_rival_is_known_by_its_name_too(triptych):
    assert "against Mara" in triptych(*RUN, "--rival", "Mara", "--seed", 1).out


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["warband", "play"], "'triptych battle warband'"),
        (["descent"], "'triptych dungeon descent'"),
        ([*RUN, "--pak", "x"], "'--pack'? (see 'triptych battle warband run --help')"),
    ],
)
def test_a_guessed_command_is_put_right(arguments, advice, triptych):
    result = triptych(*arguments)
    assert (result.status, advice in result.err) == (2, True)


def test_a_pack_that_patches_one_of_warbands_own_units_changes_it(triptych, write):
    pack = write({"units": [{"id": "harpooner", "cost": 20}]})
    assert triptych("pack", "check", pack).out.endswith("ok; changes harpooner\n")


def test_every_perk_relic_and_bond_has_a_sentence_of_its_own(triptych):
    gifts = *SHIPPED.perks, *SHIPPED.relics, *SHIPPED.bond.values()
    said = triptych(*RUN, "--seed", 1, stdin="\n".join(f"about {g.name}" for g in gifts)).out
    assert all(f"{gift.name}. {gift_sentence(gift, SHIPPED)}" in said for gift in gifts)
    assert len({gift_sentence(gift, SHIPPED) for gift in gifts}) == len(gifts)


def test_bots_play_the_same_matches_on_any_number_of_cores(triptych):
    arguments = *MATCH, "--bots", "Random, cheapest", "--games", 4, "--seed", 1
    result = triptych(*arguments, "--json", "--jobs", 1).json
    assert triptych(*arguments, "--json", "--jobs", 2).json == result
    assert sum(result["wins"]) + result["draws"] == result["games"] == 4
    assert 5 <= result["median_rounds"] <= 10
    assert f"cheapest won {result['wins'][1]} of 4" in triptych(*arguments, "--jobs", 1).out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((*RUN, "--rival", "vetran", "--seed", 1), "did you mean 'veteran'"),
        ((*RUN, "--seed", 1, "--daily"), "not allowed with"),
        ((*RUN, "--captain", "hilda", "--seed", 1), "did you mean 'hilde'"),
        ((*RUN, "--captain", "hilde", "--daily"), "--daily takes no --captain"),
        ((*MATCH, "--bots", "recruit"), "is not two bots"),
        ((*MATCH, "--bots", "recruit,champon", "--seed", 1), "did you mean 'champion'"),
        ((*MATCH, "--bots", "random,random", "--games", 0), "from 1 to 100000"),
    ],
)
def test_bad_usage_is_named(triptych, arguments, complaint):
    result = triptych(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert complaint in result.err
