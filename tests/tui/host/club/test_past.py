"""What the club remembers: kept duels, records, the chat, and what a guest has missed."""

from datetime import timedelta

from core.play.packs import read_packs
from core.warband import Warband
from tests.tui.host.club.test_by_days import a_round_each, drop_in, ready
from tests.tui.host.hall import BY_DAYS, timeless
from tests.tui.host.test_duels import FIGHT, RESIGN
from tests.tui.host.test_watching import A_ROUND_WON, begin_daily, calendar, quick_scorer  # noqa: F401
from tui.host.limits import DAY, RateLimit
from tui.host.protocol.news import PastDuel, PlayerRecord
from tui.host.protocol.orders import Order
from tui.host.protocol.requests import Join, Next, SendChat, SetPrivate, ShowDuel, ShowRecord, Visit

FIRST_DUEL = ShowDuel(duel=1, player="bo")


async def record(caller, player):
    caller.ask(ShowRecord(player=player))
    return await caller.hears(PlayerRecord)


async def test_a_duel_is_kept_for_its_players_and_for_others_if_both_allow_it(hall):
    await a_round_each(hall)
    cy = await hall.caller("cy")
    assert "no recording" in await cy.refusal(FIRST_DUEL)
    await drop_in(hall, "ann", Next(), RESIGN)
    await hall.close()
    cy = await hall.caller("cy")
    cy.ask(FIRST_DUEL)
    past = await cy.hears(PastDuel)
    assert (Warband.replay(past.run.recording).result.winner, past.seat) == ("b", 1)
    assert past.run.checks
    await drop_in(hall, "ann", SetPrivate(private=True))
    assert "ann allows no watchers" in await cy.refusal(FIRST_DUEL)
    assert (await record(cy, "bo")).duels[0].closed == "ann allows no watchers."
    assert b"PastDuel" in (await drop_in(hall, "bo", FIRST_DUEL)).raw


async def test_only_the_latest_duels_and_their_content_are_kept(hall, monkeypatch):
    monkeypatch.setattr("tui.host.records.duels.DUELS_KEPT", 1)
    for number in 1, 2:
        hall.club.tables.packs = read_packs([{"name": f"Pack {number}"}])
        await drop_in(hall, "ann", BY_DAYS)
        bo = await drop_in(hall, "bo", Join(table=number), RESIGN, ShowRecord(player="bo"))
    assert bo.raw.count(b'"rival":"ann"') == 1
    assert hall.club._database.rows("SELECT count(*) FROM contents") == [(1,)]


async def test_a_streak_counts_the_days_in_a_row(hall, calendar):  # noqa: F811
    ann, streaks = await hall.caller("ann"), []
    for days, plays in (0, True), (1, True), (1, False), (1, False), (0, True):
        calendar.append(calendar[-1] + timedelta(days))
        if plays:
            await begin_daily(ann, "a resign", over=True)
        streaks.append((await record(ann, "ann")).streak)
    assert streaks == [1, 2, 2, 0, 1]


async def test_the_chat_outlasts_a_restart_and_never_loses_the_operators_message(hall, monkeypatch):
    monkeypatch.setattr(RateLimit, "spend", lambda *_: None)
    monkeypatch.setattr("tui.host.records.chat.CHAT_KEPT", 2)
    hall.order(Order(verb="say", words="Game night on Friday."))
    await drop_in(hall, "bo", *(SendChat(text=text) for text in "abc"))
    await hall.close()
    chat = (await hall.caller("ann")).welcome.chat
    assert [said.text for said in chat] == ["Game night on Friday.", "b", "c"]


async def test_letters_and_unranked_names_are_limited(hall, monkeypatch):
    await drop_in(hall, "ann")
    for number in range(25):
        hall.club.crowd.inform("ann", str(number))
    assert (await drop_in(hall, "ann")).welcome.letters == [str(n) for n in range(24, 4, -1)]
    assert (await drop_in(hall, "ann")).welcome.letters == []
    assert (await drop_in(hall, "bo")).overview.away[0].name == "ann"
    monkeypatch.setattr("tui.host.records.members.KEPT_UNRANKED", -DAY)
    assert (await hall.caller("cy")).overview.away == []


async def test_since_you_were_here_opens_the_menu(hall, snapshot, quick_scorer):  # noqa: F811
    hall.keep_scoring()
    await a_round_each(hall)
    await drop_in(hall, "bo", Next(), RESIGN, BY_DAYS)
    await drop_in(hall, "ann", Next(), Join(table=2), FIGHT, BY_DAYS)
    await drop_in(hall, "bo", Next(), FIGHT)
    for _ in range(2):
        await drop_in(hall, "bo", Visit(table=2), *ready(hall.club.tables.find(2).table, "bo"))
        hall.days_pass(3)
    await drop_in(hall, "cy", Join(table=3), SendChat(text="your move, ann"), BY_DAYS)
    hall.order(Order(verb="say", words="Game night on Friday."))
    bo = await hall.caller("bo")
    await begin_daily(bo, *A_ROUND_WON, "a resign", over=True)
    async with hall.screen("ann") as ann:
        await ann.until("Best today")
        assert "bo has passed you" in ann.text
        assert timeless(ann.text) == snapshot(name="menu")
        await ann.click("Play together")
        assert timeless(ann.text) == snapshot(name="lobby")
        await ann.click("Ladder")
        await ann.until("Ozrik")
        await ann.press("enter")
        await ann.until("Recent duels")
        assert timeless(ann.text) == snapshot(name="record")
        await ann.press("enter", "down", "enter")
        await ann.until("Warband · review")
    async with hall.screen("ann") as ann:
        assert not {"passed", "unread", "Friday."} & set(ann.words.split())
