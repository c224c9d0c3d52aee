"""What a host of any release stored opens whole."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from core.games import replay
from core.store.journal import read_journal
from tests.samples import SAMPLES
from tests.tui.host.hall import Hall
from tests.tui.host.test_duels import ladder
from tui.host.lobby import dailies
from tui.host.protocol.news import (
    DailyBoard,
    Ladder,
    PastDuel,
    PlayerRecord,
    TableNews,
    YourAttempt,
)
from tui.host.protocol.requests import (
    Play,
    PlayDaily,
    ShowBoard,
    ShowDuel,
    ShowLadder,
    ShowRecord,
    Visit,
)

STORED = SAMPLES / "1.1" / "host"
PLAYED = SAMPLES / "1.1" / "played"


@pytest.fixture(autouse=True)
def state(hall, monkeypatch):
    monkeypatch.setattr(dailies, "now", lambda: datetime(2030, 6, 15, 18, tzinfo=UTC))
    shutil.copy(STORED / "club.sqlite3", hall.state)
    for number, name in enumerate(["duel.json", "wilds-table.json"], 1):
        table = json.loads((STORED / name).read_text()) | {"touched": 1e11}
        (hall.tables / f"{number}.json").write_text(json.dumps(table))


async def test_the_records(hall):
    bo = await hall.caller("bo")
    bo.ask(ShowLadder(), ShowBoard(game="warband"), PlayDaily(game="warband"))
    assert [rung.rating for rung in (await bo.hears(Ladder)).rungs if rung.won + rung.lost] == [
        1016,
        984,
    ]
    assert [entry.score for entry in (await bo.hears(DailyBoard)).entries] == [100, None]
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


async def test_a_whole_state_folder_goes_on_as_in_release_1_1(tmp_path):
    answers = json.loads((PLAYED / "answers.json").read_text())["host"]
    hall = Hall(shutil.copytree(PLAYED / "host", tmp_path / "played"))
    for path in hall.tables.iterdir():
        path.write_text(json.dumps(json.loads(path.read_text()) | {"touched": 1e11}))
    guests = {name: await hall.caller(name) for name in ("ann", "bo", "cy")}
    ann, bo = guests["ann"], guests["bo"]
    for where, answer in answers["tables"].items():
        number, name = where.split()
        guests[name].ask(Visit(table=int(number)))
        news = await guests[name].hears(TableNews, '"arrival":true')
        assert holds(news.model_dump() | news.seats.model_dump(), answer), where
    bo.ask(Visit(table=2), Play(line="fight"))
    for name, view in answers["after bo fights"].items():
        assert holds((await guests[name].hears(TableNews, '"round":5')).view, view)
    fields = "name", "rating", "won", "lost"
    assert await ladder(ann) == [tuple(map(rung.get, fields)) for rung in answers["ladder"]]
    ann.ask(ShowRecord(player="ann"))
    record = await ann.hears(PlayerRecord)
    assert (record.streak, record.duels[0].rival, record.duels[0].verdict) == (2, "cy", "won")
    for where, entries in answers["boards"].items():
        game, days_ago = where.split()
        ann.ask(ShowBoard(game=game, days_ago=int(days_ago)))
        assert holds((await ann.hears(DailyBoard)).model_dump()["entries"], entries)
    for game in "warband", "descent":
        bo.ask(PlayDaily(game=game))
        summary = replay((await bo.hears(YourAttempt)).run.recording).summary()
        answer = answers["attempts"][f"bo {game}"]
        assert holds(
            summary, {k: v for k, v in answer.items() if k not in ("entities_sha256", "legal")}
        )
    await hall.close()


def holds(now, then):
    """Is all that release 1.1 gave still there? There may be more fields by now."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def test_a_state_folder_of_release_1_2_opens_whole_and_its_duels_go_on(tmp_path):
    hall = Hall(shutil.copytree(SAMPLES / "1.2" / "host", tmp_path / "played"))
    for path in hall.tables.iterdir():
        path.write_text(json.dumps(read_journal(path) | {"touched": 1e11}))
    assert hall.club.members.private == {"cy"}
    bo, cy = await hall.caller("bo"), await hall.caller("cy")
    assert cy.welcome.letters == ["ann has declined your challenge."]
    assert [said.text for said in bo.welcome.chat] == ["good luck", "Game night on Friday."]
    tables = [(table.names, table.my_turn, table.by_days) for table in bo.overview.tables]
    assert tables == [(["ann"], 1, 1), (["Pip"], 1, 1), (["ann"], 1, 0), (["cy"], 0, 1)]
    assert bo.overview.tables[0].time_left == "47 h left"
    assert await ladder(bo) == [("ann", 1016, 1, 0), ("bo", 984, 0, 1)]
    bo.ask(ShowDuel(duel=1, player="bo"), ShowBoard(game="warband"), PlayDaily(game="warband"))
    assert replay((await bo.hears(PastDuel)).run.recording).result == ("a", "resigned")
    assert [entry.score for entry in (await bo.hears(DailyBoard)).entries] == [0, None]
    assert (await bo.hears(YourAttempt)).run.commands == ["a reroll"]
    for number in 1, 2:
        bo.ask(Visit(table=number), Play(line="pick 1"), Play(line="fight"))
        await bo.hears(TableNews, '"round":3')
    await hall.close()
