"""Tables, as a guest's process meets them on its line to the host."""

import asyncio
import json
import os
import threading
import time

import pytest
from hypothesis import given, settings

from core.store.journal import read_journal
from tests.core.terra.positions import damaged
from tests.samples import SAMPLES
from tests.tui.host.hall import terra
from tui.host.lobby import attendance
from tui.host.protocol.news import Overview, TableNews, YourTurn
from tui.host.protocol.requests import (
    Doing,
    Join,
    Leave,
    Lend,
    Open,
    Play,
    Rematch,
    StartTable,
    Unseat,
    Visit,
)
from tui.host.records.archive import Archive

TABLE_1_0 = json.loads((SAMPLES / "table.json").read_text())
FRESH = {"touched": 1e11}


def stored(hall):
    return read_journal(hall.tables / "1.json")


async def test_a_table_of_release_1_0_goes_on(hall):
    (hall.tables / "1.json").write_text(json.dumps(TABLE_1_0 | FRESH))
    players = [await hall.caller(player) for player in TABLE_1_0["people"]]
    [mover] = [player for player in players if player.overview.tables[0].my_turn]
    mover.ask(Visit(table=1), Play(line="pass"))
    assert (await mover.hears(TableNews)).remarks[0].text == "good luck"
    await mover.hears("passed")
    table, before = stored(hall), TABLE_1_0["state"]["messages"]
    assert (table["format"], table["seats"], table["seed"]) == (3, 3, 11)
    assert table["state"]["messages"][: len(before)] == before


async def test_a_guest_gets_only_messages_until_the_game_is_over(hall):
    ann, bo = await hall.seated_pair(terra(rules="wilds", notebook="own"))
    assert bo.arrival.view["setup"]["notebook"] == "own"
    ann.ask(Play(line="say hello; resign"), Play(line="resign"))
    await bo.hears("resigned")
    seed = stored(hall)["seed"]
    for secret in str(seed), '"at"', '"walls"', '"seed"':
        assert secret.encode() not in bo.raw
    bo.ask(Play(line="resign"))
    assert (await bo.hears("all_resigned")).view["revealed"]["seed"] == seed


async def test_a_player_hears_of_their_turn_wherever_they_are(hall):
    ann, bo = await hall.seated_pair()
    bo.ask(Leave(), Doing(what="Dungeon"))
    await ann.hears('"away":["bo"]')
    ann.ask(Play(line="pass"))
    assert (await bo.hears(YourTurn)).table == 1


async def test_the_clock_passes_for_a_player_who_sits_still(hall):
    _, bo = await hall.seated_pair(terra(clock=1))
    assert 0 < bo.arrival.seconds_left <= 1
    assert "passed" in str(await bo.hears("ann has run out of time"))


async def test_a_player_who_is_away_passes_after_a_grace(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.GRACE_SECONDS", 0.05)
    ann, bo = await hall.seated_pair()
    ann.writer.close()
    news = await bo.hears("ann is away, and passes")
    assert (news.seats.away, news.seats.waiting_for) == (["ann"], ["bo"])
    ann = await hall.caller("ann")
    ann.ask(Visit(table=1))
    await ann.hears("While you were away, you passed 1 turn.")


async def test_a_table_stands_still_with_only_a_watcher_at_it(hall):
    ann, bo = await hall.seated_pair(terra(clock=300))
    cy = await hall.caller("cy")
    cy.ask(Visit(table=1))
    assert (await cy.hears(TableNews)).seconds_left
    ann.ask(Leave())
    bo.ask(Leave())
    assert (await cy.hears('"away":["ann","bo"]')).seconds_left is None


async def test_a_bot_plays_a_lent_seat_until_its_owner_is_back(hall, monkeypatch):
    ann, bo = await hall.seated_pair()
    assert "away for 30 seconds" in await bo.refusal(Lend(seat="ann"))
    ann.ask(Leave())
    await bo.hears('"away":["ann"]')
    monkeypatch.setattr(attendance, "monotonic", lambda: time.monotonic() + 30)
    assert "unknown absent player 'zed'" in await bo.refusal(Lend(seat="zed"))
    bo.ask(Lend(seat="ANN"))
    news = await bo.hears("bo has let a bot play for ann")
    assert (news.seats.lent, news.seats.waiting_for) == (["ann"], ["bo"])
    assert stored(hall)["lent"] == ["ann"]
    ann.ask(Visit(table=1))
    assert (await bo.hears("ann is back")).seats.lent == []
    bo.ask(Play(line="pass"))
    assert (await bo.hears("passed")).seats.waiting_for == ["ann"]


async def test_a_rematch_begins_when_all_at_the_table_want_it(hall):
    ann, bo = await hall.seated_pair()
    assert "not over" in await ann.refusal(Rematch())
    seed = stored(hall)["seed"]
    ann.ask(Play(line="resign"))
    await bo.hears("resigned")
    bo.ask(Play(line="resign"), Rematch())
    await ann.hears("bo wants a rematch")
    ann.ask(Rematch())
    news = await bo.hears('"arrival":true')
    assert (news.number, news.seats.waiting_for) == (1, ["bo"])
    assert stored(hall)["seed"] != seed


async def test_commands_are_limited_in_rate(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.monotonic", lambda: 0)
    ann = await hall.caller("ann")
    assert "60 commands in 3 seconds" in await ann.refusal(terra(1), Play(line="pass;" * 80))


async def test_tables_are_limited_for_each_player_and_in_all(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.MOST_TABLES", 4)
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    assert "3 tables a player" in await ann.refusal(*[terra()] * 4)
    assert "limit of 4 tables" in await bo.refusal(terra(), terra())


async def test_a_table_that_is_left_to_the_bots_makes_room_for_a_new_one(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.MOST_TABLES", 1)
    ann = await hall.caller("ann")
    ann.ask(terra(), StartTable(table=1), Play(line="resign"), Leave(), terra(4))
    await ann.hears("3 seats free")


async def test_opening_tables_is_limited_in_rate(hall):
    ann = await hall.caller("ann")
    assert "5 new tables in 60 seconds" in await ann.refusal(*[terra(), Unseat(table=1)] * 6)


@pytest.mark.parametrize(
    ("wish", "refusal"),
    [
        (terra(width=13), "width: should be less than or equal to 12"),
        (terra(bears=30), "do not fit"),
        (terra(seats=7), "cannot be played with 7 seats"),
        (terra(clock=301), "clock: should be less than or equal to 300"),
        (Open(game="chess", seats=2, clock=0), "unknown game 'chess'"),
        (Join(table=1), "that game has begun"),
        (Join(table=7), "that table has closed"),
        (StartTable(table=1), "only the first player"),
        (Unseat(table=1), "'resign' at the table"),
        (Play(line="pass"), "you are at no table"),
    ],
)
async def test_a_request_that_cannot_be_met_is_refused(hall, wish, refusal):
    _seated = await hall.seated_pair()
    assert refusal in await (await hall.caller("cy")).refusal(wish)


async def test_a_name_in_use_gets_a_number_and_gives_no_seat(hall):
    _seated = await hall.seated_pair()
    other = await hall.caller("cy", "ann")
    assert other.overview.name == "ann 2"
    other.ask(Visit(table=1))
    assert (await other.hears(TableNews)).seat is None
    for wish in Play(line="pass"), Lend(seat=""), Rematch():
        assert "you are watching" in await other.refusal(wish)


async def test_the_next_player_may_start_a_table_whose_opener_has_gone(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    ann.ask(terra(3))
    await bo.hears("2 seats free")
    assert "only the first player" in await bo.refusal(Join(table=1), StartTable(table=1))
    ann.writer.close()
    await bo.hears('"may_start":true')
    bo.ask(StartTable(table=1))
    assert (await bo.hears("started")).seats.away == ["ann"]


async def test_the_last_player_to_leave_a_waiting_table_closes_it(hall):
    ann = await hall.caller("ann")
    ann.ask(terra(), Unseat(table=1))
    await ann.hears(Overview, '"tables":[]')
    assert not list(hall.tables.iterdir())


async def test_damaged_tables_are_left_alone_and_old_ones_cleared(hall):
    table = TABLE_1_0
    files = {
        "1.json": json.dumps(table | {"format": 99}),
        "2.json": json.dumps(table | {"number": 2, "state": {"version": 1}}),
        "3.json": "{",
        "4.json": json.dumps(table | {"number": 4, "people": {"ann": "Nobody"}}),
        "copy.json": json.dumps(table | {"number": 7}),
    }
    for name, text in (files | {"9.json": json.dumps(table | {"number": 9, "touched": 0})}).items():
        (hall.tables / name).write_text(text)
    ann = await hall.caller("ann")
    assert {path.name: path.read_text() for path in hall.tables.iterdir()} == files
    ann.ask(terra())
    await ann.hears('"number":5')


@settings(max_examples=150)
@given(content=damaged(TABLE_1_0))
def test_a_damaged_table_is_skipped_or_sound(tmp_path, content):
    (tmp_path / "1.json").write_text(json.dumps(content))
    for table in Archive(tmp_path, None).tables().values():
        for player in table.people:
            assert table.holds(player)
            assert table.summary(player, [player], {}, 0).seated
        assert table.to_json()["people"] == table.people


async def test_a_move_is_synced_but_not_on_the_event_loop(hall, monkeypatch):
    synced = {}

    def fsync(descriptor):
        synced[os.fstat(descriptor).st_ino] = threading.current_thread()

    ann, _bo = await hall.seated_pair()
    monkeypatch.setattr(os, "fsync", fsync)
    ann.ask(Play(line="pass"))
    wanted = {(hall.tables / "1.json").stat().st_ino}
    async with asyncio.timeout(10):
        while not wanted <= synced.keys():
            await asyncio.sleep(0.02)
    assert threading.current_thread() not in synced.values()
