"""Where trips go and stop, and the rooms that they can go back to."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.descent import Descent
from core.descent.trips import Trip, why_stopped
from core.dungeon.travel import Why
from tests.core.descent.runs import CONTENT, arriving, drawn, explored, room, walk


def stops(game, targets=()):
    """Each stop of a player who only presses the same key, which says yes when it is asked."""
    told = []
    while not (game.over or told[-1:] in ([Why.ARRIVED], [Why.NOTHING_LEFT], [Why.NO_WAY])):
        told.append(walk(game, Trip(targets, fight=told[-1:] == [Why.IN_THE_WAY])).why)
        assert len(told) < 200
    return told


def test_stairs_behind_bars_are_found_by_exploring_towards_them():
    game = drawn("@=>#########/.#.#########/.#........../.##########./............")
    assert stops(game, [(4, 2)]) == [Why.ARRIVED]
    assert game.view().floor == 2


def test_a_mercenary_stops_the_walk_when_it_is_seen_and_when_it_is_close():
    assert stops(drawn("@........M.$"))[:2] == [Why.SEEN, Why.TOO_CLOSE]


def test_the_invisible_walk_past_a_guard():
    game = drawn("@.A$", guards=[(4, 2)], carrying="invisibility_potion")
    game.play("use invisibility_potion")
    assert stops(game) == [Why.NOTHING_LEFT]
    assert (game.pack, game.view().player.health) == (["treasure"], 120)


def test_a_room_is_listed_until_its_prizes_are_taken():
    game = explored(Descent(CONTENT, 179157))
    rooms = {room.name: room for room in game.view().rooms}
    assert sorted(rooms) == ["armoury", "bomb vault", "boulder room"]
    assert "midnight_armour" in rooms["bomb vault"].prizes
    assert Why.OPENED in stops(game, [rooms["armoury"].at])
    assert "armoury" not in [room.name for room in explored(game).view().rooms]


@settings(max_examples=settings().max_examples // 4 + 1)
@given(st.integers(0, 10**6), st.integers(1, 9), st.booleans())
@example(4, 1, False)
@example(34, 1, False)
@example(45, 1, False)
@example(3, 4, True)
def test_exploring_never_comes_back_to_a_tile_with_nothing_gained(seed, floor, hurry):
    """Even if the trip is begun anew at every step. It ends with the stairs found."""
    game, been = arriving(floor, "one_ring " * 30, seed), set()
    while not (game.over or (hurry and game.view().knows_both_stairs)):
        view, move = game.view(), Trip(hurry=hurry).next_move(game.view())
        if getattr(move, "why", None) is Why.NOTHING_LEFT:
            assert view.knows_both_stairs
            return
        if getattr(move, "why", None) is Why.IN_THE_WAY:
            assert move.kind in [enemy.kind for enemy in view.enemies]
            move = Trip(hurry=hurry, fight=True).next_move(view)
        game.play(str(move))
        if (now := game.view()).player.at != view.player.at:
            state = now.player.at, len(now.known), frozenset(now.loot()), frozenset(now.sleepers)
            assert state not in been
            been.add(state)


def test_a_trip_names_the_sleeper_that_is_in_its_way():
    run = room("r@Z.>", awake=False)
    halt = Trip(list(run.view().stairs)).next_move(run.view())
    assert why_stopped(halt, run.view()) == "the zombie is in the way"


def test_a_trip_goes_round_water_where_nobody_can_dodge():
    game = room("@~$/...")
    game.play("travel 4 2")
    assert game.commands == ["down", "right", "right", "up"]
