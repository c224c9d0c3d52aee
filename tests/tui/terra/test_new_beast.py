"""An invented beast needs only its class, its place in the table and a row of looks."""

import json

import pytest
from jsonschema import Draft202012Validator

from core.errors import BadInput
from core.grid import step
from core.terra import Labyrinth, Message, Terra
from core.terra.formats.schema import labyrinth_schema
from core.terra.model.messages import MessageKind
from core.terra.model.things import Setup
from core.terra.model.wording import introduction
from core.terra.referee.beasts import BEASTS, Beast
from tests.core.terra.positions import field, game_in, play
from tests.driving import playing
from tui.kit.glyphs import Glyph
from tui.terra.glyphs import LOOKS, MapLook
from tui.terra.screens.local_game import LocalGame

EELS = {"eels": [[5, 1], [5, 3]]}


class Eels(Beast):
    """They go against each step, and cost whoever meets one the next move."""

    name, key = "eel", "eels"

    def player_moved(self, world, mover):
        maze = world.labyrinth
        if mover.alive and maze.players[mover.name] in self.tiles(maze):
            world.announce(Message(MessageKind.BOGGED, mover.name))

    def hear(self, maze, message):
        if message.kind is MessageKind.MOVED:
            side, eels = message.direction.opposite, self.tiles(maze)
            self.place(maze, [step(at, side) if maze.is_open(at, side) else at for at in eels])


@pytest.fixture(autouse=True)
def eels(monkeypatch):
    monkeypatch.setitem(BEASTS, "eels", Eels())
    monkeypatch.setitem(LOOKS, "eel", MapLook(Glyph("🐍", "E!"), "orange", "eel"))


def test_files_and_their_schema_hold_it():
    content = field([1, 1], treasure=[5, 4], more=EELS)
    assert Labyrinth.from_json(content).to_json()["eels"] == EELS["eels"]
    assert "eels" not in Labyrinth.from_json(field([1, 1])).to_json()
    schema = Draft202012Validator(labyrinth_schema())
    assert schema.is_valid(content)
    assert not schema.is_valid(content | {"eels": [[0, 1]]})
    with pytest.raises(BadInput, match=r"eels\[0\]: \[9, 1\] is outside"):
        Labyrinth.from_json(content | {"eels": [[9, 1]]})


def test_it_is_introduced_acts_and_is_saved():
    game = game_in([1, 1], more=EELS)
    assert "with no bears and 2 eels" in introduction(Setup.from_json(game.setup.to_json()))
    assert play(game, "go right") == ["Red goes right."]
    state = json.loads(json.dumps(game.to_state()))
    assert state["version"] == 3  # Release 1.0.0 could not play it.
    game = Terra.from_state(state)
    assert "Red sinks to the knees, and loses the next move." in play(game, "go right")
    assert game.report()["eels"] == [[3, 1], [3, 3]]


async def test_the_reveal_shows_it_move():
    async with playing(lambda: LocalGame(game_in([1, 1], more=EELS))) as player:
        await player.type("e; resign")
        assert "🐍" not in player.text
        await player.press("enter")
        assert "🐍 eel" in player.text
        x, y = player.find("🐍")
        await player.press("up")
        assert player.find("🐍") > (x, y)
