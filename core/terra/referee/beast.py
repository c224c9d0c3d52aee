"""What the labyrinth, its file, the referee and the true map ask of a beast."""

from collections.abc import Sequence, Set
from typing import Any

from core.grid import Direction, Tile
from core.terra.model.maze import Maze
from core.terra.model.messages import Message
from core.terra.referee.tally import Player, Tally
from core.terra.referee.world import World


class Beast:
    """One kind of beast. As it stands here, a file lists its tiles, and it does nothing.

    It keeps no state of its own, since every game shares it.
    """

    name: str  # "wolf", which is also its row of looks
    key: str  # "wolves": its field in a file and in the final state
    listed = True  # Its field in a file is a list of tiles.

    # The moments at which the referee lets it act. It acts only by announcing.

    def treasure_taken(self, world: World) -> None:
        """Before `player_moved`, for the same move."""

    def player_moved(self, world: World, mover: Player) -> None:
        """After any successful move, once the location and the items have had their turn."""

    def shot_at(self, world: World, shooter: Player, side: Direction, line: Set[Tile]) -> None:
        """A bullet has flown through the tiles of `line`."""

    def round_ends(self, world: World) -> None:
        """After the last turn of a round."""

    def hear(self, maze: Maze, message: Message) -> None:
        """Move or die, with `place`, as a message says. The players have not yet moved by it.

        A beast moves nowhere else, so that the reveal can replay it from the messages.
        """

    # Where it is, and how that is written and shown.

    def tiles(self, maze: Maze) -> Sequence[Tile]:
        return maze.beasts.get(self.key, ())

    def place(self, maze: Maze, tiles: Sequence[Tile]) -> None:
        if tiles:
            maze.beasts[self.key] = tuple(tiles)
        else:
            maze.beasts.pop(self.key, None)

    def from_file(self, maze: Maze, entry: Any) -> None:
        """`entry` is its field in a file that has passed its checks."""
        self.place(maze, entry)

    def to_file(self, maze: Maze) -> object:
        return [list(tile) for tile in self.tiles(maze)]

    def report(self, world: World) -> object:
        """Its entry in the final state."""
        return self.to_file(world.labyrinth)

    def look(self, tally: Tally) -> str:
        """The row of looks that shows it now."""
        return self.name
