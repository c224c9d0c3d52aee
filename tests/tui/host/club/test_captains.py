"""Duels with all of Warband's content: captains, clans and rehearsals."""

import pytest

from tests.tui.host.club.test_by_days import drop_in, ready
from tests.tui.host.club.test_house import PIP, challenge, end_round, quick_house  # noqa: F401
from tests.tui.host.club.test_past import record
from tests.tui.host.hall import BY_DAYS
from tests.tui.host.test_duels import FIGHT, RESIGN
from tui.host.protocol.news import TableNews
from tui.host.protocol.requests import Join, Next, Play, Visit


@pytest.fixture
def duels_without_clans():
    """Not here."""


async def test_a_captain_is_secret_until_the_fight_and_a_rehearsal_tells_nothing(hall):
    await drop_in(hall, "ann", BY_DAYS)
    await drop_in(hall, "bo", Join(table=1))
    [table] = hall.club.tables

    async def seen_by_ann_and_a_watcher(*commands):
        views = []
        for player, lines in ("ann", commands), ("cy", ()):
            caller = await hall.caller(player)
            caller.ask(Visit(table=1))
            views.append((await caller.hears(TableNews)).view)
            for line in lines:
                caller.ask(Play(line=line))
                views.append((await caller.hears(TableNews)).view)
            assert str(table.seed).encode() not in caller.raw
        return views

    before = await seen_by_ann_and_a_watcher()
    await drop_in(hall, "bo", Next(), Play(line="pick 3"), Play(line="freeze 1"), FIGHT)
    assert await seen_by_ann_and_a_watcher() == before
    await drop_in(hall, "ann", Next(), *ready(table, "ann"))
    await drop_in(hall, "ann", Next(), Play(line="pick 1"))
    before, first, _ = await seen_by_ann_and_a_watcher("rehearse")
    await drop_in(hall, "bo", Next(), Play(line="pick 2"), Play(line="buy 1"))
    _, second, _ = await seen_by_ann_and_a_watcher("rehearse")
    assert second["own"] == first["own"] | {"rehearsals": 2}
    assert first["own"]["public"] == before["own"]["public"]


async def test_a_record_shows_captains_and_a_duel_from_that_players_side(hall, quick_house):  # noqa: F811
    ann = await hall.caller("ann")
    ann.ask(challenge(PIP))
    await ann.hears(TableNews)
    await end_round(hall, ann)
    ann.ask(RESIGN)
    [table] = hall.club.tables
    assert (await record(ann, "ann")).captains == [(table.game.captain("ann"), 1, 0)]
    async with hall.screen("bo", lobby=True) as bo:
        await bo.click("Ladder")
        await bo.until("Pip")
        await bo.click("Pip")
        await bo.until(f"{table.game.captain('Pip')}, won 1 of 1")
        await bo.press("down", "enter", "enter")
        await bo.until("step")
        assert bo.screen.names == ("Pip", "ann")
