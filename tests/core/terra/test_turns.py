"""Rounds, phases, refusals and the ways in which a game ends."""

import pytest

from core.errors import Refused
from core.terra import Command
from core.terra.model.commands import Verb
from tests.core.terra.positions import game_in, play, player, supplies


def test_turns_go_round_the_seats_and_then_a_new_round_begins():
    game = game_in((1, 1), (3, 2), (2, 4))
    seen = []
    for _ in range(4):
        seen.append((game.round, game.turn))
        game.play("pass")
    assert seen == [(1, "Red"), (1, "Blue"), (1, "Green"), (2, "Red")]
    assert game.messages[-1].text == "Round 2: Blue to play."


def test_any_number_of_actions_may_come_before_the_move():
    game = game_in((1, 1), (3, 2))
    play(game, "shoot up; shoot left; grenade up; grenade down; shoot down")
    assert (game.turn, supplies(game)) == ("Red", (17, 0, 0))


def test_a_wall_uses_the_move_and_does_not_tell_its_kind():
    game = game_in((1, 1), (3, 2), walls=[((3, 2), "up", 3)])
    assert play(game, "go up") == ["Red tries up: a wall."]
    assert play(game, "go up") == ["Blue tries up: a wall."]
    assert game.round == 2


@pytest.mark.parametrize("move", ["go down", "go up", "pass"])
def test_with_concrete_in_hand_the_turn_waits_after_the_move(move):
    game = game_in((1, 1), concrete_factory=(2, 1))
    play(game, f"go right; end; {move}")
    assert (game.round, game.report()["phase"]) == (2, "post-move")
    for line in "go left", "pass", "shoot up", "grenade up":
        with pytest.raises(Refused, match="only 'concrete' or 'end'"):
            game.play(line)
    assert play(game, "end") == ["Red keeps the concrete for later."]
    assert (game.round, supplies(game)[2]) == (3, 1)


def test_using_the_concrete_after_the_move_ends_the_turn_but_before_it_does_not():
    game = game_in((1, 1), concrete_factory=(2, 1))
    play(game, "go right; concrete down")
    assert game.round == 2
    play(game, "go left; go right; end; concrete right")
    assert game.round == 4


def test_end_before_the_move_passes_and_ends_the_turn_even_with_concrete():
    game = game_in((1, 1), concrete_factory=(2, 1))
    assert play(game, "go right; end; end") == ["Red stays put."]
    assert game.round == 3


@pytest.mark.parametrize(
    ("line", "who", "reason"),
    [
        ("dance", None, "unknown word 'dance'"),
        ("go up", "Blue", "it is Red's turn"),
        ("go up", "Bleu", "did you mean 'Blue'"),
        ("shoot up", None, "Red has no bullets"),
        ("grenade up", None, "Red has no grenades"),
        ("concrete up", None, "Red has no concrete"),
        ("go up; go up", None, "one command at a time"),
        (Command(Verb.GO), None, "which way"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(line, who, reason):
    game = game_in((1, 1), (3, 2))
    play(game, "shoot up;" * 20 + "grenade up;" * 2)
    before = game.to_state()
    with pytest.raises(Refused, match=reason):
        game.play(line, who)
    assert game.to_state() == before


def test_talk_is_free_at_any_time_and_status_and_help_are_private():
    game = game_in((1, 1), (3, 2))
    assert [said.text for said in game.play("SAY Hi; there", "Blue")] == ["Blue says: Hi; there"]
    assert game.play("status", "Blue") == game.play("help", "Blue") == []
    assert (game.round, game.turn) == (1, "Red")
    assert "Blue has 20 bullets and 2 grenades." in game.status()


def test_whoever_resigns_drops_everything_and_the_others_play_on():
    game = game_in((1, 1), (3, 1), treasure=(2, 1))
    assert play(game, "go right; pass; resign") == [
        "Red resigns and leaves the game.",
        "Red drops the treasure, 20 bullets and 2 grenades!",
    ]
    assert play(game, "shoot left") == ["Blue shoots left: the bullet flies off."]
    play(game, "go left")
    assert (game.result, game.turn, player(game, "Blue")["treasure"]) == (None, "Blue", True)
    with pytest.raises(Refused, match="Red has resigned"):
        game.play("resign", "Red")


def test_resigning_out_of_turn_leaves_the_turn_alone():
    game = game_in((1, 1), (3, 2), (2, 4))
    game.play("resign", "Blue")
    assert game.turn == "Red"
    game.play("pass")
    assert game.turn == "Green"


def test_a_ghost_may_resign_and_it_is_a_draw_when_everyone_has():
    game = game_in((1, 1), (3, 1))
    assert play(game, "shoot right; pass; resign") == ["Blue resigns and leaves the game."]
    assert play(game, "resign")[-1] == "A draw: everyone has resigned."
    assert (game.result.winner, game.result.reason, game.turn) == (None, "all_resigned", None)


def test_the_exit_is_only_shown_to_someone_without_the_treasure_and_moves_no_bear():
    game = game_in((5, 1), bears=[(1, 4)])
    assert play(game, "go right") == ["Red tries right: the exit! No leaving without the treasure."]
    assert (game.round, player(game)["at"], game.report()["bears"]) == (2, [5, 1], [[1, 4]])


def test_leaving_with_the_treasure_wins_and_nothing_is_taken_afterwards():
    game = game_in((4, 1), treasure=(5, 1))
    assert "and wins!" in play(game, "go right; go right")[0]
    assert (game.result.winner, game.result.reason, game.turn) == ("Red", "escaped", None)
    for line in "pass", "say hurrah", "status":
        with pytest.raises(Refused, match="the game is over"):
            game.play(line)


@pytest.mark.parametrize(
    ("things", "over"),
    [
        ({}, True),
        ({"hospital": (3, 3)}, False),
        ({"hospital": (1, 4), "walls": [((1, 4), "up"), ((1, 4), "right")]}, True),
        ({"hospital": (5, 2)}, False),  # It can leave the Hospital and arrive again.
    ],
)
def test_it_is_a_draw_when_all_are_ghosts_and_none_can_reach_a_hospital(things, over):
    game = game_in((4, 2), bears=[(5, 2)], **things)
    play(game, "go right")
    assert game.report()["over"] == ("all_ghosts" if over else None)


def test_the_last_living_player_resigning_can_leave_only_hopeless_ghosts():
    game = game_in((1, 1), (3, 1))
    assert "only ghosts are left" in play(game, "shoot right; resign")[-1]


@pytest.mark.parametrize(("more", "rounds"), [({}, 200), ({"round_limit": 3}, 3)])
def test_the_round_limit_is_ten_rounds_a_tile_and_the_last_round_is_played_out(more, rounds):
    game = game_in((1, 1), (3, 2), more=more)
    play(game, "pass;" * (2 * rounds - 1))
    assert game.result is None
    assert "the last round is over" in play(game, "pass")[-1]
    assert (game.result.reason, game.round) == ("round_limit", rounds)


def test_the_labyrinth_is_revealed_only_after_the_game():
    game = game_in((1, 1))
    with pytest.raises(Refused, match="stays hidden"):
        game.reveal()
    play(game, "go right; resign")
    assert game.reveal().players == {"Red": (1, 1)}
