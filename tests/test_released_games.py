"""Games that a release stored go on and replay as they did then, whatever the data says now."""

import hashlib
import json
import os
import shutil
import sys
from functools import partial

import pytest

from core.games import replay, rules_of
from core.play.match import Pairing, play_games, play_out
from core.play.recording import Recording
from core.store.saves import SaveStore
from core.warband import Warband, load_content
from tests.driving import playing
from tests.games import rivals_answer
from tests.samples import SAMPLES
from tui.warband.by_lines import Telling

PLAYED = SAMPLES / "1.1/played"
ANSWERS = json.loads((PLAYED / "answers.json").read_text(encoding="utf-8"))
LONG = "steps-1-won", "trips-1", "trips-3", "trips-5", "trips-7"


def samples(key):
    names = [name for name, answer in ANSWERS.items() if key in answer]
    slow = [name for name in names if any(part in name for part in LONG)]
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in slow)) for name in names]


def as_answered(state, answer):
    """Long lists were kept as digests, and later releases may add fields."""
    state = json.loads(json.dumps(state))
    for name in ("entities", "messages"):
        if f"{name}_sha256" in answer:
            text = json.dumps(state[name], sort_keys=True)
            state |= {f"{name}_sha256": hashlib.sha256(text.encode()).hexdigest()}
            state[name] = len(state[name])
    return {name: state[name] for name in answer}


@pytest.mark.parametrize("name", samples("state"))
def test_a_recording_ends_as_it_did(name, triptych):
    state = ANSWERS[name]["state"]
    assert as_answered(triptych("replay", PLAYED / name, "--json").json, state) == state


def test_trips_are_recorded_as_their_steps():
    name = next(name for name in ANSWERS if "trips-2" in name)
    old = Recording.load(PLAYED / name)
    new = replay(old).recording
    assert "explore" in old.commands
    assert not {"explore", "travel"} & {command.split()[0] for command in new.commands}
    assert replay(new).summary() == replay(old).summary()


@pytest.mark.parametrize("name", samples("then"))
def test_a_save_opens_and_goes_on(name, saves):
    (saves / "autosaves").mkdir(parents=True)
    shutil.copy(PLAYED / name, saves / "autosaves")
    store, answer = SaveStore(saves), ANSWERS[name]
    state = store.load(save := store.latest_autosave())
    game = rules_of(save.game).from_state(state["game"] if save.game == "dungeon" else state)
    assert as_answered(game.report(), answer["opened"]) == answer["opened"]
    if name.endswith("-bots.json") and save.game == "terra":  # Its bots have learned since.
        while game.play_bot(stand_in="hunter"):
            pass
        assert game.result.winner
        return
    for command in answer["then"]:
        (game.follow if save.game == "descent" else game.play)(command)  # with its own trips
        rivals_answer(game)
    assert as_answered(game.report(), answer["after"]) == answer["after"]


@pytest.mark.slow
@pytest.mark.parametrize("name", samples("review"))
def test_a_review_says_what_it_said(name):
    telling = Telling(replay(Recording.load(PLAYED / name)))
    telling.answer("review")
    _, *rounds, luck = [line for lines in telling.said for line in lines]
    del rounds[3::4]  # Each round's fourth line, its reason, is new.
    headline, *then = ANSWERS[name]["review"]
    # The headline is chosen otherwise now, and its round is told first.
    assert (sorted(rounds), headline.endswith(luck)) == (sorted(then), True)


@pytest.mark.parametrize(
    ("name", "progress"),
    [
        ("battle", "Line-up, 3 v 0 on 1 row"),
        ("campaign", "Campaign, round 1 of 14, 3 lives"),
        ("warband", "Round 4 v Pip, lives 2-5"),
        ("dungeon", "First steps, tick 3, 120 health"),
        ("descent", "Descent, floor 4, 24 health, score 645"),
        ("terra", "TerraIncognita 6x6, round 3"),
    ],
)
async def test_a_save_of_1_2_continues(name, progress, saves):
    (saves / "autosaves").mkdir(parents=True)
    shutil.copy(SAMPLES / f"1.2/saves/{name}.json", saves / "autosaves")
    async with playing() as player:
        await player.press("enter")
        assert player.screen.keeper.snapshot().progress == progress


@pytest.mark.parametrize(("name", "stage"), [("warband", 5), ("descent", 4), ("terra", 53)])
def test_a_recording_of_1_2_passes_its_checks(name, stage):
    assert replay(Recording.load(SAMPLES / f"1.2/recordings/{name}.json")).stage == stage


def test_a_pack_of_1_2_loads():
    assert "phoenix" in load_content(packs=[SAMPLES / "1.2/pack.json"]).units.by_id


def test_two_contents_play_side_by_side_here_and_in_workers():
    usual = load_content()
    contents = usual, usual.model_copy(update={"lives": 1}), usual
    games = [Warband(content, 3) for content in contents]
    lengths = [play_out(game, ["dearest", "random"]).stage for game in games]
    assert lengths[0] == lengths[2] > lengths[1]
    for content, length in zip(contents[:2], lengths, strict=False):
        start, pairings = partial(Warband, content), [Pairing(3, (0, 1))] * 2
        assert {g.stage for g in play_games(start, ["dearest", "random"], pairings, 2)} == {length}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ssh") or os.name == "nt", reason="needs a terminal and ssh")
def test_a_checkout_plays_with_edited_data(tmp_path, pytestconfig):
    from tests.edited_data import check_edited_data

    for part in ("core", "tui", "data"):
        shutil.copytree(pytestconfig.rootpath / part, tmp_path / part)
    launcher = tmp_path / "triptych"
    launcher.write_text(f"#!{sys.executable}\nfrom tui.cli import main\nraise SystemExit(main())")
    launcher.chmod(0o700)
    check_edited_data(str(launcher), tmp_path / "data/units.json", tmp_path)
