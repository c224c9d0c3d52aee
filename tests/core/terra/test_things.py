"""Bullets, grenades, concrete, items, locations, ghosts and bears, with their messages."""

import pytest

from core.errors import Refused
from tests.core.terra.positions import game_in, play, player, supplies


def test_the_starting_tile_is_announced_but_applies_only_on_a_later_arrival():
    game = game_in((1, 1), treasure=(1, 1), concrete_factory=(1, 1))
    assert [message.text for message in game.messages[:2]] == [
        "Red wakes in the dark, in a Concrete Factory.",
        "Red sees the treasure.",
    ]
    play(game, "pass; go up")
    assert (supplies(game), player(game)["treasure"]) == ((20, 2, 0), False)
    play(game, "go right; go left")
    assert (supplies(game), player(game)["treasure"]) == ((20, 2, 1), True)


def test_a_bullet_spares_the_shooters_tile_and_kills_all_up_to_the_wall():
    game = game_in(
        (1, 2), (1, 2), (3, 2), bears=[(1, 2), (2, 2), (2, 2), (5, 2)], walls=[((4, 2), "right")]
    )
    assert play(game, "shoot right") == [
        "Red shoots right: the bullet flies off.",
        "Green is shot dead, and rises as a ghost!",
        "Green drops 20 bullets and 2 grenades.",
        "Red's bullet kills a bear!",
        "Red's bullet kills a bear!",
    ]
    assert player(game, "Blue")["alive"]
    assert game.report()["bears"] == [[1, 2], [5, 2]]


def test_the_order_of_deaths_does_not_tell_who_stood_nearer():
    near, far = game_in((1, 2), (2, 2), (4, 2)), game_in((1, 2), (4, 2), (2, 2))
    assert play(near, "shoot right") == play(far, "shoot right")


def test_a_wall_beside_the_shooter_is_announced_without_its_kind_and_the_exit_is_not():
    game = game_in((5, 1), walls=[((5, 1), "down")])
    assert play(game, "shoot up") == ["Red shoots up: a wall, point-blank."]
    assert play(game, "shoot down") == ["Red shoots down: a wall, point-blank."]
    assert play(game, "shoot right") == ["Red shoots right: the bullet flies off."]


@pytest.mark.parametrize(
    ("way", "thickness", "result", "words"),
    [
        ("down", 1, "destroyed", "the wall is destroyed!"),
        ("down", 2, "damaged", "the wall is damaged, but stands."),
        ("up", 1, "unharmed", "the outer wall is unharmed."),
        ("left", 1, "nothing", "nothing there."),
        ("right", 1, "nothing", "nothing there."),  # the exit
    ],
)
def test_a_grenade_is_spent_whatever_it_meets_and_hurts_nobody(way, thickness, result, words):
    game = game_in((5, 1), (4, 1), bears=[(5, 2)], walls=[((5, 2), "up", thickness)])
    assert play(game, f"grenade {way}") == [f"Red throws a grenade {way}: {words}"]
    assert (game.messages[-1].result, supplies(game)) == (result, (20, 1, 0))


def test_a_thick_wall_is_one_object_from_both_sides():
    game = game_in((1, 1), (2, 1), walls=[((1, 1), "right", 2)])
    assert play(game, "grenade right; go right") == ["Red tries right: a wall."]
    assert play(game, "grenade left") == ["Blue throws a grenade left: the wall is destroyed!"]
    assert play(game, "go left") == ["Blue goes left."]


@pytest.mark.parametrize(
    ("way", "words", "then"),
    [
        ("left", "a new wall is built.", "destroyed"),
        ("down", "the wall is thickened.", "damaged"),
        ("up", "wasted on the labyrinth's edge.", "unharmed"),
        ("right", "wasted on the labyrinth's edge.", "nothing"),  # the exit
    ],
)
def test_concrete_builds_thickens_or_is_wasted(way, words, then):
    game = game_in((4, 1), concrete_factory=(5, 1), walls=[((5, 1), "down")])
    assert play(game, f"go right; concrete {way}") == [f"Red pours concrete {way}: {words}"]
    assert supplies(game)[2] == 0
    assert game.play(f"grenade {way}")[0].result == then


def test_items_are_taken_as_far_as_they_can_be_carried_and_the_rest_stays():
    items = [("bullets", (2, 1), 5), ("grenades", (2, 1), 1), ("concrete", (2, 1), 3)]
    game = game_in((1, 1), items=items)
    assert play(game, "shoot up; shoot up; go right") == [
        "Red goes right.",
        "Red sees 5 bullets, 1 grenade and 3 bags of concrete.",
        "Red takes 2 bullets and 1 bag of concrete.",
    ]
    assert play(game, "end; go left; end; go right")[1:] == [
        "Red sees 3 bullets, 1 grenade and 2 bags of concrete."
    ]


def test_the_location_comes_first_then_the_items_then_the_bears():
    game = game_in(
        (3, 2), treasure=(4, 2), items=[("bullets", (4, 2), 4)], arsenal=(4, 2), bears=[(5, 2)]
    )
    assert play(game, "shoot up; grenade up; go right") == [
        "Red goes right, into an Arsenal.",
        "Red stocks up with 1 bullet and 1 grenade.",
        "Red sees the treasure and 4 bullets.",
        "Red takes the treasure!",
        "Red hears a bear, one or two moves away.",
    ]
    assert supplies(game) == (20, 2, 0)


def test_the_factory_gives_one_concrete_at_most():
    game = game_in((1, 1), concrete_factory=(2, 1))
    assert play(game, "go right")[1] == "Red stocks up with 1 bag of concrete."
    assert play(game, "end; go left; end; go right") == ["Red goes right, into a Concrete Factory."]
    assert supplies(game)[2] == 1


@pytest.mark.parametrize("going_on", ["pass", "end"])
def test_a_swamp_takes_the_next_turns_move_and_no_more(going_on):
    game = game_in((1, 1), swamp=(2, 1))
    assert play(game, "go right")[1] == "Red sinks to the knees, and loses the next move."
    with pytest.raises(Refused, match="stuck in the Swamp"):
        game.play("go right")
    assert play(game, f"shoot up; grenade up; {going_on}; go right") == ["Red goes right."]


def test_ending_the_turn_of_arrival_does_not_count_as_the_swamps_turn():
    game = game_in((1, 1), concrete_factory=(2, 1), swamp=(3, 1))
    play(game, "go right; end; go right; end")
    with pytest.raises(Refused, match="stuck in the Swamp"):
        game.play("go right")


def test_death_frees_from_the_swamp():
    game = game_in((1, 1), (2, 3), swamp=(2, 1))
    assert play(game, "go right; shoot up; pass; go right") == ["Red's ghost drifts right."]


@pytest.mark.parametrize("location", ["arsenal", "concrete_factory", "swamp"])
def test_a_ghost_sees_things_but_takes_nothing_and_is_not_affected(location):
    game = game_in((1, 2), (3, 2), treasure=(3, 3), **{location: (3, 3)})
    said = play(game, "shoot right; pass; go down")
    assert said[0].startswith("Blue's ghost drifts down, into a")
    assert said[1:] == ["Blue's ghost sees the treasure."]
    assert (supplies(game, "Blue"), game.turn) == ((0, 0, 0), "Red")
    assert play(game, "pass; go down") == ["Blue's ghost drifts down."]
    assert play(game, "pass; go down") == ["Blue's ghost tries down: a wall."]


@pytest.mark.parametrize("verb", ["shoot", "grenade", "concrete"])
def test_a_ghost_can_only_move_and_bullets_pass_through_it(verb):
    game = game_in((1, 2), (3, 2))
    assert play(game, "shoot right; shoot right") == ["Red shoots right: the bullet flies off."]
    game.play("pass")
    with pytest.raises(Refused, match="a ghost can only move"):
        game.play(f"{verb} up")


def test_a_ghost_cannot_leave_by_the_exit():
    game = game_in((1, 1), (5, 1))
    assert "Blue's ghost tries right: the exit!" in play(game, "shoot right; pass; go right")[0]
    assert game.result is None


def test_the_hospital_revives_empty_handed_and_then_the_items_there_are_taken():
    game = game_in((1, 2), (3, 2), hospital=(3, 3), items=[("bullets", (3, 3), 4)])
    assert play(game, "shoot right; pass; go down") == [
        "Blue's ghost drifts down, into a Hospital.",
        "Blue is alive again, empty-handed!",
        "Blue sees 4 bullets.",
        "Blue takes 4 bullets.",
    ]
    assert (player(game, "Blue")["alive"], supplies(game, "Blue")) == (True, (4, 0, 0))


def test_nobody_hears_of_a_player_on_the_same_tile():
    game = game_in((1, 1), (2, 1))
    assert play(game, "go right") == ["Red goes right."]


def test_walls_and_the_exit_stop_a_bear_and_locations_do_not():
    bears = [(5, 1), (3, 4), (3, 3)]
    game = game_in((1, 1), bears=bears, walls=[((3, 4), "right")], swamp=(4, 3))
    play(game, "go right; go right")
    assert game.report()["bears"] == [[5, 1], [3, 4], [5, 3]]


def test_a_bear_kills_on_its_tile_and_stays_with_its_kill():
    game = game_in((4, 2), bears=[(5, 2), (2, 4)], hospital=(1, 1))
    assert play(game, "go right")[1:] == [
        "Red is killed by a bear, and rises as a ghost!",
        "Red drops 20 bullets and 2 grenades.",
    ]
    assert play(game, "go left") == ["Red's ghost drifts left."]
    assert game.report()["bears"] == [[5, 2], [2, 4]]
    play(game, "go left")
    assert game.report()["bears"] == [[4, 2], [1, 4]]


def test_a_bear_stays_behind_even_when_the_ghost_is_revived_by_that_move():
    game = game_in((4, 2), bears=[(5, 2)], hospital=(5, 3))
    assert play(game, "go right; go down")[1:] == [
        "Red is alive again, empty-handed!",
        "Red hears a bear, one or two moves away.",
    ]


@pytest.mark.parametrize(
    ("blue", "walls", "warned"),
    [
        ((5, 3), [], True),
        ((4, 3), [], True),
        ((3, 3), [], False),
        ((5, 3), [((5, 3), "down")], False),  # One tile away, but three moves.
    ],
)
def test_players_within_two_moves_of_a_bear_are_warned(blue, walls, warned):
    game = game_in((1, 1), blue, bears=[(4, 4)], walls=walls)
    assert play(game, "go right")[1:] == ["Blue hears a bear, one or two moves away."] * warned
    assert play(game, "pass") == ["Blue stays put."]
