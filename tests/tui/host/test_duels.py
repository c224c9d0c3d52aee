"""Warband duels and the ladder."""

import re

import pytest

from core.duels import gain
from core.store.journal import read_journal
from tests.tui.host.hall import DUEL
from tests.tui.host.kills import kill
from tui.host.house import HOUSE
from tui.host.protocol.news import Countdown, Ladder, Notice, Overview, TableClosed, TableNews
from tui.host.protocol.orders import Order
from tui.host.protocol.requests import (
    Doing,
    Join,
    Leave,
    Lend,
    Next,
    Play,
    Rematch,
    Rename,
    SetPrivate,
    ShowLadder,
    StartTable,
    Unseat,
    Visit,
)
from tui.host.records.duels import Duels
from tui.host.screens.tables.duel import DuelPage

FIGHT, RESIGN = Play(line="fight"), Play(line="resign")


def challenge(player):
    return DUEL.model_copy(update={"challenge": player})


async def ladder(caller):
    caller.ask(ShowLadder())
    rungs = (await caller.hears(Ladder)).rungs
    return [(r.name, r.rating, r.won, r.lost) for r in rungs if r.player not in HOUSE]


async def test_neither_the_rival_nor_a_watcher_learns_of_a_hidden_move(hall):
    ann, bo = await hall.seated_pair(DUEL)
    cy = await hall.caller("cy")
    cy.ask(Visit(table=1))
    await cy.hears(TableNews)
    await bo.hears('"watching":1')
    ann.ask(
        *(
            Play(line=line)
            for line in ("freeze 2", "buy 1", "undo", "buy 2", "undo", "reroll", "freeze 1")
        )
    )
    await ann.catch_up()
    assert "TableNews" not in await bo.catch_up() + await cy.catch_up()
    ann.ask(FIGHT)
    assert (await bo.hears(TableNews)).view.items() <= bo.arrival.view.items()
    assert (await cy.hears(TableNews)).view["new"] == []
    bo.ask(Play(line="buy 1"), FIGHT)
    [public] = (await cy.hears('"round":2')).view["new"]
    for duellist in ann, bo:
        assert (await duellist.hears('"round":2')).view["own"]["public"] == public
    ann.ask(RESIGN)
    seed = read_journal(hall.tables / "1.json")["seed"]
    for caller in ann, bo, cy:
        await caller.hears("resigned")
        assert str(seed).encode() not in caller.raw
    assert b'"frozen"' not in cy.raw


async def test_ready_is_taken_back_with_no_time_gained_and_outlasts_a_restart(hall):
    ann, bo = await hall.seated_pair(DUEL)
    ann.ask(Play(line="reroll"), Play(line="buy 1"), Play(line="freeze 2"))
    before = await ann.hears('"frozen":true')
    ann.ask(FIGHT, Play(line="unready"))
    assert (await bo.hears(TableNews)).seats.waiting_for == ["bo"]
    rivals = await bo.hears(TableNews)
    assert rivals.seats.waiting_for == ["ann", "bo"]
    again = await ann.hears('"ready":false')
    assert again.view == before.view
    assert again.seconds_left < before.seconds_left
    await hall.close()
    ann = await hall.caller("ann")
    ann.ask(Visit(table=1))
    assert (await ann.hears(TableNews)).view["own"] == before.view["own"]


async def test_ready_cannot_be_taken_back_once_the_round_is_fought(hall):
    ann, bo = await hall.seated_pair(DUEL)
    ann.ask(FIGHT)
    bo.ask(FIGHT)
    await ann.hears('"round":2')
    assert "Too late" in await ann.refusal(Play(line="unready"))
    ann.ask(FIGHT, RESIGN)
    assert "is over" in await ann.refusal(Play(line="unready"))


async def test_a_duel_goes_on_after_a_restart_as_each_seat_left_it(hall):
    ann, bo = await hall.seated_pair(DUEL)
    bo.ask(Play(line="buy 1"), FIGHT)
    ann.ask(Play(line="buy 1"), FIGHT)
    await ann.hears('"round":2')
    ann.ask(Play(line="freeze 3"))
    before = await ann.hears('"can_undo":true')
    await hall.close()
    ann = await hall.caller("ann")
    assert ann.overview.tables[0].my_turn
    ann.ask(Visit(table=1))
    assert (await ann.hears(TableNews)).view["own"] == before.view["own"]


async def test_a_duel_is_rated_once_and_a_rematch_again(hall):
    ann, bo = await hall.duel_under_way()
    bo.ask(RESIGN)
    news = await ann.hears("resigned")
    assert news.seats.kept.ratings == [("ann", 1016, 16), ("bo", 984, -16)]
    ann.ask(Play(line="say well played"), Rematch())
    await bo.hears("wants a rematch")
    bo.ask(Rematch())
    assert (await ann.hears('"arrival":true')).seats.wins == {"ann": 1}
    bo.ask(FIGHT)
    await bo.catch_up()
    ann.ask(Play(line="freeze 1"), RESIGN, Leave())
    await ann.catch_up()
    assert "rival has left" in await bo.refusal(Rematch())
    await hall.close()
    assert await ladder(await hall.caller("cy")) == [("bo", 1001, 1, 1), ("ann", 999, 1, 1)]


async def test_a_duel_that_ended_as_the_host_died_is_rated_at_the_next_start(hall, monkeypatch):
    ann, bo = await hall.duel_under_way()
    with monkeypatch.context() as patch:
        patch.setattr(Duels, "keep", lambda *_: None)
        bo.ask(RESIGN)
        await ann.hears("resigned")
    await hall.close()
    assert await ladder(await hall.caller("cy")) == [("ann", 1016, 1, 0), ("bo", 984, 0, 1)]


async def test_a_name_on_the_ladder_stays_its_owners(hall):
    _ann, bo = await hall.duel_under_way()
    bo.ask(RESIGN, Rename(name="Bob"))
    await bo.catch_up()
    hall.order(Order(verb="close", words="1"))
    await hall.close()
    assert (await hall.caller("cy", "bob")).overview.name == "bob 2"
    bo = await hall.caller("bo")
    assert (bo.overview.name, bo.overview.people[0].rating) == ("Bob", 984)


@pytest.mark.parametrize(
    ("rating", "rival", "score", "gained"),
    [(1000, 1000, 0.5, 0), (1400, 1000, 1, 3), (1000, 1400, 1, 29), (1200, 1000, 0.5, -8)],
)
def test_elo(rating, rival, score, gained):
    assert gain(rating, rival, score) == gained


async def test_the_clock_ends_both_players_shopping(hall):
    ann, _bo = await hall.seated_pair(DUEL.model_copy(update={"clock": 1}))
    assert (await ann.hears('"round":2')).view["own"]["public"]["winners"] == [None]


async def test_a_bot_takes_a_seat_only_after_the_grace_and_never_in_a_rated_duel(hall, monkeypatch):
    ann, bo = await hall.duel_under_way()
    bo.ask(Play(line="buy 1"), Leave())
    assert (await ann.hears('"away":["bo"]')).seats.lendable == []
    assert "away for 30 seconds" in await ann.refusal(Lend(seat=""))
    monkeypatch.setattr("tui.host.limits.GRACE_SECONDS", 0)
    ann.ask(Lend(seat=""), FIGHT)
    news = await ann.hears('"round":2')
    assert news.view["own"]["public"]["winners"] == [1]
    assert news.seats.waiting_for == ["ann"]
    bo.ask(Visit(table=1), RESIGN)
    assert (await ann.hears("resigned")).seats.kept.ratings == []
    assert await ladder(ann) == []


async def test_a_duel_in_which_one_never_plays_is_not_rated(hall, no_grace):
    ann, bo = await hall.seated_pair(DUEL)
    bo.ask(Leave())
    ann.ask(Play(line="buy 1"), FIGHT)
    await ann.hears("bo is away, and passes")
    bo.ask(Visit(table=1), RESIGN)
    await ann.hears("resigned")
    assert await ladder(ann) == []


async def accepted_while_away(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    ann.ask(DUEL, Doing(what="Descent"))
    await ann.catch_up()
    bo.ask(Join(table=1))
    return ann, bo


async def test_a_duel_begins_when_both_sit_down(hall, no_grace):
    ann, bo = await accepted_while_away(hall)
    assert 100 < (await ann.hears(Countdown, "called off")).seconds <= 120
    bo.ask(Play(line="buy 1"), FIGHT)
    assert (await bo.hears('"ready":true')).seats.awaited == ["ann"]
    assert "passes" not in await bo.catch_up() + await bo.catch_up()
    assert "a bot can take a seat only" in await bo.refusal(Lend(seat=""))
    ann.ask(Next())
    news = await ann.hears(TableNews)
    assert (news.seats.awaited, news.view["own"]["public"]["round"]) == ([], 1)
    assert (await ann.hears(Countdown)).seconds is None


async def test_a_duel_to_which_one_never_comes_is_called_off(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.CALL_SECONDS", 0.01)
    ann, bo = await accepted_while_away(hall)
    for caller in ann, bo:
        assert "ann did not sit down" in (await caller.hears(TableClosed)).reason
    assert await ladder(bo) == []


async def test_after_a_restart_a_duellist_has_time_to_come_back(hall, no_grace):
    _duellists = await hall.duel_under_way()
    await hall.close()
    ann = await hall.caller("ann")
    ann.ask(Visit(table=1), FIGHT)
    assert (await ann.hears('"ready":true')).seconds_left > 590
    bo = await hall.caller("bo")
    assert b'Countdown {"table":1,"then":"you pass"' in bo.raw


async def test_a_countdown_shows_over_a_solo_game_and_one_key_leads_to_the_duel(hall):
    bo = await hall.caller("bo")
    async with hall.screen("ann") as ann:
        ann.screen.client.ask(DUEL)
        await ann.press("down", "down", "enter", "enter")
        await bo.hears(Overview, '"doing":"TerraIncognita"')
        bo.ask(Join(table=1))
        await ann.until(lambda: re.search(r"called off in 1\d\d s. ctrl\+n goes there", ann.text))
        await ann.press("ctrl+n")
        await ann.until("against bo")
        await ann.until(lambda: "called off" not in ann.text)
        await ann.press("q")
        await ann.until("Table 1 waits for you, and you pass in")
        assert "TerraIncognita" in ann.text


async def test_a_challenge_is_for_one_guest_and_lapses(hall):
    ann, bo, cy = [await hall.caller(player) for player in ("ann", "bo", "cy")]
    assert "yourself" in await ann.refusal(challenge("ann"))
    assert "has left" in await ann.refusal(challenge("zed"))
    assert "still stands" in await ann.refusal(challenge("bo"), challenge("bo"))
    assert (await bo.hears(Notice)).cause == "ann"
    assert "kept for somebody else" in await cy.refusal(Join(table=1))
    assert "only the first player" in await ann.refusal(StartTable(table=1))
    bo.ask(Unseat(table=1))
    assert "bo has declined" in (await ann.hears(TableClosed)).reason
    ann.ask(challenge("cy"), DUEL)
    await bo.hears('"number":2')
    cy.writer.close()
    assert "has left" in (await ann.hears(TableClosed)).reason
    ann.writer.close()
    await bo.hears(Overview, '"tables":[]')


async def test_a_duel_that_begins_withdraws_its_players_other_offers(hall):
    ann, bo, cy = [await hall.caller(player) for player in ("ann", "bo", "cy")]
    for caller in ann, bo, cy:
        caller.ask(DUEL)
        await caller.catch_up()
    ann.ask(Join(table=2))
    await ann.hears(TableNews)
    assert [table.number for table in hall.club.tables] == [2, 3]


async def test_a_duel_on_offer_is_the_first_row_and_a_rival_who_leaves_is_not_awaited(hall):
    bo = await hall.caller("bo")
    bo.ask(DUEL)
    await bo.catch_up()
    async with hall.screen("ann", lobby=True) as ann:
        assert "▸ bo offers a duel" in ann.text
        await ann.press("enter", "enter")
        await ann.until("against bo")
        bo.ask(RESIGN)
        await ann.until("▸ Rematch")
        assert "Review" not in ann.text
        await ann.press("enter")
        await ann.until("Waiting for bo to agree")
        bo.ask(Leave())
        await ann.until("bo has left the table")


async def test_a_duel_on_the_screen_from_the_challenge_to_the_ladder(hall, snapshot):
    bo = await hall.caller("bo")
    async with hall.screen("ann") as ann:
        bo.ask(challenge("ann"))
        await ann.until("▸ bo challenges you to a duel")
        await ann.press("enter", "enter")
        await ann.until("against bo")
        assert " s left" in ann.text
        await ann.press("1", "1", "u", "2", "2", "u", "1", "1", "space")
        await ann.until("Waiting for bo")
        assert "1 of 12" in ann.text
        assert "space not ready  ctrl+t chat" in ann.text
        await ann.press("space", "u")
        await bo.hears('"waiting_for":["bo"]')
        await bo.hears('"waiting_for":["bo","ann"]')
        await ann.until("0 of 12")
        await ann.press("1", "1", "space")
        bo.ask(Leave())
        await ann.until("bo is away")
        await ann.press("n")
        assert "You are ready. bo is still shopping." in ann.text
        duel = ann.screen
        bo.ask(Visit(table=1), FIGHT)
        await ann.until(lambda: ann.screen is not duel)
        assert "still shopping" not in duel.notice
        await ann.until("An empty army does not fight")
        await ann.press("enter")
        await ann.until("round 2 of")
        bo.ask(Play(line="buy 1"), FIGHT)
        await ann.until("bo is ready")
        await ann.press("1", "1", "space")
        await ann.until(
            lambda: "Fight" in (title := ann.text.splitlines()[0]) and "s left" in title
        )
        [table] = [page for page in ann.app.screen_stack if isinstance(page, DuelPage)]
        table.time_is_short()
        await ann.until("Take a relic")
        await ann.press("q")
        assert "round 3 of" in ann.text
        bo.ask(RESIGN)
        await ann.until("ann: rated 1016 (+16)")
        await ann.press("down", "enter")
        await ann.until("Round 2 decided the match")
        await ann.press("q", "q")
        await ann.until("Play together")
        await ann.click("Play together")
        await ann.click("Ladder")
        await ann.until("1016")
        assert ann.text == snapshot


async def test_watching_a_duel_on_the_screen(hall):
    ann, bo = await hall.seated_pair(DUEL)
    async with hall.screen("cy", lobby=True) as cy:
        await cy.press("up", "enter")
        await cy.until("Both are shopping")
        ann.ask(Play(line="buy 1"), FIGHT)
        await cy.until("ann is ready")
        bo.ask(FIGHT)
        await cy.until("An empty army does not fight")
        await cy.press("enter")
        await cy.press("space", "left_square_bracket")
        assert "round 1 of" in cy.text


@pytest.mark.parametrize("times", [15, pytest.param(50, marks=pytest.mark.slow)])
def test_a_killed_host_loses_nothing_and_counts_nothing_twice(tmp_path, times):
    assert all(kill(times, tmp_path))


async def test_either_duellist_can_forbid_watchers(hall):
    _ann, bo = await hall.seated_pair(DUEL)
    cy = await hall.caller("cy")
    cy.ask(Visit(table=1))
    await cy.hears(TableNews)
    bo.ask(SetPrivate(private=True))
    await cy.hears(TableClosed)
    assert "bo allows no watchers" in await cy.refusal(Visit(table=1))


async def test_an_absent_duellist_passes_only_once_the_rival_is_ready(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.GRACE_SECONDS", 0.001)
    ann, bo = await hall.seated_pair(DUEL)
    bo.ask(Leave())
    await ann.hears('"away":["bo"]')
    assert "passes" not in await ann.catch_up() + await ann.catch_up()
    ann.ask(FIGHT)
    assert (await ann.hears("bo is away, and passes")).view["own"]["public"]["round"] == 2
