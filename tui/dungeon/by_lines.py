"""`dungeon run`: a game played by lines of text."""

from collections.abc import Iterable, Iterator

from core.dungeon import Dungeon
from core.dungeon.formats.lurd import commands_in
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.goals import goal_text
from core.dungeon.model.world import World
from core.dungeon.view import seen_at
from tui.dungeon.letters import letters
from tui.dungeon.wording import inventory_line, number, sentence
from tui.narrator import Narrator

_WINDOW = 39, 30  # Tiles round the player, of a map that is larger.


COMMANDS = (
    "up, down, left, right, wait: take a tick. In LURD, 'rR' is right twice.",
    "use TYPE, build TYPE: such as 'use bomb' or 'build bow'.",
    "interact X Y: bribes the mercenary there, or smashes the spawner.",
    "rewind N: with a time turner, goes back N ticks.",
)


class Telling(Narrator[Dungeon]):
    REFUSAL = "line {line} is refused: {reason}"
    STATE_A_LINE = False

    def play(self, line: str) -> None:
        for command in commands_in(line):
            events, tick = self.game.play(command), self.game.world.tick
            self.say([f"tick {tick}: {s}" for s in map(sentence, events) if s])

    def help(self) -> Iterable[str]:
        return COMMANDS

    def end(self) -> None:
        self.say(_picture(self.game.world))
        self.say(_standing(self.game.world))


def _picture(world: World) -> Iterator[str]:
    box, (x, y) = world.level.box, world.player.at
    if box.width > _WINDOW[0] or box.height > _WINDOW[1] or (x, y) not in box:
        width, height = min(box.width + 2, _WINDOW[0]), min(box.height + 2, _WINDOW[1])
        box = Box(x - width // 2, y - height // 2, width, height)
    for row in range(box.top, box.top + box.height):
        tiles = ((column, row) for column in range(box.left, box.left + box.width))
        yield "".join(letters(seen_at(world, at)) for at in tiles).rstrip()


def _standing(world: World) -> Iterator[str]:
    player, goal = world.player, world.level.goal
    state = "Won" if world.won else "Dead" if world.dead else "Still playing"
    x, y = player.at
    yield f"{state} at tick {world.tick}. You are at {x}, {y} with {number(player.health)} health."
    if world.rules.config:
        yield f"Rules: {world.rules.name}"
    yield f"Goal: {goal_text(goal) if goal else 'none'}"
    yield inventory_line(player.inventory)
