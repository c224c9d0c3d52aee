"""`dungeon run`: a game played by lines of text."""

from collections.abc import Iterable, Iterator
from typing import Any

from core.dungeon import Dungeon
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.goals import goal_text
from core.dungeon.model.world import World
from core.dungeon.view import seen_at
from core.errors import Refused
from tui.dungeon.letters import letters
from tui.dungeon.wording import inventory_line, number, sentence

_WINDOW = 39, 30  # Tiles round the player, of a map that is larger.


def outcome(game: Dungeon, lines: Iterable[tuple[int, str]]) -> dict[str, Any]:
    refused = []
    for line, text in lines:
        try:
            game.play(text)
        except Refused as refusal:
            refused.append({"line": line, "reason": str(refusal)})
    setting = {"mode": game.mode, "seed": game.seed, "rules": game.world.rules.name}
    return game.summary() | {"refused": refused} | setting


def narration(game: Dungeon, lines: Iterable[tuple[int, str]]) -> Iterator[str]:
    for line, text in lines:
        try:
            events = game.play(text)
        except Refused as refusal:
            yield f"line {line} is refused: {refusal}"
        else:
            yield from (f"tick {game.world.tick}: {s}" for s in map(sentence, events) if s)
    yield from _picture(game.world)
    yield from _standing(game.world)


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
