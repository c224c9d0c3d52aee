"""Names, chat, the protocol's limits and the operator's orders."""

import asyncio
import base64
import os
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import BadInput, Refused
from tests.samples import SAMPLES
from tui.host.lobby.club import Club
from tui.host.lobby.operator import Operator
from tui.host.names import unused
from tui.host.protocol import orders, wire
from tui.host.protocol.news import Notice, Overview, Refusal, Said, TableClosed
from tui.host.protocol.requests import (
    Doing,
    Hello,
    Play,
    Rename,
    Request,
    SendChat,
    ShowLadder,
    Visit,
)


async def test_a_crowd_hears_the_chat_in_turn_and_in_order(hall):
    speaker, *others = [await hall.caller(f"guest{number}") for number in range(10)]
    speaker.ask(SendChat(text="first"), SendChat(text="second"))
    for caller in speaker, *others:
        assert [(await caller.hears(Said)).text for _ in range(2)] == ["first", "second"]


async def test_delayed_news_is_never_overtaken(hall):
    ann = await hall.caller("ann")
    [visitor] = hall.club.crowd
    visitor.send(Notice(text="first"), delay=60)
    visitor.send(Notice(text="second"))
    assert [(await ann.hears(Notice)).text for _ in range(2)] == ["first", "second"]


async def test_talk_is_limited_in_length_and_rate_across_connections(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.monotonic", lambda: 0)
    ann, _ = await hall.seated_pair()
    twin = await hall.caller("ann")
    assert "limit of 200 characters" in await ann.refusal(Play(line="say " + "x" * 201))
    assert "limit of 200 characters" in await twin.refusal(SendChat(text="x" * 201))
    ann.ask(*(Play(line=f"say {number}") for number in range(5)))
    await ann.hears('"text":"4"')
    assert "the limit is 5 messages in 10 seconds" in await twin.refusal(SendChat(text="one more"))


async def test_requests_are_limited_in_rate(hall, monkeypatch):
    monkeypatch.setattr("tui.host.limits.monotonic", lambda: 0)
    ann = await hall.caller("ann")
    assert "60 requests in 3 seconds" in await ann.refusal(*[ShowLadder()] * 61)


@pytest.mark.parametrize("name", [" ANN ", "ａｎｎ", "host", "Hоst", "аnn", "АNN", "a\u200bnn"])
async def test_nobody_can_pass_for_another_guest_or_the_host(hall, name):
    _ann, bo = await hall.caller("ann"), await hall.caller("bo")
    assert "already called" in await bo.refusal(Rename(name=name))
    assert (await hall.caller("cy", name)).overview.name.endswith(" 2")


async def test_the_others_see_a_new_name_and_what_its_owner_does(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    bo.ask(Rename(name="Bob"), Doing(what="\x1b" + "x" * 99))
    [_, bob] = (await ann.hears(Overview, "xxx")).people
    assert (bob.name, bob.doing) == ("Bob", "?" + "x" * 39)


@pytest.mark.parametrize(
    "line",
    [b"Dance {}", b"SendChat 3", b'Join {"table":-1}', b'SendChat {"text":"a","to":1}', b"\xff"],
)
async def test_a_request_that_makes_no_sense_is_refused(hall, line):
    ann = await hall.caller("ann")
    ann.writer.write(line + b"\n")
    assert "does not understand" in (await ann.hears(Refusal)).reason
    assert "does not understand" in await ann.refusal(Hello(name="again"))


async def test_a_request_past_the_limit_loses_the_line(hall):
    ann, bo = await hall.caller("ann"), await hall.caller("bo")
    bo.writer.write(b"x" * (wire.LONGEST_REQUEST + 1))
    with suppress(AssertionError):
        await bo.hears(Said)
    assert list(hall.club.crowd.online) == ["ann"]
    assert ann.overview.name == "ann"


KINDS = st.sampled_from([kind.__name__.encode() for kind in Request.__subclasses__()])


@given(kind=KINDS, fields=st.binary(max_size=20) | st.sampled_from([b"{}", b'{"table":1}']))
def test_any_line_is_a_request_or_bad_input(kind, fields):
    with suppress(BadInput):
        request = wire.decode(kind + b" " + fields, Request)
        assert wire.decode(request.encode(), Request) == request


async def test_a_guest_that_stops_reading_is_dropped_and_holds_up_nobody(hall, monkeypatch):
    monkeypatch.setattr(wire, "LONGEST_BACKLOG", 1000)
    ann, stuck = await hall.caller("ann"), await hall.caller("bo")
    stuck.writer.transport.pause_reading()
    while "bo" in hall.club.crowd.online:
        hall.order(orders.Order(verb="say", words="地" * 200))
        await ann.hears(Said)
        await asyncio.sleep(0)
    assert list(hall.club.crowd.online) == ["ann"]


async def test_the_operator_sees_and_closes_tables(hall):
    ann, _bo = await hall.seated_pair()
    assert hall.order(orders.Order(verb="who")).rows[0] == {
        "name": "ann",
        "doing": "TerraIncognita, table 1",
        "id": "ann",
        "from": "::1",
    }
    assert hall.order(orders.Order(verb="tables")).rows[0]["players"] == "ann, bo"
    hall.order(orders.Order(verb="close", words="1"))
    assert "closed table 1" in (await ann.hears(TableClosed)).reason
    assert not list(hall.tables.iterdir())
    with pytest.raises(Refused, match="no table 1"):
        hall.order(orders.Order(verb="close", words="1"))


async def test_a_key_is_barred_by_name_id_or_fingerprint_and_stays_barred(hall):
    digest = bytes(range(32))
    _guests = await hall.caller("a" * 32, "Ann"), await hall.caller("b" * 32, "aaaaaaaa")
    with pytest.raises(Refused, match="unknown guest 'Anne'"):
        hall.order(orders.Order(verb="kick", words="Anne"))
    hall.order(orders.Order(verb="bar", words="aaaaaaaa"))
    assert hall.sent_away == {"a" * 32: "The host has barred your key."}
    hall.order(
        orders.Order(verb="bar", words="SHA256:" + base64.b64encode(digest).decode().rstrip("="))
    )
    await hall.close()
    assert hall.club.members.barred.keys() == {"a" * 32, digest[:16].hex()}
    hall.order(orders.Order(verb="unbar", words="ann"))
    assert [row["id"] for row in hall.order(orders.Order(verb="barred")).rows] == ["00010203"]


def test_records_that_cannot_be_read_stop_the_host_and_are_kept(tmp_path):
    path = tmp_path / "club.sqlite3"
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 99")
    for content, cause in (path.read_bytes(), "newer version"), (b"junk" * 99, "not a database"):
        path.write_bytes(content)
        with pytest.raises(BadInput, match=cause):
            Club(tmp_path)
        assert path.read_bytes() == content


def test_any_overwritten_page_of_the_records_stops_the_host(tmp_path):
    whole = (SAMPLES / "1.1" / "played" / "host" / "club.sqlite3").read_bytes()
    for start in range(4096, len(whole), 4096):
        (tmp_path / "club.sqlite3").write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
        with pytest.raises(BadInput, match=r"(damaged|malformed).*restore a backup"):
            Club(tmp_path)


def test_names_that_only_resemble_each_other_are_both_granted():
    assert [unused(name, ["Zoë", "Ian"]) for name in ("Zoe", "ian", "lan")] == [
        "Zoe",
        "ian 2",
        "lan 2",
    ]


async def test_a_watcher_is_not_idle_while_the_game_goes_on(hall):
    ann, _bo = await hall.seated_pair()
    cy = await hall.caller("cy")
    cy.ask(Visit(table=1))
    await cy.catch_up()
    _, player, watcher = hall.club.crowd
    ann.ask(Play(line="pass"))
    assert await asyncio.gather(watcher.stirs_within(10), player.stirs_within(0.05)) == [
        True,
        False,
    ]


async def test_the_operators_socket_works_from_a_folder_that_is_gone(
    hall, tmp_path, monkeypatch, triptych
):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    with closing(await Operator(hall.club, hall.state).listen()):
        gone.mkdir()
        os.chdir(gone)
        gone.rmdir()
        who = await asyncio.to_thread(triptych, "host", "who", "--state", hall.state)
    assert who.out == "Nobody is connected.\n"
