"""The lobby and its tables, with guests' screens and the host in one process."""

import asyncio
import json
import os
import shutil
import socket
import threading
from contextlib import asynccontextmanager

import pytest
from hypothesis import given, settings

from tests.core.terra.positions import damaged
from tests.driving import playing
from tests.samples import SAMPLES
from tui.host import protocol
from tui.host.client import Line
from tui.host.lobby.archive import Archive
from tui.host.lobby.lobby import Lobby
from tui.host.screens.lobby import LobbyPage
from tui.session import Guest

WISH = {"width": 5, "height": 5, "bears": 0, "seats": 2, "bots": "explorer", "clock": 0}


class Caller:
    """A guest's end of the line."""

    def __init__(self, reader, writer):
        self._news, self.writer = protocol.receive(reader), writer
        self.heard = []

    def ask(self, **request):
        protocol.send(self.writer, **request)

    async def hears(self, words):
        async with asyncio.timeout(10):
            async for news in self._news:
                self.heard.append(news)
                if words in json.dumps(news, ensure_ascii=False):
                    return news
        raise AssertionError(f"never heard {words!r}")


class Hall:
    def __init__(self, folder):
        self.folder = folder
        self.lobby = None
        self.tasks = []

    def line_for(self, player):
        self.lobby = self.lobby or Lobby(self.folder)
        ours, theirs = socket.socketpair()
        self.tasks.append(asyncio.create_task(self.lobby.attend(player, ours)))
        return theirs

    async def caller(self, player, name=None):
        caller = Caller(*await asyncio.open_connection(sock=self.line_for(player), limit=2**24))
        caller.ask(enter=name or player)
        await caller.hears("lobby")
        return caller

    @asynccontextmanager
    async def screen(self, player):
        line = Line(self.line_for(player).detach())
        guest = Guest(self.folder.parent / player)
        async with playing(lambda: LobbyPage(line, player), session=guest) as guest:
            await guest.until(" here")
            yield guest


@pytest.fixture
async def hall(tmp_path):
    hall = Hall(tmp_path / "tables")
    yield hall
    for task in hall.tasks:
        task.cancel()
    results = await asyncio.gather(*hall.tasks, return_exceptions=True)
    assert not [result for result in results if isinstance(result, Exception)]


async def seated_pair(hall, **wish):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    ann.ask(open=WISH | wish)
    await bo.hears("free")
    bo.ask(join=1)
    await ann.hears("arrive")
    await bo.hears("arrive")
    return ann, bo


async def test_opening_a_table_and_starting_it_with_bots(hall, snapshot):
    bo = await hall.caller("bo", "[i]Bo\x1b[2J")
    async with hall.screen("ann") as ann:
        bo.ask(chat="[b]hello\x07")
        await ann.until("[i]Bo?[2J: [b]hello?")
        await ann.press("n", "down", "right", "down", "right", "down", "left")
        assert ann.text == snapshot(name="opening")
        await ann.press("space")
        await ann.until("2 seats free")
        assert ann.text == snapshot(name="lobby")
        await ann.press("enter", "enter")
        await ann.until("ann's turn")
        assert "Hunter 2 bot" in ann.text
        assert " s left" in ann.text
        await ann.type("pass")
        await ann.until("Round 2 of")
        await ann.type("reveal")
        assert "stays hidden" in ann.text
        await ann.type("quit")
        await ann.until("Table 1 (yours)")


async def test_the_sample_table_opens_and_can_be_watched(hall, snapshot):
    hall.folder.mkdir()
    table = json.loads((SAMPLES / "table.json").read_text()) | {"touched": 1e11}
    (hall.folder / "1.json").write_text(json.dumps(table))
    async with hall.screen("cy") as cy:
        await cy.press("up", "enter")
        await cy.until("1 watching")
        await cy.type("say go on")
        await cy.until("cy (watching) says: go on")
        await cy.type("go up")
        await cy.until("you are watching")
        assert cy.text == snapshot


async def test_a_guest_gets_only_messages_until_the_game_is_over(hall):
    ann, bo = await seated_pair(hall)
    ann.ask(play="go up; resign")
    await bo.hears("resigned")
    seed = json.loads((hall.folder / "1.json").read_text())["seed"]
    for secret in str(seed), '"at"', '"walls"', '"seed"':
        assert secret not in json.dumps(bo.heard)
    bo.ask(play="resign")
    assert (await bo.hears("all_resigned"))["revealed"]["seed"] == seed


async def test_the_clock_passes_for_a_player_who_has_dropped(hall):
    ann, bo = await seated_pair(hall, clock=1)
    ann.writer.close()
    await bo.hears("ann has run out of time")
    assert (await bo.hears("passed"))["away"] == ["ann"]


async def test_the_clock_stands_still_while_nobody_is_there(hall):
    ann = await hall.caller("ann")
    ann.ask(open=WISH | {"seats": 1, "clock": 1})
    ann.ask(leave="table")
    await asyncio.sleep(1.2)
    assert "passed" not in (hall.folder / "1.json").read_text()


async def test_talk_is_limited_in_length_and_rate_across_connections(hall):
    ann, _ = await seated_pair(hall)
    ann.ask(play="say " + "x" * 201)
    await ann.hears("limit of 200 characters")
    twin = await hall.caller("ann")
    twin.ask(chat="x" * 201)
    await twin.hears("limit of 200 characters")
    for number in range(5):
        ann.ask(play=f"say {number}")
    await ann.hears('"text": "4"')
    twin.ask(chat="one more")
    await twin.hears("the limit is 5 messages in 10 seconds")


async def test_commands_are_limited_in_rate(hall):
    ann = await hall.caller("ann")
    ann.ask(open=WISH | {"seats": 1})
    ann.ask(play="pass;" * 80)
    await ann.hears("the limit is 60 commands in 3 seconds")


async def test_tables_are_limited_for_each_player_and_in_all(hall):
    for number in range(14):
        caller = await hall.caller(f"p{number}")
        for _ in range(4):
            caller.ask(open=WISH)
        await caller.hears("3 tables a player" if number < 13 else "limit of 40 tables")


async def test_a_table_that_is_left_to_the_bots_makes_room_for_a_new_one(hall, monkeypatch):
    monkeypatch.setattr("tui.host.lobby.lobby.MOST_TABLES", 1)
    ann = await hall.caller("ann")
    ann.ask(open=WISH)
    ann.ask(start=1)
    ann.ask(play="resign")
    ann.ask(leave="table")
    ann.ask(open=WISH | {"seats": 4})
    await ann.hears("3 seats free")


async def test_opening_tables_is_limited_in_rate(hall):
    ann = await hall.caller("ann")
    for _ in range(6):
        ann.ask(open=WISH)
        ann.ask(unseat=1)
    await ann.hears("the limit is 5 new tables in 60 seconds")


@pytest.mark.parametrize(
    ("request_", "refusal"),
    [
        ({"open": WISH | {"width": 13}}, "width: should be less than or equal to 12"),
        ({"open": WISH | {"bears": 30}}, "do not fit"),
        ({"open": 3}, "should be an object"),
        ({"join": 1}, "that game has begun"),
        ({"join": 7}, "that table has closed"),
        ({"start": 1}, "only the first player"),
        ({"unseat": 1}, "'resign' at the table"),
        ({"play": "pass"}, "you are at no table"),
        ({"rename": " ANN "}, "already called 'ANN'"),
        ({"dance": 1}, "does not understand"),
    ],
)
async def test_a_request_that_cannot_be_met_is_refused(hall, request_, refusal):
    _seated = await seated_pair(hall)
    cy = await hall.caller("cy")
    cy.ask(**request_)
    assert refusal in (await cy.hears("refused"))["refused"]


async def test_a_name_in_use_gets_a_number_and_gives_no_seat(hall):
    _seated = await seated_pair(hall)
    other = await hall.caller("cy", "ann")
    assert other.heard[-1]["lobby"]["name"] == "ann 2"
    other.ask(visit=1)
    assert (await other.hears("arrive"))["seat"] is None


async def test_the_next_player_may_start_a_table_whose_opener_has_gone(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    ann.ask(open=WISH | {"seats": 3})
    await bo.hears("2 seats free")
    bo.ask(join=1)
    bo.ask(start=1)
    await bo.hears("only the first player")
    ann.writer.close()
    await bo.hears('"may_start": true')
    bo.ask(start=1)
    assert (await bo.hears("started"))["away"] == ["ann"]


async def test_the_last_player_to_leave_a_waiting_table_closes_it(hall):
    ann = await hall.caller("ann")
    ann.ask(open=WISH)
    ann.ask(unseat=1)
    await ann.hears('"tables": []')
    assert not list(hall.folder.iterdir())


async def test_damaged_tables_are_left_alone_and_old_ones_cleared(hall):
    hall.folder.mkdir()
    table = json.loads((SAMPLES / "table.json").read_text())
    files = {
        "1.json": json.dumps(table | {"format": 2}),
        "2.json": json.dumps(table | {"number": 2, "state": {"version": 1}}),
        "3.json": "{",
        "4.json": json.dumps(table | {"number": 4, "people": {"ann": "Nobody"}}),
        "copy.json": json.dumps(table | {"number": 7}),
    }
    for name, text in (files | {"9.json": json.dumps(table | {"number": 9, "touched": 0})}).items():
        (hall.folder / name).write_text(text)
    ann = await hall.caller("ann")
    assert {path.name: path.read_text() for path in hall.folder.iterdir()} == files
    ann.ask(open=WISH)
    await ann.hears('"number": 5')


@settings(max_examples=150)
@given(content=damaged(json.loads((SAMPLES / "table.json").read_text())))
def test_a_damaged_table_is_skipped_or_sound(tmp_path, content):
    (tmp_path / "1.json").write_text(json.dumps(content))
    for table in Archive(tmp_path).tables().values():
        for player in table.people:
            assert table.holds(player)
            assert table.summary(player, [player])["seated"]
        assert json.loads(table.to_file())["people"] == table.people


async def test_the_game_goes_on_when_the_table_cannot_be_saved(hall):
    ann, bo = await seated_pair(hall)
    shutil.rmtree(hall.folder)
    hall.folder.write_text("in the way")
    ann.ask(play="pass")
    assert "passed" in str(await bo.hears("The host cannot save this table"))


async def test_a_table_and_its_folder_are_synced_but_not_on_the_event_loop(hall, monkeypatch):
    synced = {}

    def fsync(descriptor):
        synced[os.fstat(descriptor).st_ino] = threading.current_thread()

    monkeypatch.setattr(os, "fsync", fsync)
    _seated = await seated_pair(hall)
    wanted = {path.stat().st_ino for path in (hall.folder, hall.folder / "1.json")}
    async with asyncio.timeout(10):
        while not wanted <= synced.keys():
            await asyncio.sleep(0.02)
    assert threading.current_thread() not in synced.values()
