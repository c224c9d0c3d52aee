import json
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.battle import Battle
from core.chance import Chance
from core.errors import Refused
from core.warband.commands import USAGE, parse
from core.warband.match import MOST_COMMANDS, Match
from core.warband.shopping import legal
from core.warband.view import Ending, PublicView, SeatView
from tests.core.warband.camps import CONTENT, SHIPPED, old, replayed, set_up, settle


def after_rounds(*winners, seed=1):
    match = Match(CONTENT, seed)
    for winner in winners:
        settle(match, winner)
    return match


def test_the_loser_loses_a_life_and_gets_more_gold():
    match = after_rounds(0, None)
    assert match.public.lives == (5, 4)
    assert (match.view(0).gold, match.view(1).gold) == (50 + 80, 50 + 80 + 10)


def test_the_board_grows_and_relics_come_in_their_rounds():
    match, lanes, relics = Match(CONTENT, 1), [], {}
    while not match.public.ending:
        lanes.append(match.public.rows)
        if due := match.view(0).due:
            assert due == match.view(1).due
            relics[match.public.round] = due.options
        settle(match, None)
    assert lanes == list(CONTENT.lanes)
    assert list(relics) == [3, 5, 7]
    assert len({relic for options in relics.values() for relic in options}) == 9


def test_a_relic_that_pays_off_slowly_is_not_offered_late():
    late = {
        r for seed in range(20) for r in after_rounds(*[None] * 6, seed=seed).view(0).due.options
    }
    assert len(late) > 9
    assert "fat_purse" not in late


@pytest.mark.parametrize(
    ("winners", "ending"),
    [
        ([1] * 5, Ending(1, "no lives left")),
        ([0, *[None] * 9], Ending(0, "more lives")),
        ([0, *[None] * 8, 1], Ending(1, "surviving gold")),
        ([None] * 10, Ending(None, "level")),
    ],
)
def test_how_a_match_ends(winners, ending):
    match = after_rounds(*winners)
    assert match.public.ending == ending
    assert legal(match.view(0)) == []
    with pytest.raises(Refused, match="The match is over"):
        match.play(0, "reroll")


def test_a_fight_is_an_ordinary_battle_and_everyone_comes_back():
    match = Match(CONTENT, 1)
    set_up(match, 0, old("rogue", 9), old("archer", 5, level=2))
    set_up(match, 1, old("bard", 10))
    match.time_out(0)
    match.time_out(1)
    fight = match.public.last
    assert [placed.at for placed in fight.scenario(CONTENT).opponent] == [(21, 1)]
    assert Battle(fight.scenario(CONTENT), CONTENT.units, fight.seed).run().winner == "player"
    assert (fight.winner, fight.surviving_gold) == (0, (14 + 2 * 36, 0))
    assert match.view(1).band.soldiers == (old("bard", 10),)
    assert match.view(1).rival_band == match.view(0).band


def test_both_seats_draw_the_same_shops():
    match, shops = Match(CONTENT, 5), set()
    for _ in range(3):
        assert match.view(0).shop == match.view(1).shop
        shops.add(match.view(0).shop)
        match.play(0, "reroll")
        match.play(1, "reroll")
    settle(match, None)
    assert len(shops | {match.view(0).shop}) == 4


def test_a_frozen_offer_waits_for_one_round():
    match = Match(CONTENT, 5)
    kept = match.view(0).shop[2]
    match.play(0, "freeze 3")
    for seat in (0, 1):
        match.play(seat, "fight")
    mine, theirs = match.view(0).shop, match.view(1).shop
    assert mine == (*theirs[:2], kept, *theirs[3:])
    assert kept != theirs[2]


def test_relics_add_to_the_income():
    match = Match(CONTENT, 1)
    set_up(match, 0, relics=("fat_purse", "ledger"), gold=20)
    match.time_out(0)
    match.time_out(1)
    purse, ledger = (CONTENT.relic[name].shop for name in ("fat_purse", "ledger"))
    assert match.view(0).gold == 20 + 20 * ledger.interest_percent // 100 + 40 + purse.income


def test_no_view_changes_with_the_other_seat_or_holds_the_seed():
    match = after_rounds(0, 1, seed=987654321987)
    seen = json.dumps([match.view(0).to_json(), match.public.to_json()])
    for line in ("pick 2", "buy 1", "reroll", "freeze 2", "fight"):
        match.play(1, line)
    assert json.dumps([match.view(0).to_json(), match.public.to_json()]) == seen
    assert "987654321987" not in seen


def test_a_seat_that_is_ready_waits_but_may_resign():
    match = Match(CONTENT, 1)
    match.play(0, "fight")
    with pytest.raises(Refused, match="wait for your rival"):
        match.play(0, "buy 1")
    match.play(0, "resign")
    assert (match.view(0).over, match.view(1).over) == ("lost", "won")
    assert replayed(1, match.lines).public == match.public


def test_a_time_out_makes_the_pick_that_is_due():
    match = after_rounds(None, None)
    first = match.view(0).due.options[0]
    match.time_out(0)
    match.time_out(0)
    assert (match.view(0).ready, match.view(0).band.relics) == (True, (first,))


def test_a_round_has_a_limit_on_commands_but_can_always_end():
    match = Match(CONTENT, 1)
    for _ in range(MOST_COMMANDS):
        match.play(0, "freeze 1")
    with pytest.raises(Refused, match="500 commands at most"):
        match.play(0, "freeze 1")
    match.play(0, "fight")


@settings(max_examples=settings.default.max_examples // 4)
@given(st.integers(0, 2**32))
def test_any_match_keeps_the_rules_and_replays_from_its_lines(seed):
    match, chance = Match(SHIPPED, seed), Chance(seed)
    while not match.public.ending:
        seat = chance.below(2)
        view = match.view(seat)
        if view.ready:
            continue
        match.play(seat, str(chance.pick([*legal(view), *["undo"] * view.can_undo])))
        view = match.view(seat)
        soldiers = view.band.soldiers
        assert min(view.gold, view.moves_left) >= 0
        assert len({soldier.at for soldier in soldiers}) == len(soldiers) <= view.places + 1
    copy = replayed(seed, match.lines, SHIPPED)
    assert (copy.public, copy.view(0), copy.view(1)) == (match.public, match.view(0), match.view(1))
    assert SeatView.from_json(json.loads(json.dumps(view.to_json())), SHIPPED) == view
    assert (
        PublicView.from_json(json.loads(json.dumps(match.public.to_json())), SHIPPED)
        == match.public
    )


def test_every_listed_command_is_accepted():
    match = after_rounds(0)
    set_up(match, 0, old("rogue", 1), old("rogue", 2), shop="rogue bard bouncer bard bard", gold=20)
    commands = [str(command) for command in legal(match.view(0))]
    verbs = {"buy", "sell", "move", "merge", "freeze", "reroll", "fight"}
    assert {command.split()[0] for command in commands} == verbs
    assert "buy 3" not in commands
    for command in commands:
        deepcopy(match).play(0, command)


@given(st.text() | st.lists(st.sampled_from([*USAGE, *"0123٣-", "9" * 30])).map(" ".join))
def test_any_line_is_refused_or_reads_back(line):
    with suppress(Refused):
        assert parse(str(parse(line))) == parse(line)
