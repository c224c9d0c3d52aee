"""The true state of a game, and what can befall a player at anyone's hands."""

from collections.abc import Iterable

from core.grid import flood
from core.terra.model.items import Pile
from core.terra.model.maze import Maze
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import Setup
from core.terra.referee.tally import Player, Tally


class World:
    """It changes only by `announce`, so the messages always tell the whole story."""

    __slots__ = ("labyrinth", "messages", "setup", "tally")

    def __init__(self, labyrinth: Maze, setup: Setup, history: Iterable[Message] = ()) -> None:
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

    def living(self) -> list[Player]:
        return [player for player in self.tally.players.values() if player.alive]

    def show_items(self, player: Player) -> Pile:
        if pile := self.labyrinth.items.get(self.labyrinth.players[player.name], {}):
            self.announce(Message(MessageKind.FOUND, player.name, counts=pile, ghost=player.ghost))
        return pile

    def kill(self, victim: Player, cause: Result) -> None:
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
            reason = Result.ALL_GHOSTS if ghosts else Result.ALL_RESIGNED
            self.announce(Message(MessageKind.DRAWN, result=reason))
