from core.terra import parse
from tests.core.terra.positions import game_in
from tui.terra.folding import folded


def log_of(game, line):
    heard = [message for command in parse(line) for message in game.play(command)]
    return [entry.text for entry in folded([said for said in heard if said.kind != "turn"])]


def test_a_round_has_one_bear_line_which_tells_who_still_hears_it():
    game = game_in((3, 1), (5, 3), (1, 4), bears=[(4, 1)])
    assert log_of(game, "e; n") == [
        "Red goes right.",
        "Blue goes up.",
        "Red and Blue hear a bear within two moves.",
    ]
    game = game_in((3, 1), (5, 4), (1, 3), bears=[(4, 1)], treasure=(1, 1))
    assert log_of(game, "e; n; s")[-1] == "Red and Blue hear a bear within two moves."
    game = game_in((3, 1), (5, 4), (1, 1), bears=[(4, 1)], treasure=(2, 4))
    assert log_of(game, "e; pass; s; pass; pass; s")[-1] == "Blue hears a bear; Red did earlier."


def test_scouting_shots_repeats_and_what_is_seen_and_taken_fold():
    game = game_in((1, 1), treasure=(2, 1))
    assert log_of(game, "shoot n; shoot w; shoot s; shoot s; e") == [
        "Red shoots up and left: walls, point-blank.",
        "Red shoots down: the bullet flies off. (2 times)",
        "Red goes right.",
        "Red takes the treasure!",
    ]


def test_a_step_into_a_swamp_is_one_line():
    game = game_in((1, 1), swamp=(2, 1))
    assert log_of(game, "e") == ["Red goes right, into a Swamp, and loses the next move."]
