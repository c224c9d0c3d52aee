from functools import partial

import pytest

from core.play.match import in_rotation, play_games
from core.warband.army import Band
from core.warband.content import load_content
from core.warband.game import Warband
from core.warband.match import Match
from core.warband.rivals import judge
from core.warband.rivals.bots import manners
from core.warband.rivals.prospects import formation
from core.warband.view import Due
from tests.core.warband.camps import (
    CONTENT,
    SHIPPED,
    against,
    fought_out,
    old,
    plan,
    replayed,
    say_as_a_person,
    set_up,
    settle,
)


@pytest.fixture
def battles(monkeypatch):
    """Every battle that a rival simulates."""
    seen, score = [], judge.Judge.score
    monkeypatch.setattr(judge.Judge, "score", lambda *args: seen.append(args) or score(*args))
    return seen


@pytest.mark.parametrize("level", SHIPPED.rival)
def test_a_rival_keeps_to_its_battles_and_plays_by_the_rules(level, battles):
    match = settle(Match(SHIPPED, 2), 0)
    commands = plan(match, 1, level)
    assert len(battles) <= SHIPPED.rival[level].battles
    for command in commands:
        match.play(1, command)
    assert match.view(1).ready


def test_a_rival_that_merges_by_accident_takes_a_perk_and_fights():
    rounds = (
        "a buy 1 4 1; a buy 2 2 1; a buy 4 3 1; b buy 4 1 1; b buy 2 3 1; b buy 1 4 1",
        "a buy 1 1 1; a buy 2 5 1; a buy 4 2 2; a buy 5 1 1; a pick 1; "
        "b buy 3 8 1; b buy 4 7 1; b buy 5 2 2; b move 3 1 2 1; b move 1 1 3 1",
        "a pick 1; a buy 1 4 2; b pick 2; b buy 3 3 1; b pick 1; b buy 4 4 1; b pick 2",
        "a buy 1 6 1; a buy 2 1 2; b buy 4 9 2; b buy 3 10 1; b buy 5 10 3",
    )
    lines = [line for round in rounds for line in f"{round}; a fight; b fight".split("; ")]
    commands = [str(command) for command in plan(replayed(42, lines), 1, "recruit")]
    assert commands[2:4] == ["buy 4 2 2", "pick 1"]
    assert commands[-1] == "fight"


def test_a_rival_takes_the_relic_that_it_prizes():
    for prize in "ledger", "field_map":
        content = load_content(
            [{"name": "Taste", "rivals": [{"level": "veteran", "prizes": [prize]}]}]
        )
        match = settle(Match(content, 2), 0)
        set_up(match, 1, gold=0, due=Due(("field_map", "loaded_dice", "ledger")))
        match.play(1, plan(match, 1, "veteran")[0])
        assert match.view(1).band.relics == (prize,)


def test_shooters_are_thought_better_off_behind_a_slow_fighter():
    def order(*soldiers):
        return formation(Band(soldiers), SHIPPED)

    behind = order(old("archer", 8), old("paladin", 9))
    assert behind > order(old("paladin", 8), old("archer", 9))
    assert behind > order(old("paladin", 9), old("archer", 8, row=2))


def test_a_rival_does_not_see_the_players_round():
    match = Match(CONTENT, 2)
    blind = plan(match, 1, "veteran")
    match.play(0, "buy 1 10 1")
    assert plan(match, 1, "veteran") == blind


def test_a_rival_that_is_stopped_still_ends_its_round(battles):
    assert plan(Match(CONTENT, 2), 1, "champion", stop=lambda: True)[-1] == "fight"
    assert battles == []


def test_random_fights_after_ten_commands_at_most():
    matches = [fought_out(("random", "random"), seed) for seed in range(6)]
    lengths = {len(seat.commands) for m in matches for round in m.rounds for seat in round.seats}
    assert (min(lengths), max(lengths) <= 11, len(lengths) > 5) == (1, True, True)


@pytest.mark.parametrize("bot", [name for name in manners(CONTENT) if name not in CONTENT.rival])
def test_a_habit_copes_with_a_full_army(bot):
    match = settle(Match(CONTENT, 3), 0)
    army = [old("rogue", col, row) for col in range(1, 7) for row in (1, 2)]
    set_up(match, 0, *army, gold=90)
    for command in plan(match, 0, bot, stop=lambda: True):
        match.play(0, command)
    levels = {soldier.level for soldier in match.view(0).band.soldiers}
    assert match.view(0).ready
    assert bot != "never_merges" or levels == {1}
    assert bot != "always_merges" or 3 in levels


def winners(bots, games):
    pairings = in_rotation(2, games, 1, "match")
    return [game.winner for game in play_games(partial(Warband, SHIPPED), bots, pairings)]


def test_recruit_beats_random_from_either_side():
    assert winners(("random", "recruit"), 4) == [1] * 4


@pytest.mark.slow
def test_veteran_beats_recruit():
    assert winners(("veteran", "recruit"), 20).count(0) >= 14


def test_a_replay_needs_no_thinking(battles):
    game = say_as_a_person(against(4), "buy 1", "fight", "buy 2", "fight")
    battles.clear()
    assert Warband.replay(game.recording).summary() == game.summary()
    assert battles == []


def test_a_rival_copes_with_an_army_that_fills_the_board():
    match = Match(CONTENT.model_copy(update={"lanes": (1, 1, 1)}), 1)
    set_up(match, 0, *(old("bard", col) for col in range(1, 11)))
    for seat in 0, 1:
        match.time_out(seat)
    assert plan(match, 1, "recruit")[-1] == "fight"
