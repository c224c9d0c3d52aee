"""What a host of release 1.1 stored opens whole."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from tests.samples import SAMPLES
from tui.host.lobby import dailies
from tui.host.protocol.news import Board, Ladder, TableNews, YourAttempt
from tui.host.protocol.requests import Attempt, ShowBoard, ShowLadder, Visit

STORED = SAMPLES / "1.1" / "host"


@pytest.fixture(autouse=True)
def state(hall, monkeypatch):
    monkeypatch.setattr(dailies, "now", lambda: datetime(2030, 6, 15, 18, tzinfo=UTC))
    shutil.copy(STORED / "club.sqlite3", hall.state)
    for number, name in enumerate(["duel.json", "wilds-table.json"], 1):
        table = json.loads((STORED / name).read_text()) | {"touched": 1e11}
        (hall.tables / f"{number}.json").write_text(json.dumps(table))


async def test_the_records(hall):
    bo = await hall.caller("bo")
    bo.ask(ShowLadder(), ShowBoard(game="warband"), Attempt(game="warband"))
    assert [rung.rating for rung in (await bo.hears(Ladder)).rungs] == [1016, 984]
    assert [entry.score for entry in (await bo.hears(Board)).entries] == [100, None]
    assert (await bo.hears(YourAttempt)).run.commands == ["a reroll"]
    assert hall.club.members.barred == {"cy": "cy"}


async def test_the_tables(hall):
    ann = await hall.caller("ann")
    ann.ask(Visit(table=1), Visit(table=2))
    duel, wilds = await ann.hears(TableNews), await ann.hears(TableNews)
    assert (duel.seats.wins, duel.view["own"]["shop"][1]["frozen"]) == ({"ann": 1}, True)
    assert (wilds.seats.lent, wilds.remarks[0].player) == (["bo"], "ann")


async def test_a_guests_settings_and_pencil_marks(hall):
    folder = hall.state / "players" / "ann"
    folder.mkdir(parents=True)
    for note in "lobby.json", "table-pencils.json":
        shutil.copy(STORED / note, folder)
    async with hall.screen("ann") as ann:
        chosen = ann.screen.client.preferences
        assert (chosen.bell, chosen.private, chosen.muted) == (False, True, {"bo": "bo"})
        await ann.click("Continue: table 2")
        await ann.until("good luck")
        assert ann.screen.pencils["ann"]
