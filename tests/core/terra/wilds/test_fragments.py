"""The notebook in the Wilds: it is never wrong, and it joins what can be proved."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.grid import DIRECTIONS, Direction, distance, step
from core.terra import Notebook
from core.terra.model.things import edge
from core.terra.notebook.page import Border, Spot, minus, plus
from tests.core.terra.positions import finished, for_all, game_in, play, wild_labyrinths
from tests.core.terra.test_notebook import assert_page_is_true, true_border

PITS = {"pits": [[2, 1], [4, 3], [1, 4]]}
RIVER = {"river": [[2, 2], [3, 2], [4, 2]]}


def assert_sound(notebook, truth, origins):
    """`origins` holds the true tile on which each page was begun."""

    def real(spot):
        return plus(origins[spot.now.page.number], spot.now.tile)

    atlas, signs = notebook.atlas, notebook.signs
    for page in atlas.pages:
        assert_page_is_true(page, origins[page.number], truth)
    assert {name: real(notebook.spot(name)) for name in truth.players} == truth.players
    for entry, landing in atlas.leads.items():
        assert truth.carries()[real(entry)] == real(landing)
    for spot, moves in signs.snores.items():
        assert distance(real(spot), truth.dragon) == moves
    for spot in signs.warnings.values():
        assert truth.within_two_moves(real(spot)) & set(truth.bears)
    if signs.dragon:
        assert real(signs.dragon) == truth.dragon
    if treasure := notebook.deductions.treasure:
        holder = notebook.tally.holder
        assert real(treasure) == (truth.players[holder] if holder else truth.treasure)
        for page in atlas.pages:  # Its true place is never ruled out.
            there = Spot(page, minus(real(treasure), origins[page.number]))
            assert notebook.deductions.fitter.may_be_same(there, treasure)


def follow(labyrinth, joining):
    game, truth = finished(labyrinth), labyrinth.copy()
    notebook = Notebook(game.setup, joining=joining)
    origins = dict(zip(notebook.atlas.origins, truth.players.values(), strict=True))
    for message in game.messages:
        truth.hear(message)
        notebook.hear(message)
        if message.kind in ("fell", "swept"):
            origins[notebook.heard] = truth.players[message.player]
        if message.kind == "shot" and message.result == "flew":
            tile, shot = truth.players[message.player], notebook.signs.shots[-1]
            for _ in range(shot.borders):
                assert true_border(truth, tile, shot.side) in ("open", "exit")
                tile = step(tile, shot.side)
        if message.kind == "turn" or notebook.heard == len(game.messages):
            assert_sound(notebook, truth, origins)
    return notebook


@for_all(wild_labyrinths(), st.booleans(), short=6, long=40)
def test_nothing_on_any_fragment_is_ever_false(labyrinth, joining):
    notebook = follow(labyrinth, joining)
    assert joining or all(len(page.starts) == 1 for page in notebook.atlas.pages)


@pytest.mark.slow
@settings(max_examples=300)
@given(wild_labyrinths(rounds=120), st.booleans())
def test_nothing_is_ever_false_in_many_long_games(labyrinth, joining):
    follow(labyrinth, joining)


def walled_into_a_field(labyrinth, offset):
    """The labyrinth, whole and sealed, somewhere in a larger one."""

    def moved(tile):
        return plus(tile, offset)

    tiles = [(x + 1, y + 1) for x in range(labyrinth.width) for y in range(labyrinth.height)]
    rim = [(tile, side) for tile in tiles for side in DIRECTIONS if step(tile, side) not in tiles]
    walls = dict.fromkeys(rim, 1000) | labyrinth.walls
    return replace(
        labyrinth,
        width=labyrinth.width + 5,
        height=labyrinth.height + 5,
        exit=((1, 1), Direction.UP),
        walls={edge(moved(tile), side): thickness for (tile, side), thickness in walls.items()},
        players={name: moved(tile) for name, tile in labyrinth.players.items()},
        locations={moved(tile): kind for tile, kind in labyrinth.locations.items()},
        items={moved(tile): pile for tile, pile in labyrinth.items.items()},
        bears=list(map(moved, labyrinth.bears)),
        dragon=labyrinth.dragon and moved(labyrinth.dragon),
        pits=tuple(map(moved, labyrinth.pits)),
        river=tuple(map(moved, labyrinth.river)),
    )


@for_all(wild_labyrinths(rounds=20), short=4, long=40)
def test_no_message_depends_on_where_anything_is_or_on_a_pits_number(labyrinth):
    here, there = walled_into_a_field(labyrinth, (1, 2)), walled_into_a_field(labyrinth, (4, 3))
    there.pits = there.pits[1:] + there.pits[:1]
    messages = finished(here).messages
    assert messages == finished(there).messages
    for message in messages:
        if message.kind in ("fell", "swept", "snore"):
            assert set(message.to_json()) <= {"kind", "player", "ghost", "terrain", "result"}


def notebook_after(game, line, **options):
    play(game, line)
    return Notebook(game.setup, game.messages, **options)


def letters(notebook):
    return "".join(page.letter for page in notebook.atlas.pages)


def test_each_fall_begins_a_fragment_until_the_loop_comes_round():
    game = game_in((1, 1), more=PITS)
    assert letters(notebook_after(game, "e")) == "AB"
    assert letters(notebook_after(game, "pass")) == "ABC"
    notebook = notebook_after(game, "pass")
    assert (letters(notebook), notebook.positions("Red")) == ("ABC", {"Red": (1, 0)})
    assert notebook_after(game, "w; e").spot("Red").page.letter == "B"


def test_a_landmark_joins_a_players_own_fragments_at_any_level():
    game = game_in((2, 2), hospital=(3, 2), more=PITS)
    notebook = notebook_after(game, "e; n; w; n; w", joining=False)
    assert (letters(notebook), notebook.positions("Red")) == ("A", {"Red": (1, 0)})


def test_the_rivers_length_makes_each_of_its_tiles_a_landmark():
    notebook = notebook_after(game_in((2, 1), (2, 3), more=RIVER), "s; n")
    assert notebook.positions("Red") == {"Red": (0, 0), "Blue": (0, 0)}
    assert notebook.atlas.pages[0].starts == {"Red": (0, 0), "Blue": (0, 2)}


def test_fragments_that_fit_in_only_one_way_are_joined():
    # Three sides of the source are known to be dry, so the current went to the fourth.
    game = game_in((2, 3), more=RIVER)
    assert letters(notebook_after(game, "w; n; n; e; s")) == "A"
    game = game_in((2, 1), more=RIVER)
    assert letters(notebook_after(game, "s")) == "AB"


def test_the_dragons_landing_joins_the_carriers_fragment_to_its_own():
    game = game_in((4, 4), hospital=(1, 1), more={"dragon": {}, "pits": [[4, 3], [3, 4]]})
    notebook = notebook_after(game, "e; w; n")
    assert notebook.signs.dragon.now.page is not notebook.spot("Red").page
    notebook = notebook_after(game, "s; s")
    assert (letters(notebook), notebook.signs.dragon.now) == ("A", notebook.spot("Red"))


def test_a_bullet_that_hits_proves_the_way_open():
    game = game_in((1, 2), (4, 2), more={"dragon": {}})
    spot = notebook_after(game, "shoot e").spot
    assert spot("Red").page.border((0, 0), Direction.RIGHT) is Border.OPEN
    assert spot("Blue").page.border((0, 0), Direction.LEFT) is Border.OPEN
