"""Kills the host in mid-duel and in mid-write, and checks what it finds when it starts again.

.venv/bin/python -m tests.tui.host.kills 50

The club runs in a process of its own, without SSH and without its limits on pace. This process is
its guests. Every other kill comes at a random moment, and the rest at a chosen point of a write.
The guests duel live, by days and with the house, play the daily game and chat. Whenever one says
"days pass", the host's clock moves on by three.
"""

import asyncio
import os
import random
import signal
import socket
import sys
import tempfile
import threading
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import count, cycle
from pathlib import Path

from core import duels
from core.store.journal import read_journal
from core.warband import Warband, load_content
from tests.tui.host.hall import BY_DAYS, DUEL
from tui.host.games import duel
from tui.host.house import HOUSE
from tui.host.limits import DUELS_SHOWN, ROUND_SECONDS, RateLimit
from tui.host.lobby import dailies, house, lobby, scorer, tables
from tui.host.lobby.club import Club
from tui.host.lobby.crowd import Visitor
from tui.host.protocol import news, requests, wire
from tui.host.records import attempts, database

PLAYERS = "ann", "bo", "cy", "di", "eve", "daily"
PIP = "house-recruit"
DUEL_MOVES = [(0, "pick 1"), (1, "pick 2"), (1, "freeze 1"), (0, "fight"), (1, "fight")]
DAILY_MOVES = ["a freeze 1", "a reroll", "a freeze 2", "a resign"]
POINTS = {
    "a table written, not yet renamed": (Path, "replace"),
    "a duel's end saved, not yet rated": (duels, "gain"),
    "days have passed, and the round is not yet fought": (duel.AtTable, "time_out"),
    "a rating written, not yet told": (tables, "_result"),
    "the house has thought, and not yet played": (house.Guest, "charge"),
    "a change committed, not yet told": (database, "sync_soon"),
    "an attempt played, not yet scored": (attempts.Attempts, "score"),
    "a score written, not yet told": (dailies, "Scored"),
}


def host(state, lines, daily_player, point):
    async def score(run):
        return scorer.play(run)

    async def think(*job):
        return house.plan(*job), 0

    async def serve():
        club = Club(state)
        club.tick()

        def say(speaker, text, say=club.crowd.say):
            if text == "days pass":
                club._uptime._origin -= ROUND_SECONDS
                club.tick()
            else:
                say(speaker, text)

        club.crowd.say = say
        visitors = [
            await Visitor.on_line(line, player, "::1", print)
            for line, player in zip(lines, (*PLAYERS[:-1], daily_player), strict=True)
        ]
        if point:
            setattr(*POINTS[point], lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL))
        scoring = asyncio.create_task(club.dailies.keep_scoring())
        await asyncio.gather(*map(lobby.Lobby(club).attend, visitors))
        scoring.cancel()

    RateLimit.spend, scorer.score, lobby.REQUESTS_A_SECOND = lambda *_: None, score, 10**6
    house.think, duel.load_content = think, load_content
    asyncio.run(serve())


class Guest:
    def __init__(self, line):
        self._line, self._news = line, line.makefile("rb")
        self.heard = {}

    def ask(self, request):
        """Returns once the host has dealt with it. OSError if the host died first."""
        self._line.sendall(request.encode() + requests.ShowLadder().encode())
        while (line := self._news.readline()).endswith(b"\n"):
            item = wire.decode(line, news.News)
            assert not isinstance(item, news.Refusal), item
            self.heard[type(item)] = item
            if isinstance(item, news.Ladder):
                return
        raise ConnectionResetError


class Night:
    """What the guests know to have been accepted, over all of the host's lives."""

    def __init__(self, state):
        self.state = state
        self.duel = None  # The seed, the commands accepted, and those with one more under way.
        self.results = {}  # By seed: the two seats' players, and the winning seat.
        self.attempts = Counter()  # By player: how many of DAILY_MOVES were accepted.
        self.daily_player = "p0"
        self.moves = 0
        self.slow = {2: {}, 3: {}}  # By table and seed: the commands that it has been seen to hold.
        self.said = []

    def table(self, number=1):
        path = self.state / "tables" / f"{number}.json"
        return read_journal(path) if path.exists() else {"state": None}

    def check(self, guests):
        table = self.table()
        if self.duel and self.duel[0] == table.get("seed"):
            assert tuple(table["state"]["commands"]) in self.duel[1:], "a move is lost or doubled"
        elif self.duel:
            assert self.duel[0] in self.results, "a duel is lost"
        self.note_result(table)
        ratings = dict.fromkeys(PLAYERS[:2], duels.FIRST_RATING)
        for (first, second), winner in self.results.values():
            moved = duels.gain(ratings[first], ratings[second], 1 - winner)
            ratings |= {first: ratings[first] + moved, second: ratings[second] - moved}
        rungs = [
            rung for rung in guests["ann"].heard[news.Ladder].rungs if rung.name in PLAYERS[:2]
        ]
        assert {rung.name: rung.rating for rung in rungs} == (ratings if self.results else {})
        assert all(rung.won + rung.lost == len(self.results) for rung in rungs)

    def check_the_club(self, guests):
        chat = [said.text for said in guests["ann"].heard[news.Welcome].chat]
        assert self.said[-5:] in (chat[-5:], chat[-6:-1]), "a line of the chat is lost or doubled"
        self.said = chat
        for number, loser in (2, "di"), (3, "eve"):
            ended = len(self.look_at(number)[1])
            guests[loser].ask(requests.ShowRecord(player=loser))
            record = guests[loser].heard[news.PlayerRecord]
            ratings = [duels.FIRST_RATING]
            for _ in range(ended):
                rival = HOUSE[PIP].rating if loser == "eve" else 2 * ratings[0] - ratings[-1]
                ratings.append(ratings[-1] + duels.gain(ratings[-1], rival, 0))
            assert [it.rating for it in record.duels] == ratings[:0:-1][:DUELS_SHOWN]
            assert (record.rung.lost if record.rung else 0) == ended
            for past in record.duels[:1]:
                guests[loser].ask(requests.ShowDuel(duel=past.number, player=loser))
                assert Warband.replay(guests[loser].heard[news.PastDuel].run.recording).result

    def look_at(self, number):
        """The game at a table by days, and the seeds of those that have ended there."""
        table, seen = self.table(number), self.slow[number]
        if not table["state"]:
            assert not seen, "a duel is lost"
            return None, set()
        commands = Counter(table["state"]["commands"])
        assert seen.get(table["seed"], Counter()) <= commands, "a move is lost"
        seen[table["seed"]] = commands
        game = Warband.from_state(table["state"])
        return game, seen.keys() - ({table["seed"]} if not game.result else set())

    def slow_duel_on(self, guests, number, *players):
        """The last of the players loses: by missing two rounds, or to the house by resigning."""
        game, _ = self.look_at(number)
        first, last = guests[players[0]], guests[players[-1]]
        if not game:
            if not (self.state / "tables" / f"{number}.json").exists():
                first.ask(BY_DAYS.model_copy(update={"challenge": PIP if first is last else None}))
            if first is not last:
                last.ask(requests.Join(table=number))
            return
        seats = {name: seat for seat, name in game.options.items()}
        for player in players:
            guests[player].ask(requests.Visit(table=number))
        movers = [p for p in players[: 2 if game.stage == 1 else 1] if seats[p] in game.waiting_for]
        if game.result:
            for player in players:
                guests[player].ask(requests.Rematch())
        elif first is last and game.stage > 1:
            last.ask(requests.Play(line="resign"))
        elif movers:
            line = "fight" if "fight" in game.legal(seats[movers[0]]) else "pick 1"
            guests[movers[0]].ask(requests.Play(line=line))
            self.moves += 1
        elif first is not last and self.house_duel_can_wait():
            last.ask(requests.Leave())
            first.ask(requests.SendChat(text="days pass"))
        self.look_at(number)

    def house_duel_can_wait(self):
        """Passing days must not make its guest miss the first round, which would unrate it."""
        game, _ = self.look_at(3)
        return not game or game.stage > 1

    def note_result(self, table):
        if table["state"] and table["state"]["commands"][-1:] in (["a resign"], ["b resign"]):
            winner = int(table["state"]["commands"][-1] == "a resign")
            self.results[table["seed"]] = tuple(table["people"]), winner

    def duel_on(self, guests, chance):
        table = self.table()
        self.note_result(table)
        if not table["state"]:
            guests["ann"].ask(DUEL)
            guests["bo"].ask(requests.Join(table=1))
        elif table["seed"] in self.results:
            guests["ann"].ask(requests.Rematch())
            guests["bo"].ask(requests.Rematch())
        else:
            match = Warband.from_state(table["state"]).match
            before = match.lines
            seat, line = [*DUEL_MOVES, (chance.randrange(2), "resign")][len(before)]
            match.play(seat, line)
            self.duel = table["seed"], before, match.lines
            guests[list(table["people"])[seat]].ask(requests.Play(line=line))
            self.duel = table["seed"], match.lines
            self.moves += 1

    def daily_on(self, guest):
        guest.ask(requests.ShowBoard(game="warband"))
        if guest.heard[news.DailyBoard].may_watch:
            self.attempts[self.daily_player] = len(DAILY_MOVES)
            return
        guest.ask(requests.PlayDaily(game="warband"))
        run, accepted = guest.heard[news.YourAttempt].run, self.attempts[self.daily_player]
        assert run.commands in (DAILY_MOVES[:accepted], DAILY_MOVES[: accepted + 1])
        done = len(run.commands)
        guest.ask(requests.BeginRun(**run.model_dump(exclude={"commands", "checks"})))
        last = done == len(DAILY_MOVES) - 1
        guest.ask(requests.Moves(first=done, commands=[DAILY_MOVES[done]], over=last))
        self.attempts[self.daily_player] = done + 1
        self.moves += 1

    def live(self, chance, point=None, seconds=None):
        """One life of the host. With no `point` and no `seconds`, it only checks."""
        # The last attempt may have been scored unheard, so a kill at a score needs a new one.
        if self.attempts[self.daily_player] == len(DAILY_MOVES) or "score" in (point or ""):
            self.daily_player = f"p{len(self.attempts)}"
        ours, theirs = zip(*(socket.socketpair() for _ in PLAYERS), strict=True)
        if not (child := os.fork()):
            try:
                for end in ours:
                    end.close()
                host(self.state, theirs, self.daily_player, point)
            finally:
                os._exit(1)
        killer = threading.Timer(seconds or 60, os.kill, (child, signal.SIGKILL))
        with ExitStack() as stack, suppress(OSError):
            for end in theirs:
                end.close()
            stack.callback(os.waitpid, child, 0)
            stack.callback(os.kill, child, signal.SIGKILL)
            stack.callback(killer.cancel)
            guests = {p: Guest(stack.enter_context(e)) for p, e in zip(PLAYERS, ours, strict=True)}
            for player, guest in guests.items():
                guest.ask(requests.Hello(name=self.daily_player if player == "daily" else player))
            self.check(guests)
            self.check_the_club(guests)
            if not (point or seconds):
                return self.scores(guests["ann"])
            killer.start()
            for player in PLAYERS[:2] if self.table()["state"] else ():
                guests[player].ask(requests.Visit(table=1))
            for _ in range(100) if point else count():
                self.duel_on(guests, chance)
                self.daily_on(guests["daily"])
                self.slow_duel_on(guests, 2, "cy", "di")
                self.slow_duel_on(guests, 3, "eve")
                guests["bo"].ask(
                    requests.SendChat(text=(text := str(self.moves + chance.random())))
                )
                self.said.append(text)
            raise AssertionError(f"the host never came to: {point}")
        return None

    def scores(self, guest):
        while True:
            guest.ask(requests.ShowBoard(game="warband"))
            entries = guest.heard[news.DailyBoard].entries
            if all(entry.result != "being scored" for entry in entries):
                return [(entry.name, entry.score) for entry in entries if entry.score is not None]


def kill(times, state):
    chance, night, points = random.Random(1), Night(state), cycle(POINTS)
    for number in range(times):
        if number % 2:
            night.live(chance, seconds=chance.uniform(0.02, 0.3))
        else:
            night.live(chance, point=next(points))
    scores = night.live(chance)
    finished = {player for player, moves in night.attempts.items() if moves == len(DAILY_MOVES)}
    assert len(scores) == len(dict(scores)), "a score is counted twice"
    assert finished <= dict(scores).keys(), "a score is lost"
    assert {score for _, score in scores} <= {0}
    slow = [len(night.look_at(number)[1]) for number in night.slow]
    return night.moves, len(night.results), *slow, len(scores)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        times = int(sys.argv[1]) if len(sys.argv) > 1 else 50
        summary = "{} moves, {} live duels, {} by days, {} with the house and {} scores"
        summary = summary.format(*kill(times, Path(scratch)))
        print(f"{times} kills: of {summary}, none is lost or counted twice")
