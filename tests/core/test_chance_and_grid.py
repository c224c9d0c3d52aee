from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from core.chance import Chance
from core.grid import distance, flood, maze_passages


def test_chance_is_splitmix64():
    chance = Chance(1234567)
    assert [chance.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_a_shuffle_is_fair():
    chance, orders = Chance(1), Counter()
    for _ in range(6000):
        chance.shuffle(items := [1, 2, 3])
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


@given(st.integers(1, 12), st.integers(1, 12), st.integers())
def test_a_maze_joins_every_tile_without_a_loop(width, height, seed):
    passages = list(maze_passages(width, height, Chance(seed)))

    def exits(tile):
        return [end for passage in passages if tile in passage for end in passage]

    assert all(distance(*passage) == 1 for passage in passages)
    assert len(flood([(0, 0)], exits)) == len(passages) + 1 == width * height
