"""Small labyrinths, and games in them, for the tests."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chance import Chance
from core.play.match import in_rotation, play_out
from core.terra import Labyrinth, Terra, generate, parse, starter
from core.terra.model.items import Item
from core.terra.model.locations import Location
from core.terra.model.things import CLASSIC, Level, Rules, seats_for


def short_and_long(name, short, long):
    """Runs a test with a small number as `name`, and with a large one among the slow tests."""
    return pytest.mark.parametrize(name, [short, pytest.param(long, marks=pytest.mark.slow)])


def for_all(*strategies, short, long):
    """Like `given`, with a short and a long run. The long profile multiplies both."""

    def make_test(check):
        @short_and_long("examples", short, long)
        def test(examples):
            times = settings.default.max_examples // settings.get_profile("quick").max_examples
            settings(max_examples=examples * times)(given(*strategies)(check))()

        return test

    return make_test


def field(*players, treasure=(5, 4), walls=(), items=(), bears=(), more=None, **locations):
    """A labyrinth file: 5 by 4, with the exit to the right of [5, 1]."""
    names = ("Red", "Blue", "Green")
    return {
        "width": 5,
        "height": 4,
        "exit": {"at": [5, 1], "side": "right"},
        "players": [{"name": name, "at": at} for name, at in zip(names, players, strict=False)],
        "walls": [dict(zip(("at", "side", "thickness"), wall, strict=False)) for wall in walls],
        "bears": list(bears),
        "items": [
            {"kind": kind, "at": at, "count": count}
            for kind, at, count in [("treasure", treasure, 1), *items]
        ],
        "locations": [{"kind": kind, "at": at} for kind, at in locations.items()],
    } | (more or {})


def game_in(*players, **things):
    return Terra(Labyrinth.from_json(field(*players, **things)))


def play(game, line):
    """What the referee says to the line's last command, without the next turn's call."""
    for command in parse(line):
        messages = game.play(command)
    return [message.text for message in messages if message.kind != "turn"]


def player(game, name="Red"):
    return next(entry for entry in game.report()["players"] if entry["name"] == name)


def supplies(game, name="Red"):
    return tuple(player(game, name)[item] for item in ("bullets", "grenades", "concrete"))


@st.composite
def lively_labyrinths(draw, levels=tuple(Level)):
    """Bots in a labyrinth with thick walls, loose items and twin locations."""
    seed = draw(st.integers(0, 10**6))
    size = draw(st.integers(4, 6)), draw(st.integers(4, 6))
    bots = draw(st.lists(st.sampled_from(levels), min_size=1, max_size=4))
    extra = draw(st.lists(st.sampled_from(Location), max_size=3))
    labyrinth = generate(seed, size, seats_for(bots), draw(st.integers(0, 2)), [*Location, *extra])
    chance = Chance(seed)
    for wall in labyrinth.walls:
        labyrinth.walls[wall] = chance.pick([1, 1, 2])
    for item in [Item.BULLETS, Item.GRENADES, Item.CONCRETE] * 2:
        tile = chance.between(1, size[0]), chance.between(1, size[1])
        labyrinth.items.setdefault(tile, {item: chance.between(1, 9)})
    labyrinth.round_limit = 60
    return labyrinth


@st.composite
def wild_labyrinths(draw, rounds=50):
    """Bots among pits, a river and a dragon, with plenty to shoot, blast and build with."""
    seed = draw(st.integers(0, 10**6))
    size = draw(st.integers(5, 7)), draw(st.integers(5, 6))
    bots = draw(st.lists(st.sampled_from([Level.HUNTER, *Level]), min_size=1, max_size=3))
    pace, pits, river = (draw(st.sampled_from([3, 2, most, 0])) for most in (2, 5, 4))
    rules = Rules(pace, pits, river, draw(st.sampled_from([5, 20])), draw(st.integers(0, 4)))
    locations = [*Location, *draw(st.lists(st.sampled_from(Location), max_size=2))]
    labyrinth = generate(seed, size, seats_for(bots), draw(st.integers(0, 1)), locations, rules)
    labyrinth.round_limit = rounds
    return labyrinth


def finished(labyrinth, seed=0):
    game = Terra(labyrinth, seed)
    while not game.result:
        assert game.play_bot()
    return game


ODD = st.sampled_from([None, True, -1, 0, 3, 10**30, 1.5, "", "Red", "up", "turn", [], {}, [1, 1]])


@st.composite
def damaged(draw, content):
    """A file's content with one value, at any depth, changed or missing."""
    content = parent = copy.deepcopy(content)
    while True:
        key = draw(st.sampled_from(list(parent) if type(parent) is dict else range(len(parent))))
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 4))):
            break
        parent = parent[key]
    if draw(st.booleans()):
        parent[key] = draw(ODD)
    else:
        del parent[key]
    return content


def bot_games(bots, games, seed, size, bears=1, rules=CLASSIC):
    """Those of `terra match`, each with the place in `bots` of its winner."""
    for game_seed, order in in_rotation(len(bots), games, seed, "game"):
        game = starter(players=len(bots), size=size, bears=bears, rules=rules)(game_seed, {})
        winner = play_out(game, [bots[place] for place in order]).result.winner
        yield (order[game.seats.index(winner)] if winner else None), game
