"""A battle: it jumps from one tick in which something is due to the next."""

from copy import copy
from dataclasses import dataclass
from heapq import heappop
from typing import Any, Literal

from core.battle.effects.auras import update_auras
from core.battle.effects.waves import run_support_wave
from core.battle.engine import events
from core.battle.engine.combat import burn, declare, die, land, rearm
from core.battle.engine.copying import copy_field
from core.battle.engine.field import Field
from core.battle.engine.flanking import change_lanes
from core.battle.engine.march import free_the_held, march
from core.battle.engine.overtime import begin_overtime, free_the_hunters, hunt, set_off_bombs
from core.battle.engine.speed import update_speeds
from core.battle.engine.statuses import end_statuses
from core.battle.engine.support import open_battle, support
from core.battle.engine.work import Stop, never
from core.battle.model.board import tile_at
from core.battle.model.catalogue import RULES, Units
from core.battle.model.scenario import Scenario
from core.battle.numbers import TIME_LIMIT
from core.chance import Chance
from core.errors import BadInput

__all__ = ["MOST_EVENTS", "PATIENCE", "RULES", "Battle", "Outcome", "Reason", "Winner"]

PATIENCE = 5000  # ticks without progress
MOST_EVENTS = 300_000  # that are recorded; a full board makes about 3,000

Winner = Literal["player", "opponent", "draw"]
Reason = Literal["last standing", "all fell", "stalemate", "time"]


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Winner
    reason: Reason


class Battle:
    """Begins just after tick 0. With `record`, `events` collects all that happens.

    `stop` is asked many times a second. If it says yes, the battle ends in `Stopped`.
    """

    def __init__(
        self, scenario: Scenario, units: Units, seed: int, record: bool = False, stop: Stop = never
    ) -> None:
        scenario.check_ready(units)
        self.outcome: Outcome | None = None
        self.events: list[events.Event] = []
        self._allows_overtime = scenario.overtime
        self.field = field = Field(scenario.rows, Chance(seed), units.rules, stop)
        field.events = self.events if record else None
        for army in (field.player, field.opponent):
            # Sorted, so that the order of listing cannot matter.
            for p in sorted(scenario.army(army.side), key=lambda p: (p.row, p.col)):
                field.enlist(units.kind(p.unit, p.upgrade), army, tile_at(p.col, p.row))
        open_battle(field)
        if field.has_effects:
            self._end_effects()
        self._settle()

    def copy(self) -> "Battle":
        """A battle that goes on exactly as this one will. It records nothing."""
        twin = copy(self)
        twin.events = []
        twin.field = copy_field(self.field, Chance(self.field.chance.state), never)
        return twin

    @property
    def tick(self) -> int:
        return self.field.tick

    def run(self, until: int | None = None) -> Outcome | None:
        """Play to the end, or through tick `until`. How it is sliced makes no difference."""
        field, last = self.field, TIME_LIMIT if until is None else min(until, TIME_LIMIT)
        agenda = field.agenda
        while not self.outcome and field.tick < last:
            now = field.last_progress + PATIENCE
            if agenda and (agenda[0] < now or now <= field.tick):
                now = agenda[0]
            self._play(now if now < last else last)
            while agenda and agenda[0] <= field.tick:
                heappop(agenda)
            if field.work > field.next_check:
                field.spend(0)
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
        if now in field.endings:
            field.tick = now - 1
            end_statuses(field, field.endings.pop(now))
        field.tick = now

        changed = 0
        if due := field.steps.pop(now, None):
            field.work += 3 + len(due)
            if field.overtime:
                hunt(field, due)
            else:
                field.player.mask_before = field.player.mask
                field.opponent.mask_before = field.opponent.mask
                if field.flankers:
                    change_lanes(field)
                march(field, due)
            if field.changed:
                changed = update_speeds(field)
                if field.has_effects:
                    update_auras(field, now)

        attackers = None
        if (due := field.attacks.pop(now, None)) is not None or changed:
            if due:
                field.work += 3 + 3 * len(due)
                rearm(field, due)
            attackers = [unit for unit in field.idle if unit.reach[unit.tile] & unit.foes.mask]
        if attackers or now in field.landings:
            land(field, declare(field, attackers or []), field.landings.pop(now, None))
        elif field.puddles:
            burn(field)

        if field.dying or field.bombs:
            self._die()

        if now in field.recharges:
            field.charged += field.recharges.pop(now)
        if field.charged:
            support(field)
        if field.has_effects:
            self._end_effects()

        if field.changed:
            changed |= self._settle()
            if self.outcome:
                return
        if changed and field.held:
            (free_the_hunters if field.overtime else free_the_held)(field, changed)
        if now - field.last_progress >= PATIENCE or now == TIME_LIMIT:
            self._lose_patience()

    def _die(self) -> None:
        field = self.field
        die(field)
        while field.bombs and set_off_bombs(field):
            die(field)

    def _end_effects(self) -> None:
        """The Support wave, and the deaths that it causes."""
        run_support_wave(self.field)
        self._die()
        self.field.harmed.clear()

    def _settle(self) -> int:
        """Catch up with those who came, went or were pushed. Returns the tiles that changed."""
        field = self.field
        changed = update_speeds(field)
        if field.has_effects:
            update_auras(field, field.tick + 1)
        if not (field.player.mask and field.opponent.mask):
            self._end_by_defeat()
        return changed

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
        elif self.field.rules > 1 and self._slow_step_coming():
            return
        elif self.field.overtime or not self._allows_overtime:
            self._end("draw", "stalemate")
        else:
            begin_overtime(self.field)
            self.field.tell(events.Overtime(self.tick))

    def _slow_step_coming(self) -> bool:
        """Whether a unit whose steps take longer than all patience is on its way to progress."""
        field = self.field
        field.work += len(field.roll) // 8
        for unit in field.standing():
            waits = unit.step_ticks > PATIENCE and unit.last_step + unit.step_ticks > field.tick
            if waits and not unit.kind.rooted:
                enemy_ahead = unit.army.front[unit.tile] & unit.foes.mask
                if unit.kind.hunts if field.overtime else enemy_ahead and not unit.summoner:
                    return True
        return False

    def _end(self, winner: Winner, reason: Reason) -> None:
        self.outcome = Outcome(winner, reason)
        self.field.tell(events.End(self.tick, winner, reason))
