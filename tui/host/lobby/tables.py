"""All the tables: opening, joining and closing them, and rating the duels that end."""

from collections.abc import Callable, Iterator
from itertools import count
from math import inf

from core.errors import Refused
from core.store.forms import check
from tui.host.games.table import Table
from tui.host.limits import MOST_TABLES, TABLES_A_PLAYER, RateLimit
from tui.host.lobby.crowd import Crowd, Visitor
from tui.host.lobby.dealer import Dealer
from tui.host.protocol.news import Notice, TableClosed
from tui.host.protocol.requests import Open
from tui.host.records.archive import Archive
from tui.host.records.ladder import Ratings


class Tables:
    def __init__(
        self, archive: Archive, ratings: Ratings, crowd: Crowd, changed: Callable[..., None]
    ) -> None:
        self._archive, self._ratings, self._crowd, self._changed = archive, ratings, crowd, changed
        self._dealers = {n: self._dealer(table) for n, table in archive.tables().items()}
        self._openings = RateLimit(5, 60, "new tables")
        self._commands = RateLimit(60, 3, "commands")
        for table in self:  # The host may have died with a duel's end in only one of two places.
            if table.game and not table.game.over and ratings.has(table.seed):
                self.close(table.number)
            self._rate(table)
        self.close_abandoned()

    def __iter__(self) -> Iterator[Table]:
        return (dealer.table for _, dealer in sorted(self._dealers.items()))

    def open(self, visitor: Visitor, wish: Open) -> None:
        self._check_room_for(visitor)
        if wish.challenge is not None:
            self._check_challenge(visitor, wish.challenge)
        self._make_room()
        self._openings.spend(visitor.player)
        number = next(n for n in count(1) if n not in self._dealers and not self._archive.has(n))
        fields = wish.model_dump(include={"seats", "clock", "options"})
        fields |= {"number": number, "kind": wish.game, "challenged": wish.challenge}
        table = check(Table, fields, "the table")
        if table.challenged and not table.rules.RATED:
            raise Refused("a challenge is to a duel")
        # Starting a game now refuses what would not fit later.
        table.rules.start(
            table.options, list(map(str, range(table.seats))), table.seats, table.seed
        )
        self._dealers[number] = self._dealer(table)
        self.join(visitor, number)
        if wish.challenge:
            text = f"{visitor.name} challenges you to a duel. Answer from the menu."
            self._crowd.tell(wish.challenge, Notice(text=text, urgent=True, cause=visitor.player))

    def join(self, visitor: Visitor, number: int) -> None:
        dealer = self.find(number)
        self._check_room_for(visitor)
        dealer.table.seat(visitor.player, visitor.name)
        if len(dealer.table.people) == dealer.table.seats:
            self._begin(dealer, visitor)
        else:
            dealer.publish()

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
        if dealer.table.starter(self._crowd.online) != visitor.player:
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
        waiting = [t.number for t in self if t.waits_for(player) and t.number != visitor.table]
        if not waiting:
            raise Refused(f"no {'other ' * (visitor.table is not None)}game waits for you")
        self.visit(visitor, min(waiting, key=lambda n: self._dealers[n].deadline(player) or inf))

    def greet(self) -> None:
        """Somebody has come to the host."""
        self.send_watchers_away()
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
                    self._crowd.allow_talk(visitor, words)
                    dealer.say(words, visitor)
                else:
                    self._commands.spend(visitor.player)
                    dealer.play(visitor, command)
                changed = True
        finally:
            if changed:
                dealer.publish(dealer.table.people.get(visitor.player))

    def rematch(self, visitor: Visitor) -> None:
        self._check_room_for(visitor)
        self.dealer_of(visitor).ask_rematch(visitor)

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
            seated = [visitor for visitor in self._crowd if dealer.table.holds(visitor.player)]
            for visitor in {*dealer.visitors, *seated}:
                visitor.send(TableClosed(number=number, reason=reason))
        dealer.close()
        del self._dealers[number]
        self._archive.forget(dealer.table)
        self._changed(*dealer.table.people, dealer.table.challenged)

    def close_abandoned(self) -> None:
        """Close the stale tables, and the duels on offer of which one player has left the host."""
        online = self._crowd.online
        for number, dealer in list(self._dealers.items()):
            table = dealer.table
            forsaken = table.is_duel_offer and not online.keys() >= table.people.keys()
            if table.is_duel_offer and table.challenged and table.challenged not in online:
                self.close(number, "The guest whom you challenged has left.")
            elif forsaken or (table.stale and not dealer.visitors):
                self.close(number)

    def stop(self) -> None:
        for dealer in self._dealers.values():
            dealer.close()

    def _begin(self, dealer: Dealer, starter: Visitor) -> None:
        """Players in the lobby are taken to the table. Others hear when it is their turn."""
        dealer.table.start()
        dealer.publish(dealer.table.people[starter.player])
        if dealer.table.rules.RATED:
            self._withdraw_offers(dealer.table)
        self.leave(starter)
        free = (v for v in self._crowd if v is starter or (v.in_lobby and v.table is None))
        dealer.admit(*(visitor for visitor in free if visitor.player in dealer.table.people))

    def _withdraw_offers(self, duel: Table) -> None:
        """A duellist whose other offer was taken now would lose that duel by being away."""
        for table in list(self):
            if table.is_duel_offer and table.people.keys() & duel.people.keys():
                self.close(table.number)

    def _dealer(self, table: Table) -> Dealer:
        return Dealer(table, self._crowd, self._keep, self.close)

    def _keep(self, table: Table) -> None:
        self._archive.keep(table)
        self._rate(table)
        self._changed(*table.people, table.challenged)

    def _rate(self, table: Table) -> None:
        if table.rated and table.game and table.game.over:
            changes = self._ratings.rate(table.seed, table.people, table.game.winner)
            if changes:
                self._dealers[table.number].ratings = changes

    def _forbidder(self, table: Table) -> str | None:
        """The name of a duellist who allows no watchers."""
        duellists = table.people if table.rules.RATED else ()
        return next((v.name for v in self._crowd if v.private and v.player in duellists), None)

    def _check_challenge(self, visitor: Visitor, rival: str) -> None:
        if rival == visitor.player:
            raise Refused("you cannot challenge yourself")
        if rival not in self._crowd.online:
            raise Refused("that guest has left")
        if any(t.challenged == rival and visitor.player in t.people and not t.game for t in self):
            raise Refused("your challenge to that guest still stands")

    def _check_room_for(self, visitor: Visitor) -> None:
        if sum(table.holds(visitor.player) for table in self) >= TABLES_A_PLAYER:
            raise Refused(f"the limit is {TABLES_A_PLAYER} tables a player; finish or leave one")

    def _make_room(self) -> None:
        self.close_abandoned()
        if len(self._dealers) >= MOST_TABLES:
            finished = [d.table for d in self._dealers.values() if d.table.done and not d.visitors]
            if not finished:
                raise Refused(f"this host has its limit of {MOST_TABLES} tables")
            self.close(min(finished, key=lambda table: table.touched).number)
