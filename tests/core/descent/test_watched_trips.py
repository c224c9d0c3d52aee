"""Where the screen's trips stop, and the rooms that they can go back to."""

from hypothesis import given, settings
from hypothesis import strategies as st

from core.descent import Descent
from core.descent.watched import Hurry, Search, Warned, WatchedTrip
from core.dungeon.travel import Halt, Why
from tests.core.descent.runs import CONTENT, arriving, drawn, explored, walk


def stops(game, targets=(), kind=WatchedTrip):
    """Each stop of a player who only presses the same key, which says yes when it is asked."""
    warned, told = Warned(), []
    while not (game.over or told[-1:] in ([Why.ARRIVED], [Why.NOTHING_LEFT], [Why.NO_WAY])):
        asked = told[-1:] in ([Why.IN_THE_WAY], [Why.SLEEPER])
        told.append(walk(game, kind(targets, warned, fight=asked)).why)
        assert len(told) < 200
    return told


def test_stairs_behind_bars_are_found_by_exploring_towards_them():
    game = drawn("@=>#########/.#.#########/.#........../.##########./............")
    stairs = [(4, 2)]
    assert walk(game, WatchedTrip(stairs, Warned())) == Halt(Why.NO_WAY)
    assert stops(game, stairs, Search) == [Why.ARRIVED]
    assert game.view().floor == 2


def test_a_mercenary_stops_the_walk_once_when_it_is_close():
    assert stops(drawn("@........M.$")) == [
        Why.SLEEPER,
        Why.TOO_CLOSE,
        Why.FOUGHT,
        Why.NOTHING_LEFT,
    ]


def test_a_guard_is_asked_about_from_afar_and_once_more_beside_it():
    game = drawn("@D...M$", guards=[(7, 2)], carrying="key").go("r")
    assert stops(game) == [Why.SLEEPER, Why.TOO_CLOSE, Why.FOUGHT, Why.NOTHING_LEFT]


def test_the_invisible_walk_past_a_guard():
    game = drawn("@.A$", guards=[(4, 2)], carrying="invisibility_potion")
    game.play("use invisibility_potion")
    assert stops(game) == [Why.NOTHING_LEFT]
    assert (game.pack, game.view().player.health) == (["treasure"], 120)


def test_a_room_is_listed_until_its_prizes_are_taken():
    game = explored(Descent(CONTENT, 179157))
    rooms = {room.name: room for room in game.view().rooms}
    assert list(rooms) == ["armoury", "bomb vault", "boulder room"]
    assert "midnight_armour" in rooms["bomb vault"].prizes
    assert Why.OPENED in stops(game, [rooms["armoury"].at], Search)
    assert [room.name for room in explored(game).view().rooms] == ["bomb vault", "boulder room"]


def test_hurrying_does_not_run_to_and_fro_before_a_wanderer():
    game, warned, asked = arriving(4, "one_ring " * 20, seed=3), Warned(), False
    while not game.view().knows_both_stairs:
        asked = walk(game, Hurry((), warned, fight=asked)).why in (Why.IN_THE_WAY, Why.SLEEPER)
        assert game.view().floor_tick < 300


@settings(max_examples=settings().max_examples // 4 + 1)
@given(st.integers(0, 10**6), st.integers(1, 9), st.sampled_from(["quiet", "rich"]))
def test_hurrying_and_then_searching_takes_anyone_down(seed, floor, way):
    game = arriving(floor, "one_ring " * 20, seed, way=way)
    warned = Warned()
    for _ in range(200):
        view = game.view()
        if view.floor > floor or view.offer:
            return
        known = view.knows_both_stairs
        trip, targets = (Search, [max(view.stairs)]) if known else (Hurry, ())
        assert walk(game, trip(targets, warned, fight=True)).why not in (
            Why.NO_WAY,
            Why.NOTHING_LEFT,
        )
        assert all(room.at in game.view().known for room in game.view().rooms)
    raise AssertionError("it never arrives")


def test_an_assassin_on_the_heels_is_warned_of_once():
    game = drawn("A@" + "." * 20 + ">")
    assert stops(game).count(Why.TOO_CLOSE) == 1
