from core.grid import DIRECTIONS, Direction, step
from core.terra import Notebook
from core.terra.notebook.page import Border, minus, plus
from core.terra.referee.reveal import Reveal
from tests.core.terra.positions import finished, for_all, game_in, lively_labyrinths, play

UP, RIGHT, DOWN, LEFT = Direction
# What each claim allows a border to be.
ALLOWS = {
    Border.OPEN: {"open"},
    Border.CLEAR: {"open", "exit"},
    Border.WALL: {"wall", "outer"},
    Border.OUTER: {"outer"},
    Border.RIM: {"outer", "exit"},
    Border.EXIT: {"exit"},
}


def notebook_after(game, line):
    play(game, line)
    return Notebook(game.setup, game.messages)


def true_border(labyrinth, tile, side):
    if (tile, side) == labyrinth.exit:
        return "exit"
    if step(tile, side) not in labyrinth:
        return "outer"
    return "open" if labyrinth.is_open(tile, side) else "wall"


def assert_true(notebook, owner, start, labyrinth):
    for name, tile in notebook.positions(owner).items():
        assert plus(tile, start) == labyrinth.players[name]
    page = notebook.spot(owner).page
    assert_page_is_true(page, minus(start, page.starts[owner]), labyrinth)


def assert_page_is_true(page, start, labyrinth):
    def real(tile):
        return plus(tile, start)

    assert page.columns.low <= 1 - start[0] <= page.columns.high
    assert page.rows.low <= 1 - start[1] <= page.rows.high
    for tile in ((x, y) for x in page.columns.certain for y in page.rows.certain):
        assert real(tile) in labyrinth
        if page.knows(tile):
            assert page.terrain.get(tile) == labyrinth.terrain(real(tile))
            assert page.locations.get(tile) == labyrinth.locations.get(real(tile))
        for item, count in page.items(tile).items():
            assert labyrinth.items[real(tile)][item] >= count
        for side in DIRECTIONS:
            if (claim := page.border(tile, side)) in ALLOWS:
                assert true_border(labyrinth, real(tile), side) in ALLOWS[claim]


@for_all(lively_labyrinths(), short=4, long=40)
def test_all_that_a_notebook_claims_is_true_of_the_real_map(labyrinth):
    story = Reveal(labyrinth, finished(labyrinth).messages)
    for turn in range(story.last + 1):
        story.go_to(turn)
        for owner, start in labyrinth.players.items():
            assert_true(story.notebook, owner, start, story.labyrinth)


def test_a_page_counts_from_its_owners_start():
    game = game_in((3, 2), walls=[((4, 2), "down")], swamp=(4, 1), items=[("bullets", (4, 2), 3)])
    notebook = notebook_after(game, "go right; go down; go up")
    page = notebook.spot("Red").page
    assert notebook.positions("Red") == {"Red": (1, -1)}
    assert (page.locations, page.items((1, 0))) == ({(1, -1): "swamp"}, {"bullets": 3})
    assert [page.border((1, 0), side) for side in DIRECTIONS] == [
        Border.OPEN, Border.UNKNOWN, Border.WALL, Border.OPEN,
    ]  # fmt: skip


def test_a_bullet_that_flies_off_may_have_left_by_the_exit():
    game = game_in((5, 1))
    assert (
        notebook_after(game, "shoot right").spot("Red").page.border((0, 0), RIGHT) is Border.CLEAR
    )
    page = notebook_after(game, "go left;" * 4).spot("Red").page
    assert page.border((0, 0), RIGHT) is Border.EXIT  # The field is only five wide.


def test_a_grenade_finds_the_outer_wall_and_so_the_far_side():
    page = notebook_after(game_in((2, 1)), "grenade up").spot("Red").page
    assert page.border((0, 0), UP) is Border.OUTER
    assert (page.rows.certain, page.border((0, 3), DOWN)) == (range(4), Border.RIM)


def test_a_unique_location_joins_two_maps_and_a_twin_does_not():
    line = "go right; go left"
    notebook = notebook_after(game_in((1, 2), (3, 2), hospital=(2, 2)), line)
    assert notebook.spot("Red").page.starts == {"Red": (0, 0), "Blue": (2, 0)}
    assert notebook.spot("Blue").page.border((0, 0), RIGHT) is Border.OPEN
    twins = {"locations": [{"kind": "hospital", "at": at} for at in [(2, 2), (5, 3)]]}
    assert list(notebook_after(game_in((1, 2), (3, 2), more=twins), line).positions("Red")) == [
        "Red"
    ]


def test_the_exit_the_dropped_treasure_and_a_corner_are_landmarks():
    by_exit = notebook_after(game_in((5, 1), (4, 1)), "go right; go right; pass; go right")
    assert by_exit.spot("Red").page.starts["Blue"] == (-1, 0)
    line = "go right; shoot left; go left"
    by_treasure = notebook_after(game_in((1, 2), (3, 2), treasure=(2, 2)), line)
    assert by_treasure.spot("Red").page.starts["Blue"] == (2, 0)
    line = "grenade up; grenade left; pass; grenade down; grenade right"
    assert notebook_after(game_in((1, 1), (5, 4)), line).spot("Red").page.starts["Blue"] == (4, 3)


def test_it_follows_its_owners_walls():
    game = game_in((1, 1), concrete_factory=(2, 1))
    assert (
        notebook_after(game, "e; concrete w").spot("Red").page.border((0, 0), RIGHT) is Border.WALL
    )
    assert notebook_after(game, "grenade w").spot("Red").page.border((0, 0), RIGHT) is Border.OPEN


def test_a_strangers_grenade_puts_walls_in_doubt_until_the_maps_are_joined():
    walls = [((1, 2), "right"), ((1, 2), "up"), ((3, 3), "left")]
    game = game_in((1, 2), (3, 3), walls=walls, hospital=(1, 3))
    page = notebook_after(game, "shoot up; go right; grenade left; go left").spot("Red").page
    assert (page.border((0, 0), RIGHT), page.border((0, 0), UP)) == (Border.WAS_WALL, Border.WALL)
    page = notebook_after(game, "go down; go left").spot("Red").page
    assert (page.border((0, 0), RIGHT), page.border((1, 1), RIGHT)) == (Border.WALL, Border.OPEN)


def test_items_that_a_stranger_may_have_taken_are_no_longer_claimed():
    game = game_in((1, 1), (4, 4), items=[("bullets", (2, 1), 3), ("bullets", (4, 3), 3)])
    assert notebook_after(game, "go right").spot("Red").page.items((1, 0)) == {"bullets": 3}
    assert notebook_after(game, "shoot down; go up").spot("Red").page.items((1, 0)) == {}


def test_joining_forgets_a_pile_that_the_other_player_has_since_found_gone():
    things = {"items": [("concrete", (2, 1), 1)], "hospital": (2, 2)}
    game = game_in((2, 1), (3, 1), **things)
    play(game, "s; w; end")  # Red has seen the concrete, and Blue takes it.
    notebook = notebook_after(game, "pass; e; end; pass; w; end; pass; s")
    assert "Blue" in notebook.positions("Red")
    assert notebook.spot("Red").page.items((0, 0)) == {}
