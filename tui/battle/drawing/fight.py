"""A moment of a fight. All is drawn from recent events, so it winds back with the battle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rich.style import Style

from core.battle.engine import events
from core.battle.engine.events import Spot, Who
from core.battle.engine.fighter import Unit
from core.battle.engine.replay import Replay
from core.battle.engine.statuses import statuses_of
from core.battle.model.board import spot, tile_at, tiles_in, within
from tui.battle.billing import Billing
from tui.battle.drawing.shots import Flight, draw_heads, draw_tails
from tui.battle.drawing.stage import Stage
from tui.battle.glyphs import BLAST, HUES, PUSH, SIGNS, SPARKLE, STAR, Sign, shot_of, sign_of

# How long things stay in view, in ticks at normal speed.
FLASH = 110
TAIL = 130
LINGER = 600
LONGEST_FLIGHT = 3000  # A slower shot appears on its way down.


@dataclass(frozen=True, slots=True)
class Frame:
    replay: Replay
    billing: Billing
    tick: int  # It runs on a little after the end, so that the last blow can fade.
    pace: float = 1  # At speed, marks last for more ticks.
    calm: bool = False  # No tails, flashes or numbers.
    cursor: Spot | None = None
    hidden_from: int | None = None  # The other army is not yet shown from this lane on.


class FramePainter:
    def __init__(self, stage: Stage, frame: Frame) -> None:
        self.stage, self.frame, self.palette = stage, frame, stage.palette
        self.replay, self.now = frame.replay, frame.tick
        self.seen, self.seen_at = frame.billing.seen, frame.billing.seen_at
        self.stretch = max(1.0, frame.pace / 2)
        self.recent = self.replay.news_since(self.now - round(LINGER * self.stretch))
        self.summoned = {e.target for e in self.recent if isinstance(e, events.Summon)}
        self.revived = {e.who for e in self.recent if isinstance(e, events.Revive)}
        field = self.replay.now.field
        self.acid = {spot(tile) for tile, puddle in field.puddles.items() if puddle[0] > self.now}
        self.units = [unit for unit in field.standing() if not self._hidden(unit)]

    def paint(self) -> None:
        """From the most important to the least, since nothing is drawn over a mark."""
        stage, flights = self.stage, list(self._flights())
        self._units()
        self._ground()
        if self.frame.cursor:
            stage.cursor(self.seen_at(self.frame.cursor))
        for end, side in {f.end: f.side for f in flights if f.flown < 1}.items():
            stage.pointer(end, side)
        draw_heads(stage, flights)
        self._overhead()
        if not self.frame.calm:
            draw_tails(stage, flights)

    def _hidden(self, unit: Unit) -> bool:
        lane = self.frame.hidden_from
        theirs = unit.who.side is not self.frame.billing.you
        return lane is not None and theirs and unit.at[1] >= lane

    def _units(self) -> None:
        flashing = set() if self.frame.calm else self._just_hit()
        for unit in self.units:
            who = unit.who
            side, at = self.seen(who.side), self.seen_at(unit.at)
            tile = self.palette.pale(HUES[side]) if who.number in flashing else None
            if unit.at == self.frame.cursor:
                tile = self.stage.cursor_tile
            self.stage.unit(self.replay.units.by_id[who.unit], side, at, tile)
            self.stage.health(side, at, unit.hp / unit.max_hp)

    def _just_hit(self) -> set[int]:
        """A scratch flashes briefly, or a unit under quick blows would be white throughout."""
        if self.palette.depth == "none":
            return set()
        return {
            event.target.number
            for event in self.recent
            if isinstance(event, events.Hit)
            and self.now - event.tick < self.stretch * (FLASH if event.damage > 1 else FLASH / 3)
        }

    def _ground(self) -> None:
        stage, palette = self.stage, self.palette
        for event in reversed(self.recent):
            age = (self.now - event.tick) / (LINGER * self.stretch)
            match event:
                case events.Blast(at=at, reach=reach) if age < 0.7:
                    for tile in (at, *map(spot, tiles_in(within(reach)[tile_at(*at)]))):
                        stage.light(self.seen_at(tile), palette.wash("yellow", 0.45))
                        self._lay(tile, BLAST.drawn_in(stage.glyph_set), palette.bold("yellow"))
                case events.Death(who=who, at=at):
                    ink = palette.fade(HUES[self.seen(who.side)], 1 if age < 0.6 else 0.55)
                    self._lay(at, "× ", ink)
                case events.Push(start=start, at=at):
                    way = "««" if self.seen_at(at) < self.seen_at(start) else "»»"
                    self._lay(start, way, palette.bold(PUSH.hue))
                case events.Teleport(start=start) if self.frame.hidden_from is None:
                    self._lay(start, SPARKLE.drawn_in(stage.glyph_set), palette.ink("purple"))
        for puddle in self.acid:
            self._lay(puddle, SIGNS["acid"].drawn_in(stage.glyph_set) * 2, palette.ink("green"))

    def _lay(self, at: Spot, picture: str, style: Style) -> None:
        x, y = self.stage.layout.corner(self.seen_at(at))
        if self.stage.is_free(x + self.stage.layout.tile // 2, y):
            self.stage.on_ground(self.seen_at(at), picture, style)

    def _flights(self) -> Iterator[Flight]:
        tail = 0 if self.frame.calm else TAIL * self.stretch
        for event in self.replay.launches_since(self.now - LONGEST_FLIGHT):
            if (left := event.lands - self.now) > -tail:
                flown = 1 - left / (event.lands - event.tick if left > 0 else tail)
                look = shot_of(self.replay.units.by_id[event.who.unit])
                start, end = self.seen_at(event.start), self.seen_at(event.at)
                yield Flight(look, self.seen(event.who.side), start, end, flown)

    def _overhead(self) -> None:
        """Statuses come before numbers, unless they are quiet."""
        stage = self.stage
        marked = [(unit, signs) for unit in self.units if (signs := self._signs(unit))]
        for unit, signs in marked:
            if not signs[0].quiet:
                stage.signs(self.seen_at(unit.at), self.seen(unit.who.side), signs)
        if not self.frame.calm:
            self._numbers()
        for unit, signs in marked:
            if signs[0].quiet:
                stage.signs(self.seen_at(unit.at), self.seen(unit.who.side), signs)

    def _numbers(self) -> None:
        """A unit's recent hits add up into one number, and so do its heals. The later one shows."""
        sums: Counter[tuple[Who, bool]] = Counter()
        latest: dict[Who, tuple[Spot, bool]] = {}
        for event in self.recent:
            if change := _health_change(event):
                who, at, gained, amount = change
                sums[who, gained] += amount
                latest[who] = at, gained
        for who, (at, gained) in latest.items():
            unit, side = self.replay.now.field.roll[who.number], self.seen(who.side)
            if unit.hp > 0 or self.seen_at(at) not in self.stage.occupied:
                text = f"{'+' if gained else '-'}{max(0, sums[who, gained])}"
                ink = self.palette.bold("green" if gained else HUES[side])
                self.stage.number(self.seen_at(unit.at if unit.hp > 0 else at), side, text, ink)

    def _signs(self, unit: Unit) -> list[Sign]:
        found = {sign_of(status) for status in statuses_of(unit, self.now)}
        if self.acid and unit.at in self.acid:
            found.add(SIGNS["acid"])
        if unit.who in self.summoned:
            found.add(SIGNS["summoned"])
        if unit.who in self.revived:
            found.add(SIGNS["revived"])
        signs = [sign for sign in SIGNS.values() if sign in found] if found else []
        stars = [STAR] * (unit.kind.level - 1)
        # A small tile shows one kind of sign, or neighbours' signs would run together.
        if self.stage.layout.tile > 2:
            return sorted(signs + stars, key=lambda sign: sign.quiet)
        return stars if stars and (not signs or signs[0].quiet) else signs[:1]


def _health_change(event: events.Event) -> tuple[Who, Spot, bool, int] | None:
    """Whose, where, whether it is a gain, and how much. A blocked shot is a loss of 0."""
    match event:
        case events.Hit():
            return event.target, event.at, False, event.damage
        case events.Absorb():
            return event.target, event.at, False, -event.amount
        case events.Block():
            return event.who, event.at, False, 0
        case events.Revive():
            return event.who, event.at, True, event.health
        case events.Heal() | events.Boost(stat="health"):
            return event.target, event.at, True, event.amount
    return None
