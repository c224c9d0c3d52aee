"""A battle that can be wound to any tick."""

from bisect import bisect_right
from operator import attrgetter

from core.battle.engine.battle import Battle, Outcome
from core.battle.engine.events import Event, Step
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario

EVENTS_A_CHECKPOINT = 3000

_TICK = attrgetter("tick")


class Replay:
    """Plays the battle once for its events, keeping copies to return to. `now` is at tick 0."""

    def __init__(self, scenario: Scenario, units: Units, seed: int) -> None:
        self.scenario, self.units, self.seed = scenario, units, seed
        self.final = Battle(scenario, units, seed, record=True)
        self.events = self.final.events
        self._checkpoints = [self.final.copy()]
        while not (outcome := self.final.run(self.final.tick + 250)):
            if len(self.events) > EVENTS_A_CHECKPOINT * len(self._checkpoints):
                self._checkpoints.append(self.final.copy())
        self.outcome: Outcome = outcome
        self._news = [event for event in self.events if not isinstance(event, Step)]
        self.now = self._checkpoints[0].copy()

    def seek(self, tick: int) -> None:
        tick = max(tick, 0)
        checkpoint = self._checkpoints[bisect_right(self._checkpoints, tick, key=_TICK) - 1]
        if tick < self.now.tick or checkpoint.tick > self.now.tick + 1000:
            self.now = checkpoint.copy()
        self.now.run(tick)

    def next_event_tick(self) -> int:
        return self.events[min(self._passed(), len(self.events) - 1)].tick

    def since(self, tick: int) -> list[Event]:
        """The events after `tick`, up to now."""
        return self.events[bisect_right(self.events, tick, key=_TICK) : self._passed()]

    def news(self, most: int) -> list[Event]:
        """The latest events, without the steps."""
        end = bisect_right(self._news, self.now.tick, key=_TICK)
        return self._news[max(0, end - most) : end]

    def _passed(self) -> int:
        return bisect_right(self.events, self.now.tick, key=_TICK)
