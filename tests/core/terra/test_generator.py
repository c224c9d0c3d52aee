from itertools import permutations

import pytest
from hypothesis import strategies as st

from core.errors import BadInput
from core.grid import DIRECTIONS, flood
from core.terra import Labyrinth, generate
from core.terra.model.locations import USUAL_LOCATIONS
from core.terra.model.things import Seat
from tests.core.terra.positions import for_all, short_and_long


def assert_fair(labyrinth, players, bears):
    width, height = labyrinth.width, labyrinth.height
    [(treasure, pile)] = labyrinth.items.items()
    moves = flood([treasure], labyrinth.neighbours)
    starts = list(labyrinth.players.values())
    perfect = (width - 1) * (height - 1)
    assert pile == {"treasure": 1}
    assert len(moves) == width * height
    assert 0 < perfect - len(labyrinth.walls) == round(0.15 * perfect)
    assert any(len(labyrinth.neighbours(tile)) == 1 for tile in moves)
    assert (len(set(starts)), len(labyrinth.bears)) == (players, bears)
    assert sorted(labyrinth.locations.values()) == sorted(USUAL_LOCATIONS)
    assert not set(starts) & {treasure, *labyrinth.locations}
    assert max(map(moves.get, starts)) - min(map(moves.get, starts)) <= 2
    for one, other in permutations(starts, 2):
        assert all(other not in labyrinth.line_of_fire(one, side) for side in DIRECTIONS)
    from_bears = flood(labyrinth.bears, labyrinth.neighbours)
    assert all(from_bears.get(start, 3) > 2 for start in starts)
    assert Labyrinth.from_json(labyrinth.to_json()) == labyrinth  # So the exit is on the edge.


@for_all(
    st.integers(),
    st.integers(5, 30),
    st.integers(5, 30),
    st.integers(1, 6),
    st.integers(0, 3),
    short=10,
    long=40,
)
def test_generated_labyrinths_meet_every_condition(seed, width, height, players, bears):
    assert_fair(generate(seed, (width, height), players, bears), players, bears)


@short_and_long("seeds", 1, 5)
@pytest.mark.parametrize(("size", "players"), [((3, 3), 3), ((3, 30), 6), ((4, 4), 6)])
def test_tight_labyrinths_are_fair_too(size, players, seeds):
    for seed in range(seeds):
        assert_fair(generate(seed, size, players), players, 1)


def test_the_seed_fixes_the_labyrinth_and_the_default_is_five_by_five():
    assert generate(1) == generate(1) != generate(2)
    assert (generate(1).width, generate(1).height, len(generate(1).bears)) == (5, 5, 1)


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"size": (2, 5)}, "3x3 to 30x30, not 2x5"),
        ({"size": (5, 31)}, "3x3 to 30x30"),
        ({"players": 0}, "1 to 6 players"),
        ({"players": 7}, "1 to 6 players"),
        ({"players": [Seat("Ann"), Seat("ann")]}, "the same name"),
        ({"players": [Seat("")]}, "1 to 20 plain characters"),
        ({"players": [Seat("x" * 21)]}, "1 to 20 plain characters"),
        ({"players": [Seat("\x1b[2J")]}, "1 to 20 plain characters"),
        ({"size": (3, 3), "players": 6}, "do not fit"),
        pytest.param({"bears": 21}, "do not fit", marks=pytest.mark.slow),  # It uses every try.
        ({"bears": -1}, "do not fit"),
    ],
)
def test_counts_that_cannot_fit_are_refused(wish, reason):
    with pytest.raises(BadInput, match=reason):
        generate(1, **wish)
