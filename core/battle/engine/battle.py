"""A battle: it jumps from one tick in which something is due to the next."""

from copy import copy
from dataclasses import dataclass
from heapq import heappop
from typing import Any, Literal

from core.batch import Stop, never
from core.battle.engine import events
from core.battle.engine.copying import copy_field
from core.battle.engine.effects.auras import update_auras
from core.battle.engine.effects.waves import run_support_wave
from core.battle.engine.field import Field
from core.battle.engine.phases.combat import burn, declare, die, land, look_around, rearm
from core.battle.engine.phases.flanking import flank_and_march
from core.battle.engine.phases.march import free_the_held, march
from core.battle.engine.phases.overtime import begin_overtime, free_the_hunters, hunt, set_off_bombs
from core.battle.engine.phases.support import open_battle, recharge, support
from core.battle.engine.speed import update_speeds
from core.battle.engine.statuses import end_statuses
from core.battle.model.board import tile_at, whole_board
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario
from core.chance import Chance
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
    """Begins just after tick 0. With `record`, `events` collects all that happens.

    `stop` is asked many times a second. If it says yes, the battle ends in `Stopped`.
    """

    __slots__ = ("_allows_overtime", "_last_tick", "_waits", "events", "field", "outcome")

    def __init__(
        self,
        scenario: Scenario,
        units: Units,
        seed: int | Chance,
        record: bool = False,
        stop: Stop = never,
    ) -> None:
        scenario.check_ready(units)
        self.outcome: Outcome | None = None
        self.events: list[events.Event] = []
        self._allows_overtime, self._waits = scenario.overtime, units.wait_for_slow_units
        self._last_tick = scenario.last_tick
        chance = seed if isinstance(seed, Chance) else Chance(seed)
        self.field = field = Field(whole_board(scenario.rows), chance, stop, units.slows_merge)
        field.events = self.events if record else None
        for army in (field.player, field.opponent):
            # Sorted, so that the order of listing cannot matter.
            for p in sorted(scenario.army(army.side), key=lambda p: (p.row, p.col)):
                field.enlist(units.kind(p.unit, p.upgrade), army, tile_at(p.col, p.row))
        open_battle(field)
        if field.has_effects:
            self._end_effects()
        self._settle()

    def copy(self, chance: Chance | None = None, stop: Stop = never) -> "Battle":
        """A battle that records nothing. Without other `chance`, it goes on as this one will."""
        twin = copy(self)
        twin.events = []
        twin.field = copy_field(self.field, chance or Chance(self.field.chance.state), stop)
        return twin

    @property
    def tick(self) -> int:
        return self.field.tick

    def run(self, until: int | None = None) -> Outcome | None:
        """Play to the end, or through tick `until`. How it is sliced makes no difference."""
        field, limit = self.field, self._last_tick
        last = limit if until is None else min(until, limit)
        agenda, play, now = field.agenda, self._play, field.tick
        while now < last and not self.outcome:
            deadline = field.last_progress + PATIENCE
            now = agenda[0] if agenda and not now < deadline <= agenda[0] else deadline
            if now > last:
                now = last
            play(field, now)
            if (now >= deadline or now == limit) and not self.outcome:
                self._check_patience()
            while agenda and agenda[0] <= now:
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

    def _play(self, field: Field, now: int) -> None:
        """One tick. Each phase is entered only if it has work."""
        if now in field.endings:
            field.tick = now - 1
            end_statuses(field, field.endings.pop(now))
        field.tick = now

        player, opponent = field.player, field.opponent
        changed, looking = 0, False
        if now in field.steps:
            due = field.steps.pop(now)
            field.work += 3 + len(due)
            if field.overtime:
                hunt(field, due)
            else:
                player.mask_before, opponent.mask_before = player.mask, opponent.mask
                (flank_and_march if field.flankers else march)(field, due)
            if field.changed:
                changed, looking = update_speeds(field), True
                if field.has_auras:
                    update_auras(field, now)

        attackers = []
        rearming = now in field.attacks
        if (looking or rearming) and (
            player.watched & opponent.mask or opponent.watched & player.mask
        ):
            attackers = look_around(field)
        if rearming:
            attackers += rearm(field, field.attacks.pop(now))
        if attackers or now in field.landings:
            land(field, declare(field, attackers), field.landings.pop(now, None))
        elif field.acid and field.acid & (player.mask | opponent.mask):
            burn(field)

        if field.dying or field.bombs:
            self._die()

        if now in field.recharges:
            recharge(field, field.recharges.pop(now))
        if field.charged:
            support(field)
        if field.has_effects:
            self._end_effects()

        if field.changed:
            changed |= self._settle()
            if self.outcome:
                return
        if changed and field.held:
            for watched in field.held.values():
                if watched & changed:
                    (free_the_hunters if field.overtime else free_the_held)(field, changed)
                    break

    def _die(self) -> None:
        field = self.field
        die(field)
        while field.bombs and set_off_bombs(field):
            die(field)

    def _end_effects(self) -> None:
        """The Support wave, and the deaths that it causes."""
        field = self.field
        if field.newcomers or field.tick in field.pulses:
            run_support_wave(field)
            self._die()
        field.harmed.clear()
        if field.auras_have_conditions:  # Health may have changed, though nobody has moved.
            update_auras(field, field.tick + 1)

    def _settle(self) -> int:
        """Catch up with those who came, went or were pushed. Returns the tiles that changed."""
        field = self.field
        changed = update_speeds(field)
        if field.has_auras:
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

    def _check_patience(self) -> None:
        field = self.field
        if self.tick == self._last_tick:
            self._end("draw", "time")
        elif self.tick - field.last_progress >= PATIENCE and not self._slow_step_coming():
            if field.overtime or not self._allows_overtime:
                self._end("draw", "stalemate")
            else:
                begin_overtime(field)
                field.tell(events.Overtime(self.tick))

    def _slow_step_coming(self) -> bool:
        """Whether a unit whose steps take longer than all patience is on its way to progress."""
        field = self.field
        if not self._waits:
            return False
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
