"""The beasts. Each is one class here, listed in `BEASTS`, and one row of looks."""

from collections.abc import Sequence, Set
from typing import Any

from core.grid import Direction, Tile, step
from core.terra.model.maze import Maze
from core.terra.model.messages import Message, MessageKind, Result
from core.terra.model.things import flight
from core.terra.referee.beast import Beast
from core.terra.referee.tally import Player, Tally
from core.terra.referee.world import World


class Bears(Beast):
    """They copy each step as it is announced. Then they kill, and then they are heard."""

    name, key = "bear", "bears"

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

    def hear(self, maze: Maze, message: Message) -> None:
        if not (message.player and (side := message.direction)):
            return
        here = maze.players[message.player]
        if message.kind is MessageKind.MOVED:
            # A bear stays with its kill, or it would follow the ghost for ever.
            kill = here if message.ghost else None
            maze.bears = [
                step(bear, side) if bear != kill and maze.is_open(bear, side) else bear
                for bear in maze.bears
            ]
        elif message.kind is MessageKind.BEAR_KILLED:
            dens = set(maze.bears)
            if hit := next((at for at in maze.line_of_fire(here, side) if at in dens), None):
                maze.bears.remove(hit)

    def tiles(self, maze: Maze) -> Sequence[Tile]:
        return maze.bears

    def place(self, maze: Maze, tiles: Sequence[Tile]) -> None:
        maze.bears = list(tiles)


class Dragon(Beast):
    """It sleeps on the treasure, and flies after whoever takes it."""

    name = key = "dragon"
    listed = False  # A file gives only its pace.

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

    def hear(self, maze: Maze, message: Message) -> None:
        if message.kind is MessageKind.DRAGON_FLEW and maze.dragon and message.direction:
            maze.dragon = step(maze.dragon, message.direction)

    def tiles(self, maze: Maze) -> Sequence[Tile]:
        return [maze.dragon] if maze.dragon else []

    def place(self, maze: Maze, tiles: Sequence[Tile]) -> None:
        maze.dragon = tiles[0] if tiles else None

    def from_file(self, maze: Maze, entry: Any) -> None:
        if entry:
            maze.dragon, maze.pace = maze.treasure, entry.pace

    def to_file(self, maze: Maze) -> object:
        return {"pace": maze.pace} if maze.pace else None

    def report(self, world: World) -> object:
        tile, watch = world.labyrinth.dragon, world.tally.dragon
        return {"at": list(tile), "awake": watch.awake} if tile and watch else None

    def look(self, tally: Tally) -> str:
        return tally.dragon.look if tally.dragon else self.name


# They act in this order. On a shared tile, the last is drawn first.
BEASTS: dict[str, Beast] = {beast.key: beast for beast in (Bears(), Dragon())}
