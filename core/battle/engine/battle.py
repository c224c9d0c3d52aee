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
from core.battle.engine.fighter import Unit
from core.battle.engine.phases.combat import burn, declare, die, land, look_around, rearm
from core.battle.engine.phases.flanking import flank_and_march
from core.battle.engine.phases.march import free_the_held, march
from core.battle.engine.phases.overtime import begin_overtime, free_the_hunters, hunt, set_off_bombs
from core.battle.engine.phases.support import open_battle, recharge, support
from core.battle.engine.speed import update_speeds
from core.battle.engine.statuses import end_statuses
from core.battle.engine.work import Allowance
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
        kinds = units.kinds
        for army in (field.player, field.opponent):
            # Sorted, so that the order of listing cannot matter.
            placed = {tile_at(p.col, p.row): p for p in scenario.army(army.side)}
            for tile, p in sorted(placed.items()):
                field.enlist(
                    units.kind(p.unit, p.upgrade) if p.upgrade else kinds[p.unit], army, tile
                )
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
        field = self.field
        last = self._last_tick if until is None else min(until, self._last_tick)
        while field.tick < last and not self.outcome:
            deadline = field.last_progress + PATIENCE
            if deadline <= field.tick:  # Only a slow step is awaited, so any tick may end it.
                deadline = max(field.agenda[0], field.tick + 1)
            self._play_through(min(deadline, last))
            if not self.outcome:
                self._check_patience()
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

    def _play_through(self, last: int) -> None:
        """Each tick in which something is due. Most hold only a step, which nobody minds."""
        field = self.field
        player, opponent, agenda = field.player, field.opponent, field.agenda
        steps, eventful, endings = field.steps, field.eventful, field.endings
        overtime = field.overtime
        free = free_the_hunters if overtime else free_the_held
        field.wake(last)
        while True:
            now = heappop(agenda)
            if endings and now in endings:
                field.tick = now - 1
                end_statuses(field, endings.pop(now))
            field.tick = now

            if due := steps.pop(now):
                field.work += 3 + len(due)
                if overtime:
                    hunt(field, due)
                else:
                    player.mask_before = player.mask
                    opponent.mask_before = opponent.mask
                    if field.flankers:
                        flank_and_march(field, due)
                    else:
                        march(field, due)

            if changed := field.changed:
                field.changed = 0
                if field.wary or player.inspired or opponent.inspired:
                    update_speeds(field, changed)
                if field.has_auras:
                    update_auras(field, changed, now)
            elif now not in eventful:
                continue

            sighted = player.watched & opponent.mask or opponent.watched & player.mask
            if sighted or now in eventful or (field.minded and changed & field.minded):
                self._finish_tick(look_around(field) if sighted else [], changed)
                if self.outcome or now == last:
                    return
            elif field.held and changed & field.awaited:
                free(field, changed)

    def _finish_tick(self, attackers: list[Unit], changed: int) -> None:
        """The phases after Move. Each is entered only if it has work."""
        field = self.field
        now = field.tick
        if now in field.attacks:
            attackers += rearm(field, field.attacks.pop(now))
        blows = declare(field, attackers) if attackers else []
        if blows or now in field.landings:
            land(field, blows, field.landings.pop(now, None))
        elif field.acid and field.acid & changed:
            burn(field)
        if field.dying or field.bombs:
            self._die()

        if now in field.recharges:
            recharge(field, field.recharges.pop(now))
        tended = support(field) if field.charged else 0
        if field.has_effects:
            self._end_effects()

        if field.changed:
            changed |= self._settle()
        if changed and changed & field.awaited and not self.outcome:
            (free_the_hunters if field.overtime else free_the_held)(field, changed)
        field.eventful.discard(now)
        field.minded = field.board if field.bombs else tended
        if field.acid:
            field.minded |= field.acid
        if field.work > field.next_check:
            field.spend(0)
        if field.events and len(field.events) > MOST_EVENTS:
            raise BadInput(f"this battle has more events than the limit of {MOST_EVENTS:,}")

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
            update_auras(field, field.changed, field.tick + 1)

    def _settle(self) -> int:
        """Catch up with those who came, went or were pushed. Returns the tiles that changed."""
        field = self.field
        changed, field.changed = field.changed, 0
        update_speeds(field, changed)
        if field.has_auras:
            update_auras(field, changed, field.tick + 1)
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
        field = self.field
        field.tell(events.End(self.tick, winner, reason))
        if isinstance(field.stop, Allowance):
            field.stop.settle(field.work, sum(not unit.summoner for unit in field.roll))
