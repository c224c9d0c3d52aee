"""Generated and built-in labyrinths of the Wilds, and the bots in them."""

from dataclasses import replace
from itertools import permutations
from statistics import mean, median

import pytest
from hypothesis import strategies as st

from benchmarks.terra_wilds import facts
from core.errors import BadInput
from core.grid import DIRECTIONS, flood
from core.terra import Labyrinth, Terra, generate
from core.terra.formats.library import built_in
from core.terra.generator import generate_like
from core.terra.model.things import WILDS, Level, seats_for
from tests.core.terra.positions import (
    bot_games,
    field,
    finished,
    for_all,
    game_in,
    play,
    short_and_long,
    wild_labyrinths,
)

RANDOM, EXPLORER, HUNTER = Level


def assert_fair(labyrinth, apart, from_bears):
    source, starts = labyrinth.river[0], list(labyrinth.players.values())
    tiles = {(x + 1, y + 1) for x in range(labyrinth.width) for y in range(labyrinth.height)}
    moves = {tile: flood([tile], labyrinth.moves()) for tile in tiles - {source}}
    assert all(reached.keys() == moves.keys() for reached in moves.values())
    assert source not in (labyrinth.exit[0], *labyrinth.items)
    routes = [moves[start][labyrinth.treasure] for start in starts]
    assert max(routes) - min(routes) <= 2
    assert not set(starts) & {labyrinth.treasure, *labyrinth.locations}
    for one, other in permutations(starts, 2):
        assert moves[one][other] >= apart
        assert all(other not in labyrinth.line_of_fire(one, side) for side in DIRECTIONS)
    dens = flood(labyrinth.bears, labyrinth.neighbours)
    assert all(dens[start] >= from_bears for start in starts)
    assert Labyrinth.from_json(labyrinth.to_json()) == labyrinth  # So it breaks no rule of files.


@for_all(st.integers(), st.integers(5, 8), st.integers(5, 8), short=10, long=40)
def test_generated_wilds_meet_every_condition(seed, width, height):
    labyrinth = generate(seed, (width, height), rules="wilds")
    assert (labyrinth.rules, len(labyrinth.bears), len(labyrinth.locations)) == (WILDS, 1, 4)
    assert_fair(labyrinth, apart=5, from_bears=4)


@pytest.mark.parametrize(("size", "players"), [((4, 4), 2), ((5, 5), 4), ((6, 6), 6)])
def test_players_start_closer_where_it_is_crowded(size, players):
    assert_fair(generate(1, size, players, rules="wilds"), apart=2, from_bears=3)


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"size": (3, 3), "rules": "wilds"}, "3 pits and a river of 3 do not fit"),
        ({"rules": replace(WILDS, pace=1)}, "the pace: 0 for none, or else 2 or more"),
        ({"rules": replace(WILDS, pits=1)}, "pits: 0 for none"),
        ({"rules": "wild"}, "did you mean 'wilds'"),
    ],
)
def test_wilds_that_cannot_be_are_refused(wish, reason):
    with pytest.raises(BadInput, match=reason):
        generate(1, **wish)


def test_a_rematch_has_the_same_set_up_in_another_labyrinth():
    first = replace(generate(1, (6, 5), rules="wilds"), notebook="own", round_limit=70)
    second = generate_like(first.setup(), 2)
    assert (second.setup(), second.walls != first.walls) == (first.setup(), True)


@pytest.mark.parametrize("path", built_in().values(), ids=built_in())
def test_each_built_in_labyrinth_teaches_and_can_be_won_from_the_first_seat(path):
    labyrinth = Labyrinth.load(path)
    assert labyrinth.title
    assert ". " in labyrinth.about

    def winner(seed):
        game = Terra(labyrinth, seed)
        while game.play_bot(stand_in=HUNTER):
            pass
        return game.result.winner

    assert any(winner(seed) == "Red" for seed in range(8))


def test_a_stand_in_takes_a_persons_seat_in_mid_turn_and_gives_it_back():
    game = game_in((1, 1), (5, 3), concrete_factory=(2, 1), more={"dragon": {}})
    play(game, "e")
    assert game.play_bot() == []
    assert [message.kind for message in game.play_bot(HUNTER)] == ["ended", "turn"]
    assert play(game, "pass") == ["Blue stays put."]
    assert game.play_bot(HUNTER)[0].player == "Red"
    assert not any(seat.bot for seat in Terra.from_state(game.to_state()).setup.seats)


@pytest.mark.parametrize("level", [EXPLORER, HUNTER])
def test_a_carrier_shoots_the_dragon_when_running_will_not_do(level):
    corridor = [((column, 1), "down") for column in range(1, 6)] + [((3, 1), "right")]
    game = game_in((1, 1), treasure=(2, 1), walls=corridor, more={"dragon": {}})
    play(game, "e; e")
    assert "dragon_hit" in [message.kind for message in game.play_bot(level)]


@pytest.mark.parametrize("level", [EXPLORER, HUNTER])
def test_a_carrier_without_bullets_steps_away_from_the_dragon(level):
    content = field((1, 2), treasure=(2, 2), more={"dragon": {}, "supplies": {"bullets": 0}})
    for seed in range(10):
        game = Terra(Labyrinth.from_json(content), seed)
        play(game, "e; e")
        game.play_bot(level)
        assert game.report()["players"][0]["alive"]


def test_a_hunter_without_bullets_finds_the_exit_before_it_wakes_the_dragon():
    content = field((2, 2), treasure=(3, 3), more={"dragon": {}, "supplies": {"bullets": 0}})
    planned = 0
    for seed in range(6):
        game = Terra(Labyrinth.from_json(content), seed)
        play(game, "s")  # It hears the dragon close by.
        while game.play_bot(HUNTER):
            pass
        kinds = [message.kind for message in game.messages]
        planned += "exit_found" in kinds[: kinds.index("dragon_woke")] and "killed" not in kinds
    assert planned == 6


@for_all(wild_labyrinths(rounds=20), st.integers(0, 40), short=4, long=40)
def test_a_save_changes_nothing_that_the_bots_do(labyrinth, turns):
    game = Terra(labyrinth, 5)
    for _ in range(turns):
        game.play_bot()
    game = Terra.from_state(game.to_state())
    while game.play_bot():
        pass
    assert game.report() == finished(labyrinth, 5).report()


@short_and_long("games", 6, 400)
def test_a_hunter_beats_an_explorer(games):
    played = bot_games([HUNTER, EXPLORER], games, 1, (5, 5), rules=WILDS)
    assert mean(winner == 0 for winner, _ in played) >= 0.75


def test_an_explorer_alone_gets_out_of_pits_and_currents():
    rules = replace(WILDS, pace=0)
    for seed in range(10):
        labyrinth = generate(seed, players=seats_for([EXPLORER]), bears=0, rules=rules)
        assert finished(labyrinth, seed).result.winner == "Red"


@pytest.mark.slow
def test_games_between_hunters_meet_the_targets():
    games = [game for _, game in bot_games([HUNTER, HUNTER], 400, 1, (5, 5), rules=WILDS)]
    rows = zip(*map(facts, games), strict=True)
    taker, early, dragon, draws = (mean(x for x in row if x is not None) for row in rows)
    assert 0.4 <= taker <= 0.7
    assert early < 0.15
    assert 0.2 <= dragon <= 0.75
    assert draws < 0.05
    assert 35 <= median(game.round for game in games) <= 80
