"""What each action leads to. The referee changes things only by announcing them."""

from collections.abc import Iterable

from core.grid import Direction, flood, step
from core.terra.model.labyrinth import Labyrinth
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import MOST_CARRIED, Item, Location, Pile, Setup, edge
from core.terra.referee.tally import Player, Tally

_STOCKS = {
    Location.ARSENAL: {item: MOST_CARRIED[item] for item in (Item.BULLETS, Item.GRENADES)},
    Location.CONCRETE_FACTORY: {Item.CONCRETE: 1},
}


class Referee:
    __slots__ = ("labyrinth", "messages", "setup", "tally")

    def __init__(self, labyrinth: Labyrinth, setup: Setup, history: Iterable[Message] = ()) -> None:
        """`labyrinth` is the map as it stands after `history`."""
        self.labyrinth = labyrinth
        self.setup = setup
        self.tally = Tally(setup)
        self.messages = list(history)
        for message in self.messages:
            self.tally.hear(message)

    def announce(self, message: Message) -> None:
        self.messages.append(message)
        self.tally.hear(message)
        self.labyrinth.hear(message)

    def begin(self) -> None:
        for player in self.tally.players.values():
            location = self.labyrinth.locations.get(self.labyrinth.players[player.name])
            self.announce(Message(MessageKind.STARTED, player.name, location=location))
            self._show_items(player)
        self.announce(Message(MessageKind.TURN, self.setup.seats[0].name, round=1))

    def go(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        if self.labyrinth.is_open(here, side):
            self._arrive(player, side)
            self._loose_bears()
            return
        kind = MessageKind.BLOCKED
        if (here, side) == self.labyrinth.exit:
            kind = MessageKind.ESCAPED if player.has(Item.TREASURE) else MessageKind.EXIT_FOUND
        self.announce(Message(kind, player.name, side, ghost=player.ghost))

    def shoot(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        line = set(self.labyrinth.line_of_fire(here, side))
        flew = line or (here, side) == self.labyrinth.exit
        self.announce(
            Message(MessageKind.SHOT, player.name, side, Result.FLEW if flew else Result.WALL)
        )
        # In the order of the seats: the order of distance would tell who stands where.
        for victim in self._living():
            if self.labyrinth.players[victim.name] in line:
                self._kill(victim, Result.BULLET)
        for _ in [bear for bear in self.labyrinth.bears if bear in line]:
            self.announce(Message(MessageKind.BEAR_KILLED, player.name, side))

    def throw_grenade(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        if thickness := self.labyrinth.walls.get(edge(here, side)):
            result = Result.DESTROYED if thickness == 1 else Result.DAMAGED
        elif step(here, side) in self.labyrinth or (here, side) == self.labyrinth.exit:
            result = Result.NOTHING
        else:
            result = Result.UNHARMED
        self.announce(Message(MessageKind.GRENADE, player.name, side, result))

    def pour_concrete(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        if step(here, side) not in self.labyrinth:
            result = Result.WASTED
        else:
            result = Result.BUILT if self.labyrinth.is_open(here, side) else Result.THICKENED
        self.announce(Message(MessageKind.CONCRETE, player.name, side, result))

    def resign(self, player: Player) -> None:
        self.announce(Message(MessageKind.RESIGNED, player.name))
        self._drop_everything(player)
        self._draw_if_hopeless()

    def next_turn(self) -> None:
        players = list(self.tally.players.values())
        seat = self.setup.names.index(str(self.tally.turn))
        later = [player for player in players[seat + 1 :] if not player.resigned]
        if not later and self.tally.round >= self.setup.round_limit:
            self.announce(Message(MessageKind.DRAWN, result=Result.ROUND_LIMIT))
            return
        player = next(player for player in later or players if not player.resigned)
        number = self.tally.round + (not later)
        self.announce(Message(MessageKind.TURN, player.name, ghost=player.ghost, round=number))

    def _arrive(self, player: Player, side: Direction) -> None:
        name = player.name
        location = self.labyrinth.locations.get(step(self.labyrinth.players[name], side))
        self.announce(Message(MessageKind.MOVED, name, side, location=location, ghost=player.ghost))
        if player.ghost:
            if location is Location.HOSPITAL:
                self.announce(Message(MessageKind.REVIVED, name))
        elif location is Location.SWAMP:
            self.announce(Message(MessageKind.BOGGED, name))
        elif location in _STOCKS:
            self._give(player, MessageKind.RESTOCKED, _STOCKS[location])
        pile = self._show_items(player)
        if player.alive:
            self._give(player, MessageKind.TOOK, pile)

    def _show_items(self, player: Player) -> Pile:
        if pile := self.labyrinth.items.get(self.labyrinth.players[player.name], {}):
            self.announce(Message(MessageKind.FOUND, player.name, counts=pile, ghost=player.ghost))
        return pile

    def _give(self, player: Player, kind: MessageKind, offered: Pile) -> None:
        room = {item: MOST_CARRIED[item] - player.has(item) for item in offered}
        if taken := {item: min(offered[item], room[item]) for item in offered if room[item] > 0}:
            self.announce(Message(kind, player.name, counts=taken))

    def _loose_bears(self) -> None:
        """The bears have copied the move; now they kill, and then they are heard."""
        bears = set(self.labyrinth.bears)
        for player in self._living():
            if self.labyrinth.players[player.name] in bears:
                self._kill(player, Result.BEAR)
        for player in self._living() if bears else ():
            if bears & self.labyrinth.within_two_moves(self.labyrinth.players[player.name]):
                self.announce(Message(MessageKind.WARNED, player.name))

    def _kill(self, victim: Player, cause: Result) -> None:
        self.announce(Message(MessageKind.KILLED, victim.name, result=cause))
        self._drop_everything(victim)
        self._draw_if_hopeless()

    def _drop_everything(self, player: Player) -> None:
        if player.pack:
            self.announce(Message(MessageKind.DROPPED, player.name, counts=player.pack))

    def _draw_if_hopeless(self) -> None:
        if self._living():
            return
        ghosts = [player.name for player in self.tally.players.values() if player.ghost]
        # A ghost that stands in a Hospital still has to leave it and arrive again.
        first_steps = [
            tile
            for name in ghosts
            for tile in self.labyrinth.neighbours(self.labyrinth.players[name])
        ]
        in_reach = flood(first_steps, self.labyrinth.neighbours)
        if Location.HOSPITAL not in map(self.labyrinth.locations.get, in_reach):
            reason = Result.ALL_GHOSTS if ghosts else Result.ALL_RESIGNED
            self.announce(Message(MessageKind.DRAWN, result=reason))

    def _living(self) -> list[Player]:
        return [player for player in self.tally.players.values() if player.alive]
