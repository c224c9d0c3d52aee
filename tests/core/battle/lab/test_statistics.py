"""The lab's arithmetic, and its one parser."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.batch import Stopped
from core.battle.lab import bouts, matrix
from core.battle.lab.bouts import Bench
from core.battle.lab.diff import Diff, MatchupChange, beyond_luck
from core.battle.lab.edits import changed, numbers_of, plain_path
from core.battle.lab.equilibrium import best_mix
from core.battle.lab.fair import Fairness
from core.battle.lab.matrix import Matchup, Matrix
from core.battle.lab.meta import Meta
from core.battle.lab.sweep import Sweep
from core.battle.model.catalogue import Units
from core.chance import Chance
from core.errors import BadInput
from tests.core.battle.lanes import UNITS
from tests.core.battle.test_long_battles import GIANT, after


def test_rock_paper_scissors_and_a_well_that_always_loses():
    shares = [[0.5, 0, 1, 1], [1, 0.5, 0, 1], [0, 1, 0.5, 1], [0, 0, 0, 0.5]]
    assert best_mix(shares) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@given(st.integers(1, 25), st.integers(0, 2**32))
def test_nothing_beats_the_best_mix(count, seed):
    chance, shares = Chance(seed), [[0.5] * count for _ in range(count)]
    for one in range(count):
        for other in range(one):
            shares[one][other] = chance.pick([0, 0, 0.25, 0.5, 1, 1])
            shares[other][one] = 1 - shares[one][other]
    mix = best_mix(shares)
    assert sum(mix) == pytest.approx(1)
    assert max(sum(w * s for w, s in zip(mix, row, strict=True)) for row in shares) < 0.5 + 1e-6


def test_a_change_that_one_comparison_would_show_is_luck_among_thirty():
    seven, twelve = (
        MatchupChange(Matchup("one_to_one", "a", "b"), [0] * n, [1] * n) for n in (7, 12)
    )
    assert beyond_luck([seven], 1) == ([seven], [])
    assert beyond_luck([seven, twelve], 30) == ([twelve], [seven])


PARTS = st.sampled_from(["stats", "attack", "abilities", "0", "9", "[0]", "amount", "speed", ""])


@given(st.sampled_from(UNITS.units), st.text() | st.lists(PARTS).map(".".join), st.floats())
def test_any_path_and_value_is_refused_or_set(unit, text, value):
    with suppress(BadInput):
        path = plain_path(unit, text)
        assert numbers_of(changed(unit, {path: value}))[path] == value


GIANTS = Units(units=[GIANT, GIANT | {"id": "twin"}])
STRONGER = Units(units=[GIANT, GIANT | {"id": "twin", "cost": 2}])


@pytest.mark.parametrize(
    "experiment",
    [
        Matrix(GIANTS, 1),
        Fairness(GIANTS, "giant", 1),
        Sweep(GIANTS, "giant", "cost", (1, 2), 1),
        Meta(GIANTS, 1),
        Diff(GIANTS, STRONGER, 1),
    ],
    ids=lambda experiment: type(experiment).__name__,
)
def test_every_experiment_stops_when_told_and_at_its_limit(experiment, monkeypatch):
    with pytest.raises(Stopped):
        next(experiment.fill(Bench(1, after(3))))
    monkeypatch.setattr(bouts, "MOST_LONG_WORK", 20_000)
    with pytest.raises(BadInput, match="long battles take more work than the limit of 20,000"):
        next(experiment.fill(Bench()))


def test_many_slowish_battles_add_up_and_more_runs_allow_more(monkeypatch):
    """Each duel takes under 20,000 points, so none is checked while it runs."""
    monkeypatch.setattr(bouts, "MOST_LONG_WORK", 100_000)
    monkeypatch.setattr(matrix, "MIXED_BATTLES_A_RUN", 0)
    monkeypatch.setattr(matrix, "TABLES", ("one_to_one",))
    slow = GIANT | {"stats": {"health": 100, "speed": 0}}
    units = Units(units=[slow, slow | {"id": "twin"}])
    with pytest.raises(BadInput, match="limit of 100,000"):
        list(Matrix(units, 1, runs=20).fill(Bench()))
    assert list(Matrix(units, 1, runs=20).fill(Bench(effort=5)))[-1] == 1
