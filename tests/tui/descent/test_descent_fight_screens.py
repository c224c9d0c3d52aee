"""Blow-by-blow fights on the screen and by lines."""

import json

import pytest
from textual import events

from core.descent import Descent
from core.descent.commands import Bash, Fire, Pick, Throw, parse_order
from core.descent.records import Records
from core.dungeon.model.commands import Interact, Use
from tests.core.descent.runs import TODAY, room
from tests.driving import playing
from tui.descent.by_lines import Telling
from tui.descent.fights.page import DescentFightPage
from tui.descent.menu import DescentMenu
from tui.descent.records import recall

FOUR = "....A..../........./....@O.../.r......./........./....B...."


def on(picture, play="", **options):
    return lambda: DescentFightPage(room(picture, **options).go(play))


async def give(player, line):
    """Presses the keys for one command."""
    page, order = player.screen, parse_order(line)
    verbs = {Fire: "1", Throw: "2", Bash: "3", Interact: "enter", Use: "p"}
    if isinstance(order, Pick):
        await player.press(*["down"] * (order.number - 1), "enter")
    elif key := verbs.get(type(order)):
        await player.press(key)
        for _ in range(60):
            if page.aim != order:
                await player.press("]")
        await player.press(key)
    else:
        await player.press(line.replace("wait", "space"))
    if "This move kills you" in player.text:
        await player.press("down", "enter")


@pytest.mark.parametrize(("glyphs", "depth"), [("emoji", "true"), ("ascii", "none")])
async def test_a_still_of_four_tells_who_strikes_where_and_for_how_much(glyphs, depth, snapshot):
    async with playing(on(FOUR, "."), glyphs=glyphs, depth=depth) as player:
        down, up = "v^" if glyphs == "ascii" else "↓↑"
        for text in f"shot {down}3", f"lunge {up}4", "sweep /5", "DANGER", "wait 12":
            assert text in player.text
        assert player.text == snapshot


def test_by_lines_it_is_said_in_words():
    (telling := Telling(room(FOUR))).play("wait")
    out = "\n".join(*telling.said)
    assert "Archer at 6, 2, 4 health: its shot will hit for 3 on 6, 3 to 6, 7, where you" in out
    assert "Harm by move: up 12, right 12, down 12, left 0, wait 12." in out


async def test_each_verb_shows_its_outcome_and_the_same_key_confirms():
    async with playing(on("@M./.../..r/...")) as player:
        game = player.screen.game
        await player.press("1")
        assert "Fire: The mercenary takes 3. You take 2 this tick." in player.text
        await player.press("down")
        assert "The rat dies." in player.text
        await player.press("2")
        assert "It goes off after your next move." in player.text
        await player.press("q", "3")
        assert "The mercenary takes 2 and is stunned. You take 0" in player.text
        assert not game.commands
        await player.press("3", "3")
        assert game.commands == ["bash right"]
        assert "You can bash again in 4 ticks" in player.text


async def test_a_bash_is_first_aimed_where_it_does_most():
    async with playing(on("..M@M/.....")) as player:
        await player.press("3", "3")
        assert player.screen.game.commands == ["bash right"]
    async with playing(on("M@M../.....")) as player:
        await player.press("3", "3")
        assert player.screen.game.commands == ["bash left"]


@pytest.mark.parametrize(("picture", "doing"), [("@.L", "HITS 2"), ("@=L", "can hit 2")])
async def test_a_lancer_is_said_to_strike_only_along_a_clear_line(picture, doing):
    async with playing(on(picture)) as player:
        assert doing in player.text


@pytest.mark.parametrize(("size", "listed"), [((80, 24), 7), ((120, 40), 9)])
async def test_a_tall_screen_lists_more_of_a_crowd(size, listed):
    async with playing(on("...rrr/@..rrr/...rrr"), size) as player:
        assert player.text.count("rat ♥2") == listed


async def test_a_bomb_with_no_target_is_not_aimed_at_ones_feet():
    async with playing(on("@....")) as player:
        await player.press("2", "2", "space")
        assert player.screen.game.commands == ["throw 4 2", "wait"]


async def test_a_trip_stops_with_an_alarm_and_a_held_key_does_not_fight():
    async with playing(on("@" + "." * 12 + "M$", awake=False)) as player:
        page = player.screen
        while not page.game.view().in_danger:
            await player.press("e")
            await player.until(lambda: not page.is_travelling)
        assert "DANGER: the mercenary could hurt you." in player.text
        moves = len(page.game.commands)
        await player.press("e", "up")
        assert (len(page.game.commands), "That way is shut" in player.text) == (moves, True)
        player.app.reaction_seconds = 10
        assert page.is_stray(events.Key("d", "d"), events.Key("d", "d"))
        assert not page.is_stray(events.Key("d", "d"), events.Key("a", "a"))


async def test_the_log_tells_of_a_dodge_and_of_the_dead_only_after_their_blows():
    async with playing(on("A...@/.....", ".")) as player:
        await player.press("down")
        assert "The archer's shot misses you." in player.text
    async with playing(on("A...@")) as player:
        await player.press("2")
        assert "Standing still would cost you 3 or more." in player.words
        await player.press("2", "space")
        hit, killed = (player.words.index(text) for text in ("shot hits you", "blast kills"))
        assert hit < killed


async def test_those_who_die_together_share_a_sentence():
    async with playing(on("@....pr/......A", awake=False)) as player:
        await player.press("1", "1", "space")
        assert "The blast kills the rat and the archer." in player.words


async def test_a_preview_names_an_ally_and_one_who_slips_out_of_sight_is_kept_in_mind():
    async with playing(on("@.M.r", "interact 4 2", carrying="treasure bomb")) as player:
        await player.press("2")
        assert "YOUR mercenary" in player.words
    async with playing(on("@....Z/.#####/......")) as player:
        await player.press("down")
        assert "Z. zombie       last seen" in player.text


async def test_a_shot_at_a_puffball_shows_its_burst():
    async with playing(on("@....pr/......r", awake=False)) as player:
        await player.press("1")
        assert "If you stand still, the rat dies (×2)." in player.words
        await player.press("1", "space")
        assert ("kills the rat (×2)." in player.text, "wake" in player.text) == (True, False)


async def test_leaving_a_fight_is_asked_about_and_a_new_run_offers_the_last():
    async with playing(DescentMenu) as player:
        await player.press("enter")
        await player.until("Who goes down?")
        await player.press("enter")
        while "DANGER" not in player.text:
            await player.press("e")
            await player.until(lambda: not player.screen.is_travelling)
        await player.press("q")
        assert "Leave in mid-fight?" in player.text
        await player.press("down", "enter", "down", "enter")
        await player.until("Continue the last run")
        await player.press("down", "down", "down", "enter")
        await player.until("DANGER")


async def test_a_deadly_move_is_asked_about_and_the_end_names_the_way_out():
    async with playing(on("A..@/....", ".", carrying="", health=3)) as player:
        assert all(cost in player.text for cost in ("↓0", "wait KO"))
        await give(player, "wait")
        assert "Killed by an archer on floor 1" in player.text
        assert "At tick 1, 1 move before the end, 'down' could have saved you." in player.words


async def test_stairs_name_prize_and_danger_and_the_merchant_waits_for_an_answer(snapshot):
    async with playing(on(">@>", carrying="treasure treasure", floor=2)) as player:
        await player.press("g")
        assert all(word in player.words for word in ("Prize: ", "Danger: ", "A merchant sells"))
        await player.press("q", "left")
        assert player.text == snapshot
        await player.press("q", "space")
        await player.until("A merchant")
        await player.press("enter")
        assert "Floor 3 of 10" in player.text


async def test_a_kit_is_asked_for_and_a_win_opens_the_next_tier():
    async with playing(DescentMenu) as player:
        await player.press("down", "right")
        assert "A win on tier 1 opens the next." in player.text
        player.app.store.amend("descent", Records, lambda _: Records(tier_won=1))
    async with playing(DescentMenu) as player:
        assert "Tier 2 adds: " in player.text
        await player.press("enter")
        await player.until("Who goes down?")
        await player.press("down", "enter")
        assert player.screen.game.options == {"tier": "2", "kit": "ranger"}


def test_the_command_line_takes_a_kit_and_a_tier(triptych):
    run = "dungeon", "descent", "run", "--json"
    state = json.loads(triptych(*run, "--seed", 1, "--kit", "Sapper", "--tier", 3, stdin="").out)
    assert (state["kit"], state["tier"]) == ("sapper", 3)
    assert "the same for everyone" in triptych(*run, "--daily", "--tier", 2, stdin="").err


@pytest.mark.slow
@pytest.mark.parametrize("kit", TODAY.kits)
async def test_a_whole_run_is_played_by_keys(kit):
    game = Descent(TODAY, 1, {"kit": kit})
    bot = game.bot("tactician", "player")
    async with playing(lambda: DescentFightPage(game)) as player:
        while not game.over:
            given, line = len(game.commands), bot.command(game.view())
            await give(player, line)
            assert game.commands[given:] == [line], player.text
        assert (game.stage > 5, "Begin a new run" in player.text) == (True, True)
        assert recall(player.app.store).tier_won == (game.over == "won")


async def test_a_deadly_step_names_a_move_that_is_safe_and_no_bump_into_a_wall():
    async with playing(on("@.r", carrying="", health=1)) as player:
        await player.press("right")
        assert "through 'wait'." in player.words
