"""Configs and Sokoban collections, in the picker, in play and on the command line."""

import json
import random
import re
from dataclasses import replace

import pytest
from textual import events

from core.dungeon import Dungeon, load_config, load_level, solve
from core.dungeon.forecasts import likely_killer
from core.dungeon.formats.draft import Draft
from core.dungeon.formats.sokoban import read_collection
from core.dungeon.model.commands import parse_command
from core.dungeon.progress import Progress
from core.store.files import read_json
from core.store.saves import SaveStore
from tests.core.dungeon.sketch import SAMPLES, dungeon, sketch
from tests.core.dungeon.years.later import later
from tests.driving import playing
from tui.dungeon import entry, puzzles
from tui.dungeon.editor.document import Document
from tui.dungeon.editor.screen import Editor
from tui.dungeon.run import Run
from tui.dungeon.screens.collection import CollectionPage
from tui.dungeon.screens.picker import LevelPicker
from tui.dungeon.screens.play import PlayPage
from tui.screens.menu import MainMenu
from tui.session import Guest

NEW_SAMPLES = SAMPLES / "1.1/dungeon"
PUZZLES, CONFIG = NEW_SAMPLES / "puzzles.xsb", NEW_SAMPLES / "config.json"


@pytest.fixture
def course(tmp_path, write):
    """A map and its config, as the course lays them out."""
    for folder in "dungeons", "configs":
        (tmp_path / folder).mkdir()
    config = write({"player_health": 7, "wizards": 1}, "configs/c_stone.json")
    return write(sketch("@.u", "treasure"), "dungeons/d_stone.json"), config


async def open_file(player, path):
    await player.press("o", "enter")
    await player.paste(str(path))
    await player.press("enter")


def test_the_commands_take_a_config(course, triptych):
    options = course[0], "--config", course[1], "--seed", 1
    solved = triptych("dungeon", "solve", *options)
    result = triptych("dungeon", "run", *options, "--json", "--mode", "hard", stdin=solved.out)
    state = result.json
    assert (state["won"], state["tick"], state["rules"]) == (True, 2, "2023")
    assert state["player"]["health"] == 7
    assert "c_stone.json: unknown field 'wizards' is ignored" in result.err
    assert "no modes, so 'hard' is ignored" in result.err
    checked = triptych("dungeon", "check", *options[:3], "--json").json
    assert checked["warnings"] == ["config: unknown field 'wizards' is ignored"]


@pytest.mark.parametrize("command", ["run", "solve", "check"])
@pytest.mark.parametrize("names", ["d_stone configs c_stone", "D_Stone Configs c_sTONE"])
def test_a_map_s_own_config_is_used_and_named(command, names, course, triptych, monkeypatch):
    name, folder, config = names.split()
    course[0].rename(course[0].with_stem(name))
    course[1].rename(course[1].with_stem(config))
    course[1].parent.rename(course[1].parent.with_name(folder))
    monkeypatch.chdir(course[0].parent)
    result = triptych("dungeon", command, f"{name}.json", "--json")
    assert "2023 rules, with ../configs/c_stone.json" in result.err.replace("\\", "/").lower()
    assert (result.status, "wizards" in result.out + result.err) == (0, True)


@pytest.mark.parametrize("command", ["run", "solve", "check"])
@pytest.mark.parametrize("name", ["d_gold.json", "gold.json"])
def test_a_map_near_configs_that_are_not_its_own_needs_a_choice(command, name, course, triptych):
    path = course[0].rename(course[0].with_name(name))
    result = triptych("dungeon", command, path)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert f"--config {course[1]}, or add --rules 2021" in result.err
    assert triptych("dungeon", command, path, "--rules", 2021).status == 0


def test_the_rules_can_be_named(course, triptych):
    for rules, health in (2021, 120), (2023, 5):
        state = triptych("dungeon", "run", course[0], "--rules", rules, "--json").json
        assert state["player"]["health"] == health


async def test_the_screens_offer_the_folder_s_configs(course):
    path = course[0].rename(course[0].with_name("d_gold.json"))
    for first, keys in (
        (lambda: LevelPicker(opening=path), ()),
        (lambda: Editor(Document.open(path), ask_rules=True), ("space",)),
    ):
        async with playing(first) as player:
            await player.until("▸ The 2023 rules, with c_stone.json")
            await player.press("enter", *keys)
            assert player.screen.world.player.health == 7


def test_lurd_goes_in_and_comes_out(triptych, write):
    path = write("7#|#@-$-.#|7#", "one.xsb")
    assert triptych("dungeon", "solve", path, "--lurd").out == "rRR\n"
    for line in "rRR", "3r", "r 2(R)", "2(rl)rrr":
        state = triptych("dungeon", "run", path, "--json", stdin=line).json
        assert (state["won"], state["refused"]) == (True, [])
    late = triptych("dungeon", "run", path, "--json", stdin="99999999999(9r)\nrRRlll").json
    assert [refusal["line"] for refusal in late["refused"]] == [1, 2]
    solved = triptych("dungeon", "solve", "demolition", "--seed", 1, "--lurd").out
    assert "\nuse bomb\n" in solved
    assert triptych("dungeon", "run", "demolition", "--seed", 1, "--json", stdin=solved).json["won"]


async def test_a_map_s_comments_and_letters_are_not_lost_to_the_editor(write):
    text = "// mine\n" + json.dumps(sketch("@.>", "exit") | {"name": "Zoë http://a/"})
    path = write(text)
    async with playing(lambda: Editor(Document.open(path))) as player:
        await player.press("E", "enter")
        assert ("comments cannot be kept" in player.text, path.read_text()) == (True, text)
        await player.click("Replace it, and keep a copy")
        assert path.with_name("file.json.1.bak").read_text() == text
        assert "Zoë" in path.read_text("utf-8")
        await player.press("E", "enter")
        assert "Written to" in player.text


def test_a_best_belongs_to_its_map():
    level, moves = load_level("the-mire"), solve(Dungeon(load_level("the-mire"))).commands
    stored = Progress(best={"the-mire": {"standard": 25, "hard": 40}})
    assert (stored.has_won("the-mire"), stored.bests("the-mire", level)) == (True, {"hard": 40})
    game = Dungeon(level)
    for move in moves:
        game.play(move)
    won = Progress.model_validate(stored.having_won("the-mire", game).model_dump())
    assert won.bests("the-mire", replace(level, lesson="")) == {"standard": 33, "hard": 40}
    assert won.bests("the-mire", replace(level, things=level.things[:-1])) == {}


async def test_sokoban_speaks_of_neither_health_nor_mercenaries():
    async with playing(lambda: CollectionPage(read_collection(PUZZLES))) as player:
        await player.press("enter", "enter", "enter")
        assert isinstance(player.screen, PlayPage)
        assert not re.search("(?i)health|pack|mercenar", player.text)


@pytest.mark.parametrize("command", ["run", "solve", "check", "play", "edit"])
def test_a_mix_up_of_files_is_called_what_it_is(command, course, triptych):
    for arguments, complaint in (
        ([course[1]], "this is a config, not a dungeon map"),
        ([course[0], "--config", course[0]], "this is a dungeon map, not a config"),
        ([course[0], "--config", PUZZLES], "this is a Sokoban collection, not a config"),
        ([course[0], "--level", 1], "only a Sokoban collection has numbered levels"),
        ([PUZZLES, "--level", 4], "no level 4; the file has 3 levels"),
    ):
        result = triptych("dungeon", command, *arguments)
        assert (result.status, result.err.count("\n"), complaint in result.err) == (2, 1, True)


def test_the_commands_take_a_level_of_a_collection(triptych, write):
    solved = triptych("dungeon", "solve", PUZZLES, "--level", 2)
    assert triptych("dungeon", "run", PUZZLES, "--level", 2, "--json", stdin=solved.out).json["won"]
    assert triptych("dungeon", "check", PUZZLES).out.endswith("puzzles.xsb: ok\n")
    faulty = write(PUZZLES.read_text().replace("#@   #", "#    #"), "faulty.sok")
    assert "level 2, line 9: there is no player" in triptych("dungeon", "check", faulty).err
    assert triptych("dungeon", "check", faulty, "--level", 3).status == 0


async def test_the_picker_uses_a_map_s_config_and_the_game_keeps_it(course, snapshot):
    async with playing(lambda: LevelPicker(seed=1)) as player:
        await open_file(player, course[0])
        assert "The 2023 rules, with c_stone.json." in player.text
        await player.press("d")
        assert player.text == snapshot
    async with playing() as player:
        await player.press("enter")
        await player.press("r", "enter", "t")
        await player.until("Hint: go right")
        assert ("2023 rules" in player.text, "7/7" in player.text) == (True, True)


async def test_the_picker_sets_the_rules_for_any_level():
    async with playing(LevelPicker) as player:
        await player.press("C", "down", "enter")
        assert "Rules 2023" in player.text
        await player.click("First steps")
        assert player.screen.world.player.health == 5


async def test_look_and_the_menus_speak_of_the_later_rules():
    game = later("@.#M#/...#.", carrying="sceptre sword", sword_attack=5)
    async with playing(lambda: PlayPage(Run(game))) as player:
        await player.press("i", *"ddd")
        assert "97.5" in player.words
        assert "1 treasure bribes it from within 1" in player.words
        await player.press("q", "enter", "enter")
        assert "The sceptre binds the mercenary for 3 ticks." in player.words


@pytest.mark.parametrize("glyphs", ["emoji", "ascii"])
async def test_a_gate_s_and_a_bulb_s_logic_show_in_play(glyphs):
    game = dungeon("@*x.y", x="switch_door logic=and", y="light_bulb logic=not")
    async with playing(lambda: PlayPage(Run(game)), glyphs=glyphs) as player:
        assert ("|& gate 'and'" in player.text, "O! lit bulb 'not'" in player.text) == (True, True)
        await player.press("i", "d", "d")
        assert "Live beside it now: 1." in player.words


async def test_a_collection_is_played_level_after_level_and_its_bests_are_kept(snapshot, write):
    async with playing(LevelPicker) as player:
        await open_file(player, PUZZLES)
        await player.press("enter")
        await player.press(*"wdad")
        assert "Sokoban · 3 moves" in player.text, "a bump is no move"
        await player.press("d")
        await player.press("r")
        await player.press("d", "d")
        assert "That is a new best!" in player.text
        await player.press("enter")
        assert "puzzles 2: Round the back" in player.text
        await player.press("q")
        assert player.text == snapshot
    renamed = read_collection(write(PUZZLES.read_text().replace("\n#", "\n #", 3), "other.txt"))
    async with playing(lambda: CollectionPage(renamed)) as player:
        assert player.screen.list.index == 1, "it opens on the first level not yet won"
        await player.press("/")
        await player.type("1")
        assert "Your best is 2 moves." in player.text


async def test_a_puzzle_shows_and_offers_only_what_matters_to_it(snapshot):
    state = json.loads((NEW_SAMPLES / "puzzle-save.json").read_text())["state"]
    async with playing(lambda: entry.resume("dungeon", state)) as player:
        await player.press("enter", "p", "b", "g", "tab")
        assert not any(word in player.text for word in ("Health", "Pack", "!"))
        assert player.text == snapshot
        await player.press("?")
        assert ("Undo" in player.text, "Build" in player.text) == (True, False)
        await player.press("q", "m", "d", "a", "a", "enter")
        await player.until("2 moves")


async def test_a_faulty_level_is_listed_refused_and_passed_over(write):
    faulty = read_collection(write(PUZZLES.read_text().replace("#@   #", "#    #"), "a.sok"))
    assert puzzles.following(puzzles.begin(faulty, 1).puzzle, None).puzzle.number == 3
    async with playing(lambda: CollectionPage(faulty)) as player:
        await player.press("down", "enter")
        assert player.words.count("2, line 9: there is no player") == 2


def test_the_samples_of_a_later_game_a_puzzle_and_its_records_open(saves):
    def sample(name):
        return Run.from_state(json.loads((NEW_SAMPLES / name).read_text())["state"])

    game = sample("later-save.json").game
    player = game.world.player
    assert (game.config.player_health, player.treasures, len(player.potions_waiting)) == (20, 1, 1)
    assert game.world.creatures[0].controlled == 2
    game.undo()
    assert game.world.creatures[0].controlled == 0
    puzzle = sample("puzzle-save.json")
    assert (puzzle.puzzle.number, puzzle.game.moves) == (1, 1)
    saves.mkdir()
    (saves / "sokoban.json").write_bytes((NEW_SAMPLES / "sokoban.json").read_bytes())
    assert puzzles.fewest_moves(SaveStore(saves)) == {puzzle.puzzle.fingerprint: 2}


@pytest.mark.parametrize(("controlled", "killer"), [(0, "mercenary"), (3, None)])
def test_the_warning_of_a_deadly_step_follows_portals_and_counts_far_allies(controlled, killer):
    game = later("........Q.......M/@P......P.......Q..............M", player_health=5)
    game.world.creatures[1].controlled = controlled
    assert likely_killer(game.world, parse_command("right")) == killer


def first_screens():
    map_file, config = SAMPLES / "dungeon-map.json", load_config(CONFIG)
    return {
        "Editor": lambda: Editor(Document(Draft.of(read_json(map_file)))),
        "CollectionPage": lambda: CollectionPage(read_collection(PUZZLES)),
        "PlayPage": lambda: PlayPage(Run(Dungeon(load_level(map_file), config=config))),
    }


@pytest.mark.parametrize("presses", [40, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("first", ["Editor", "CollectionPage", "PlayPage"])
async def test_random_keys_and_clicks_break_nothing(first, presses, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = [*"wasd" * 3, *"LBMUucgfvtxpbizmq/+-] ", "enter", "enter", "enter", "tab", "escape"]
    chance = random.Random(first)
    async with playing(session=Guest(tmp_path)) as player:
        for _ in range(presses):
            if isinstance(player.screen, MainMenu):
                await player.app.push_screen(first_screens()[first]())
            await player.press(chance.choice(keys))
            if chance.random() < 0.2:
                kind = chance.choice([events.MouseDown, events.MouseMove, events.MouseUp])
                await player.mouse(kind, (chance.randrange(80), chance.randrange(24)))
            assert player.app.failure is None
