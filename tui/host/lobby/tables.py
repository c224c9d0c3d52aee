"""All the tables: opening, joining and closing them, and keeping the duels that end."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from core.errors import Refused
from core.play.packs import Pack
from core.store.forms import check
from tui.host import limits
from tui.host.games.table import Table
from tui.host.house import HOUSE
from tui.host.limits import RateLimit
from tui.host.lobby.crowd import Crowd, Visitor
from tui.host.lobby.dealer import Dealer
from tui.host.lobby.house import House
from tui.host.protocol.news import Kept, Notice, TableClosed
from tui.host.protocol.requests import Open
from tui.host.records.archive import Archive
from tui.host.records.duels import Duels
from tui.host.records.uptime import Uptime


@dataclass
class Tables:
    archive: Archive
    duels: Duels
    crowd: Crowd
    house: House
    uptime: Uptime
    packs: Sequence[Pack]
    changed: Callable[..., None]

    def __post_init__(self) -> None:
        self._dealers = {n: Dealer(table, self) for n, table in self.archive.tables().items()}
        self._openings = RateLimit(5, 60, "new tables")
        self._commands = RateLimit(60, 3, "commands")
        for table in self:  # The host may have died with a duel's end in only one of two places.
            table.wind(self.uptime.now())
            if table.game and not table.game.over and self.duels.kept(table):
                self.close(table.number)
            self._keep_result(table)
        self.close_abandoned()

    def __iter__(self) -> Iterator[Table]:
        return (dealer.table for _, dealer in sorted(self._dealers.items()))

    def tick(self) -> None:
        for dealer in list(self._dealers.values()):
            self.house.mind(dealer)
            dealer.tick()
        self.close_abandoned()

    def open(self, visitor: Visitor, wish: Open) -> None:
        number = next(n for n in count(1) if n not in self._dealers and not self.archive.has(n))
        fields = wish.model_dump(include={"seats", "clock", "by_days", "options"})
        fields |= {"number": number, "kind": wish.game, "challenged": wish.challenge}
        table = check(Table, fields, "the table")
        if table.challenged is not None:
            self._check_challenge(visitor, table.challenged, table)
        self._check_room_for(visitor, table)
        self._make_room(table)
        self._openings.spend(visitor.player)
        # Starting a game now refuses what would not fit later.
        table.rules.start(table, list(map(str, range(table.seats))), self.packs)
        dealer = self._dealers[number] = Dealer(table, self)
        table.seat(visitor.player, visitor.name)
        if table.challenged in HOUSE:
            table.seat(table.challenged, HOUSE[table.challenged].name)
        self._seated(dealer, visitor)
        if not table.game:
            self._advertise(table, visitor)

    def join(self, visitor: Visitor, number: int) -> None:
        dealer = self.find(number)
        self._check_room_for(visitor, dealer.table)
        dealer.table.seat(visitor.player, visitor.name)
        self._seated(dealer, visitor)
        if dealer.table.by_days and dealer.table.game:
            [opener] = dealer.table.people.keys() - {visitor.player}
            self.crowd.inform(opener, f"{visitor.name} has accepted your duel.")

    def unseat(self, visitor: Visitor, number: int) -> None:
        dealer = self.find(number)
        table = dealer.table
        if table.game:
            raise Refused("that game has begun; 'resign' at the table to leave it")
        if visitor.player == table.challenged:
            self.close(number, f"{visitor.name} has declined your challenge.")
        elif table.people.pop(visitor.player, None) is None:
            raise Refused("you have no seat there")
        elif table.people:
            dealer.publish()
        else:
            self.close(number)

    def start(self, visitor: Visitor, number: int) -> None:
        dealer = self.find(number)
        if dealer.table.starter(self.crowd.online) != visitor.player:
            raise Refused("only the first player at a waiting table can start it")
        self._begin(dealer, visitor)

    def visit(self, visitor: Visitor, number: int) -> None:
        dealer = self.find(number)
        if visitor.player not in dealer.table.people and (name := self._forbidder(dealer.table)):
            raise Refused(f"{name} allows no watchers")
        self.leave(visitor)
        dealer.admit(visitor)

    def visit_next(self, visitor: Visitor) -> None:
        player = visitor.player
        waiting = [
            self._dealers[table.number]
            for table in self
            if (table.waits_for(player) or player in table.unseen) and table.number != visitor.table
        ]
        if not waiting:
            raise Refused(f"no {'other ' * (visitor.table is not None)}game waits for you")
        self.visit(visitor, min(waiting, key=lambda dealer: dealer.urgency(player)).table.number)

    def call_the_absent(self) -> None:
        for dealer in self._dealers.values():
            dealer.call_the_absent()

    def send_watchers_away(self) -> None:
        """From each duel that one of its players has closed to them."""
        for number, dealer in self._dealers.items():
            if name := self._forbidder(dealer.table):
                for watcher in [v for v in dealer.visitors if v.player not in dealer.table.people]:
                    watcher.send(TableClosed(number=number, reason=f"{name} allows no watchers."))
                    dealer.dismiss(watcher)

    def leave(self, visitor: Visitor) -> None:
        if visitor.table is not None:
            self._dealers[visitor.table].dismiss(visitor)

    def play(self, visitor: Visitor, line: str) -> None:
        dealer, changed = self.dealer_of(visitor), False
        try:
            for command in dealer.table.rules.commands(line):
                verb, _, words = command.partition(" ")
                if verb == "say":
                    self.crowd.allow_talk(visitor, words)
                    dealer.say(words, visitor)
                else:
                    self._commands.spend(visitor.player)
                    dealer.play(visitor, command)
                changed = True
        finally:
            if changed:
                dealer.publish(dealer.table.people.get(visitor.player))

    def rematch(self, visitor: Visitor) -> None:
        dealer = self.dealer_of(visitor)
        self._check_room_for(visitor, dealer.table)
        dealer.ask_rematch(visitor)

    def find(self, number: int) -> Dealer:
        if number not in self._dealers:
            raise Refused("that table has closed")
        return self._dealers[number]

    def dealer_of(self, visitor: Visitor) -> Dealer:
        if visitor.table is None:
            raise Refused("you are at no table")
        return self._dealers[visitor.table]

    def close(self, number: int, reason: str = "") -> None:
        dealer = self.find(number)
        if reason:
            holders = set(filter(dealer.table.holds, dealer.table.people))
            for visitor in {*dealer.visitors, *(v for v in self.crowd if v.player in holders)}:
                visitor.send(TableClosed(number=number, reason=reason))
            for player in holders - self.crowd.online.keys():
                self.crowd.inform(player, reason)
        self.house.leave(dealer)
        dealer.close()
        del self._dealers[number]
        self.archive.forget(dealer.table)
        self.changed(*dealer.table.people, dealer.table.challenged)

    def close_abandoned(self) -> None:
        """Close the stale tables, and the live offers of which one player has left the host."""
        online, days = self.crowd.online, limits.KEPT_UNPLAYED // limits.DAY
        for number, dealer in list(self._dealers.items()):
            table = dealer.table
            if table.is_live_offer and not online.keys() >= table.people.keys():
                self.close(number)
            elif table.is_live_offer and table.challenged and table.challenged not in online:
                self.close(number, "The guest whom you challenged has left.")
            elif table.stale and not dealer.visitors:
                what = "Your offer of a duel" if table.by_days else f"Table {number}"
                self.close(number, f"{what} has closed, since nobody came for {days} days.")

    def stop(self) -> None:
        for dealer in self._dealers.values():
            self.house.leave(dealer)
            dealer.close()

    def keep(self, table: Table) -> None:
        self.archive.keep(table)
        self._keep_result(table)
        self.house.mind(self._dealers[table.number])
        self.changed(*table.people, table.challenged)

    def _seated(self, dealer: Dealer, visitor: Visitor) -> None:
        if len(dealer.table.people) == dealer.table.seats:
            self._begin(dealer, visitor)
        else:
            dealer.publish()

    def _advertise(self, table: Table, opener: Visitor) -> None:
        """The lobby shows an offer by itself. Someone in a solo game gets a quiet line."""
        duel = "a duel by days" if table.by_days else "a live duel"
        if table.challenged:
            text = f"{opener.name} challenges you to {duel}. Answer from the menu."
            self.crowd.tell(table.challenged, Notice(text=text, urgent=True, cause=opener.player))
            return
        offer = duel if table.rules.DUEL else f"a seat in {table.title}"
        notice = Notice(text=f"{opener.name} offers {offer} in the lobby.", cause=opener.player)
        for visitor in self.crowd:
            if not visitor.in_lobby and visitor.table is None and visitor.player != opener.player:
                visitor.send(notice)

    def _begin(self, dealer: Dealer, starter: Visitor) -> None:
        """To a live game, players in the lobby are taken. Others hear when it is their turn."""
        table = dealer.table
        table.start(self.packs)
        dealer.publish(table.people[starter.player])
        if table.rules.DUEL and not table.by_days:
            self._withdraw_offers(table)
        self.leave(starter)
        free = [] if table.by_days else [v for v in self.crowd if v.in_lobby and v.table is None]
        dealer.admit(*{v: None for v in (*free, starter) if v.player in table.people})

    def _withdraw_offers(self, duel: Table) -> None:
        """Nobody can sit at two live duels."""
        for table in list(self):
            if table.is_live_offer and table.people.keys() & duel.people.keys():
                self.close(table.number)

    def _keep_result(self, table: Table) -> None:
        if not (table.rules.DUEL and table.game and table.game.over):
            return
        with suppress(Refused):  # It is tried again when the table is next saved or loaded.
            if is_new := not self.duels.kept(table):
                self.duels.keep(table)
            kept = self._dealers[table.number].kept = self.duels.kept(table)
            for player in table.unseen if is_new and kept else ():
                self.crowd.inform(player, _result(table, player, kept))

    def _forbidder(self, table: Table) -> str | None:
        """The name of a duellist who allows no watchers."""
        duellists = table.people.items() if table.rules.DUEL else ()
        return next((name for who, name in duellists if who in self.crowd.members.private), None)

    def _check_challenge(self, visitor: Visitor, rival: str, table: Table) -> None:
        if not table.rules.DUEL:
            raise Refused("a challenge is to a duel")
        if rival == visitor.player:
            raise Refused("you cannot challenge yourself")
        if rival not in (self.crowd.members.names if table.by_days else self.crowd.online):
            raise Refused("that guest has left")
        if any(t.challenged == rival and visitor.player in t.people and not t.game for t in self):
            raise Refused("your challenge to that guest still stands")
        if rival in HOUSE:
            self.house.check_allowance(visitor.player)

    def _check_room_for(self, visitor: Visitor, table: Table) -> None:
        most, what = limit = _limit(table)
        if sum(t.holds(visitor.player) and _limit(t) == limit for t in self) >= most:
            raise Refused(f"the limit is {most} {what} a player; finish or leave one")

    def _make_room(self, new: Table) -> None:
        self.close_abandoned()
        alike = [dealer for dealer in self._dealers.values() if dealer.table.by_days == new.by_days]
        most = limits.MOST_BY_DAYS if new.by_days else limits.MOST_TABLES
        if len(alike) >= most:
            finished = [each.table for each in alike if each.table.done and not each.visitors]
            if not finished:
                what = "duels by days" if new.by_days else "tables"
                raise Refused(f"this host has its limit of {most} {what}")
            self.close(min(finished, key=lambda table: table.touched).number)


def _limit(table: Table) -> tuple[int, str]:
    if table.house or table.challenged in HOUSE:
        return limits.HOUSE_DUELS_A_PLAYER, "duels with the house"
    if table.by_days:
        return limits.BY_DAYS_A_PLAYER, "duels by days"
    return limits.TABLES_A_PLAYER, "tables"


def _result(table: Table, player: str, kept: Kept | None) -> str:
    own, winner = table.people[player], table.game and table.game.winner
    deed = "beat" if winner == own else "lost to" if winner else "drew with"
    ratings = kept.ratings if kept else ()
    moved = (f"rated {now} ({change:+})" for name, now, change in ratings if name == own)
    return f"You {deed} {table.rival_of(player)}: {next(moved, 'unrated')}."
