"""The beasts. Each is one class here, listed in `BEASTS`, and one row of looks."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, Any

from core.grid import Direction, Tile, step
from core.terra.model.messages import Detail, Message, MessageKind
from core.terra.model.things import flight
from core.terra.referee.tally import Player, Tally

if TYPE_CHECKING:
    from core.terra.referee.actions import Referee
    from core.terra.referee.labyrinth import Labyrinth


class Beast:
    """One kind of beast. As it stands here, a file lists its tiles, and it does nothing.

    It keeps no state of its own, since every game shares it.
    """

    name: str  # "wolf", which is also its row of looks
    key: str  # "wolves": its field in a file and in the final state
    listed = True  # Its field in a file is a list of tiles.

    # The moments at which the referee lets it act. It acts only by announcing.

    def treasure_taken(self, referee: Referee) -> None:
        """Before `player_moved`, for the same move."""

    def player_moved(self, referee: Referee, mover: Player) -> None:
        """After any successful move, once the location and the items have had their turn."""

    def shot_at(self, referee: Referee, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        """A bullet has flown through the tiles of `line`."""

    def round_ends(self, referee: Referee) -> None:
        """After the last turn of a round."""

    def hear(self, labyrinth: Labyrinth, message: Message) -> None:
        """Move or die, with `place`, as a message says. The players have not yet moved by it.

        A beast moves nowhere else, so that the reveal can replay it from the messages.
        """

    # Where it is, and how that is written and shown.

    def tiles(self, labyrinth: Labyrinth) -> Sequence[Tile]:
        return labyrinth.beasts.get(self.key, ())

    def place(self, labyrinth: Labyrinth, tiles: Sequence[Tile]) -> None:
        if tiles:
            labyrinth.beasts[self.key] = tuple(tiles)
        else:
            labyrinth.beasts.pop(self.key, None)

    def from_file(self, labyrinth: Labyrinth, entry: Any) -> None:
        """`entry` is its field in a file that has passed its checks."""
        self.place(labyrinth, entry)

    def to_file(self, labyrinth: Labyrinth) -> object:
        return [list(tile) for tile in self.tiles(labyrinth)]

    def report(self, referee: Referee) -> object:
        """Its entry in the final state."""
        return self.to_file(referee.labyrinth)

    def look(self, tally: Tally) -> str:
        """The row of looks that shows it now."""
        return self.name


class Bears(Beast):
    """They copy each step as it is announced. Then they kill, and then they are heard."""

    name, key = "bear", "bears"

    def player_moved(self, referee: Referee, mover: Player) -> None:
        labyrinth = referee.labyrinth
        bears = set(labyrinth.bears)
        for player in referee.living():
            if labyrinth.players[player.name] in bears:
                referee.kill(player, Detail.BEAR)
        for player in referee.living() if bears else ():
            if bears & labyrinth.within_two_moves(labyrinth.players[player.name]):
                referee.announce(Message(MessageKind.WARNED, player.name))

    def shot_at(self, referee: Referee, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        for _ in [bear for bear in referee.labyrinth.bears if bear in line]:
            referee.announce(Message(MessageKind.BEAR_KILLED, shooter.name, side))

    def hear(self, labyrinth: Labyrinth, message: Message) -> None:
        if not (message.player and (side := message.direction)):
            return
        here = labyrinth.players[message.player]
        if message.kind is MessageKind.MOVED:
            # A bear stays with its kill, or it would follow the ghost for ever.
            kill = here if message.ghost else None
            labyrinth.bears = [
                step(bear, side) if bear != kill and labyrinth.is_open(bear, side) else bear
                for bear in labyrinth.bears
            ]
        elif message.kind is MessageKind.BEAR_KILLED:
            dens = set(labyrinth.bears)
            if hit := next((at for at in labyrinth.line_of_fire(here, side) if at in dens), None):
                labyrinth.bears.remove(hit)

    def tiles(self, labyrinth: Labyrinth) -> Sequence[Tile]:
        return labyrinth.bears

    def place(self, labyrinth: Labyrinth, tiles: Sequence[Tile]) -> None:
        labyrinth.bears = list(tiles)


class Dragon(Beast):
    """It sleeps on the treasure, and flies after whoever takes it."""

    name = key = "dragon"
    listed = False  # A file gives only its pace.

    def treasure_taken(self, referee: Referee) -> None:
        if referee.tally.dragon and not referee.tally.dragon.awake:
            referee.announce(Message(MessageKind.DRAGON_WOKE))

    def player_moved(self, referee: Referee, mover: Player) -> None:
        labyrinth, watch = referee.labyrinth, referee.tally.dragon
        if not watch or watch.awake or not mover.alive:
            return
        here = labyrinth.players[mover.name]
        if labyrinth.dragon in labyrinth.within_two_moves(here):
            close = labyrinth.dragon in labyrinth.neighbours(here)
            loudness = Detail.CLOSE if close else Detail.FAINT
            referee.announce(Message(MessageKind.SNORE, mover.name, result=loudness))

    def shot_at(self, referee: Referee, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        if referee.tally.dragon and referee.tally.dragon.awake and referee.labyrinth.dragon in line:
            referee.announce(Message(MessageKind.DRAGON_HIT, shooter.name, side))

    def round_ends(self, referee: Referee) -> None:
        labyrinth, watch, holder = referee.labyrinth, referee.tally.dragon, referee.tally.holder
        if not watch or watch.due != referee.tally.round:
            return
        treasure = labyrinth.players[holder] if holder else labyrinth.treasure
        if watch.wounded or not (labyrinth.dragon and treasure):
            referee.announce(Message(MessageKind.DRAGON_SKIPPED))
            return
        side = flight(labyrinth.dragon, treasure)
        kind = MessageKind.DRAGON_FLEW if side else MessageKind.DRAGON_STAYED
        referee.announce(Message(kind, direction=side))
        if labyrinth.dragon == treasure:
            referee.announce(Message(MessageKind.DRAGON_SLEPT))
            if holder:
                referee.kill(referee.tally.players[holder], Detail.DRAGON)

    def hear(self, labyrinth: Labyrinth, message: Message) -> None:
        if message.kind is MessageKind.DRAGON_FLEW and labyrinth.dragon and message.direction:
            labyrinth.dragon = step(labyrinth.dragon, message.direction)

    def tiles(self, labyrinth: Labyrinth) -> Sequence[Tile]:
        return [labyrinth.dragon] if labyrinth.dragon else []

    def place(self, labyrinth: Labyrinth, tiles: Sequence[Tile]) -> None:
        labyrinth.dragon = tiles[0] if tiles else None

    def from_file(self, labyrinth: Labyrinth, entry: Any) -> None:
        if entry:
            labyrinth.dragon, labyrinth.pace = labyrinth.treasure, entry.pace

    def to_file(self, labyrinth: Labyrinth) -> object:
        return {"pace": labyrinth.pace} if labyrinth.pace else None

    def report(self, referee: Referee) -> object:
        tile, watch = referee.labyrinth.dragon, referee.tally.dragon
        return {"at": list(tile), "awake": watch.awake} if tile and watch else None

    def look(self, tally: Tally) -> str:
        return tally.dragon.look if tally.dragon else self.name


# They act in this order. On a shared tile, the last is drawn first.
BEASTS: dict[str, Beast] = {beast.key: beast for beast in (Bears(), Dragon())}
