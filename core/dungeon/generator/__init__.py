"""New levels from a seed. None is given out before the solver has won it."""

from dataclasses import replace
from itertools import count

from core.batch import Stop, never
from core.chance import Chance, branch
from core.dungeon.game import Dungeon
from core.dungeon.generator.mazes import maze
from core.dungeon.generator.rooms import rooms
from core.dungeon.model.level import Level
from core.dungeon.solver import solve_from
from core.errors import BadInput, Refused, unknown

STYLES = {"rooms": rooms, "maze": maze}
SMALLEST, LARGEST = 11, 99
USUAL_SIZE = 25, 16
MOST_DANGER = 9


def check_size(size: tuple[int, int]) -> None:
    width, height = size
    if not (SMALLEST <= width <= LARGEST and SMALLEST <= height <= LARGEST):
        limits = f"{SMALLEST}x{SMALLEST} to {LARGEST}x{LARGEST}"
        raise BadInput(f"size {width}x{height}: a level can be from {limits}")


def generate(
    seed: int,
    size: tuple[int, int] = USUAL_SIZE,
    *,
    style: str | None = None,
    danger: int = 2,
    mode: str = "standard",
    stop: Stop = never,
) -> Level:
    """A level that can be won in `mode` with this same seed. One in four is a maze by default."""
    check_size(size)
    width, height = size
    if not 0 <= danger <= MOST_DANGER:
        raise BadInput(f"danger {danger}: it can be from 0 to {MOST_DANGER}")
    style = style or ("maze" if branch(seed, "style") % 4 == 0 else "rooms")
    if style not in STYLES:
        raise BadInput(unknown("style", style, STYLES))
    # Far less than the solver's usual effort, so that only levels that it wins easily are kept.
    effort = 8000 + 5 * width * height
    for draft in count():
        chance = Chance(branch(seed, "level", draft))
        level = STYLES[style](width, height, max(0, danger - draft // 3), chance)
        if solve_from(Dungeon(level, mode, seed).now, effort, stop).verdict == "won":
            break
        if stop():
            raise Refused("the digging was stopped")
    return replace(level, name=f"{style.capitalize()} {seed}")


def endless_floor(seed: int, floor: int, mode: str, stop: Stop = never) -> Dungeon:
    """A floor of the endless dungeon, counted from 1. Deeper ones are larger and more dangerous."""
    size = min(LARGEST, 11 + 2 * floor), min(LARGEST, 10 + floor)
    floor_seed = branch(seed, "floor", floor) % 1_000_000
    level = generate(
        floor_seed,
        size,
        style="rooms" if floor % 3 else "maze",
        danger=min(MOST_DANGER, (floor + 1) // 2),
        mode=mode,
        stop=stop,
    )
    lesson = "Meet the goal to go deeper. Each floor begins with full health and no pack."
    return Dungeon(replace(level, name=f"Endless, floor {floor}", lesson=lesson), mode, floor_seed)
