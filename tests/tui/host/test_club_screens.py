"""The menu, the lobby, the chat and a TerraIncognita table, as a guest sees them."""

import json
import re

from tests.samples import SAMPLES
from tests.tui.host.hall import terra, timeless
from tui.host.protocol.news import Overview, Said
from tui.host.protocol.orders import Order
from tui.host.protocol.requests import Doing, Join, Leave, Play, SendChat


def count_bells(player):
    rung = []
    player.app.bell = lambda: rung.append(1)
    return rung


async def test_the_menu_shows_company_and_leads_back_to_a_turn(hall, snapshot):
    ann, bo = await hall.seated_pair()
    cy = await hall.caller("cy")
    cy.ask(terra(3), Doing(what="Dungeon"))
    ann.writer.close()
    await cy.catch_up()
    async with hall.screen("ann") as ann:
        assert "▸ Continue: table 1, your turn" in ann.text
        assert timeless(ann.text) == snapshot
        await ann.press("enter")
        await ann.until("ann's turn")
        await ann.type("pass")
        await bo.hears("passed")


async def test_opening_a_table_and_starting_it_with_bots(hall, snapshot):
    bo = await hall.caller("bo", "[i]Bo\x1b[2J")
    async with hall.screen("ann", lobby=True) as ann:
        bo.ask(SendChat(text="[b]hello\x07"))
        await ann.until("[i]Bo?[2J: [b]hello?")
        await ann.press("n", "down", "right")
        assert timeless(ann.text) == snapshot(name="opening")
        await ann.press("space")
        await ann.until("2 seats free")
        assert "the Wilds" in ann.text
        assert timeless(ann.text) == snapshot(name="lobby")
        await ann.press("enter", "enter")
        await ann.until("ann's turn")
        assert "Hunter 2 bot" in ann.text
        assert " s left" in ann.text
        await ann.type("pass")
        await ann.until("Round 2 of")
        await ann.type("reveal")
        assert "stays hidden" in ann.text
        await ann.type("quit")
        await ann.until("Labyrinth with Hunter")


async def test_the_sample_table_opens_and_can_be_watched(hall, snapshot):
    table = json.loads((SAMPLES / "table.json").read_text()) | {"touched": 1e11}
    (hall.tables / "1.json").write_text(json.dumps(table))
    async with hall.screen("cy", lobby=True) as cy:
        await cy.press("up", "enter")
        await cy.until("1 watching")
        await cy.type("say go on")
        await cy.until("cy (watching) says: go on")
        await cy.type("go up")
        await cy.until("you are watching")
        assert cy.text == snapshot
        hall.order(Order(verb="close", words="1"))
        await cy.until("The host has closed table 1")
        assert "Lobby" in cy.text


async def test_a_step_into_a_known_wall_is_caught_at_a_table_too(hall):
    table = json.loads((SAMPLES / "table.json").read_text()) | {"touched": 1e11}
    (hall.tables / "1.json").write_text(json.dumps(table))
    async with hall.screen("a" * 32) as ann:
        await ann.press("enter")
        await ann.until("Ann's turn")
        await ann.type("shoot down")
        await ann.until("Ann shoots down: a wall")
        await ann.press("down")
        assert "Your notebook has a wall there" in ann.text
        await ann.press("down")
        await ann.until("Ann tries down: a wall.")
        await ann.press("?", "pagedown", "pagedown")
        assert "Open the chat" in ann.text


async def test_chat_reaches_a_game_without_covering_it_or_taking_keys(hall, snapshot):
    bo = await hall.caller("bo")
    async with hall.screen("ann") as ann:
        await ann.press("down", "down", "enter", "enter")
        await bo.hears(Overview, "TerraIncognita")
        before = ann.text.splitlines()
        bo.ask(SendChat(text="dinner?"))
        await ann.until("bo: dinner?  (ctrl+t to reply)")
        assert ann.text.splitlines()[:-2] == before[:-2]
        await ann.press(*"pa", "ctrl+t")
        await ann.type("in a minute")
        assert (await bo.hears(Said, "ann")).text == "in a minute"
        await ann.until("> pa")
    async with hall.screen("cy") as cy:
        await cy.press("ctrl+t")
        assert "ann: in a minute" in cy.text
        assert timeless(cy.text).splitlines()[-13:] == snapshot


async def test_the_lobby_shows_a_line_of_chat_once(hall):
    bo = await hall.caller("bo")
    async with hall.screen("ann") as ann:
        bo.ask(SendChat(text="dinner?"))
        await ann.until("bo: dinner?")
        await ann.click("Play together")
        await ann.until(lambda: "Lobby" in ann.text and ann.text.count("dinner?") == 1)
        await ann.press("question_mark")
        assert re.findall(r"(\S+) +Open the chat", ann.text) == ["ctrl+t"]


async def test_a_new_name_shows_over_a_game_and_a_refused_one_is_not_kept(hall):
    _bo = await hall.caller("bo")
    async with hall.screen("ann") as ann:
        await ann.press("enter", "ctrl+t", "tab", "enter")
        await ann.type("Anna")
        await ann.until(lambda: re.search("Your name +Anna", ann.text))
        await ann.press("enter")
        await ann.type("bo")
        await ann.until("already called")
    await hall.close()
    async with hall.screen("ann") as ann:
        assert "Anna · 1 online" in ann.text


async def test_a_muted_guest_stays_unheard_until_unmuted(hall, snapshot):
    bo = await hall.caller("bo")
    async with hall.screen("ann", lobby=True) as ann:
        bo.ask(SendChat(text="noise"))
        await ann.until("bo: noise")
        await ann.press("tab", "enter", "up", "enter")
        assert "noise" not in ann.text
    async with hall.screen("ann", lobby=True) as ann:
        bo.ask(SendChat(text="more noise"))
        await bo.catch_up()
        hall.order(Order(verb="say", words="Closing at ten."))
        await ann.until("Host: Closing at ten.")
        assert "noise" not in ann.text
        await ann.press("ctrl+t", "tab")
        assert timeless(ann.text) == snapshot
        await ann.press("up", "enter", "q")
        assert "bo: more noise" in ann.text


async def test_the_bell_rings_for_a_turn_unless_it_is_turned_off(hall):
    bo = await hall.caller("bo")
    bo.ask(terra())
    await bo.catch_up()
    async with hall.screen("ann", lobby=True) as ann:
        rung = count_bells(ann)
        await ann.press("enter", "enter")
        await ann.until("bo's turn")
        bo.ask(Play(line="pass"))
        await ann.until(lambda: rung)
        await ann.type("pass")
        await ann.type("quit")
        await ann.press("ctrl+t", "tab")
        await ann.press("down", "enter")
        await bo.hears("passed")
        await bo.hears('"away":["ann"]')
        bo.ask(Play(line="pass"))
        await ann.until("Table 1 waits for you")
        assert len(rung) == 1


async def test_lending_a_seat(hall, monkeypatch):
    bo = await hall.caller("bo")
    async with hall.screen("ann", lobby=True) as ann:
        await ann.press("n", "enter")
        await bo.hears("1 seat free")
        bo.ask(Join(table=1), Leave())
        await ann.until("bo away")
        monkeypatch.setattr("tui.host.limits.GRACE_SECONDS", 0)
        await ann.type("say come back")
        await ann.until("Away: bo. Type 'lend'")
        await ann.type("lend")
        await ann.until("bo lent")
        await ann.type("pass")
        await ann.until("Round 2 of")


async def test_the_cursor_keeps_its_row_when_a_call_comes_first(hall):
    bo = await hall.caller("bo")
    async with hall.screen("ann", lobby=True) as ann:
        await ann.press("n", "enter")
        await ann.until("1 seat free")
        await ann.press("q", "down", "enter")
        bo.ask(Join(table=1))
        await ann.until("Table 1 waits for you")
        await ann.press("q")
        await ann.until("▸ Continue: table 1, your turn")
        await ann.press("down", "down")
        hall.order(Order(verb="close", words="1"))
        await ann.until("has closed")
        await ann.until(lambda: "Continue" not in ann.text)
        assert re.search("▸ Dungeon", ann.text)


async def test_pencil_marks_outlast_the_connection_but_not_the_game(hall):
    async with hall.screen("ann", lobby=True) as ann:
        await ann.press("n", "down", "left", "space")
        await ann.until("ann's turn")
        await ann.type("mark X")
        assert ann.screen.pencils["ann"]
    async with hall.screen("ann") as ann:
        await ann.press("enter")
        await ann.until("ann's turn")
        assert ann.screen.pencils["ann"]
        await ann.type("resign")
        await ann.until("or type rematch")
        await ann.press("enter")
        await ann.press("n")
        await ann.until("ann's turn")
        assert not ann.screen.pencils["ann"]


async def test_a_table_that_cannot_fit_is_refused_on_its_page(hall):
    async with hall.screen("ann", lobby=True) as ann:
        await ann.press("n", *["down"] * 5, "left", "left", "down", "left", "left", "space")
        assert "do not fit" in ann.words
        assert "New table" in ann.text
