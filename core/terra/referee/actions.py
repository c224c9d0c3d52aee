"""What each action leads to."""

from collections.abc import Iterable

from core.grid import Direction, flood, step
from core.terra.model.items import Item, Pile
from core.terra.model.locations import CARRYING, Location, Terrain
from core.terra.model.messages import Detail, Message, MessageKind
from core.terra.model.things import Setup, edge
from core.terra.referee.beasts import BEASTS
from core.terra.referee.labyrinth import Labyrinth
from core.terra.referee.tally import Player, Tally


class Referee:
    """The true state of a game. It changes only by `announce`, so the messages tell it all."""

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
            self.show_items(player)
        self.announce(Message(MessageKind.TURN, self.setup.seats[0].name, round=1))

    def go(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        if self.labyrinth.is_open(here, side):
            self._step(player, side)
            return
        kind = MessageKind.BLOCKED
        if (here, side) == self.labyrinth.exit:
            kind = MessageKind.ESCAPED if player.has(Item.TREASURE) else MessageKind.EXIT_FOUND
        self.announce(Message(kind, player.name, side, ghost=player.ghost))

    def stay(self, player: Player) -> None:
        """Passing on a pit rides on to the next."""
        pit = Terrain.PIT if player.terrain is Terrain.PIT else None
        self.announce(Message(MessageKind.PASSED, player.name, ghost=player.ghost, terrain=pit))
        if pit:
            self._carry(player)
            self._arrive(player, None)

    def shoot(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        line = set(self.labyrinth.line_of_fire(here, side))
        flew = line or (here, side) == self.labyrinth.exit
        self.announce(
            Message(MessageKind.SHOT, player.name, side, Detail.FLEW if flew else Detail.WALL)
        )
        # In the order of the seats: the order of distance would tell who stands where.
        for victim in self.living():
            if self.labyrinth.players[victim.name] in line:
                self.kill(victim, Detail.BULLET)
        for beast in BEASTS.values():
            beast.shot_at(self, player, side, line)

    def throw_grenade(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        if thickness := self.labyrinth.walls.get(edge(here, side)):
            result = Detail.DESTROYED if thickness == 1 else Detail.DAMAGED
        elif step(here, side) in self.labyrinth or (here, side) == self.labyrinth.exit:
            result = Detail.NOTHING
        else:
            result = Detail.UNHARMED
        self.announce(Message(MessageKind.GRENADE, player.name, side, result))

    def pour_concrete(self, player: Player, side: Direction) -> None:
        here = self.labyrinth.players[player.name]
        if step(here, side) not in self.labyrinth:
            result = Detail.WASTED
        else:
            result = Detail.BUILT if self.labyrinth.is_open(here, side) else Detail.THICKENED
        self.announce(Message(MessageKind.CONCRETE, player.name, side, result))

    def resign(self, player: Player) -> None:
        self.announce(Message(MessageKind.RESIGNED, player.name))
        self.drop_everything(player)
        self.draw_if_hopeless()

    def next_turn(self) -> None:
        players = list(self.tally.players.values())
        seat = self.setup.names.index(str(self.tally.turn))
        later = [player for player in players[seat + 1 :] if not player.resigned]
        if not later:
            for beast in BEASTS.values():
                beast.round_ends(self)
        if self.tally.outcome:
            return
        if not later and self.tally.round >= self.setup.round_limit:
            self.announce(Message(MessageKind.DRAWN, result=Detail.ROUND_LIMIT))
            return
        player = next(player for player in later or players if not player.resigned)
        number = self.tally.round + (not later)
        self.announce(Message(MessageKind.TURN, player.name, ghost=player.ghost, round=number))

    def _step(self, player: Player, side: Direction) -> None:
        beyond = step(self.labyrinth.players[player.name], side)
        location, terrain = self.labyrinth.locations.get(beyond), self.labyrinth.terrain(beyond)
        self.announce(
            Message(
                MessageKind.MOVED,
                player.name,
                side,
                location=location,
                ghost=player.ghost,
                terrain=terrain,
            )
        )
        if terrain in CARRYING:
            self._carry(player)
        self._arrive(player, location)

    def _carry(self, player: Player) -> None:
        here = self.labyrinth.players[player.name]
        terrain = self.labyrinth.terrain(self.labyrinth.carries().get(here, here))
        kind = MessageKind.FELL if terrain is Terrain.PIT else MessageKind.SWEPT
        self.announce(Message(kind, player.name, ghost=player.ghost, terrain=terrain))

    def _arrive(self, player: Player, location: Location | None) -> None:
        """Where a successful move ends: the location, the items, then the beasts."""
        if location:
            self._visit(player, location)
        pile = self.show_items(player)
        if player.alive:
            self._give(player, MessageKind.TOOK, pile)
        if player.alive and Item.TREASURE in pile:
            for beast in BEASTS.values():
                beast.treasure_taken(self)
        for beast in BEASTS.values():
            beast.player_moved(self, player)
        if self.labyrinth.river:  # The current can cut the last ghost off from the Hospital.
            self.draw_if_hopeless()

    def _visit(self, player: Player, location: Location) -> None:
        site = location.site
        if player.ghost:
            if site.revives:
                self.announce(Message(MessageKind.REVIVED, player.name))
            return
        if site.bogs:
            self.announce(Message(MessageKind.BOGGED, player.name))
        stock = {item: self.setup.rules.most_carried(item) for item in site.refills}
        self._give(player, MessageKind.RESTOCKED, stock)

    def _give(self, player: Player, kind: MessageKind, offered: Pile) -> None:
        room = {item: self.setup.rules.most_carried(item) - player.has(item) for item in offered}
        if taken := {item: min(offered[item], room[item]) for item in offered if room[item] > 0}:
            self.announce(Message(kind, player.name, counts=taken))

    # What can befall a player at anyone's hands, a beast's too.

    def living(self) -> list[Player]:
        return [player for player in self.tally.players.values() if player.alive]

    def show_items(self, player: Player) -> Pile:
        if pile := self.labyrinth.items.get(self.labyrinth.players[player.name], {}):
            self.announce(Message(MessageKind.FOUND, player.name, counts=pile, ghost=player.ghost))
        return pile

    def kill(self, victim: Player, cause: Detail) -> None:
        self.announce(Message(MessageKind.KILLED, victim.name, result=cause))
        self.drop_everything(victim)
        self.draw_if_hopeless()

    def drop_everything(self, player: Player) -> None:
        """Whoever else stands on the tile sees the items at once."""
        if not player.pack:
            return
        self.announce(Message(MessageKind.DROPPED, player.name, counts=player.pack))
        tiles = self.labyrinth.players
        for other in self.tally.players.values():
            beside = other is not player and tiles[other.name] == tiles[player.name]
            if beside and not other.resigned:
                self.show_items(other)

    def draw_if_hopeless(self) -> None:
        if self.living() or self.tally.outcome:
            return
        labyrinth, moves = self.labyrinth, self.labyrinth.moves()
        ghosts = [player.name for player in self.tally.players.values() if player.ghost]
        # A ghost that stands in a Hospital still has to leave it and arrive again.
        first_moves = [tile for name in ghosts for tile in moves(labyrinth.players[name])]
        in_reach = flood(first_moves, moves)
        if not any(
            kind.site.revives and at in in_reach for at, kind in labyrinth.locations.items()
        ):
            reason = Detail.ALL_GHOSTS if ghosts else Detail.ALL_RESIGNED
            self.announce(Message(MessageKind.DRAWN, result=reason))
