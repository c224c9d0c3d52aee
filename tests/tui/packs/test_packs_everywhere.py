"""A pack in the games, on the menu and in the sandbox."""

import json
import re
import runpy

import pytest

from core import descent, warband
from core.battle.model.catalogue import INVENTED_FILE
from core.battle.saves import Saved
from core.errors import BadInput
from core.play.bots import play_turn
from core.records import FINGERPRINTS, unusual
from core.store.files import DATA, read_json
from core.store.saves import SaveStore
from tests.driving import playing
from tests.test_docs import SAVED_FILE
from tui.battle.screens.sandbox import SandboxPage
from tui.warband import records

IMP = {"id": "imp", "name": "Imp", "emoji": "👿", "stats": {"health": 3, "speed": 20}}
BITE = {"type": "melee", "frequency_ticks": 500, "damage": 1}
IMPS = {"name": "Imps", "units": [IMP, {"id": "athlete", "stats": {"health": 14}}]}
LUCK = {"name": "Luck", "about": "More light.", "add": {"descent.light": 1}}
EVERYTHING = IMPS | {
    "perks": [{"id": "big", "name": "Big", "units": ["imp"], "upgrade": {"strength_percent": 200}}],
    "rivals": [{"id": "recruit", "name": "Imp King"}],
    "descent": {"boons": {"luck": LUCK, "lantern": {"name": "Lamp"}}},
}


def played_out(content, bots=("random", "random")):
    game = warband.Warband(content, 1, {"rival": "random"})
    while not game.result:
        for seat, bot in zip(game.seats, bots, strict=True):
            play_turn(game, seat, game.bot(bot, seat))
    return game


def test_the_shipped_content_counts_for_the_records():
    sealed = runpy.run_path(DATA.parent / "scripts/seal_content.py")["fingerprints"]()
    assert read_json(FINGERPRINTS) == sealed, "run: python scripts/seal_content.py"
    content = warband.load_content()
    assert unusual(type(content).from_json(content.to_json())) == ()
    assert unusual(content.model_copy(update={"lives": 9})) == ("edited data",)


def test_check_says_what_each_file_adds_and_changes(triptych, write):
    later = write({"units": [{"id": "imp", "cost": 3}]}, "later.json")
    bad = write({"descent": {"boons": {"luck": LUCK | {"add": {"descent.lihgt": 1}}}}}, "bad.json")
    result = triptych("pack", "check", write(EVERYTHING), bad, later, "--json")
    first, second, third = map(json.loads, result.out.splitlines())
    assert (result.status, first["ok"], second["ok"], third["ok"]) == (2, True, False, True)
    assert first["adds"] == ["imp", "big", "luck"]
    assert (first["changes"], third["changes"]) == (["athlete", "recruit", "lantern"], ["imp"])
    assert "bad.json: descent.boons.luck: unknown part of a path 'lihgt'" in second["error"]


def test_each_game_takes_its_own_sections():
    match, run = warband.load_content([EVERYTHING]), descent.load_content([EVERYTHING])
    assert (match.rival["recruit"].name, "big" in match.perks_for["imp"]) == ("Imp King", True)
    assert (run.boons["lantern"].name, run.packs, match.packs) == ("Lamp", ("Imps",), ("Imps",))
    assert descent.load_content([IMPS]) == descent.load_content()
    with pytest.raises(BadInput, match="the pack: big: unknown unit 'imp'"):
        warband.load_content([{"perks": EVERYTHING["perks"]}])


def test_a_match_with_a_pack_replays_without_it_and_is_kept_apart(triptych, tmp_path):
    game, store = played_out(warband.load_content([INVENTED_FILE])), SaveStore(tmp_path)
    game.recording.write(tmp_path / "match.json")
    assert triptych("replay", tmp_path / "match.json", "--json").json["over"] == game.over
    records.count(store, game)
    assert records.recall(store).is_new
    for command in ("battle", "warband"), ("dungeon", "descent"):
        assert triptych(*command, "run", "--daily", "--pack", INVENTED_FILE).status == 2


@pytest.mark.parametrize("unit", [IMP, IMP | {"attack": BITE}, IMP | {"cost": 100_000}])
def test_warband_does_without_the_units_that_are_gone(triptych, write, unit):
    units = write({"units": [unit]})
    flags = "--bots", "random,recruit", "--games", 1, "--seed", 1, "--units", units, "--json"
    result = triptych("battle", "warband", "match", *flags)
    assert (result.status, result.json["games"]) == (0, 1)
    assert result.err.count("\n") == result.err.count("do without the units that are gone") == 1


def test_a_fight_that_takes_too_much_work_is_a_draw_that_can_be_watched(monkeypatch):
    monkeypatch.setattr("core.warband.fight.MOST_LONG_WORK", 0)
    gun = BITE | {"type": "ranged", "range_manhattan": 50, "frequency_ticks": 1}
    giant = IMP | {"stats": {"health": 10**6, "speed": 0}, "attack": gun}
    content = warband.load_content(units={"units": [giant]})
    game = warband.Warband(content, 1)
    for seat in game.seats:
        play_turn(game, seat, game.bot("recruit", seat))
    fight = game.view().public.last
    replay = fight.replay(content)
    assert (fight.winner, replay.outcome.winner, game.stage) == (None, "draw", 2)
    assert replay.final.tick == fight.last_tick < 10_000


def test_the_manual_leads_from_an_empty_file_to_a_friends_replay(triptych, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (DATA.parent / "docs/packs.md").read_text(encoding="utf-8")
    (name, text), *_ = SAVED_FILE.findall(page)
    (tmp_path / name).write_text(text, encoding="utf-8")
    _, fair, play, replay = (line.split() for line in re.findall("^triptych (.*)", page, re.M))
    assert triptych(*fair, "--runs", 5, "--jobs", 1, "--json").json["unit"] == "firebird"
    play = [word.replace("play", "run") for word in play] + ["--replace", "--json", "--seed"]
    for seed in range(100):
        shop = triptych(*play, seed).json["shop"]
        if offers := [n for n, offer in enumerate(shop, 1) if offer["unit"] == "firebird"]:
            break
    triptych(*play, seed, stdin=f"buy {offers[0]}\nfight\n")
    (tmp_path / name).unlink()
    assert "firebird" in [each["unit"] for each in triptych(*replay, "--json").json["army"]]


async def test_the_menu_switches_packs_and_an_open_sandbox_follows_one(saves, snapshot):
    (saves / "packs").mkdir(parents=True)
    (saves / "packs/broken.json").write_text('{"units": [{"id": "bard", "cost": 0}]}')
    (file := saves / "packs/imps.json").write_text(json.dumps(IMPS))
    async with playing() as player:
        await player.press("up", "up", "enter")
        assert "broken.json: units[0] (bard): cost: should be greater" in player.words
        await player.press("down", "enter")
        assert player.text == snapshot
        await player.press("q")
        assert "Imps" in player.text
        await player.press("down", "down", "enter", "down", "down", "enter")
        assert "Battle · Setup + Imps" in player.text
        assert "14 HP" in player.text
        file.write_text(json.dumps(IMPS).replace("14", "777"))
        await player.until("777 HP")
        resumed = SandboxPage.resumed(Saved.from_state(player.screen.snapshot().state))
        assert resumed.snapshot().state["pack_files"] == [str(file)]
        await player.press("q", "up", "up", "enter", "enter")
        await player.until("Choose your captain")
        await player.press("enter")
        assert "+ Imps" in player.text
        assert "imp" in player.screen.game.content.units.placeable
