"""What a unit would do from a tile: the rehearsal itself, as far as that unit's first meeting."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from core.batch import Stopped, never
from core.battle.engine import events
from core.battle.engine.battle import Battle
from core.battle.engine.fighter import Unit
from core.battle.engine.work import Allowance
from core.battle.model.board import Side, span, spot, tile_at, tiles_in, whole_board
from core.warband.army import ZONE, Band, Soldier, Tile, across
from core.warband.content import WarbandContent
from core.warband.fight import MOST_LONG_WORK, SIDES, roll_of, scenario_of
from core.warband.insight.rehearsal import by_seat, rehearsal_seed
from core.warband.view import SeatView

GLANCE = 200  # ticks between two looks at the board
LONG_WAIT = 1000  # A friend that has waited so many ticks is held up.
HORIZON = 30_000

Meeting = Literal["strikes", "halts", "falls", "too late"]


@dataclass(frozen=True, slots=True)
class Forecast:
    """`stop` is counted from the unit's own edge. With no `meeting`, it meets nobody."""

    stop: Tile
    meeting: Meeting | None
    foe: Soldier | None  # for a summoned unit, its summoner
    summoned: str | None  # the foe's kind, if it is a summoned unit
    holds_up: tuple[Soldier, ...]
    held_by: Soldier | None


def reach(view: SeatView, band: Band, soldier: Soldier) -> list[Tile]:
    """The tiles that it could strike from where it stands."""
    kind = view.content.units.kind(soldier.unit, band.upgrade_of(soldier, view.content))
    if not kind.attack_ticks:
        return []
    mask = kind.reach[Side.PLAYER][tile_at(*soldier.at)] & whole_board(view.public.rows)
    return [tile for tile in map(spot, tiles_in(mask)) if tile != soldier.at]


def forecast(view: SeatView, band: Band, soldier: Soldier) -> Forecast:
    """While no rival is known, it marches against its own like at the far edge."""
    rival = view.rival_band
    rival = rival if rival.soldiers else Band((Soldier(soldier.unit, (ZONE[0], soldier.at[1])),))
    bands = by_seat(view.seat, band, rival)
    number = roll_of(bands).index((view.seat, soldier))
    return _forecast(view.content, view.public.round, bands, rehearsal_seed(view.public), number)


@lru_cache(128)
def _forecast(
    content: WarbandContent, round: int, bands: tuple[Band, Band], seed: int, number: int
) -> Forecast:
    roll, scenario = roll_of(bands), scenario_of(content, round, bands)
    seat, soldier = roll[number]
    with suppress(Stopped):
        battle = Battle(scenario, content.units, seed, True, Allowance(never, MOST_LONG_WORK))
        watch = _Watch(battle, battle.field.roll[number])
        watch.follow()
        waits = [pair for pair, ticks in watch.waits.items() if ticks >= LONG_WAIT]
        foe = maker = watch.foe
        while maker and maker.summoner:
            maker = maker.summoner
        return Forecast(
            watch.at if SIDES[seat] is Side.PLAYER else across(watch.at),
            watch.meeting,
            roll[maker.number][1] if maker else None,
            foe.kind.id if foe and foe is not maker else None,
            tuple(roll[behind][1] for behind, ahead in waits if ahead == number),
            next((roll[ahead][1] for behind, ahead in waits if behind == number), None),
        )
    return Forecast(soldier.at, None, None, None, (), None)


class _Watch:
    """Follows one unit until it first strikes, is halted by an enemy, or falls."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self._battle, self._unit, self._read = battle, unit, 0
        self._tiles = {each.number: each.at for each in battle.field.roll}
        self.at = unit.at
        self.meeting: Meeting | None = None
        self.foe: Unit | None = None
        self.waits: Counter[tuple[int, int]] = Counter()  # ticks, by who waits and behind whom

    def follow(self) -> None:
        battle = self._battle
        while not (self._has_met() or battle.outcome or battle.field.overtime):
            if battle.tick >= HORIZON:
                return
            self._note_queues()
            battle.run(battle.tick + GLANCE)
        on_its_way = self._unit.step_due > battle.tick
        if not self.meeting and battle.outcome and on_its_way:
            self.meeting = "too late"

    def _has_met(self) -> bool:
        unit, field = self._unit, self._battle.field
        news, self._read = self._battle.events[self._read :], len(self._battle.events)
        for event in news:
            match event:
                case events.Overtime():
                    return False
                case events.Step(who=who, at=at) | events.Push(target=who, at=at):
                    self._stands(who, at)
                case events.Summon(target=who, at=at) | events.Revive(who=who, at=at):
                    self._stands(who, at)
                case events.Launch(who=who, at=at) if who == unit.who:
                    there = next(n for n, tile in self._tiles.items() if tile == at)
                    return self._met("strikes", field.roll[there])
                case events.Hit(who=who, target=target, cause="blow") if who == unit.who:
                    return self._met("strikes", field.roll[target.number])
                case events.Death(who=who, killer=killer) if who == unit.who:
                    foe = killer if killer and killer.side is not who.side else None
                    return self._met("falls", field.roll[foe.number] if foe else None)
                case events.Death(who=who):
                    self._tiles.pop(who.number, None)
        if stoppers := tiles_in(unit.kind.stops[unit.tile] & unit.foes.mask):
            nearest = min(stoppers, key=lambda tile: span(tile, unit.tile))
            if unit.kind.attack_ticks and unit.kind.reach[unit.army.side][unit.tile] >> nearest & 1:
                return False  # It is about to strike.
            return self._met("halts", field.grid[nearest])
        return False

    def _stands(self, who: events.Who, at: Tile) -> None:
        self._tiles[who.number] = at
        if who == self._unit.who:
            self.at = at

    def _met(self, meeting: Meeting, foe: Unit | None) -> bool:
        self.meeting, self.foe = meeting, foe
        return True

    def _note_queues(self) -> None:
        grid, army = self._battle.field.grid, self._unit.army
        for unit in army.units:
            ahead = grid[unit.tile + army.ahead]
            placed = ahead and ahead.army is army and not (ahead.summoner or unit.summoner)
            if ahead and placed and unit.blocked_since:
                self.waits[unit.number, ahead.number] += GLANCE
