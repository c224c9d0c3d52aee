"""The picker and the game's screen, played by keys and clicks."""

import os
import shutil

import pytest
from rich.cells import cell_len

from core.dungeon import Dungeon, load_level, solve
from core.dungeon.formats.catalogue import built_in
from tests.core.dungeon.sketch import SAMPLES, WINS, commands, dungeon, sketch
from tests.driving import SIZES, playing
from tui.dungeon.run import Run
from tui.dungeon.screens.picker import LevelPicker
from tui.dungeon.screens.play import PlayPage


def on(picture, goal=None, **options):
    return lambda: PlayPage(Run(dungeon(picture, goal, **options)))


def level(name):
    return lambda: PlayPage(Run(Dungeon(load_level(name), seed=1), name))


def picker():
    return LevelPicker(seed=1)


def field(player):
    """The map's part of a screen of 80x24."""
    return "".join(strip.crop(0, 52).text for strip in player.strips[1:17])


def game(player):
    return next(s for s in player.app.screen_stack[::-1] if isinstance(s, PlayPage)).run.game


async def test_a_level_is_won_by_keys_alone_and_remembered(snapshot, saves):
    async with playing(picker) as player:
        assert player.text == snapshot(name="picker")
        await player.press("down", "enter", *commands(WINS["first-steps"]))
        assert "You won in 40 moves on standard" in player.text
        assert player.text == snapshot(name="victory")
        assert not list(saves.glob("autosaves/*"))
        await player.press("enter")
        assert "Dungeon · Lock and key" in player.text
    async with playing(picker) as player:
        assert "1 of 16 levels won" in player.text
        assert "▸  2 Lock and key" in player.text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("glyphs", ["emoji", "ascii"])
async def test_the_screen_in_the_middle_of_a_game(size, glyphs, snapshot):
    async with playing(level("the-gauntlet"), size, glyphs) as player:
        await player.press(*commands(WINS["the-gauntlet"])[:22])
        assert "sword" in player.text
        assert player.text.isascii() == (glyphs == "ascii")
        assert {strip.cell_length for strip in player.strips} == {size[0]}
        assert player.text == snapshot


async def test_every_level_s_name_and_lesson_fit_the_picker():
    async with playing(picker) as player:
        for name in built_in():
            await player.press("down")
            shown = load_level(name)
            assert shown.name in player.text
            assert shown.lesson.split()[-1] in player.text


async def test_arrows_wasd_and_hjkl_walk_and_u_takes_it_back():
    async with playing(on("@")) as player:
        await player.press("right", "d", "l", "down", "s", "j", "a", "h", "w", "k", "space")
        assert (game(player).at, game(player).world.tick) == ((1, 1), 11)
        await player.press(*"u" * 12)
        assert (game(player).at, game(player).world.tick) == ((0, 0), 0)
        assert "nothing to undo" in player.text


async def test_the_camera_follows_the_player():
    async with playing(on("@" + "." * 60 + ">")) as player:
        assert "🏁" not in field(player)
        await player.press(*"d" * 58)
        assert {"🧙", "🏁"} <= set(field(player))


async def test_the_sidebar_shows_timers_uses_and_what_is_done():
    async with playing(on("@s?$S..>", "treasure and exit")) as player:
        await player.press("d", "d", "d", "p")
        assert "Invisibility potion" in player.text
        await player.press("enter")
        for line in "invisible, 9 ticks", "[✓] treasure", "[ ] reach the exit", "sword 4 left":
            assert line in player.text


async def test_look_explains_a_tile_and_forecasts_the_fight(snapshot):
    async with playing(on("@.A")) as player:
        await player.press("i", "d", "d")
        assert "would leave you 84.8 of your 120 health" in player.text
        assert player.text == snapshot
        await player.press("space", "q", "d")
        assert game(player).moves == 1
        assert "Assassin: 80 - 72 - 8 = 0. You: 120 - 32 - 3.2 = 84.8." in player.text


async def test_build_shows_what_is_missing(snapshot):
    async with playing(on("@", carrying="wood wood arrow key")) as player:
        await player.press("b")
        assert "lacks 2 arrows" in player.text
        assert player.text == snapshot
        await player.press("enter")
        assert "You build the shield." in player.text


async def test_no_recipe_is_cut_short_and_counts_have_their_plural():
    async with playing(on("@")) as player:
        await player.press("b", "down")
        assert "…" not in player.text
        assert "It lacks 2 wood; 1 treasure, 1 key or 1 sun stone." in player.words
    async with playing(on("@", carrying="wood arrow arrow arrow")) as player:
        await player.press("b")
        assert "takes 1 wood, 3 arrows" in player.text


async def test_a_fight_that_may_be_lost_says_so_first():
    async with playing(on("@#H", carrying="sword armour")) as player:
        await player.press("i", "d", "d")
        assert "A fight now would kill you about" in player.text


@pytest.mark.parametrize("keys", [["b"], ["p"], ["Z"], ["enter"], ["d"]])
async def test_no_box_hides_the_player(keys):
    async with playing(on("G@>", "exit", carrying="bomb time_turner")) as player:
        await player.press(*keys)
        assert not isinstance(player.screen, PlayPage)
        assert "🧙" in field(player)


async def test_the_legend_names_things_as_they_are_drawn():
    picture = on("@k*+x=D", x="wire wall")
    async with playing(picture, (120, 40)) as player:
        await player.press("d")
        for name in "boulder on a switch", "wire (live)", "wire in a wall", "gate (open)":
            assert name in player.text
        assert "🔓 door for your key" in player.text


async def test_a_short_legend_keeps_the_nearest():
    async with playing(on("@?#awhbsro$u>")) as player:
        assert "invisibility potion" in player.text
        assert "sun stone" not in player.text


async def test_interact_lists_costs_and_warns_of_needed_treasure(snapshot):
    async with playing(on("G@.M/.A.$", "treasure", carrying="treasure sword")) as player:
        await player.press("enter")
        for cost in "costs a use of the sword", "costs 1 treasure", "no One Ring":
            assert cost in player.text
        assert player.text == snapshot
        await player.press("down", "enter")
        assert "Spend treasure?" in player.text
        await player.press("enter")
        assert game(player).moves == 0
        await player.press("enter", "down", "enter", "down", "enter")
        assert "Treasure that the goal needs has been spent." in player.text


async def test_a_stuck_boulder_is_told_and_undone(snapshot):
    async with playing(on("######/#....#/#@O..#/#.._.#/######", "boulders")) as player:
        await player.press("d")
        assert "can no longer be met" not in player.text
        await player.press("d")
        assert player.text == snapshot
        await player.press("down", "down", "enter", "w", "a", "t")
        await player.until("can no longer be met")
        await player.press("enter")
        assert game(player).where("boulder") == [(3, 2)]
        assert "impossible" not in player.text


async def test_no_undo_is_offered_where_the_goal_never_could_be_met():
    async with playing(on("@.", "exit")) as player:
        await player.press("d", "t")
        await player.until("The goal cannot be met: there is no exit.")
        assert isinstance(player.screen, PlayPage)


async def test_following_the_hints_wins():
    async with playing(on("######/#k@D>#/######", "exit")) as player:
        for way, purpose in [
            ("left", "fetch the key"),
            *[("right", "open the door")] * 2,
            ("right", "reach the exit"),
        ]:
            await player.press("t")
            await player.until(f"Hint: go {way}, to {purpose}.")
            await player.press(way)
        assert "Victory" in player.text


async def test_travel_by_key_opens_a_door_and_by_click_goes_on():
    async with playing(on("@k.D.>", "exit")) as player:
        await player.press("d", "m", "]", "enter")
        await player.until(lambda: not player.screen.is_travelling)
        assert game(player).at == (3, 0)
        x, y = player.find("🧙")
        await player.click((x + 4, y))
        await player.until("Victory")


async def test_travel_refuses_a_tile_with_no_way_to_it():
    async with playing(on("@#")) as player:
        await player.press("m", "d", "enter")
        assert "no clear way" in player.text


async def test_death_offers_undo_and_retry(snapshot):
    async with playing(on("@.x", x="swamp movement_factor=9" + " assassin" * 3)) as player:
        await player.press("d", "d")
        assert "This step would probably be your last." in player.text
        await player.press("enter")
        assert game(player).moves == 1
        await player.press("d")
        await player.press("down", "enter")
        assert player.text == snapshot
        await player.press("u")
        assert (game(player).moves, game(player).dead) == (1, False)
        await player.press("d")
        await player.press("down", "enter")
        await player.press("r")
        assert game(player).moves == 0
        assert "120/120" in player.text


async def test_time_is_turned_back_from_a_menu_and_the_journal_tells_it(snapshot):
    async with playing(on("@t......")) as player:
        await player.press(*"dddddd", "Z", "down", "enter")
        assert "older self, 5 ticks" in player.text
        await player.press("tab")
        assert "Time runs back 5 ticks." in player.text
        assert player.text == snapshot


@pytest.mark.parametrize(("glyphs", "dead", "live"), [("safe", "─", "═"), ("ascii", "#-", "#=")])
async def test_a_live_wire_can_be_seen_even_in_a_wall(glyphs, dead, live):
    async with playing(on("@O_x=", x="wall wire"), glyphs=glyphs) as player:
        assert dead in field(player)
        assert live not in player.text
        await player.press("d")
        assert live in player.text


async def test_without_colour_letters_tell_the_pairs():
    async with playing(on("@PQkEQP"), depth="none") as player:
        assert "PbPrk1D2PrPb" in player.text


async def test_saves_of_one_name_all_stay_and_continue_finds_the_last_move(saves):
    async with playing(level("first-steps")) as player:
        for _ in range(2):
            await player.press("d", "S")
            await player.type("mine")
        await player.press("s")
    assert len(list(saves.glob("named/*"))) == 2
    async with playing() as player:
        assert "First steps, tick 3, 120 health" in player.text
        await player.press("enter")
        assert game(player).world.player.at == (5, 4)
        await player.press("u")
        assert game(player).world.player.at == (5, 3)


async def test_the_game_goes_on_when_nothing_can_be_saved(saves):
    saves.write_text("a file, where the folder should be")
    async with playing(level("first-steps")) as player:
        await player.press("d")
        assert ("NOT SAVED: not a directory" if os.name == "posix" else "NOT SAVED") in player.text
        await player.press(*commands(WINS["first-steps"])[1:])
        assert "NOT SAVED" in player.words
        assert "Victory" in player.text


async def test_the_stored_samples_still_open(saves):
    (saves / "named").mkdir(parents=True)
    for name in "dungeon-save.json", "dungeon-draft.json":
        shutil.copy(SAMPLES / name, saves / "named")
    shutil.copy(SAMPLES / "dungeon-progress.json", saves / "dungeon.json")
    async with playing(picker) as player:
        assert "1 of 16 levels won" in player.text
        assert "‹ hard ›" in player.text
        await player.click("Saved games")
        await player.click("A journey")
        assert "older self, 4 ticks" in player.text
        await player.press("q")
        await player.click("A draft")
        assert "unsaved changes" in player.text


async def test_endless_goes_deeper_and_is_taken_up_again():
    async with playing(picker) as player:
        await player.press("left")
        await player.click("Endless")
        await player.until("Endless, floor 1")
        assert game(player).mode == "peaceful"
        for step in solve(game(player)).steps:
            player.screen.play(step.command)
        await player.until("Go deeper")
        await player.press("enter")
        await player.until("Endless, floor 2")
        await player.press("q")
        await player.click("Endless")
        assert "Go on to floor 2" in player.text


async def test_any_file_opens_from_the_picker_and_its_words_stay_text(write):
    content = sketch("@k>", "exit", k="key key=[b]{0}") | {"name": "[red]x\x1b[2J", "lesson": "[/]"}
    async with playing(picker) as player:
        await player.press("o", "enter")
        await player.type(str(write("{", "cut.json")))
        assert "cut.json" in player.text.replace("\n ", "")
        await player.press("o", "enter")
        await player.type(str(write(content)))
        await player.press("d")
        for text in "[red]x?[2J", "[/]", "key [b]{0}":
            assert text in player.text
        assert all(cell_len(line) <= 80 for line in player.text.splitlines())
