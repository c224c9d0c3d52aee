"""A battle that can be wound to any tick."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from core.batch import Stop, never
from core.battle.engine import events
from core.battle.engine.battle import Battle, Outcome
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario

EVENTS_A_CHECKPOINT = 3000
# A lull begins this many ticks after the last action, and ends this many before the next.
LULL_AFTER, LULL_BEFORE = 900, 600
SHORTEST_LULL = 700

_TICK = attrgetter("tick")
_ACTION = events.Launch, events.Hit, events.Heal, events.Death, events.Overtime, events.End
_WEIGHTY = (
    events.Death,
    events.Blast,
    events.Stun,
    events.Teleport,
    events.Block,
    events.Push,
    events.Revive,
    events.Overtime,
    events.End,
)


class Replay:
    """Plays the battle once for its events, keeping copies to return to. `now` is at tick 0."""

    def __init__(self, scenario: Scenario, units: Units, seed: int, stop: Stop = never) -> None:
        self.scenario, self.units, self.seed = scenario, units, seed
        self.final = Battle(scenario, units, seed, record=True, stop=stop)
        self.events = self.final.events
        self._checkpoints = [self.final.copy()]
        while not (outcome := self.final.run(self.final.tick + 250)):
            if len(self.events) > EVENTS_A_CHECKPOINT * len(self._checkpoints):
                self._checkpoints.append(self.final.copy())
        self.outcome: Outcome = outcome
        self._news = [event for event in self.events if not isinstance(event, events.Step)]
        self._weighty: list[events.Event] = [
            event for event in self._news if isinstance(event, _WEIGHTY)
        ]
        self._launches = [event for event in self._news if isinstance(event, events.Launch)]
        self.overtime_at = next(
            (e.tick for e in self._news if isinstance(e, events.Overtime)), None
        )
        self._lulls = _lulls(self._news)
        self.now = self._checkpoints[0].copy()

    def seek(self, tick: int) -> None:
        tick = max(tick, 0)
        checkpoint = self._checkpoints[bisect_right(self._checkpoints, tick, key=_TICK) - 1]
        if tick < self.now.tick or checkpoint.tick > self.now.tick + 1000:
            self.now = checkpoint.copy()
        self.now.run(tick)

    def next_event_tick(self) -> int:
        passed = bisect_right(self.events, self.now.tick, key=_TICK)
        return self.events[min(passed, len(self.events) - 1)].tick

    def news(self, most: int, weighty: bool = False) -> list[events.Event]:
        """The latest events, without the steps. Only deaths, stuns and the like are `weighty`."""
        news = self._weighty if weighty else self._news
        end = bisect_right(news, self.now.tick, key=_TICK)
        return news[max(0, end - most) : end]

    def news_since(self, tick: int) -> list[events.Event]:
        """The events after `tick` and up to now, without the steps."""
        return self._news[self._since(self._news, tick)]

    def launches_since(self, tick: int) -> list[events.Launch]:
        return self._launches[self._since(self._launches, tick)]

    def lull_at(self, tick: int) -> range | None:
        """The stretch of ticks around `tick` in which units only march or wait."""
        index = bisect_right(self._lulls, tick, key=attrgetter("start")) - 1
        return self._lulls[index] if index >= 0 and tick in self._lulls[index] else None

    def _since(self, listed: Sequence[events.Event], tick: int) -> slice:
        return slice(*(bisect_right(listed, end, key=_TICK) for end in (tick, self.now.tick)))


def _lulls(news: Sequence[events.Event]) -> list[range]:
    ticks = [0, *(event.tick for event in news if isinstance(event, _ACTION))]
    gaps = (range(last + LULL_AFTER, then - LULL_BEFORE) for last, then in pairwise(ticks))
    return [gap for gap in gaps if len(gap) >= SHORTEST_LULL]
