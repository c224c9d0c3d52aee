"""The set-up, the log, the notebook and the reveal, played by keys."""

import re

import pytest
from textual import events

from core.terra import Labyrinth, Terra, generate, parse
from core.terra.model.things import Level, Rules, Seat, seats_for
from tests.core.terra.positions import field
from tests.driving import SIZES, playing
from tests.samples import SAMPLES
from tui.terra.entry import first_screen
from tui.terra.screens.local_game import LocalGame
from tui.terra.screens.log import LogPage


def screen_of(content):
    return lambda: LocalGame(Terra(Labyrinth.from_json(content)))


def duel():
    walls = [((2, 2), "down"), ((1, 1), "right", 2), ((3, 1), "down")]
    return screen_of(field((1, 2), (4, 2), treasure=(4, 1), walls=walls, hospital=(2, 2)))


ALONE = screen_of(field((1, 1), concrete_factory=(1, 3)))


@pytest.mark.parametrize("size", SIZES)
async def test_a_game_won_by_typing_and_its_reveal(size, snapshot, saves):
    async with playing(duel(), size) as player:
        for line in "go east", "move left", "shoot down; fire e; n", "w", "throw grenade north; e":
            await player.type(line)
        assert "Blue is alive again" in player.text
        assert "Blue's notebook + Re" in player.text
        assert player.text == snapshot(name="log")
        for line in "pass", "e", "pass", "e", "pass", "e":
            await player.type(line)
        assert "Red wins! Press enter" in player.text
        assert not list(saves.glob("autosaves/*"))
        await player.press("enter")
        assert player.text == snapshot(name="reveal")
        x, y = player.screen.pointed_at
        assert x < size[0] // 2
        assert "Re" in "".join(line[x - 4 : x + 8] for line in player.text.splitlines()[y : y + 3])
        await player.mouse(events.MouseScrollUp, "and wins!")
        await player.until("newer")
        await player.press("up", "right", "tab")
        assert "turn 1 of 11" in player.text
        assert "Red goes right, into a Hospital." in player.text
        assert "Blue's notebook ─" in player.text  # Not joined yet.
        await player.press("space")
        await player.until("turn 2 of 11")


async def test_the_notebook_in_ascii_and_on_its_own_screen(snapshot):
    async with playing(duel(), glyphs="ascii") as player:
        for line in "shoot w; shoot n; grenade w; e", "shoot s; w", "s", "w", "map":
            await player.type(line)
        assert player.text.isascii()
        assert player.text == snapshot
        await player.press("tab")
        assert "There is no other fragment." in player.text
        await player.press("q")
        await player.type("notebook")
        assert "'s notebook" not in player.text
    async with playing(duel()) as player:
        assert "'s notebook" not in player.text  # The choice is remembered.


async def test_the_set_up_starts_the_chosen_game(snapshot):
    async with playing(first_screen) as player:
        assert player.text == snapshot
        await player.press(*["down"] * 5, "enter")
        await player.type("[b]Ann")
        await player.press("down", "down", "left", "down", "down", "down", "right")  # Classic.
        await player.press("down", "right", "down", "down", "left", "down", "down", "right")
        await player.press("pagedown", "enter")
        await player.type("seven")
        assert "'seven' is not a whole number" in player.text
        await player.press("enter")
        await player.type("7")
        await player.click("Hospitals")
        await player.press("space")
        assert "6 wide and 5 high, with no" in player.text
        assert "[b]Ann's turn, before the move: go  shoot  grenade  pass  say" in player.text
        assert "Green hunter" in player.text
        setup = player.screen.setup
        assert (setup.rules, setup.locations.count("hospital")) == (Rules(pits=2), 2)
        await player.type("resign")
        await player.type("reveal")
        await player.until("seed 7")
    async with playing(first_screen) as player:
        await player.press("enter")
        assert "[b]Ann's turn" in player.text  # Names are remembered.


async def test_quick_start_save_and_continue():
    async with playing() as player:
        await player.click("TerraIncognita")
        await player.press("enter")
        assert "Blue hunter" in player.text
        assert "asleep on the treasure" in player.text
        await player.type("pass; say still here")
        assert "Round 2 of 250" in player.text  # The hunter has answered.
        await player.type("save Friday")
        assert "Saved as Friday." in player.text
    async with playing() as player:
        assert "The Wilds 5x5, round 2" in player.text
        assert len(player.app.store.saves()) == 2
        await player.press("enter")
        assert "Round 2 of 250" in player.text
        assert "Red says: still here" in player.text


async def test_a_labyrinth_file_opens_from_the_set_up():
    async with playing(first_screen) as player:
        await player.press("down", "down", "down", "enter", "enter")
        await player.type(str(SAMPLES / "terra-labyrinth.json"))
        assert "Zoë wakes in the dark." in player.text


async def test_a_built_in_labyrinth_gives_its_advice(snapshot):
    async with playing(first_screen) as player:
        await player.press("down", "enter", "down")
        assert player.text == snapshot
        await player.press("enter")
        assert "TerraIncognita · The bear" in player.text
        assert "A bear copies every step." in player.text


async def test_a_turn_flows_past_the_concrete_unless_the_player_holds_it():
    async with playing(ALONE) as player:
        await player.press(*"fire", "left", "down", "down", "right")
        assert "Red shoots left: a wall" in player.text
        assert "Round 4 of" in player.text
        await player.type("e; w")
        assert "Round 6 of" in player.text
        await player.type("e; concrete up")
        assert "Red pours concrete up: a new wall" in player.words
        await player.type("hold")
        await player.type("w; w")
        assert "after the move: concrete  end" in player.text
        await player.press("enter")
        assert "Round 9 of" in player.text
        assert "keeps the concrete" not in player.text


async def test_a_screen_whose_referee_is_elsewhere_asks_once_to_end_an_idle_turn():
    game, sent = Terra(Labyrinth.from_json(field((1, 1), concrete_factory=(2, 1)))), []
    game.play("e")
    page = LogPage(game.setup, ["Red"])
    page.send = sent.extend
    async with playing(lambda: page) as player:
        page.hear(game.messages)
        page.hear([])
        await player.until(lambda: sent)
        assert sent == parse("end")


async def test_an_arrow_tapped_twice_does_not_spend_the_next_persons_move():
    async with playing(duel()) as player:
        player.app.reaction_seconds = 1000
        await player.press("up", "up", "up")
        assert "Blue's turn" in player.text
        assert "Blue goes" not in player.text
        await player.press("down")
        assert "Blue goes down." in player.text
    async with playing(ALONE) as player:
        player.app.reaction_seconds = 1000
        await player.press("right", "right")
        assert "Round 3 of" in player.text
    async with playing(duel()) as player:
        player.app.reaction_seconds = 1000
        await player.press("up", *"pass", "enter")
        assert "Blue stays put." in player.text  # A double letter is no double tap.


async def test_a_refusal_goes_when_the_player_types_on_or_the_turn_changes():
    async with playing(duel()) as player:
        await player.type("concrete up")
        assert "Red has no concrete" in player.text
        await player.press("m")
        assert "Red has no concrete" not in player.text
        await player.press("escape")
        await player.type("concrete up")
        with player.screen.acting():
            player.screen.send(parse("pass"))  # as a host's clock would
        await player.settle()
        assert "Blue's turn" in player.text
        assert "Red has no concrete" not in player.text


async def test_a_paste_is_one_line_that_waits_for_enter():
    async with playing(ALONE) as player:
        await player.paste("go right\r\n\ngo down\n")
        assert "> go right;go down" in player.text
        assert "Round 1 of" in player.text
        await player.press("enter")
        assert "Round 3 of" in player.text


async def test_a_game_that_nobody_touched_is_not_saved():
    game = Terra(generate(1, players=seats_for([Level.HUNTER, None])), 1)
    async with playing(lambda: LocalGame(game)) as player:
        await player.type("concrete up")
        await player.type("status")
        assert player.app.store.saves() == []
        await player.type("pass")
        assert len(player.app.store.saves()) == 1
    bots = Terra(generate(1, players=seats_for([Level.HUNTER])), 1)
    async with playing(lambda: LocalGame(bots)) as player:
        await player.until("Only bots are playing")
        assert len(player.app.store.saves()) == 1


async def test_a_rematch_keeps_the_score_and_the_seed_shows_only_at_the_end():
    async with playing(screen_of(field((4, 1), (1, 4), treasure=(5, 1)))) as player:
        await player.type("rematch")
        assert "not over yet" in player.text
        assert "seed" not in player.text
        for line in "e", "pass", "e":
            await player.type(line)
        assert "Score: Red 1, Blue 0." in player.text
        assert "seed 0" in player.text
        await player.press("enter", "n")
        assert "Red 1, Blue 0 · Round 1 of 200" in player.text
        await player.type("resign")
    async with playing() as player:
        await player.press("enter")
        await player.type("resign")
        await player.type("rematch")
        assert "Red 1, Blue 0 · Round 1 of 200" in player.text


async def test_history_and_completion():
    async with playing(ALONE) as player:
        line = player.screen.line
        await player.press(*"sh", "tab", "l", "tab")
        assert line.value == "shoot left"
        await player.press("enter", *"s", "tab")
        assert "shoot  say  status  seek  save" in player.text
        await player.press("escape", *"pass", "enter", "enter")
        assert line.value == "pass"
        await player.press("up", "up")
        assert line.value == "shoot left"
        await player.type("e")  # Typing replaces what was recalled.
        assert "Red goes right." in player.text


async def test_a_typo_gets_a_suggestion_and_costs_nothing():
    async with playing(ALONE) as player:
        await player.type("e; shot left")
        assert "did you mean 'go right; shoot left'?" in player.text
        await player.type("notebok")
        assert "did you mean 'notebook'?" in player.text
        await player.type("e; map")
        assert "'map' goes on a line of its own" in player.text
        await player.type("exit")
        assert "a gap in the outer wall" in player.text
        await player.type("notebook own")
        assert "add 'on' or 'off', not 'own'" in player.text
        await player.type("reveal")
        assert "stays hidden" in player.text
        assert "Round 1 of" in player.text


async def test_the_prompt_shows_how_a_line_is_read_and_takes_answers():
    async with playing(ALONE) as player:
        await player.press(*"fire s, then walk ea")
        assert "Red's turn" in player.text  # The last word is only begun.
        await player.press(*"ts")
        assert "Did you mean shoot down; go right? Tab takes it." in player.text
        await player.press("tab")
        assert "Read as: shoot down, then go right" in player.text
        await player.press("enter", *"shoot", "enter")
        assert "Shoot which way?" in player.text
        await player.press("up", *"shoot", "enter", "escape", "down")
        assert "Red shoots up: a wall" in player.text
        await player.press(*"pour n")
        assert "concrete up   but Red has no concrete" in player.text
        await player.press("escape", *"rifle n")
        assert "go up   but that is a step; you may want 'shoot up'" in player.text
        await player.press("escape")
        for line in "hold still", "where am I?":
            await player.type(line)
        assert "Red is 1 right and 1 down from the starting tile." in player.words
        assert "Round 4 of" in player.text
        await player.type("show me the map")
        assert "Round 4 of" not in player.text


async def test_enter_takes_a_ghost_to_the_hospital_that_its_notebook_shows():
    async with playing(screen_of(field((1, 1), hospital=(2, 1), bears=[(5, 1)]))) as player:
        await player.type("seek")
        assert "is for a ghost" in player.text
        await player.type("e; e; e; e")
        assert "(enter seeks a Hospital)" in player.text
        await player.press("enter", "enter", "enter")
        assert "Red is alive again" in player.text


async def test_enter_passes_a_turn_in_the_swamp():
    async with playing(screen_of(field((1, 1), swamp=(2, 1)))) as player:
        await player.press("right")
        assert "enter pass" in player.text
        await player.press("enter", "enter")
        assert "Round 3 of" in player.text


async def test_enter_rides_on_from_a_pit_and_does_not_repeat_the_last_line():
    pits = field((1, 1), more={"pits": [(2, 1), (3, 3)]})
    async with playing(screen_of(pits)) as player:
        await player.type("go right")
        await player.press("enter")
        assert "Red rides on to the next pit" in player.text


async def test_a_player_named_after_a_colour_has_that_colour_in_any_seat():
    seats = [Seat("Ann"), Seat("Green"), Seat("Red")]
    async with playing(lambda: LocalGame(Terra(generate(1, players=seats)))) as player:
        inks = {part.text: part.style.color for strip in player.strips for part in strip}
        hues = [player.app.palette.ink(hue).color for hue in ("blue", "green", "red")]
        assert [inks[seat.name] for seat in seats] == hues


async def test_speech_is_never_markup():
    async with playing(ALONE) as player:
        await player.type("say [red]x[/] [/b] {who}")
        assert "Red says: [red]x[/] [/b] {who}" in player.text


async def test_the_log_scrolls_and_follows_one_player():
    async with playing(duel()) as player:
        await player.type("notebook off")  # It would warn of the walls.
        for _ in range(8):
            await player.press("up", "down")
        assert "wakes in the dark" not in player.text
        await player.press(*["pageup"] * 3)
        assert "A labyrinth 5 wide" in player.text
        await player.mouse(events.MouseScrollDown, (10, 10))
        await player.until(lambda: "A labyrinth 5 wide" not in player.text)
        await player.type("log blue")
        assert "Blue tries down" in player.text
        assert "Red tries up" not in player.text


async def test_help_begins_with_the_goal_and_lists_only_what_the_labyrinth_holds(snapshot):
    async with playing(ALONE) as player:
        await player.type("help")
        assert player.text == snapshot
        assert ("Concrete Factory" in player.text, "Bears" in player.text) == (True, False)
        await player.press("pagedown")
        assert ("rematch" in player.text, "lend" in player.text) == (True, False)
        await player.press("q")
        await player.type("status")
        assert "Red has 20 bullets and 2 grenades." in player.text
        await player.type("quit")
        assert player.app._exit


async def test_a_question_mark_opens_the_help_only_on_an_empty_line():
    async with playing(ALONE) as player:
        game = player.app.screen
        await player.press("?")
        assert "Help" in player.text
        await player.press("?")
        assert player.app.screen is game
        assert game.line.value == ""
        await player.press(*"say who?", "enter", "?", "q", *"say me?", "enter")
        assert "Red says: who?" in player.text
        assert "Red says: me?" in player.text


async def test_bots_play_on_after_the_last_person_resigns(monkeypatch):
    for module in "local_game", "reveal":  # So that even this game takes several slices.
        monkeypatch.setattr(f"tui.terra.screens.{module}.MESSAGES_A_SLICE", 40)
    game = Terra(generate(1, players=seats_for([None, Level.HUNTER])), 1)
    async with playing(lambda: LocalGame(game)) as player:
        await player.type("resign")
        await player.until("Only bots are playing")
        await player.type("reveal")
        await player.until("The reveal")
        await player.until("and wins!")
        last = int(re.search(r"turn \d+ of (\d+)", player.text)[1])
        await player.press("left")
        await player.until(f"turn {last - 1} of {last}")


async def test_a_programs_seat_is_not_named_after_the_bot_that_it_replaces():
    game = Terra(generate(1, players=seats_for([None, Level.EXPLORER])), 1)
    game.programs = {"Blue": game.bot("random", "Blue")}
    async with playing(lambda: LocalGame(game)) as player:
        assert "Blue program" in player.text


async def test_a_map_too_large_for_the_screen_can_be_moved():
    game = Terra(generate(1, (30, 30), seats_for([None] * 6)))
    async with playing(lambda: LocalGame(game)) as player:
        for _ in range(6):
            await player.type("resign")
        await player.press("enter", "m", *["right", "down"] * 30)
        assert "28   29   30" in player.text
        await player.press(*["left"] * 30)
        assert "1    2    3" in player.text
