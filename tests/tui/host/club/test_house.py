"""Duels with the house, and a host's packs."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.duels import ABOVE_THE_HOUSE, gain, rated
from core.play.packs import read_packs
from tests.tui.host.club.test_by_days import challenge, ready
from tests.tui.host.hall import DUEL
from tests.tui.host.test_duels import RESIGN, ladder
from tui.host.house import HOUSE
from tui.host.lobby import house
from tui.host.protocol.news import Ladder, Notice, TableNews
from tui.host.protocol.requests import Rematch, Rename, ShowLadder, Visit
from tui.session import Guest

PIP = "house-recruit"


@pytest.fixture
def quick_house(monkeypatch):
    """The house's work, without its process. Each round costs a second."""

    async def think(*job):
        return house.plan(*job), 1.0

    monkeypatch.setattr(house, "think", think)


async def end_round(hall, caller):
    [table] = hall.club.tables
    round = table.game.round
    caller.ask(*ready(table, "ann"))
    return await caller.hears(TableNews, f'"round":{round + 1}')


async def test_a_duel_with_the_house_is_rated_for_the_guest_alone_and_charged_to_them(hall):
    ann = await hall.caller("ann")
    ann.ask(challenge(PIP))
    await ann.hears(TableNews)
    assert (await end_round(hall, ann)).view["own"]["public"]["winners"] == [1]
    assert 100 < Guest(hall.state / "players" / "ann").thinking_left() < 120
    ann.ask(RESIGN, ShowLadder())
    rungs = {rung.name: rung for rung in (await ann.hears(Ladder)).rungs}
    assert {name: rung.rating for name, rung in rungs.items()} == {
        "ann": 1000 + gain(1000, HOUSE[PIP].rating, 0),
        **{it.name: it.rating for it in HOUSE.values()},
    }
    assert rungs["Pip"].won == 1
    ann.ask(Rematch())
    assert (await ann.hears('"arrival":true')).seats.wins == {"Pip": 1}


async def test_without_thinking_left_the_house_waits_and_goes_on_later(hall, quick_house):
    hall.terms = {"thinking_seconds": 1}
    ann = await hall.caller("ann")
    ann.ask(challenge(PIP))
    await ann.hears(TableNews)
    await end_round(hall, ann)
    assert "Pip must wait. This host allows 1 second" in (await ann.hears(Notice)).text
    assert "allows 1 second" in await ann.refusal(challenge("house-veteran"))
    await hall.close()
    (hall.state / "players" / "ann" / "thinking.json").unlink()
    hall.club.tick()
    await asyncio.sleep(0)
    ann = await hall.caller("ann")
    ann.ask(Visit(table=1))
    assert (await ann.hears(TableNews)).seats.waiting_for == ["ann"]


async def test_walking_away_from_the_house_loses(hall, quick_house):
    ann = await hall.caller("ann")
    ann.ask(challenge(PIP))
    await ann.hears(TableNews)
    await end_round(hall, ann)
    for _ in range(2):
        await ann.catch_up()
        hall.days_pass(3)
    [(_, _, won, lost)] = await ladder(ann)
    assert (won, lost) == (0, 1)


async def test_nobody_can_take_a_name_of_the_house(hall):
    ann = await hall.caller("ann", "pip")
    assert ann.overview.name == "pip 2"
    assert "already called" in await ann.refusal(Rename(name="Mаra"))


@given(start=st.integers(500, 1600), rival=st.sampled_from([it.rating for it in HOUSE.values()]))
def test_beating_the_house_over_and_over_lifts_a_player_only_just_above_it(start, rival):
    rating = start
    for _ in range(200):
        rating, _ = rated(("me", "bot"), "me", {"me": rating, "bot": rival}, ["bot"])["me"]
    assert rating == max(start, rival + ABOVE_THE_HOUSE)
    lost = rated(("me", "bot"), "bot", {"me": start, "bot": rival}, ["bot"])
    assert (lost["me"][1], lost["bot"]) == (gain(start, rival, 0), (rival, 0))


async def test_a_duel_is_played_with_the_hosts_packs(hall):
    hall.terms = {"packs": read_packs([{"name": "Dear", "units": [{"id": "archer", "cost": 40}]}])}
    ann, _bo = await hall.seated_pair(DUEL)
    assert ann.arrival.view["content"]["packs"] == ["Dear"]
