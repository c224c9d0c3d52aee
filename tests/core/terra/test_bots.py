from collections import Counter

from core.terra import Labyrinth, Terra, generate
from core.terra.model.things import Level, seats_for
from tests.core.terra.positions import bot_games, field, finished, play, short_and_long

RANDOM, EXPLORER, HUNTER = Level


def with_bot(level, *players, **things):
    """The last player is the bot."""
    content = field(*players, **things)
    content["players"][-1]["bot"] = level
    return Labyrinth.from_json(content)


def deeds(messages):
    return [(message.kind, message.direction) for message in messages if message.direction]


def test_random_picks_evenly_among_the_legal_verbs_and_then_the_directions():
    labyrinth = with_bot(RANDOM, (3, 2))
    firsts = [Terra(labyrinth, seed).play_bot()[0] for seed in range(1000)]
    kinds = Counter(message.kind for message in firsts)
    assert all(160 < kinds[kind] < 240 for kind in ("moved", "shot", "grenade"))
    assert 350 < kinds["passed"] < 450  # 'pass' and 'end'
    ways = Counter(message.direction for message in firsts if message.direction)
    assert len(ways) == 4
    assert all(115 < count < 185 for count in ways.values())


@short_and_long("games", 5, 20)
def test_an_explorer_alone_always_escapes_and_never_tries_a_wall_twice(games):
    for seed in range(games):
        labyrinth = generate(seed, (6, 6), seats_for([EXPLORER]), bears=0)
        game, walk, bumps = finished(labyrinth, seed), labyrinth.copy(), []
        for message in game.messages:
            if message.kind == "blocked":
                bumps.append((walk.players["Red"], message.direction))
            walk.hear(message)
        assert game.result.winner == "Red"
        assert len(bumps) == len(set(bumps))


def test_an_explorer_shoots_when_warned_of_a_bear():
    game = Terra(with_bot(EXPLORER, (1, 1), (3, 3), bears=[(4, 3)]))
    game.play("go right")
    assert "bear_killed" in [message.kind for message in game.play_bot()]


def test_an_explorer_shoots_an_armed_rival_who_comes_into_its_line():
    game = Terra(with_bot(EXPLORER, (2, 2), (2, 2), arsenal=(2, 2)))
    game.play("go up")
    assert "Red is shot dead, and rises as a ghost!" in [said.text for said in game.play_bot()]


def test_a_hunter_does_not_step_into_an_armed_rivals_line():
    for seed in range(8):
        game = Terra(Labyrinth.from_json(field((2, 2), (2, 2), arsenal=(2, 2))), seed)
        play(game, "e; s; pass; e; e")  # Blue is below the passage that Red has just walked.
        play(game, "grenade s; grenade s")
        game.play_bot(HUNTER)
        red, blue = (player["at"] for player in game.report()["players"])
        assert blue[0] != red[0] and blue[1] != red[1]  # noqa: PT018


def test_a_hunter_spares_a_player_who_has_just_left_the_hospital():
    game = Terra(Labyrinth.from_json(field((2, 2), (2, 2), arsenal=(2, 2), hospital=(4, 2))))
    play(game, "e; shoot e; pass; e")
    assert game.messages[-2].kind == "revived"
    assert "killed" not in [message.kind for message in game.play_bot(HUNTER)]


def test_a_dead_explorer_seeks_the_hospital():
    game = Terra(with_bot(EXPLORER, (1, 2), (3, 2), hospital=(5, 3)))
    play(game, "shoot right")
    while not any(message.kind == "revived" for message in game.messages):
        game.play("pass")
        game.play_bot()
    assert game.round < 50


def test_a_hunter_probes_walls_by_shooting_and_so_does_not_walk_into_them():
    game = Terra(with_bot(HUNTER, (1, 1), walls=[((1, 1), "right")]), seed=2)
    assert deeds(game.play_bot())[-2:] == [("shot", "down"), ("moved", "down")]


def test_a_hunter_joins_maps_and_goes_after_the_treasure():
    walls = [((2, 2), "right")]
    game = Terra(with_bot(HUNTER, (2, 2), (2, 2), treasure=(2, 1), arsenal=(2, 2), walls=walls))
    game.play("go up")
    assert "Red is shot dead, and rises as a ghost!" in [said.text for said in game.play_bot()]
    assert game.report()["players"][1]["treasure"]


@short_and_long("games", 6, 20)
def test_hunters_use_grenades_and_concrete_and_explorers_do_not(games):
    used = {level: set() for level in (EXPLORER, HUNTER)}
    for level, results in used.items():
        for _, game in bot_games([level], games, 1, (5, 5)):
            results |= {message.result for message in game.messages}
    assert used[HUNTER] - used[EXPLORER] >= {"destroyed", "built"}


@short_and_long("count", 4, 20)
def test_each_level_beats_the_one_below_from_either_seat(count):
    for bots in [EXPLORER, RANDOM], [HUNTER, EXPLORER]:
        games = list(bot_games(bots, count, 1, (6, 6)))
        assert sum(winner == 0 for winner, _ in games) >= 0.75 * count
        assert len({game.result.winner for winner, game in games if winner == 0}) == 2
