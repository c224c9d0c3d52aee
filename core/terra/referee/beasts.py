"""The beasts. Each is one class here, and one row of looks in tui/terra/glyphs.py."""

from collections.abc import Set

from core.grid import Direction, Tile
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import flight
from core.terra.referee.tally import Player
from core.terra.referee.world import World


class Beast:
    """The moments at which the referee lets a beast act. It acts by announcing."""

    def treasure_taken(self, world: World) -> None:
        """Before `player_moved`, for the same move."""

    def player_moved(self, world: World, mover: Player) -> None:
        """After any successful move, once the location and the items have had their turn."""

    def shot_at(self, world: World, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        """A bullet has flown through the tiles of `line`."""

    def round_ends(self, world: World) -> None:
        """After the last turn of a round."""


class Bears(Beast):
    """They copy each step as it is announced. Then they kill, and then they are heard."""

    def player_moved(self, world: World, mover: Player) -> None:
        labyrinth = world.labyrinth
        bears = set(labyrinth.bears)
        for player in world.living():
            if labyrinth.players[player.name] in bears:
                world.kill(player, Result.BEAR)
        for player in world.living() if bears else ():
            if bears & labyrinth.within_two_moves(labyrinth.players[player.name]):
                world.announce(Message(MessageKind.WARNED, player.name))

    def shot_at(self, world: World, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        for _ in [bear for bear in world.labyrinth.bears if bear in line]:
            world.announce(Message(MessageKind.BEAR_KILLED, shooter.name, side))


class Dragon(Beast):
    """It sleeps on the treasure, and flies after whoever takes it."""

    def treasure_taken(self, world: World) -> None:
        if world.tally.dragon and not world.tally.dragon.awake:
            world.announce(Message(MessageKind.DRAGON_WOKE))

    def player_moved(self, world: World, mover: Player) -> None:
        labyrinth, watch = world.labyrinth, world.tally.dragon
        if not watch or watch.awake or not mover.alive:
            return
        here = labyrinth.players[mover.name]
        if labyrinth.dragon in labyrinth.within_two_moves(here):
            close = labyrinth.dragon in labyrinth.neighbours(here)
            loudness = Result.CLOSE if close else Result.FAINT
            world.announce(Message(MessageKind.SNORE, mover.name, result=loudness))

    def shot_at(self, world: World, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        if world.tally.dragon and world.tally.dragon.awake and world.labyrinth.dragon in line:
            world.announce(Message(MessageKind.DRAGON_HIT, shooter.name, side))

    def round_ends(self, world: World) -> None:
        labyrinth, watch, holder = world.labyrinth, world.tally.dragon, world.tally.holder
        if not watch or watch.due != world.tally.round:
            return
        treasure = labyrinth.players[holder] if holder else labyrinth.treasure
        if watch.wounded or not (labyrinth.dragon and treasure):
            world.announce(Message(MessageKind.DRAGON_SKIPPED))
            return
        side = flight(labyrinth.dragon, treasure)
        kind = MessageKind.DRAGON_FLEW if side else MessageKind.DRAGON_STAYED
        world.announce(Message(kind, direction=side))
        if labyrinth.dragon == treasure:
            world.announce(Message(MessageKind.DRAGON_SLEPT))
            if holder:
                world.kill(world.tally.players[holder], Result.DRAGON)


BEASTS: tuple[Beast, ...] = (Bears(), Dragon())
