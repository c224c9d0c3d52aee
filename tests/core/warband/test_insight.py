"""Rehearsals, forecasts and causes, each held against the engine's own events."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from core.battle import Battle
from core.battle.engine import events
from core.battle.model.board import tile_at
from core.errors import Refused
from core.warband import Warband
from core.warband.army import Band, across
from core.warband.fight import SIDES, fight, roll_of
from core.warband.insight.cause import cause
from core.warband.insight.difference import difference
from core.warband.insight.forecast import forecast, reach
from core.warband.insight.rehearsal import GUESSES, guesses_beaten, rehearsal
from core.warband.match import Match
from core.warband.shopping import rehearsed
from tests.core.warband.camps import SHIPPED, against, fought_out, old, say_as_a_person, set_up

OVERSHOT = (
    (old("archer", 7), old("shield_bearer", 9)),
    (old("sylva", 8, level=3), old("bouncer", 9)),
)


@cache
def rounds():
    matches = [fought_out(("dearest", "cheapest"), seed, SHIPPED) for seed in range(4)]
    return [round for match in matches for round in match.rounds]


def in_round_2():
    return say_as_a_person(against(987654321987, "random", SHIPPED), "buy 1", "fight", "pick 1")


def test_a_rehearsal_changes_nothing_in_the_match_and_tells_nothing_of_the_rival():
    game, plain = in_round_2(), in_round_2()
    tried = rehearsal(say_as_a_person(game, "rehearse").view())
    game.play("pick 1", "b")
    game.play("reroll", "b")
    assert rehearsal(say_as_a_person(game, "rehearse", "rehearse").view()) == tried
    assert guesses_beaten(game.view()) == guesses_beaten(rehearsed(plain.view()))
    assert "987654321987" not in json.dumps(game.view().to_json())
    with pytest.raises(Refused, match="None is left"):
        game.play("rehearse")
    plain.play("pick 1", "b")
    plain.play("reroll", "b")
    for each in game, plain:
        each.play("fight", "a")
        each.play("fight", "b")
    assert game.view() == plain.view()
    assert game.view().public.last.seed != tried.seed


def test_an_undo_goes_back_past_a_rehearsal_without_giving_it_back():
    game = in_round_2()
    band = game.view().band
    view = say_as_a_person(game, "buy 1", "rehearse", "undo", "buy 2", "undo").view()
    assert (view.band, view.rehearsals_left, view.rehearsed != band) == (band, 2, True)
    assert Warband.replay(game.recording).view() == view


@pytest.mark.parametrize("unit", ["archer", "javelin_thrower", "berserker", "bard"])
def test_the_reach_is_where_the_engine_strikes(unit):
    """An enemy is put on each tile in turn, and is struck in the first tick or not."""
    view, soldier = rounds()[3].seats[0].view, old(unit, 9, 2)
    band, struck = Band((soldier,), ("hawk_feather",)), set()
    scenario = fight(SHIPPED, 4, (band, Band((old("bard", 1),))), 1).scenario(SHIPPED)
    for tile in {(col, row) for col in range(1, 20) for row in (1, 2, 3)} - {soldier.at}:
        battle = Battle(scenario, SHIPPED.units, 1, record=True)
        battle.field.teleport(battle.field.roll[1], tile_at(*tile))
        battle.run(2)
        if any(isinstance(event, events.Launch | events.Hit) for event in battle.events):
            struck.add(tile)
    assert set(reach(view, band, soldier)) == struck
    assert bool(struck) == (unit != "bard")


def test_a_forecast_is_what_the_rehearsal_shows():
    seen = Counter()
    for round in rounds()[1::3]:
        for played in round.seats:
            if not (view := played.view).public.last:
                continue
            tried = rehearsal(rehearsed(view))
            replay, roll = tried.replay(SHIPPED), roll_of(tried.bands)
            for soldier in view.band.soldiers[:3]:
                found, number = forecast(view, view.band, soldier), roll.index((view.seat, soldier))
                seen[found.meeting] += 1
                own = [
                    e for e in replay.events if getattr(e, "who", None) and e.who.number == number
                ]
                blows = [e for e in own if isinstance(e, events.Launch) or is_blow(e)]
                if found.meeting == "strikes" and is_blow(blows[0]) and not found.summoned:
                    assert roll[blows[0].target.number] == (1 - view.seat, found.foe)
                    seen["blow"] += 1
                elif found.meeting == "strikes" and not is_blow(blows[0]):
                    assert blows[0].start == (across(found.stop) if view.seat else found.stop)
                    seen["shot"] += 1
                elif found.meeting == "falls":
                    death = next(e for e in own if isinstance(e, events.Death))
                    assert death.at == (across(found.stop) if view.seat else found.stop)
                    assert all(blow.tick > death.tick for blow in blows)
                elif found.meeting == "too late":
                    assert not blows
    assert min(seen["blow"], seen["shot"], seen["falls"]) > 0


def is_blow(event):
    return isinstance(event, events.Hit) and event.cause == "blow"


def test_a_unit_that_the_fight_does_not_wait_for_is_too_late():
    view, slow = rounds()[1].seats[0].view, old("shield_bearer", 1)
    band = Band((slow, *(old("archer", col, level=3) for col in (8, 9, 10))))
    assert forecast(view, band, slow).meeting == "too late"


def test_an_army_that_only_just_beats_the_last_one_loses_to_the_guesses():
    match = Match(SHIPPED, 1)
    for seat, army in enumerate([(old("paladin", 9), old("rogue", 8)), (old("paladin", 9),)]):
        set_up(match, seat, *army)
        match.time_out(seat)
    view = rehearsed(replace(match.view(0), due=None))
    assert (rehearsal(view).winner, guesses_beaten(view)) == (0, 0)
    giants = Band(tuple(old("bouncer", 9, row, 3) for row in (1, 2)))
    assert guesses_beaten(replace(view, rehearsed=giants)) == GUESSES


def test_a_slow_unit_holds_up_the_quick_one_behind_it():
    view, quick, slow = rounds()[1].seats[0].view, old("athlete", 7), old("paladin", 9)
    assert forecast(view, Band((quick, slow)), slow).holds_up == (quick,)
    assert forecast(view, Band((quick, slow)), quick).held_by == slow
    slow = replace(slow, at=(5, 1))
    assert forecast(view, Band((slow, quick)), slow).holds_up == ()


@pytest.mark.parametrize(
    ("mine", "theirs", "sentence"),
    [
        (
            [old("athlete", 7), old("shield_bearer", 9)],
            [old("javelin_thrower", col, level=3) for col in (8, 9)],
            "Your Shield Bearer never struck, cut down on the way in; "
            "their Javelin Throwers did all the damage.",
        ),
        (
            [old("berserker", 7), old("frost_mage", 9)],
            [old("javelin_thrower", 9, level=3)],
            "Your Berserker never struck, held up behind friends; "
            "their Javelin Thrower did all the damage.",
        ),
        (
            [old("paladin", 9, 1), old("shield_bearer", 9, 3)],
            [old("bouncer", 9, 1), old("bouncer", 1, 3)],
            "Your lane 1 fell first, outspent 49 to 22; their Bouncers did all the damage.",
        ),
        (
            *OVERSHOT,
            "Your Archer died before those in front; their Bouncer did 53% of the damage.",
        ),
    ],
)
def test_the_cause_in_words(mine, theirs, sentence):
    fought = fight(SHIPPED, 4, (Band(tuple(mine)), Band(tuple(theirs))), 1)
    assert cause(SHIPPED, fought).sentence(0) == sentence


def test_a_move_is_explained_by_who_gains_and_who_loses():
    theirs = Band((old("paladin", 9),))
    armies = [Band((old("athlete", col), old("frost_mage", 9))) for col in (7, 10)]
    queued, ahead = (fight(SHIPPED, 4, (army, theirs), 1) for army in armies)
    athlete, paladin = difference(SHIPPED, 0, queued, ahead)
    assert (athlete.reason, athlete.gain, athlete.after.soldier.at) == ("freed", 10, (10, 1))
    assert (paladin.reason, paladin.gain, paladin.after.foe.unit) == ("other foe", -7, "athlete")
    assert difference(SHIPPED, 0, ahead, queued)[0].reason == "held up"
    assert difference(SHIPPED, 0, ahead, ahead) == []


def test_every_difference_is_true_of_both_fights_events():
    def hurt_by(fought, doer):
        roll = roll_of(fought.bands)
        number = roll.index((doer.seat, doer.soldier))
        hits = [e for e in fought.replay(SHIPPED).events if isinstance(e, events.Hit)]
        own = [h for h in hits if h.who.number == number and h.target.side is not h.who.side]
        return sum(hit.lost for hit in own if hit.target.number < len(roll))

    reasons = set()
    for real in (round.fight for round in rounds()[:12]):
        first, *others = real.bands[1].soldiers
        moved = replace(real.bands[1], soldiers=(replace(first, at=(1, 1)), *others))
        tried = fight(SHIPPED, real.round, (real.bands[0], moved), real.seed)
        for shift in difference(SHIPPED, 1, real, tried):
            reasons.add(shift.reason)
            assert shift.before.soldier.unit == shift.after.soldier.unit
            for fought, doer in (real, shift.before), (tried, shift.after):
                assert doer.helped or doer.damage == hurt_by(fought, doer)
    assert len(reasons) > 3


def test_every_cause_is_true_of_its_fights_events():
    kinds = set()
    overshot = fight(SHIPPED, 4, tuple(map(Band, OVERSHOT)), 1)
    for fought in overshot, *(round.fight for round in rounds() if round.fight.winner is not None):
        found, roll = cause(SHIPPED, fought), roll_of(fought.bands)
        happened, loser = fought.replay(SHIPPED).events, 1 - fought.winner
        blamed = {roll.index((loser, soldier)) for soldier in found.losers}
        hits = [event for event in happened if isinstance(event, events.Hit)]
        words = found.sentence(loser)
        kinds.add(found.kind)
        if "never struck" in words:
            assert blamed
            assert not blamed & {h.who.number for h in hits if h.target.side is not h.who.side}
        if "struck late" in words:
            first = min(h.tick for h in hits if h.who.number in blamed and h.cause != "blast")
            dead = {
                e.who.number for e in happened if isinstance(e, events.Death) and e.tick < first
            }
            fallen = [s for n, (seat, s) in enumerate(roll) if seat == loser and n in dead]
            assert 2 * Band(tuple(fallen)).worth(SHIPPED) >= fought.bands[loser].worth(SHIPPED)
        if "before those in front" in words:
            ends = {e.who.number: e.tick for e in happened if isinstance(e, events.Death)}
            for number in blamed:
                lane = [s for s in fought.bands[loser].soldiers if s.at[1] == roll[number][1].at[1]]
                assert ends[number] < ends[roll.index((loser, max(lane, key=lambda s: s.at)))]
        if lane := re.search(r"lane (\d) fell first", words):
            standing = {n for n, (seat, _) in enumerate(roll) if seat == loser}
            ends = {e.who.number: e.tick for e in happened if isinstance(e, events.Death)}
            last = {roll[n][1].at[1]: ends[n] for n in sorted(standing, key=ends.get)}
            assert min(last, key=last.get) == int(lane[1])
        if "summons" not in words and (share := re.search(r"did (\d+)% of the damage\.", words)):
            praised = {roll.index((fought.winner, soldier)) for soldier in found.winners}
            taken = [
                h for h in hits if h.target.side is SIDES[loser] and h.target.number < len(roll)
            ]
            dealt = sum(hit.lost for hit in taken if hit.who.number in praised)
            assert abs(100 * dealt / sum(hit.lost for hit in taken) - int(share[1])) <= 1
    assert {"lane", "late", "behind", "damage"} <= kinds
