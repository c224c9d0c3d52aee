"""Fragments, the pencil, the notebook's levels and the reveal in the Wilds."""

import json
from dataclasses import replace

import pytest

from core.chance import Chance
from core.terra import Labyrinth, Terra, generate
from core.terra.model.items import Item
from core.terra.model.locations import Location, Terrain
from core.terra.model.things import Level, NotebookLevel, seats_for
from tests.core.terra.positions import field, short_and_long
from tests.driving import SIZES, playing
from tests.samples import SAMPLES
from tui.terra.entry import resume
from tui.terra.glyphs import LOOKS
from tui.terra.screens.local_game import LocalGame

WILDS = {
    "dragon": {"pace": 2},
    "pits": [[2, 1], [4, 3], [1, 4]],
    "river": [[2, 2], [3, 2], [3, 3]],
}


def wilds(*players, **more):
    content = field(*players, treasure=(5, 4), hospital=(5, 2), more=WILDS | more)
    return lambda: LocalGame(Terra(Labyrinth.from_json(content)))


def test_everything_that_a_tile_can_hold_has_a_look():
    assert {*Item, *Location, *Terrain} <= LOOKS.keys()


@pytest.mark.parametrize("size", SIZES)
async def test_fragments_signs_and_the_reveal(size, snapshot):
    async with playing(wilds((1, 1)), size) as player:
        await player.type("s; n; e; shoot s; e")
        assert ", and falls to the next" in player.text
        assert "Red hears snoring, close by!" in player.text
        assert all(mark in player.text for mark in ("A Red", "B Red", "→B", "z1", "z2"))
        assert player.text == snapshot(name="log")
        await player.type("s; w")
        assert "flies when this round ends!" in player.text
        await player.type("w; n; n; pass; pass")
        assert "Red is killed by the dragon" in player.words
        await player.type("resign")
        await player.press("enter")
        assert all(mark in player.text for mark in ("dragon's flight", "swept", "1↓"))
        assert player.text == snapshot(name="reveal")


async def test_a_rivals_scrap_is_shown_once_it_leads_to_the_treasure():
    async with playing(wilds((1, 2), (5, 1))) as player:
        assert "B Blue" not in player.text
        await player.type("pass")
        await player.type("s")
        assert "Red's notebook" in player.text
        assert "B Blue" in player.text
        assert "z2" in player.text


async def test_tips_come_once():
    async with playing(wilds((4, 4), bears=[[4, 2]]), (120, 40)) as player:
        await player.type("w; e; e")
        for words in "The treasure is under", "Be two tiles away":
            assert player.words.count(words) == 1


async def test_flights_show_where_a_carrier_who_fell_may_be(snapshot):
    async with playing(wilds((4, 4)), glyphs="ascii") as player:
        await player.type("w; e; e")
        assert "ReD!" in player.text  # On a crowded tile the dragon matters most.
        await player.type("n; w")
        assert "The dragon flies left." in player.text
        assert "$?" in player.text
        assert player.text.isascii()
        assert player.text == snapshot


async def test_two_fragments_laid_together_are_drawn_as_one_until_the_messages_decide(snapshot):
    async with playing(wilds((1, 1), (5, 1))) as player:
        for line in "s", "s", "map":
            await player.type(line)
        await player.press("m")
        await player.press("up")
        assert "it cannot lie so: a tile differs" in player.text
        await player.press(*["right"] * 4)
        assert "it could lie so" in player.text
        assert player.text == snapshot
        await player.press("enter", "x")
        assert "B Blue" in player.text
        await player.press("m", "up", *["right"] * 3, "enter", "q")
        assert "A+B guess" in player.text
        assert "B Blue" not in player.text
        for line in "grenade w; pass", "grenade e; pass", "n", "n", "grenade n; pass", "throw n; s":
            await player.type(line)
        assert "Red, your guess was wrong" in player.text
        assert "Red's notebook + Bl" in player.text


async def test_pencil_marks_are_saved_with_the_game_and_are_never_markup():
    async with playing(wilds((1, 1))) as player:
        await player.type("mark [b]home")
        await player.type("s; s")
        await player.type("map")
        await player.press("W", "right", "up", "enter")
        await player.type("ok")
    async with playing() as player:
        await player.press("enter")
        assert all(mark in player.text for mark in ("[b [b]home", "ok your note", "║ pencilled"))
        await player.type("map")
        await player.press("W", "right", "up", "x", "x")
        assert "There is no note here" in player.text
        assert "ok your note" not in player.text
        assert "pencilled" not in player.text


async def test_at_the_level_own_a_player_sees_only_their_own_steps():
    async with playing(wilds((5, 1), (5, 3), notebook="own")) as player:
        for line in "s", "n", "w":  # Both have been in the Hospital.
            await player.type(line)
        await player.press("tab")
        assert "Blue's notebook ─" in player.text
        await player.type("map")
        assert "Re" not in player.text
        await player.press("m")
        assert "no other fragment" in player.text


async def test_at_the_level_off_there_is_only_paper_and_pencil(snapshot):
    async with playing(wilds((5, 1), notebook="off")) as player:
        await player.type("s")
        await player.type("notebook on")
        assert "the notebook is off at this table" in player.text
        assert "'s notebook" not in player.text
        await player.type("map")
        await player.press("down", "W", "right", "enter")
        await player.type("H?")
        assert "Hospital" not in player.text
        assert player.text == snapshot
        await player.press("q")
        assert "H? your note" in player.text


async def test_the_sample_save_opens_with_its_pencil_and_score():
    state = json.loads((SAMPLES / "1.1/terra/wilds-save.json").read_text())["state"]
    async with playing(lambda: resume("terra", state), (120, 40)) as player:
        assert "Red 2, Blue 1" in player.text
        assert all(mark in player.text for mark in ("guess", "be bear?", "pencilled"))
        assert player.screen.snapshot().state == state | {"version": 3, "commands": None}


@pytest.mark.parametrize("level", NotebookLevel)
@short_and_long("presses", 8, 600)
async def test_random_keys_in_the_notebook_leave_a_save_that_opens(level, presses):
    labyrinth = generate(4, players=seats_for([None, Level.HUNTER]), rules="wilds")
    game, chance = Terra(replace(labyrinth, notebook=level), 4), Chance(presses)
    keys = ["up", "down", "left", "right", "tab", "enter", "m", "W", "x"]
    async with playing(lambda: LocalGame(game)) as player:
        page = player.screen
        await player.type("map")
        for _ in range(presses // 4):
            await player.press(*(chance.pick(keys) for _ in range(4)))
            game.play_bot(Level.HUNTER)  # At a hosted table, the game goes on meanwhile.
            page.hear(game.messages[page.notebook.heard :])
            assert player.app.failure is None
        state = json.loads(json.dumps(page.snapshot().state))
        assert resume("terra", state).pencils == page.pencils
