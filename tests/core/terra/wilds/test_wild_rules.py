"""What the referee says in the Wilds. The worked examples check where everything ends up."""

import pytest

from tests.core.terra.positions import game_in, play, player

DRAGON = {"dragon": {}}
PITS = {"pits": [[2, 1], [4, 3], [1, 4]]}
RIVER = {"river": [[2, 2], [3, 2], [4, 2]]}


def test_a_fall_and_a_ride_do_not_say_where():
    game = game_in((1, 1), more=PITS, items=[("concrete", (1, 4), 1), ("concrete", (2, 1), 1)])
    assert play(game, "e") == ["Red goes right, into a pit.", "Red falls to the next pit."]
    assert play(game, "end") == [
        "Red stays put in the pit.",
        "Red falls to the next pit.",
        "Red sees 1 bag of concrete.",
        "Red takes 1 bag of concrete.",
    ]
    assert player(game)["at"] == [1, 4]


def test_ending_a_turn_after_the_move_is_no_ride():
    game = game_in((1, 1), more=PITS, items=[("concrete", (4, 3), 1)])
    play(game, "e; end")
    assert player(game)["at"] == [4, 3]


def test_the_current_does_not_say_which_way_and_the_mouth_says_what_it_is():
    game = game_in((2, 1), more=RIVER)
    assert play(game, "s") == [
        "Red goes down, into the river.",
        "Red is swept away, down the river.",
    ]
    assert play(game, "e") == ["Red goes right, into the river's mouth."]
    assert play(game, "w")[1] == "Red is swept away to the river's mouth."
    assert [message.direction for message in game.messages if message.kind == "swept"] == [None] * 2


def test_the_current_carries_through_concrete():
    game = game_in((2, 1), more=RIVER, items=[("concrete", (3, 2), 1)])
    play(game, "s; concrete left; n; w; s")
    assert player(game)["at"] == [3, 2]


def test_snores_carry_two_moves_round_walls_and_only_to_the_living_mover():
    walls = [((3, 2), "right")]
    game = game_in((2, 2), (5, 2), treasure=(4, 2), walls=walls, more=DRAGON)
    assert play(game, "e") == ["Red goes right."]  # Three moves, for the wall.
    assert play(game, "pass") == ["Blue stays put."]
    assert play(game, "n")[1:] == ["Red hears snoring, two moves away."]
    assert play(game, "e") == ["Blue tries right: a wall."]
    assert play(game, "e")[1:] == ["Red hears snoring, close by!"]
    assert play(game, "n; shoot e; pass; s") == ["Blue's ghost drifts down."]


def test_a_pit_does_not_carry_snores_but_a_ride_that_ends_near_hears_them():
    game = game_in((1, 1), treasure=(2, 4), more=PITS | DRAGON)
    assert "snoring" not in " ".join(play(game, "e"))
    assert play(game, "pass")[-1] == "Red hears snoring, close by!"


def test_the_order_after_a_move_is_current_items_bears_snoring():
    items, bears = [("concrete", (3, 2), 1)], [(3, 3)]
    game = game_in((2, 1), treasure=(3, 1), items=items, bears=bears, more=RIVER | DRAGON)
    kinds = [message.kind for message in game.play("s")]
    assert kinds == ["moved", "swept", "found", "took", "warned", "snore"]


def test_everyone_is_told_of_the_waking_each_hit_the_skip_the_flight_and_the_kill():
    game = game_in((1, 2), treasure=(2, 2), hospital=(5, 4), more=DRAGON)
    assert play(game, "shoot e") == ["Red shoots right: the bullet flies off."]
    assert play(game, "e")[-1] == "The dragon wakes!"
    assert "hits" not in " ".join(play(game, "shoot e"))  # A bullet starts in the next tile.
    assert play(game, "e; shoot w; shoot w")[-1] == "Red's bullet hits the dragon!"
    assert game.status()[-1] == "The dragon is wounded, and flies after round 5."
    assert play(game, "pass")[-1] == "The dragon licks its wound, and skips a flight."
    assert play(game, "pass; pass")[1:] == [
        "The dragon flies right.",
        "The dragon comes down on the treasure, and falls asleep.",
        "Red is killed by the dragon, and rises as a ghost!",
        "Red drops the treasure, 16 bullets and 2 grenades!",
    ]


def test_taking_the_treasure_from_under_a_waking_dragon_keeps_its_rounds():
    game = game_in((1, 2), (2, 4), treasure=(2, 2), more={"dragon": {"pace": 3}})
    assert "The dragon wakes!" not in play(game, "e; n; resign; n")
    assert play(game, "pass; pass")[1:3] == [
        "The dragon stays where it is.",
        "The dragon comes down on the treasure, and falls asleep.",
    ]
    assert (game.round, game.result.reason) == (4, "all_ghosts")


def test_the_dragon_flies_when_the_last_player_of_a_round_resigns():
    game = game_in((1, 2), (5, 1), treasure=(2, 2), more=DRAGON)
    assert play(game, "e; pass; e; pass; e; resign")[-1] == "The dragon flies right."


def test_a_ghost_counts_on_pits_to_reach_the_hospital():
    walls = [((3, row), "right") for row in range(1, 5)]
    things = {"walls": walls, "hospital": (5, 3), "bears": [(1, 1)]}
    for more, outcome in (PITS, None), ({}, "all_ghosts"):
        game = game_in((1, 2), more=more, **things)
        play(game, "n")
        assert (game.result and game.result.reason) == outcome


def test_it_is_a_draw_once_the_current_cuts_the_last_ghost_off():
    walls = [((3, row), "right") for row in (1, 3, 4)]
    game = game_in((1, 2), walls=walls, hospital=(1, 4), bears=[(1, 1)], more=RIVER)
    play(game, "n; e; e")
    assert game.result is None
    play(game, "s")
    assert game.result.reason == "all_ghosts"


@pytest.mark.parametrize("more", [{}, DRAGON])
def test_whoever_stands_where_items_are_dropped_sees_them_at_once(more):
    game = game_in((1, 1), (1, 1), (3, 3), more=more)
    assert play(game, "resign")[1:] == [
        "Red drops 20 bullets and 2 grenades.",
        "Blue sees 20 bullets and 2 grenades.",
    ]


def test_the_set_up_tells_the_counts_and_the_report_the_dragon(triptych, write):
    game = game_in((1, 1), more=PITS | RIVER | DRAGON | {"supplies": {"bullets": 0}})
    told = game.setup.to_json()
    assert told["rules"] == {"pace": 2, "pits": 3, "river": 3, "bullets": 0, "grenades": 2}
    assert type(game.setup).from_json(told) == game.setup
    assert game.report()["dragon"] == {"at": [5, 4], "awake": False}
    assert game_in((1, 1)).report()["dragon"] is None
