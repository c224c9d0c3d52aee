"""What the solver tells a level's maker, and how soon it stops."""

import pytest

from core.dungeon.solver import solve_from
from core.dungeon.solver.impasse import dead_gates, doom_behind, impasse
from tests.core.dungeon.sketch import dungeon


@pytest.mark.parametrize(
    ("picture", "logic", "reason"),
    [
        ("@O_.x", "or", "no wire or switch touches it"),
        ("@O_.+x", "or", "its wires lead to no switch"),
        ("@O_+x", "co_and", "'co_and' needs two wires or switches beside it, and it has one"),
        ("@O_+x/...++", "xor", "no setting of its switches satisfies 'xor'"),
        ("@O_x_", "and", "it needs more boulders on switches than the map has: 2"),
        ("@OO_x_", "and", None),
        ("@O_+x/...++", "co_and", None),
        ("@*x", "not", None),
        ("@O_+x/b..++", "xor", None),
    ],
)
def test_why_a_gate_can_never_open(picture, logic, reason):
    world = dungeon(picture, x=f"switch_door logic={logic}").world
    assert [*dead_gates(world).values()] == [reason] * bool(reason)


@pytest.mark.parametrize(("way_round", "reason"), [("#", "no exit can be reached"), (".", None)])
def test_a_dead_gate_dooms_a_level_only_if_it_bars_the_way(way_round, reason):
    world = dungeon(f"#####/#@=>#/#.{way_round}.#/#####", "exit").world
    assert doom_behind(world, dead_gates(world)) == reason


def test_how_far_the_player_gets_counts_keys_and_pushes():
    found = impasse(dungeon("##########/#@kDO..E>#/##########", "exit").world)
    assert (sorted(x for x, _ in found.reached), found.unopened) == ([1, 2, 3, 4, 5], frozenset())
    assert impasse(dungeon("#######/#@kDE>#/#######", "exit").world).unopened == {(4, 1)}


def test_a_search_does_nothing_more_once_it_is_told_to_stop():
    asked = []

    def stop():
        asked.append(True)
        return len(asked) > 20

    game = dungeon("@O.O.O.___/........../.O.O.O.___", "boulders")
    assert solve_from(game.now, stop=stop).verdict == "not found"
    assert len(asked) < 25
