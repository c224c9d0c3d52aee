"""The solver's bound. It counts work, not time, so that a seed gives one answer everywhere."""

from core.batch import Stop, never
from core.dungeon.model.world import World

USUAL_EFFORT = 100_000
"""In units of about one tick on a small, empty map."""


class Exhausted(Exception):
    pass


class Effort:
    def __init__(self, units: float, stop: Stop = never) -> None:
        self.left, self._stop = units, stop

    def spend(self, world: World, times: float = 1) -> None:
        """Pay for a tick or a search in `world`, which costs more if it is large or crowded."""
        box = world.terrain.box
        crowd = len(world.creatures) + len(world.boulders) / 4 + len(world.terrain.twins)
        clutter = len(world.items) + len(world.player.inventory) + len(world.locked)
        self.left -= times * (1 + crowd / 10 + clutter / 100 + box.width * box.height / 1200)
        if self.left < 0 or self._stop():
            raise Exhausted
