"""A battle: it jumps from one tick in which something is due to the next."""

from dataclasses import dataclass
from heapq import heappop
from typing import Any, Literal

from core.battle.engine import events
from core.battle.engine.combat import burn, declare, die, land, rearm
from core.battle.engine.field import Field
from core.battle.engine.march import free_the_held, march
from core.battle.engine.overtime import begin_overtime, free_the_hunters, hunt, set_off_bombs
from core.battle.engine.speed import thaw, update_speeds
from core.battle.engine.support import open_battle, support
from core.battle.model.board import tile_at
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.battle.numbers import TIME_LIMIT
from core.errors import BadInput

PATIENCE = 5000  # ticks without progress
MOST_EVENTS = 300_000  # that are recorded; a full board makes about 3,000

Winner = Literal["player", "opponent", "draw"]
Reason = Literal["last standing", "all fell", "stalemate", "time"]


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Winner
    reason: Reason


class Battle:
    """Begins just after tick 0. With `record`, `events` collects all that happens."""

    def __init__(self, scenario: Scenario, units: Units, seed: int, record: bool = False) -> None:
        scenario.check_ready(units)
        self.outcome: Outcome | None = None
        self.events: list[events.Event] = []
        self._allows_overtime = scenario.overtime
        self.field = field = Field(units.kinds, scenario.rows, seed)
        field.events = self.events if record else None
        for army in (field.player, field.opponent):
            # Sorted, so that the order of listing cannot matter.
            for row, col, unit in sorted((p.row, p.col, p.unit) for p in scenario.army(army.side)):
                field.enlist(field.kinds[unit], army, tile_at(col, row))
        open_battle(field)
        update_speeds(field)

    @property
    def tick(self) -> int:
        return self.field.tick

    def run(self, until: int | None = None) -> Outcome | None:
        """Play to the end, or through tick `until`. How it is sliced makes no difference."""
        field, last = self.field, TIME_LIMIT if until is None else min(until, TIME_LIMIT)
        agenda = field.agenda
        while not self.outcome and field.tick < last:
            now = field.last_progress + PATIENCE
            if agenda and agenda[0] < now:
                now = agenda[0]
            self._play(now if now < last else last)
            while agenda and agenda[0] <= field.tick:
                heappop(agenda)
            if field.events and len(field.events) > MOST_EVENTS:
                raise BadInput(f"this battle has more events than the limit of {MOST_EVENTS:,}")
        return self.outcome

    def to_json(self) -> dict[str, Any]:
        """The result so far, as `triptych battle run --json` prints it."""
        standing = sorted(self.field.standing(), key=lambda unit: unit.tile)
        return {
            "winner": self.outcome and self.outcome.winner,
            "reason": self.outcome and self.outcome.reason,
            "tick": self.tick,
            "units": [
                {"unit": u.kind.id, "side": u.army.side, "col": u.at[0], "row": u.at[1], "hp": u.hp}
                for u in standing
            ],
        }

    def _play(self, now: int) -> None:
        """One tick. Each phase is entered only if it has work."""
        field = self.field
        if now in field.thaws:
            field.tick = now - 1
            thaw(field, field.thaws.pop(now))
        field.tick = now

        changed = 0
        if due := field.steps.pop(now, None):
            (hunt if field.overtime else march)(field, due)
            if field.changed:
                changed = update_speeds(field)

        attackers = None
        if (due := field.attacks.pop(now, None)) is not None or changed:
            if due:
                rearm(field, due)
            attackers = [unit for unit in field.idle if unit.reach[unit.tile] & unit.foes.mask]
        if attackers or now in field.landings:
            land(field, declare(field, attackers or []), field.landings.pop(now, None))
        elif field.puddles:
            burn(field)

        if field.dying:
            die(field)
        if field.bombs:
            set_off_bombs(field)
            die(field)

        if now in field.recharges:
            field.charged += field.recharges.pop(now)
        if field.charged:
            support(field)

        if field.changed:
            changed |= update_speeds(field)
            if not (field.player.mask and field.opponent.mask):
                self._end_by_defeat()
                return
        if changed and field.held:
            (free_the_hunters if field.overtime else free_the_held)(field, changed)
        if now - field.last_progress >= PATIENCE or now == TIME_LIMIT:
            self._lose_patience()

    def _end_by_defeat(self) -> None:
        if self.field.player.mask:
            self._end("player", "last standing")
        elif self.field.opponent.mask:
            self._end("opponent", "last standing")
        else:
            self._end("draw", "all fell")

    def _lose_patience(self) -> None:
        if self.tick == TIME_LIMIT:
            self._end("draw", "time")
        elif self.field.overtime or not self._allows_overtime:
            self._end("draw", "stalemate")
        else:
            begin_overtime(self.field)
            self.field.tell(events.Overtime)

    def _end(self, winner: Winner, reason: Reason) -> None:
        self.outcome = Outcome(winner, reason)
        self.field.tell(events.End, winner, reason)
