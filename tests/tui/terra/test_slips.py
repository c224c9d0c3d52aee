"""A step into a wall that the notebook shows is caught once, on the screen alone."""

import pytest

from core.terra import Labyrinth, Notebook, Terra, parse
from tests.core.terra.positions import field, game_in, play
from tests.driving import playing
from tui.terra.screens.local_game import LocalGame
from tui.terra.slips import WARNING, SlipCatcher

WALLS = [((2, 2), "right")]


def screen(*players, **more):
    content = field(*players, walls=WALLS, hospital=(2, 2), more=more)
    return lambda: LocalGame(Terra(Labyrinth.from_json(content)))


async def test_a_known_wall_is_caught_once_a_turn_and_costs_nothing():
    async with playing(screen((2, 2))) as player:
        await player.press("right", "right")
        assert WARNING in player.text
        assert "Round 2 of" in player.text
        await player.press("right")
        assert "Round 3 of" in player.text
        player.app.reaction_seconds = 1000
        await player.press("right", "right", "right")  # The key is held down.
        assert WARNING in player.text
        assert "Round 3 of" in player.text


@pytest.mark.parametrize(("level", "caught"), [("full", True), ("own", False), ("off", False)])
async def test_only_what_the_players_notebook_draws_counts(level, caught):
    async with playing(screen((2, 2), (2, 2), notebook=level)) as player:
        await player.type("e")
        await player.type("e")  # Blue woke in the same Hospital as Red.
        assert (WARNING in player.text) == caught
        assert ("Blue tries right" in player.text) != caught


@pytest.mark.parametrize(("level", "line"), [("off", "status"), ("full", "notebook off")])
async def test_with_the_notebook_off_a_wall_costs_the_move(level, line):
    async with playing(screen((2, 2), notebook=level)) as player:
        await player.type(line)
        await player.press("right", "right")
        assert "Round 3 of" in player.text


@pytest.mark.parametrize(
    ("line", "caught"),
    [
        ("shoot up; right", True),
        ("grenade up; right", True),
        ("grenade right; right", False),
        ("up; right", False),
        ("pass; right", False),
        ("concrete up; right", False),  # The referee has a reason of its own.
    ],
)
def test_in_a_line_of_several_commands_the_first_move_counts(line, caught):
    game = game_in((2, 2), walls=WALLS)
    play(game, "shoot right")
    assert SlipCatcher(Notebook(game.setup, game.messages)).catches("Red", parse(line)) == caught


def test_nothing_is_caught_while_a_host_has_yet_to_answer():
    game = game_in((2, 2), walls=WALLS)
    play(game, "shoot right")
    slips = SlipCatcher(Notebook(game.setup, game.messages))
    assert not slips.catches("Red", parse("grenade right"))
    assert not slips.catches("Red", parse("right"))
