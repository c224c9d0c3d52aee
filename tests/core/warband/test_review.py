import pytest

from core.batch import never
from core.warband.fight import fight
from core.warband.match import Match
from core.warband.review.findings import Review
from core.warband.review.odds import BATCH, Odds, deciders, odds
from core.warband.review.turns import turn
from tests.core.warband.camps import CONTENT, fought_out, old, set_up, settle


def fought(mine, theirs, *lines, **position):
    match = Match(CONTENT, 1)
    set_up(match, 0, *mine, **position)
    set_up(match, 1, *theirs)
    for line in (*lines, "fight"):
        match.play(0, line)
    match.play(1, "fight")
    return match


@pytest.mark.parametrize(
    ("winners", "round"),
    [
        ([0] * 5, 2),
        ([1, 1, 0, 1, 0, 1, 1], 6),
        ([0, 1] * 4 + [1], 9),
        ([0, *[None] * 8, 1], 10),
        ([None] * 10, None),
    ],
)
def test_the_weightiest_round_moved_the_chance_of_the_match_most(winners, round):
    match = Match(CONTENT, 1)
    for winner in winners:
        settle(match, winner)
    found = next(iter(deciders(match)), None)
    assert (found and found.round) == round
    assert round != 9 or (found.lives, found.swing) == ((1, 1), 0.5)


def test_an_unlikely_result_is_luck():
    found = Odds((0,) * 7 + (1,) * 3)
    assert (found.chance(0), found.luck(0), found.luck(1)) == (0.7, "earned", "luck")
    assert Odds((0, 1)).luck(0) == "close"


def test_odds_come_from_other_seeds():
    sure = fought([old("bouncer", 9)], [old("bard", 9)]).public.last
    assert odds(CONTENT, sure, never, 5).winners == (0,) * 5
    even = fought(*[[old("archer", 7), old("archer", 8), old("athlete", 10)]] * 2).public.last
    assert {0, 1} <= set(odds(CONTENT, even, never, 40).winners)


def test_a_better_purchase_is_found():
    shop = "bard bouncer bard bard bard"
    match = fought([], [old("athlete", 9)], "buy 1 9 1", shop=shop, gold=49)
    found = turn(match.rounds[0], 0, never)
    assert (str(found.change.instead), *map(str, found.change.steps)) == ("buy 1 9 1", "buy 2 9 1")
    assert (found.fight.winner, found.odds.chance(0)) == (0, 1)


def test_a_lost_cause_has_no_turn():
    match = fought([old("bard", 9)], [old("bouncer", 9)], gold=0)
    assert turn(match.rounds[0], 0, never) is None


def test_every_turn_is_legal_and_wins_that_very_fight():
    match, checked = fought_out(("dearest", "cheapest"), 3), 0
    for round in match.rounds[:4]:
        loser = 1 - (round.fight.winner or 0)
        if not (found := turn(round, loser, never, tries=15)):
            continue
        commands, change = round.seats[loser].commands[:-1], found.change
        at = commands.index(change.instead) if change.instead else len(commands)
        seat = round.seats[loser].restarted()
        for command in (*commands[:at], *change.steps, *commands[at + 1 :]):
            seat.send(command)
        bands = list(round.fight.bands)
        bands[loser] = seat.view.band
        assert fight(CONTENT, round.fight.round, tuple(bands), round.fight.seed).winner == loser
        checked += 1
    assert checked


def test_the_headline_is_a_round_that_a_choice_would_have_turned():
    """Round 2 meant more for the match, but nothing could have won it."""
    match = fought(
        [], [old("athlete", 9)], "buy 1 9 1", shop="bard bouncer bard bard bard", gold=49
    )
    for _ in range(4):
        set_up(match, 0, old("bard", 9), gold=0)
        set_up(match, 1, old("bouncer", 9))
        match.time_out(0)
        match.time_out(1)
    review = Review(match, 0)
    next(review.tasks())(never)
    assert (deciders(match)[0].round, review.headline.round, review.turns) == (2, 1, {})


def test_a_review_that_is_stopped_still_has_odds_for_every_round():
    match = fought_out(("dearest", "cheapest"), 3)
    review = Review(match, 0)
    for task in review.tasks():
        task(lambda: True)
    assert [len(found.winners) for found in review.odds.values()] == [BATCH] * len(match.rounds)
    assert (review.has_headline, set(review.turns.values())) == (True, {None})


@pytest.mark.parametrize(
    ("winners", "round"), [([1, 1, 1, 0, 0, 0, 0, 0], 7), ([0, 1] * 4 + [0], 9)]
)
def test_a_winners_headline_is_no_last_round_with_a_lead(winners, round):
    match = Match(CONTENT, 1)
    for winner in winners:
        settle(match, winner)
    review = Review(match, 0)
    next(review.tasks())(never)
    assert review.headline.round == round
