from collections import Counter
from itertools import product

import pytest

from core.battle import load_units
from core.battle.analysis.odds import winner
from core.battle.analysis.opponent import draft
from core.battle.campaign import Campaign
from core.battle.model.board import Side
from core.battle.model.lineup import Lineup
from core.chance import Chance
from core.errors import BadInput, Refused
from tests.core.battle.lanes import ROUNDS, UNITS
from tests.samples import SAMPLES


def test_the_board_grows_gold_rises_and_every_unit_is_unlocked():
    terms = [Campaign(content=ROUNDS, seed=1, won=won).terms(UNITS) for won in range(14)]
    rows, gold = [each.rows for each in ROUNDS.rounds], [each.gold for each in terms]
    assert (len(rows), rows[0], rows[-1]) == (14, 1, 7)
    assert (rows, gold) == (sorted(rows), sorted(set(gold)))
    assert [len(each.unlocked) for each in terms[:6]] == [1, 2, 3, 4, 5, 6]
    assert sorted(terms[-1].unlocked) == sorted(UNITS.placeable)


@pytest.mark.parametrize(
    ("seed", "first", "last"),
    [
        (1, 1, 4),
        (1, 11, 11),
        *(pytest.param(seed, 1, 14, marks=pytest.mark.slow) for seed in (1, 2, 3)),
    ],
)
def test_every_round_can_be_won_and_the_later_ones_beat_most_random_armies(seed, first, last):
    campaign = Campaign(content=ROUNDS, seed=seed, won=first - 1)
    while campaign.won < last:
        board, terms = campaign.challenge(UNITS), campaign.terms(UNITS)
        trial = [(board, campaign.battle_seed)]
        lineup = Lineup(board, UNITS, terms)
        for placed in draft(Side.PLAYER, trial, terms.gold, terms.unlocked, UNITS, seed, 150):
            lineup.place(placed.unit, placed.at)
        if campaign.round.effort:
            answers = [campaign.random_answer(board, UNITS, Chance(n)) for n in range(20)]
            assert sum(winner(answer, UNITS, 0) == "player" for answer in answers) < 10
        campaign = campaign.after(winner(lineup.scenario, UNITS, campaign.battle_seed))
        assert campaign.lives == 3, campaign.round.title
    assert campaign.over == (last == 14)


def obvious_answer(campaign, facing, front):
    """The lesson's units, spread evenly or `facing` the enemy, from column `front` back."""
    board = campaign.challenge(UNITS)
    lineup = Lineup(board, UNITS, campaign.terms(UNITS))
    enemies, own = Counter(placed.row for placed in board.opponent), Counter()
    wanted = enemies if facing else Counter(range(1, board.rows + 1))
    for name in Counter(campaign.round.gold_for).elements():
        lane = min(wanted, key=lambda lane: (own[lane] / wanted[lane], -wanted[lane]))
        lineup.place(name, ((front - own[lane] - 1) % 10 + 1, lane))
        own[lane] += 1
    return lineup.scenario


@pytest.mark.parametrize("seeds", [5, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("won", [won for won, each in enumerate(ROUNDS.rounds) if each.unlocks])
def test_a_lesson_that_is_followed_in_an_obvious_way_wins(won, seeds):
    campaigns = [Campaign(content=ROUNDS, seed=299864 + n, won=won) for n in range(seeds)]
    for way in product((False, True), (10, 6)):
        results = [winner(obvious_answer(c, *way), UNITS, c.battle_seed) for c in campaigns]
        assert results.count("player") >= 0.95 * seeds, way


@pytest.mark.parametrize("won", [4, 8, pytest.param(10, marks=pytest.mark.slow)])
def test_a_seed_gives_the_same_enemies_whatever_happened_before(won):
    fresh, hurt = (
        Campaign(content=ROUNDS, seed=5, won=won),
        Campaign(content=ROUNDS, seed=5, won=won, lives=1),
    )
    assert fresh.challenge(UNITS) == hurt.challenge(UNITS)
    assert fresh.challenge(UNITS) != Campaign(content=ROUNDS, seed=6, won=won).challenge(UNITS)


def test_three_losses_or_draws_end_it():
    campaign = Campaign(content=ROUNDS, seed=1).after("opponent").after("player").after("draw")
    assert (campaign.won, campaign.lives, campaign.over) == (1, 1, False)
    with pytest.raises(Refused, match="over"):
        campaign.after("opponent").after("player")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda lineup: lineup.place("athlete", (3, 1)), "20 gold short"),
        (lambda lineup: lineup.place("bard", (3, 1)), "not unlocked"),
        (lambda lineup: lineup.move((1, 1), (25, 1)), "columns 1 to 10"),
        (lambda lineup: lineup.remove(lineup.scenario.opponent[0].at), "not yours"),
        (lambda lineup: lineup.change_rows(1), "1 row"),
    ],
)
def test_the_terms_bind_the_player(change, reason):
    campaign = Campaign(content=ROUNDS, seed=1)
    lineup = Lineup(campaign.challenge(UNITS), UNITS, campaign.terms(UNITS))
    lineup.place("athlete", (1, 1))
    lineup.place("athlete", (2, 1))
    before = lineup.scenario
    with pytest.raises(Refused, match=reason):
        change(lineup)
    assert lineup.scenario == before


def test_a_units_file_that_lacks_a_unit_is_named():
    with pytest.raises(BadInput, match="needs the unit 'rogue'"):
        Campaign(content=ROUNDS, seed=1).terms(load_units(SAMPLES / "units-plain.json"))
