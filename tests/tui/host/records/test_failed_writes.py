"""On a full disk or a locked database, the host loses nothing and never says that it is saved."""

import errno
import random
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest

from core.errors import Refused
from core.store.journal import Journal, read_journal
from tests.tui.host.hall import Hall, terra
from tests.tui.host.hosting import Host, enter_lobby, eventually, needs_ssh
from tests.tui.host.test_duels import FIGHT, RESIGN, ladder
from tests.tui.host.test_watching import A_ROUND_WON, begin_daily
from tui.host.limits import RateLimit
from tui.host.protocol.news import AttemptStopped, TableNews, Unsaved
from tui.host.protocol.orders import Order
from tui.host.protocol.requests import Moves, Play, Rematch, SendChat, StartTable, Visit
from tui.host.records import database


@contextmanager
def locked(state):
    with closing(sqlite3.connect(state / "club.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def no_room_for_tables(state):
    tables = (state / "tables").rename(state / "aside")
    (state / "tables").write_text("in the way")
    yield
    (state / "tables").unlink()
    tables.rename(state / "tables")


def as_if_killed(hall, folder):
    return closing(Hall(shutil.copytree(hall.state, folder)).club)


class Disk:
    """It is full for some of the host's writes, and tears the line that it was to append."""

    def __init__(self, monkeypatch):
        self.writes, self.full_at = 0, ()
        write, commit = Journal.write, database._commit

        def write_table(journal, fields):
            if self._is_full():
                if journal.path.exists():
                    journal.path.write_bytes(journal.path.read_bytes() + b'[[["torn')
                journal._written = None
                raise OSError(errno.ENOSPC, "No space left on device")
            write(journal, fields)

        def commit_records(sql, statements):
            if sql.execute("PRAGMA database_list").fetchone()[2] and self._is_full():
                raise sqlite3.OperationalError("database or disk is full")
            commit(sql, statements)

        monkeypatch.setattr(Journal, "write", write_table)
        monkeypatch.setattr(database, "_commit", commit_records)

    def _is_full(self):
        self.writes += 1
        return self.writes in self.full_at


async def a_night(hall):
    """A duel and its rematch, a labyrinth, a daily game, and a bar."""
    ann, bo = await hall.duel_under_way()

    async def both(*requests):
        for caller in ann, bo:
            caller.ask(*requests)
            await caller.catch_up()

    await both(Play(line="buy 2"), FIGHT)
    bo.ask(RESIGN)
    await ann.hears("resigned")
    await both(Rematch(), SendChat(text="again"))
    await both(Play(line="reroll"))
    ann.ask(terra(), StartTable(table=2), Play(line="pass"))
    await begin_daily(ann, *A_ROUND_WON)
    ann.ask(Moves(first=3, commands=["a resign"], over=True))
    await ann.catch_up()
    hall.order(Order(verb="bar", words="bo"))
    await ann.catch_up()
    await ann.catch_up()
    marks = [line for line in ann.raw.splitlines() if line.startswith(b"Unsaved")]
    assert bool(hall.club.unsaved) == bool(marks and marks[-1] != b'Unsaved {"cause":""}')


def on_disk(state):
    with closing(sqlite3.connect(state / "club.sqlite3")) as sql:
        queries = "id, rating, won, lost FROM players", "* FROM moves", "id FROM barred"
        queries += "seed, winner, run FROM duels", "* FROM sides", "name, text FROM chat"
        records = [sql.execute(f"SELECT {query}").fetchall() for query in queries]
    return records, [read_journal(path)["state"] for path in sorted(state.glob("tables/*"))]


@pytest.mark.parametrize(
    ("step", "length"), [(5, 3), *(pytest.param(1, n, marks=pytest.mark.slow) for n in (1, 4, 999))]
)
async def test_each_write_fails_in_turn_and_nothing_is_lost(tmp_path, monkeypatch, step, length):
    monkeypatch.setattr(RateLimit, "spend", lambda *_: None)
    monkeypatch.setattr("tui.host.lobby.lobby.REQUESTS_A_SECOND", 10**6)
    disk = Disk(monkeypatch)

    async def night(name, full_at):
        monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
        hall = Hall(tmp_path / name)
        assert hall.club
        disk.writes, disk.full_at = 0, full_at
        await a_night(hall)
        disk.full_at = ()
        assert not hall.club.save()
        stored, writes = on_disk(hall.state), disk.writes
        await hall.close()
        return stored, writes

    sound, writes = await night("sound", ())
    assert ("ann", 1016, 1, 0) in sound[0][0]
    for first in range(1, writes + 1, step):
        assert (await night(str(first), range(first, first + length)))[0] == sound, first


async def test_a_daily_run_goes_on_through_a_locked_database_and_is_marked(hall):
    async with hall.screen("ann", lobby=True) as ann:
        await ann.click("Daily Descent")
        await ann.until("Play today's game")
        await ann.press("enter")
        await ann.until("tick 0")
        with locked(hall.state):
            await ann.press("space")
            await ann.until("NOT SAVED")
            await ann.press("space", "S")
            assert "Not saved: database is locked" in ann.text
            await ann.press("q")
            assert "Leave all the same" in ann.text
            await ann.press("enter")
        await ann.press("space")
        hall.club.tick()
        await ann.until(lambda: "NOT SAVED" not in ann.text)
        await ann.until(lambda: len(on_disk(hall.state)[0][1]) == 3)


async def test_a_duel_that_ends_unsaved_is_saved_as_the_host_stops(hall):
    ann, bo = await hall.duel_under_way()
    with no_room_for_tables(hall.state):
        bo.ask(RESIGN)
        assert (await ann.hears(Unsaved)).cause
        assert b"Unsaved" in (await hall.caller("cy")).raw
    await hall.close()
    ann = await hall.caller("ann")
    ann.ask(Visit(table=1))
    assert (await ann.hears(TableNews)).seats.over


async def test_a_duel_whose_end_reached_only_the_database_is_not_played_again(hall, tmp_path):
    ann, bo = await hall.duel_under_way()
    with no_room_for_tables(hall.state):
        bo.ask(RESIGN)
        await ann.hears(Unsaved)
    with as_if_killed(hall, tmp_path / "killed") as club:
        assert (list(club.tables), club.ratings.of["ann"]) == ([], 1016)


async def test_a_duels_file_stays_until_its_rating_is_on_the_disk(hall, tmp_path):
    ann, bo = await hall.duel_under_way()
    with locked(hall.state):
        bo.ask(RESIGN)
        await ann.hears(Unsaved)
        assert ("ann", 1016, 1, 0) in await ladder(ann)
        assert "not saved yet" in hall.order(Order(verb="close", words="1")).text
        with as_if_killed(hall, tmp_path / "killed") as club:
            assert club.ratings.of["ann"] == 1016
    hall.club.tick()
    assert not list(hall.tables.iterdir())


async def test_past_the_limit_of_unsaved_changes_a_daily_game_stops(hall, monkeypatch):
    monkeypatch.setattr(database, "MOST_UNSAVED", 0)
    ann = await hall.caller("ann")
    await begin_daily(ann)
    with locked(hall.state):
        ann.ask(Moves(first=0, commands=["a reroll"]))
        assert "limit of 0 unsaved changes" in (await ann.hears(AttemptStopped)).reason
        with pytest.raises(Refused, match="limit of 0"):
            hall.order(Order(verb="bar", words="ann"))


@needs_ssh
@pytest.mark.slow
def test_a_host_with_unsaved_moves_asks_before_it_stops_and_then_says_so(tmp_path):
    with Host(tmp_path, "--open") as host, host.connect("ann") as ann:
        enter_lobby(ann)
        (host.state / "tables").write_text("in the way")
        ann.send("n ")
        ann.expect("NOT SAVED")
        host.process.send_signal(signal.SIGINT)
        eventually(lambda: "press Ctrl-C again" in host.log)
        host.process.send_signal(signal.SIGINT)
        ann.wait()
        host.process.communicate()
        assert b"Its last moves are NOT saved" in ann.output
        assert host.process.returncode == 2
