"""Nothing crosses from the referee but messages, and they tell only what was found."""

from hypothesis import strategies as st

from core.grid import DIRECTIONS, step
from core.terra import Terra
from core.terra.model.items import Item
from core.terra.model.things import edge
from core.terra.referee.reveal import Reveal
from tests.core.terra.positions import finished, for_all, lively_labyrinths


def touched_tiles(labyrinth, messages):
    """Where a player, a bear or a bullet has been, or where a bear was listened for."""
    story, tiles = Reveal(labyrinth, messages), set()
    for turn in range(story.last + 1):
        story.go_to(turn)
        now = story.labyrinth
        tiles |= {*now.players.values(), *now.bears}
        for player in now.players.values():
            tiles |= now.within_two_moves(player) if now.bears else set()
    world = labyrinth.copy()
    for message in messages:
        if message.kind == "shot":
            tiles.update(world.line_of_fire(world.players[message.player], message.direction))
        world.hear(message)
    return tiles


@for_all(
    lively_labyrinths(), st.integers(1, 8), st.randoms(use_true_random=False), short=4, long=40
)
def test_labyrinths_that_differ_only_where_nobody_has_been_play_alike(labyrinth, rounds, random):
    labyrinth.round_limit = rounds
    game = finished(labyrinth)
    if game.result.reason == "all_ghosts":
        return  # That verdict is about the whole map.
    tiles = {(x + 1, y + 1) for x in range(labyrinth.width) for y in range(labyrinth.height)}
    untouched = sorted(tiles - touched_tiles(labyrinth, game.messages))
    twin = labyrinth.copy()
    moved = dict(zip(untouched, random.sample(untouched, len(untouched)), strict=True))
    twin.locations = {moved.get(at, at): kind for at, kind in labyrinth.locations.items()}
    twin.items = {moved.get(at, at): pile for at, pile in labyrinth.items.items()}
    for tile in untouched:
        twin.items.setdefault(tile, {Item.BULLETS: 7})
        for side in DIRECTIONS:
            if step(tile, side) in untouched and twin.walls.pop(edge(tile, side), None):
                continue
            if step(tile, side) not in tiles and labyrinth.exit[0] in untouched:
                twin.exit = tile, side
    assert twin.setup() == labyrinth.setup()
    assert finished(twin).messages == game.messages


@for_all(lively_labyrinths(), short=4, long=40)
def test_every_game_ends_and_no_message_holds_a_place(labyrinth):
    game = finished(labyrinth)
    assert game.round <= labyrinth.round_limit
    for message in game.report()["messages"]:
        assert not any(isinstance(value, list | tuple) for value in message.values())
        assert message["text"][0].isupper()


@for_all(lively_labyrinths(), st.integers(0, 60), short=4, long=40)
def test_neither_a_save_nor_talk_changes_what_the_bots_do(labyrinth, turns):
    game = Terra(labyrinth, 5)
    for _ in range(turns):
        game.play_bot()
    if not game.result:
        game.play("say I know where it is")
    game = Terra.from_state(game.to_state())
    while game.play_bot():
        pass
    unspoken = [message for message in game.messages if message.kind != "said"]
    assert unspoken == finished(labyrinth, 5).messages
