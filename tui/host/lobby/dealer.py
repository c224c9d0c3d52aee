"""Running one table: commands in, views out, the bots' turns and the clock."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any

from core.duels import overdue
from core.errors import BadInput, Refused, unknown
from core.play.game import Json
from core.text import counted, joined
from tui.host import limits
from tui.host.games.hosted import HostedGame
from tui.host.games.table import Table
from tui.host.lobby.attendance import Attendance
from tui.host.lobby.clock import Clock
from tui.host.lobby.crowd import Visitor
from tui.host.protocol.news import Countdown, Kept, Notice, Remark, Seats, TableNews, YourTurn

if TYPE_CHECKING:
    from tui.host.lobby.tables import Tables

_BOT_PACE = 0.3  # seconds a turn, once every person has resigned


@dataclass(slots=True)
class _Told:
    """What one visitor knows."""

    unseen: int = 0
    events: int = 0
    view: Json | None = None
    seats: Seats | None = None


class Dealer:
    """Nothing of the game leaves here but each seat's own view."""

    def __init__(self, table: Table, room: "Tables") -> None:
        self.table = table
        self.kept: Kept | None = None
        self._room, self._crowd = room, room.crowd
        self._events = table.game.events if table.game else 0
        self._told: dict[Visitor, _Told] = {}
        self._remarks: list[Remark] = []  # made since the last news
        self._clock = Clock(self._time_is_up)
        self._announced: Hashable = table.game and table.game.turn
        self._attendance = Attendance(table)
        self._called: dict[Visitor, float] = {}  # those who see a countdown, and its end
        self._rematch: set[str] = set()

    @property
    def visitors(self) -> list[Visitor]:
        return list(self._told)

    @property
    def game(self) -> HostedGame[Any]:
        if self.table.game is None:
            raise Refused("that game has not begun")
        return self.table.game

    def admit(self, *visitors: Visitor) -> None:
        table, game = self.table, self.game
        seats = {table.people.get(visitor.player, "") for visitor in visitors}
        caught_up = any(visitor.player in table.unseen for visitor in visitors)
        for visitor in visitors:
            self._told[visitor] = _Told(table.unseen.pop(visitor.player, 0))
            visitor.table = table.number
        self._note_attendance()
        taken_back = [seat for seat in table.lent if seat in seats]
        for seat in taken_back:
            table.lent.remove(seat)
            self.say(f"{seat} is back.", about=seat)
        if self._let_bots_play() or taken_back or caught_up:
            self.publish()
        else:
            self._tell_all(game)
        for visitor in visitors:
            if missed := self._attendance.missed.pop(table.people.get(visitor.player, ""), 0):
                turns = counted(missed, table.rules.TURN)
                visitor.send(Notice(text=f"While you were away, you passed {turns}.", urgent=True))

    def dismiss(self, visitor: Visitor) -> None:
        del self._told[visitor]
        visitor.table = None
        self._note_attendance()
        self._rematch &= self._attendance.here
        if not self._start_rematch():
            self._tell_all(self.game)

    def play(self, visitor: Visitor, command: str) -> None:
        """The bots answer at once, so that commands typed ahead never come out of turn."""
        self.move(self._seat_of(visitor), command)
        self._let_bots_play()

    def move(self, seat: str, command: str) -> None:
        table, game = self.table, self.game
        turn = game.turn
        game.play(seat, command)
        played_round = game.turn != turn or seat not in game.waiting_for
        if seat not in table.played and not game.over and (played_round or not table.by_days):
            table.played.append(seat)

    def tick(self) -> None:
        """A round by days may have run out."""
        table, left = self.table, self.table.seconds_left(self._room.uptime.now())
        if left is None or left > 0:
            return
        game, round = self.game, self.game.round
        waited_for = (it for it in table.people.items() if table.waits_for(it[0]))
        late = {seat: player for player, seat in waited_for if player != table.house}
        called_off, resigns, passing = overdue(late, table.missed, round)
        if called_off:
            reason = f"{joined(list(late))} both missed two rounds, so their duel is called off."
            self._room.close(table.number, reason)
            return
        if resigns:
            game.play(resigns, "resign")
        for seat in passing:
            table.missed[seat] = round
            game.time_out(seat)
            text = f"You missed round {round} against {table.rival_of(late[seat])}."
            self._crowd.inform(late[seat], text + " A second in a row resigns." * (not game.over))
        if late:
            self.publish()

    def lend(self, visitor: Visitor, wanted: str) -> None:
        lender, table = self._seat_of(visitor), self.table
        if table.by_days:
            raise Refused("no bot takes a seat in a duel by days")
        if not table.holds(visitor.player):
            raise Refused("your game is over")
        away = {seat.casefold(): seat for seat in self._lendable}
        if not away:
            grace = f"{limits.GRACE_SECONDS} seconds"
            raise Refused(f"a bot can take a seat only once its player has been away for {grace}")
        if wanted and wanted.casefold() not in away:
            raise Refused(unknown("absent player", wanted, away.values()))
        for seat in [away[wanted.casefold()]] if wanted else away.values():
            table.lent.append(seat)
            self.say(f"{lender} has let a bot play for {seat}, until {seat} is back.")
        table.stood_in = True
        self._let_bots_play()
        self.publish(lender)

    def ask_rematch(self, visitor: Visitor) -> None:
        seat = self._seat_of(visitor)
        if not self.game.over:
            raise Refused("this game is not over yet")
        if self.table.rules.DUEL and len(self._attendance.here) < self.table.seats:
            raise Refused("your rival has left the table")
        if visitor.player not in self._rematch:
            self._rematch.add(visitor.player)
            self.say(f"{seat} wants a rematch.", about=seat)
            if not self._start_rematch():
                self._tell_all(self.game)

    def say(self, text: str, speaker: Visitor | None = None, about: str = "") -> None:
        """It goes out with the next news."""
        author = name = ""
        if speaker:
            author = speaker.player
            name = self.table.people.get(author, f"{speaker.name} (watching)")
        self._remarks.append(self.table.remark(text, author, name, about))

    def publish(self, mover: str | None = None) -> None:
        """After any change: keep it, then tell it."""
        table, game = self.table, self.table.game
        table.touched = time.time()
        table.wind(self._room.uptime.now())
        if game and table.rules.DUEL:
            if self._events and (new := game.events - self._events):
                for player in table.people.keys() - self._attendance.here:
                    table.unseen[player] = table.unseen.get(player, 0) + new
            self._events = game.events
        self._room.keep(table)
        if game:
            self._tell_all(game)
            self._announce_turn(game, mover)

    def close(self) -> None:
        self._clock.stop()
        self.call_the_absent()
        for visitor in self._told:
            visitor.table = None
        self._told.clear()

    def urgency(self, player: str) -> tuple[bool, bool, float]:
        """The lowest needs this player soonest: live games, then those by days, then results."""
        table = self.table
        left = self._seconds_left(table.people[player])
        return table.done, table.by_days, inf if left is None else left

    def call_the_absent(self) -> None:
        """Whoever is away while their time runs sees it run, on whichever screen they are."""
        table, before, self._called = self.table, self._called, {}
        for visitor in self._crowd:
            seat = table.people.get(visitor.player, "")
            end = self._clock.deadline(seat) if seat in self._attendance.away else None
            if end:
                self._called[visitor] = end
            if end != before.get(visitor):
                then = "it is called off" if self._attendance.never_came(seat) else "you pass"
                seconds = end and self._clock.seconds_left(seat)
                visitor.send(Countdown(table=table.number, then=then, seconds=seconds))

    def _seconds_left(self, seat: str | None) -> float | None:
        if self.table.by_days:
            return self.table.seconds_left(self._room.uptime.now())
        return None if self.table.done else self._clock.seconds_left(seat)

    def _note_attendance(self) -> None:
        self._attendance.note({visitor.player for visitor in self._told})

    @property
    def _lendable(self) -> list[str]:
        return [seat for seat in self._attendance.overdue if seat not in self.table.lent]

    def _seat_of(self, visitor: Visitor) -> str:
        if (seat := self.table.people.get(visitor.player)) is None:
            raise Refused("you are watching; you can 'say' something")
        return seat

    def _is_bot(self, seat: str) -> bool:
        return seat in self.table.lent or seat not in self.table.people.values()

    def _let_bots_play(self) -> bool:
        played = False
        while self._attendance.attended and (
            seat := next(filter(self._is_bot, self.game.waiting_for), None)
        ):
            self.game.play_bot(seat)
            played = True
        return played

    def _allowances(self, seat: str) -> list[float]:
        if self.table.done:
            return [_BOT_PACE] if self._told else []
        return self._attendance.allowances(seat)

    def _time_is_up(self, seat: str) -> None:
        attendance = self._attendance
        if attendance.never_came(seat):
            self._room.close(
                self.table.number, f"{seat} did not sit down, so the duel is called off."
            )
            return
        if self._is_bot(seat):
            self.game.play_bot(seat)
        else:
            if seat not in attendance.away:
                self.say(f"{seat} has run out of time.", about=seat)
                for visitor in self._told:
                    if self.table.people.get(visitor.player) == seat:
                        visitor.send(Notice(text="You ran out of time, and passed."))
            else:
                attendance.missed[seat] += 1
                if attendance.missed[seat] == 1:
                    self.say(f"{seat} is away, and passes.", about=seat)
            self.game.time_out(seat)
            self._let_bots_play()
        self.publish()

    def _start_rematch(self) -> bool:
        """It begins once every player who is still at the table has asked for it."""
        here, table = self._attendance.here, self.table
        agreed = self._rematch and self._rematch == here - {table.house}
        if not agreed or (table.rules.DUEL and len(here) < table.seats):
            return False
        try:
            (table := table.rematch(here)).start(self._room.packs)
        except BadInput as error:  # A crowded labyrinth fits with one seed, and not with the next.
            self._rematch.clear()
            self.say(f"No rematch: {error}.")
            return False
        self.table, self.kept, self._events = table, None, 0
        self._rematch, self._attendance, self._announced = set(), Attendance(table), None
        self._note_attendance()
        self._told = {visitor: _Told() for visitor in self._told}
        self._clock.stop()
        self.publish()
        return True

    def _announce_turn(self, game: HostedGame[Any], mover: str | None) -> None:
        if self._announced != game.turn and len(self.table.people) > 1:
            for player, seat in self.table.people.items():
                if seat in game.waiting_for and seat != mover:
                    self._crowd.tell(player, YourTurn(table=self.table.number))
        self._announced = game.turn

    def _tell_all(self, game: HostedGame[Any]) -> None:
        table = self.table
        self._clock.wind(game.turn, {seat: self._allowances(seat) for seat in game.waiting_for})
        seats = Seats(
            waiting_for=list(game.waiting_for),
            away=self._attendance.away,
            lent=table.lent,
            lendable=self._lendable,
            awaited=self._attendance.awaited,
            present=len(self._attendance.here),
            watching=len({visitor.player for visitor in self._told} - table.people.keys()),
            over=game.over,
            rematch=[name for player, name in table.people.items() if player in self._rematch],
            wins=table.score,
            by_days=table.by_days,
            kept=self.kept,
        )
        for visitor, told in self._told.items():
            seat = table.people.get(visitor.player)
            view = game.view(seat, told.events)
            # News that says nothing would still betray that a hidden move was made.
            if self._remarks or (view, seats) != (told.view, told.seats):
                news = TableNews(
                    number=table.number,
                    id=table.id,
                    game=table.kind,
                    seat=seat,
                    arrival=told.view is None,
                    unseen=told.unseen if told.view is None else 0,
                    view=view,
                    remarks=table.remarks if told.view is None else self._remarks,
                    seats=seats,
                    seconds_left=self._seconds_left(seat),
                )
                visitor.send(news)
                if told.events != game.events:
                    view = game.view(seat, game.events)
                told.events, told.view, told.seats = game.events, view, seats
        self._remarks = []
        self.call_the_absent()
