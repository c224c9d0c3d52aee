"""Duels by days, for which nobody need be there at the same time."""

import asyncio
import time

import pytest

from core.store.journal import read_journal
from tests.tui.host.hall import BY_DAYS, DUEL, terra
from tests.tui.host.test_duels import FIGHT, RESIGN, ladder
from tui.battle.screens.fight import FightPage
from tui.host.limits import DAY, RateLimit
from tui.host.protocol.news import Notice, TableNews
from tui.host.protocol.requests import (
    Doing,
    Join,
    Lend,
    Next,
    Play,
    SetPrivate,
    Unseat,
    Visit,
)

BUY = Play(line="buy 1")


def challenge(player):
    return BY_DAYS.model_copy(update={"challenge": player})


async def drop_in(hall, player, *requests):
    """Comes, does these things, and leaves the host."""
    caller = await hall.caller(player)
    caller.ask(*requests)
    await caller.catch_up()
    caller.writer.close()
    await caller.writer.wait_closed()
    while player in hall.club.crowd.online:
        await asyncio.sleep(0.001)
    return caller


async def a_round_each(hall):
    await drop_in(hall, "ann", BY_DAYS)
    await drop_in(hall, "bo", Join(table=1), BUY, FIGHT)
    await drop_in(hall, "ann", Next(), FIGHT)


async def test_two_who_never_meet_play_a_rated_duel_across_restarts(hall):
    await drop_in(hall, "bo")
    await drop_in(hall, "ann", challenge("bo"))
    await hall.close()
    bo = await drop_in(hall, "bo", Join(table=1), BUY, FIGHT)
    assert bo.overview.tables[0].challenger == "ann"
    await hall.close()
    ann = await drop_in(hall, "ann", Next(), FIGHT)
    assert ann.welcome.letters == ["bo has accepted your duel."]
    await hall.close()
    bo = await hall.caller("bo")
    bo.ask(Next())
    news = await bo.hears(TableNews)
    assert (news.unseen, news.view["own"]["public"]["winners"]) == (1, [1])
    assert str(read_journal(hall.tables / "1.json")["seed"]).encode() not in bo.raw
    assert "no bot takes a seat" in await bo.refusal(Lend(seat=""))
    bo.ask(RESIGN)
    await bo.hears("resigned")
    await hall.close()
    ann = await hall.caller("ann")
    assert ann.welcome.letters == ["You beat bo: rated 1016 (+16)."]
    ann.ask(Next())
    assert (await ann.hears(TableNews)).seats.kept.ratings[0] == ("ann", 1016, 16)


async def test_it_is_unrated_until_both_have_played_a_round(hall):
    await drop_in(hall, "ann", BY_DAYS)
    await drop_in(hall, "bo", Join(table=1), BUY, FIGHT)
    await drop_in(hall, "ann", Next(), BUY, RESIGN)
    bo = await hall.caller("bo")
    assert (bo.welcome.letters, await ladder(bo)) == (["You beat ann: unrated."], [])


async def test_one_missed_round_is_fought_as_it_stands_and_two_in_a_row_resign(hall):
    await a_round_each(hall)
    [table] = hall.club.tables
    await drop_in(hall, "ann", Next(), BUY, FIGHT)
    hall.days_pass(2.9)
    assert table.game.round == 2
    hall.days_pass(0.2)
    assert table.game.game.match.public.last.bands[1].soldiers
    await drop_in(hall, "ann", Next(), *ready(table, "ann"))
    hall.days_pass(3)
    assert (await hall.caller("bo")).welcome.letters == [
        "You lost to ann: rated 984 (-16).",
        "You missed round 2 against ann. A second in a row resigns.",
    ]


def ready(table, name):
    """The commands that end a round, whatever pick is due."""
    game, seat = table.game.game.copy(), table.game.seat_of(name)
    while "fight" not in game.legal(seat):
        game.play("pick 1", seat)
        yield Play(line="pick 1")
    yield FIGHT


async def test_missed_rounds_that_are_not_in_a_row_resign_nobody(hall):
    await a_round_each(hall)
    [table] = hall.club.tables
    for player in "ann", "bo", "ann":
        await drop_in(hall, player, Next(), *ready(table, player))
        hall.days_pass(3)
    assert (table.game.round, table.game.over) == (5, False)


async def test_a_duel_that_both_forget_is_called_off(hall):
    await a_round_each(hall)
    hall.days_pass(3)
    hall.days_pass(3)
    ann = await hall.caller("ann")
    assert "both missed two rounds" in ann.welcome.letters[0]
    assert (ann.overview.tables, await ladder(ann)) == ([], [])


async def test_the_days_stand_still_while_the_host_is_down(hall, monkeypatch):
    await a_round_each(hall)
    hall.days_pass(2)
    await hall.close()
    later = time.time() + 30 * DAY
    monkeypatch.setattr("time.time", lambda: later)
    monkeypatch.setattr("tui.host.records.uptime.monotonic", lambda: later)
    hall.club.tick()
    ann = await hall.caller("ann")
    assert ann.overview.tables[0].time_left == "23 h left"


async def test_an_offer_that_lapses_or_is_declined_leaves_word(hall):
    await drop_in(hall, "bo")
    await drop_in(hall, "ann", challenge("bo"), BY_DAYS)
    await drop_in(hall, "bo", Unseat(table=1))
    hall.club.tables.find(2).table.touched -= 7 * DAY
    hall.club.tick()
    lapsed, declined = (await hall.caller("ann")).welcome.letters
    assert "nobody came for 7 days" in lapsed
    assert declined == "bo has declined your challenge."


async def test_a_player_has_five_apart_from_live_tables(hall, monkeypatch):
    monkeypatch.setattr(RateLimit, "spend", lambda *_: None)
    monkeypatch.setattr("tui.host.limits.MOST_BY_DAYS", 6)
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    assert "5 duels by days a player" in await ann.refusal(*[BY_DAYS] * 6)
    assert "3 tables a player" in await ann.refusal(*[terra()] * 4)
    assert "limit of 6 duels by days" in await bo.refusal(BY_DAYS, BY_DAYS)
    assert "5 duels by days a player" in await ann.refusal(Join(table=9))
    assert "only a duel" in await bo.refusal(terra().model_copy(update={"by_days": True}))


async def test_one_key_leads_through_all_that_wait_the_most_pressing_first(hall):
    await drop_in(hall, "ann", BY_DAYS, BY_DAYS)
    await drop_in(hall, "bo", Join(table=2))
    hall.days_pass(1)
    await drop_in(hall, "cy", Join(table=1))
    ann = await hall.caller("ann")
    for number in 2, 1:
        ann.ask(Next(), FIGHT)
        assert (await ann.hears('"arrival":true')).number == number
    assert "no other game waits" in await ann.refusal(Next())


async def test_watchers_stay_forbidden_while_a_player_is_away(hall):
    await a_round_each(hall)
    await drop_in(hall, "ann", SetPrivate(private=True))
    await hall.close()
    cy = await hall.caller("cy")
    assert cy.overview.tables == []
    assert "ann allows no watchers" in await cy.refusal(Visit(table=1))


@pytest.mark.parametrize(("offer", "words"), [(BY_DAYS, "a duel by days"), (DUEL, "a live duel")])
async def test_someone_in_a_solo_game_is_told_quietly_of_an_offer(hall, offer, words):
    ann, bo, cy = [await hall.caller(player) for player in ("ann", "bo", "cy")]
    bo.ask(Doing(what="Descent"))
    await bo.catch_up()
    ann.ask(offer)
    assert await bo.hears(Notice) == Notice(text=f"ann offers {words} in the lobby.", cause="ann")
    assert "Notice" not in await cy.catch_up()


async def test_on_the_screen_the_last_fight_comes_first(hall):
    await drop_in(hall, "ann", BY_DAYS)
    await drop_in(hall, "bo", Join(table=1), BUY, FIGHT)
    await drop_in(hall, "ann", Next(), BUY, FIGHT)
    async with hall.screen("bo") as bo:
        assert "ann (round 2, 3 days left)" in bo.text
        await bo.press("enter")
        await bo.until("Warband · round 1")
        assert isinstance(bo.screen, FightPage)
        await bo.press("q")
        await bo.until("3 days left")
        assert "round 2 of" in bo.text
