import json
from copy import deepcopy

import pytest
from textual.events import MouseDown, MouseMove, MouseUp

from core.battle import load_units
from core.battle.model.board import Side
from tests.core.battle.lanes import UNITS
from tests.driving import SIZES, playing
from tests.tui.battle.arena import armies, sandbox, tile
from tui.battle.screens.fight import FightPage
from tui.battle.wording import explain


async def test_battles_menu_and_a_ready_made_fight(snapshot):
    async with playing() as player:
        await player.press("enter")
        assert player.text == snapshot
        await player.click("Watch a fight")
        await player.until(lambda: player.screen.replay.now.tick > 0)
        assert "Battle · Fight" in player.text


@pytest.mark.parametrize(("fight", "size"), [("everyone", SIZES[0]), ("skirmish", SIZES[1])])
async def test_setup(snapshot, size, fight):
    async with sandbox(fight, size=size) as player:
        await player.until("Draw")
        await player.until(lambda: "…" not in player.text.partition("Win odds")[2][:400])
        for word in ("player", "neutral", "opponent", "[Start Battle]", "bin", "Athlete"):
            assert word in player.text
        assert player.text == snapshot


async def test_a_whole_game_by_keys_alone():
    async with sandbox() as player:
        assert player.screen.lineup.scenario.rows == 1
        await player.press("+", "3", "enter", "left", "2", "enter", "tab", "down", "1", "enter")
        await player.press("m", "up", "right", "enter")
        lineup = [("bouncer", 10, 1), ("archer", 9, 1), ("athlete", 23, 1)]
        assert armies(player) == lineup
        await player.press("space", "+", "+", "+", "+")
        await player.until("Read the report")
        assert "Victory" in player.text
        await player.press("enter")
        assert (armies(player), player.screen.lineup.scenario.rows) == ([], 1)
        await player.press("r")
        assert (armies(player), player.screen.lineup.scenario.rows) == (lineup, 2)


@pytest.mark.parametrize("size", [SIZES[0], pytest.param(SIZES[1], marks=pytest.mark.slow)])
async def test_a_whole_game_by_mouse(size):
    async with sandbox(size=size) as player:
        await player.click("[+]")
        await player.drag(player.find("🔪"), tile(player, 3, 2))
        await player.drag(player.find("🦍"), tile(player, 25))
        await player.drag(player.find("💉"), tile(player, 30, 2))
        await player.drag(tile(player, 3, 2), tile(player, 10))
        await player.drag(tile(player, 30, 2), player.find("bin"))
        assert armies(player) == [("rogue", 10, 1), ("bouncer", 25, 1)]
        await player.click("[Start Battle]")
        for _ in range(4):
            await player.click("[+]")
        await player.until("Read the report")
        assert "Defeat" in player.text
        await player.click("Continue")
        assert "Battle · Setup" in player.text
        assert armies(player) == []


async def test_drags_that_arrive_in_one_burst_keep_their_order():
    async with sandbox("athlete 10 | rogue 21") as player:
        for start, end in (
            (player.find("🦍"), tile(player, 3)),
            (tile(player, 10), player.find("bin")),
        ):
            for kind, (x, y) in (MouseDown, start), (MouseMove, end), (MouseUp, end):
                player.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await player.settle()
        assert armies(player) == [("bouncer", 3, 1), ("rogue", 21, 1)]


async def test_a_bad_drop_says_why_and_loses_nothing():
    async with sandbox("athlete 10, archer 9 | rogue 21") as player:
        before = armies(player)
        for target, reason in [
            (tile(player, 15), "neutral zone"),
            (tile(player, 9), "taken by the Archer"),
            ((40, 3), "Drop units on a tile"),
        ]:
            await player.drag(tile(player, 10), target)
            assert reason in player.text
            assert armies(player) == before
        await player.click(tile(player, 10))
        await player.press("m", "right", "enter")
        assert "neutral zone" in player.text
        await player.press("q")
        assert armies(player) == before


async def test_a_unit_moved_into_the_other_zone_changes_sides():
    async with sandbox("athlete 10 | rogue 30") as player:
        await player.press("m", "tab", "m")
        assert player.screen.lineup.scenario.army(Side.PLAYER) == ()
        await player.press("space")
        assert "The player side is empty" in player.text


async def test_remove_clear_and_undo():
    async with sandbox("athlete 10, archer 9 | rogue 21") as player:
        before = armies(player)
        await player.press("x")
        assert armies(player) == before[1:]
        await player.press("X")
        assert armies(player) == []
        await player.press("u", "u")
        assert armies(player) == before
        await player.press("u")
        assert "nothing to undo" in player.text


async def test_a_removed_rows_units_come_back_with_it():
    async with sandbox("athlete 10, archer 9,2 | rogue 21,2") as player:
        before = armies(player)
        await player.press("-")
        assert "2 units set aside" in player.text
        await player.press("-")
        assert "from 1 to 7 rows" in player.text
        await player.press(*"+" * 7)
        assert (armies(player), player.screen.lineup.scenario.rows) == (before, 7)


async def test_the_bar_explains_the_chosen_unit_and_the_cursor_a_placed_one():
    async with sandbox("frost_mage 9 | rogue 21") as player:
        await player.press("2")
        assert "Shoots a random enemy within 5 every 1.2 s for 8" in player.words
        await player.press("left")
        assert "Frost Mage · 12 HP" in player.text
        for _ in UNITS.placeable:
            await player.press("]")
            assert f"{UNITS.by_id[player.screen.chosen].name} · " in player.text


async def test_line_ups_are_saved_and_opened_by_name(snapshot):
    async with sandbox("athlete 10 | rogue 21") as player:
        await player.press("S", *"mine", "enter", "X", "o")
        assert player.text == snapshot
        await player.press("up", "up", "enter")
        assert armies(player) == [("athlete", 10, 1), ("rogue", 21, 1)]


async def test_a_scenario_file_opens_through_the_picker(write, monkeypatch, snapshot):
    file = write({"player": [{"unit": "bard", "col": 4, "row": 1}]}, "maps.json")
    write("{", "broken.json")
    monkeypatch.chdir(file.parent)
    async with sandbox() as player:
        await player.press("o", "up", "enter")
        assert player.text.partition("\n")[2] == snapshot
        await player.press("up", "enter")
        assert armies(player) == [("bard", 4, 1)]
        await player.press("o", "up", "enter", "enter", *"broken.json", "enter")
        assert "the JSON ends too early" in player.words
        assert armies(player) == [("bard", 4, 1)]


async def test_edited_units_take_effect_and_a_broken_edit_keeps_the_last_good_data(write):
    data = deepcopy(UNITS.to_json())
    file = write(data, "units.json")
    async with sandbox("athlete 10 | rogue 21", load_units(file), file) as player:
        data["units"][0]["stats"]["health"] = 777
        file.write_text(json.dumps(data))
        await player.until("777 HP")
        data["units"][0]["stats"]["health"] = -5
        file.write_text(json.dumps(data))
        await player.until("(athlete).stats.health")
        assert "greater than or equal to 1" in player.words
        await player.press("space")
        assert player.screen.replay.units.by_id["athlete"].stats.health == 777


async def test_names_from_a_units_file_stay_text(write):
    data = deepcopy(UNITS.to_json())
    data["units"][0] |= {"name": "[b]{who}\x1b[2J", "emoji": "A"}
    async with sandbox("athlete 10 | rogue 21", load_units(write(data))) as player:
        assert "[b]{who}?[2J" in player.text
        await player.press("space", "f", "up", "up", "up", "enter")
        assert "A  [b]{who}?[2J" in player.text


async def test_odds_appear_in_the_background():
    async with sandbox("bouncer 10 | athlete 21") as player:
        await player.until(lambda: "Player 100%" in player.words)
        await player.press("x")
        assert "100%" not in player.text


async def test_the_computer_drafts_while_the_screen_answers_keys():
    async with sandbox("bouncer 10, archer 9 | bard 21") as player:
        await player.press("O", "up", "enter", "3")
        assert "drafting" in player.text
        assert "Bouncer · 28 HP" in player.text
        await player.press("O", "enter")
        await player.until("starts the battle")
        assert armies(player)[2:] != [("bard", 21, 1)]
        assert player.screen.lineup.scenario.cost(Side.OPPONENT, UNITS) <= 49 + 36


async def test_the_seed_can_be_set():
    async with sandbox("athlete 10 | rogue 21") as player:
        await player.press("n", *"x", "enter")
        assert "not a whole number" in player.text
        await player.press("n", *"4711", "enter", "space")
        assert isinstance(player.screen, FightPage)
        assert "Seed 4711" in player.words


async def test_any_of_many_units_is_chosen_with_arrows_and_enter(write):
    data = deepcopy(UNITS.to_json())
    data["units"] += [data["units"][0] | {"id": f"u{n}", "name": f"No. {n}"} for n in range(30)]
    async with sandbox(units=load_units(write(data))) as player:
        await player.press("b", "up", "enter", "enter")
        assert armies(player) == [("u29", 10, 1)]
        assert "No. 29 · 15 HP" in player.text


async def test_the_bar_shows_prices_and_with_room_names():
    async with sandbox() as player:
        assert ("Bouncer" in player.text, "20 36 49" in player.words) == (False, True)
        await player.resize(120, 40)
        assert "3🦍 Bouncer 49" in player.text


async def test_every_unit_is_explained_whole_on_the_smallest_screen():
    async with sandbox() as player:
        for name in UNITS.placeable:
            player.screen.choose(name)
            player.screen.redraw()
            await player.settle()
            assert explain(UNITS.by_id[name], UNITS) in player.words


async def test_the_terminals_cursor_rests_on_the_boards():
    async with sandbox() as player:
        await player.press("left")
        assert tuple(player.screen.pointed_at) == tile(player, 9)
