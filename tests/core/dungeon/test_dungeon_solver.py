"""The solver, its proofs, the generator and the built-in levels."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.dungeon import Dungeon, generate, load_level, parse_level, solve
from core.dungeon.advice import warnings
from core.dungeon.formats.catalogue import built_in
from core.dungeon.generator import endless_floor
from core.dungeon.model.goals import goal_text
from core.dungeon.model.kinds import Mode
from core.dungeon.solver import solve_from
from core.dungeon.solver.effort import Effort, Exhausted
from core.dungeon.solver.explore import explore
from core.dungeon.solver.unwinnable import doom
from core.errors import BadInput
from tests.core.dungeon.sketch import WINS, Trial, dungeon


def walled(picture):
    rows = picture.split("/")
    rim = "#" * (len(rows[0]) + 2)
    return "/".join([rim, *(f"#{row}#" for row in rows), rim])


def wins_by_solver(game):
    for command in solve(game).commands:
        game.play(command)
    return game.won


@pytest.mark.parametrize("name", built_in())
def test_each_level_has_a_recorded_win(name):
    game = Trial(load_level(name), seed=1)
    assert game.level.lesson
    assert warnings(game.world) == []
    assert game.go(WINS[name]).won


@pytest.mark.parametrize("name", built_in())
def test_each_level_has_hints_that_win(name):
    assert wins_by_solver(Dungeon(load_level(name), seed=2))


@pytest.mark.parametrize(
    ("picture", "goal", "purpose"),
    [
        ("k.@D>", "exit", "fetch the key"),
        ("u@DE>", "exit", "fetch the sun stone"),
        ("@P#P.>", "exit", "reach the exit"),
        (".@.../.O.../...._", "boulders", "push the boulder"),
        ("s@G>", "exit", "destroy the spawner"),
        ("waaa@G", "enemies", "build a bow"),
        ("@..Z", "enemies", "fight the zombie toast"),
        ("@O_+#/...=>", "exit", "push the boulder"),
        ("b...#./@O_.#>/....#.", "exit", "place the bomb"),
        ("t.@kDD>", "exit", "go back in time"),
    ],
)
def test_the_solver_wins_and_says_why(picture, goal, purpose):
    game = dungeon(walled(picture), goal)
    before = game.to_state()
    assert purpose in [step.purpose for step in solve(game).steps]
    assert game.to_state() == before
    assert wins_by_solver(game)


@pytest.mark.parametrize(
    ("picture", "goal", "play", "reason"),
    [
        ("..../@O../._..", "boulders", "rr", "a boulder is stuck"),
        ("_OO._/.@...", "boulders", "", "a boulder is stuck"),
        ("@$$.M", "treasure", "r; interact 4 1", "has been spent"),
        ("@D>", "exit", "", "no exit can be reached"),
        ("@kwwD>", "exit", "rrr; build shield", "no exit can be reached"),
        ("j@kDE>", "exit", "l", "your key fits no door"),
        ("@#$", "treasure", "", "treasure cannot be reached"),
        ("@#.G", "enemies", "", "spawner cannot be reached"),
        ("@#Z", "enemies", "", "enemy cannot be reached"),
        ("@O__", "boulders", "", "fewer boulders"),
    ],
)
def test_what_is_proved_impossible_at_once(picture, goal, play, reason):
    game = dungeon(walled(picture), goal)
    assert not play or doom(game.world) is None
    assert reason in doom(game.go(play).world)
    assert solve(game).verdict == "impossible"


@pytest.mark.parametrize(
    ("picture", "goal", "play"),
    [
        (walled("@O./._>"), "boulders or exit", "r"),
        (walled("@O./b_./O.."), "boulders", "r"),
        (walled("@O./t_."), "boulders", "r"),
        ("@O./._.", "boulders", "r" * 12),
        (walled("@P#P>"), "exit", ""),
        (walled("wwj@kD>"), "exit", "l"),
        (walled("Ej@kD>"), "exit", "l"),
    ],
)
def test_no_proof_where_a_way_may_be_left(picture, goal, play):
    assert doom(dungeon(picture, goal).go(play).world) is None


def test_a_search_that_tried_everything_proves_it_impossible():
    found = solve(dungeon(walled("@OO.>"), "exit"))
    assert (found.verdict, found.commands) == ("impossible", [])


def test_a_search_that_gave_up_says_not_found():
    assert solve(Dungeon(load_level("heavy-lifting")), effort=5).verdict == "not found"
    assert solve_from(Dungeon(load_level("the-mire")).now, stop=lambda: True).verdict == "not found"
    assert solve(dungeon(walled("@x>"), "exit", x="assassin " * 9), 2000).verdict == "not found"


@settings(max_examples=settings().max_examples * 3)
@given(
    st.sampled_from(["...#OO_kDjE$", "...#OO_*PP~$", "...#O_=+b$", "..#Gs$OkDu", "...#O_ZMkDww$"])
    .flatmap(lambda things: st.text(things, min_size=10, max_size=10))
    .flatmap(lambda tiles: st.permutations(f"@>{tiles}")),
    st.sampled_from(["exit", "boulders", "treasure and exit", "boulders and exit", "enemies"]),
)
def test_the_solver_s_commands_win_and_its_proofs_hold(tiles, goal):
    rows = ("".join(tiles[start : start + 4]) for start in (0, 4, 8))
    game = dungeon(walled("/".join(rows)), goal)
    found = solve(game, 500)
    if found.verdict == "impossible":
        with suppress(Exhausted):
            assert explore(game.now, Effort(1500)) is None
    assert game.go(";".join(found.commands)).won == (found.verdict == "won")


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", range(6))
def test_a_generated_level_is_won_after_a_trip_through_its_file(seed, mode):
    level = parse_level(generate(seed, mode=mode, danger=seed).content)
    assert warnings(Dungeon(level).world) == []
    assert wins_by_solver(Dungeon(level, mode, seed))


@pytest.mark.parametrize("style", ["rooms", "maze"])
@pytest.mark.parametrize("size", [(11, 11), (12, 99), (99, 11)])
def test_a_generated_level_has_the_size_asked_for(size, style):
    box = generate(3, size, style=style).box
    assert (box.width, box.height) == size


def test_a_seed_gives_one_level_and_seeds_give_variety():
    levels = [generate(seed) for seed in range(24)]
    assert generate(5) == levels[5]
    kinds = {thing.kind for level in levels for thing in level.things}
    assert {"door", "key", "boulder", "switch", "portal", "sword", "zombie_toast"} <= kinds
    assert len({goal_text(level.goal) for level in levels}) >= 5


def test_a_maze_has_no_loops():
    level = generate(1, (21, 15), style="maze")
    walls = {thing.at for thing in level.things if thing.kind == "wall"}
    floor = {(x, y) for x in range(21) for y in range(15)} - walls
    passages = sum(((x + 1, y) in floor) + ((x, y + 1) in floor) for x, y in floor)
    assert (len(floor), passages) == (2 * 10 * 7 - 1, len(floor) - 1)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"size": (10, 20)}, "11x11 to 99x99"),
        ({"size": (20, 100)}, "11x11 to 99x99"),
        ({"style": "mazes"}, "did you mean 'maze'"),
        ({"danger": 10}, "0 to 9"),
    ],
)
def test_a_bad_request_for_a_level(options, complaint):
    with pytest.raises(BadInput, match=complaint):
        generate(1, **options)


def test_endless_floors_grow_and_can_be_won():
    first, tenth = (endless_floor(7, floor, "standard") for floor in (1, 10))
    assert tenth.level.box.width > first.level.box.width
    assert len(tenth.world.creatures) > len(first.world.creatures)
    assert wins_by_solver(first)
    assert wins_by_solver(tenth)
