"""A floor whose creatures are in a fray. The Dungeon's world keeps its ground and its things."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from core.descent.arrival import Arrival
from core.descent.commands import Act
from core.descent.events import Happening, News, Noticed
from core.descent.fights.forecast import escape
from core.descent.fights.fray import Did, Foe, Fray, Terms
from core.descent.fights.ground import Ground, Tiles, square
from core.descent.fights.verbs import check, is_bump, played
from core.descent.floors.rubble import clear_the_way
from core.descent.stage import Stage
from core.descent.view import Lost
from core.dungeon.history import Moment
from core.dungeon.model.actors import Item
from core.dungeon.model.commands import Move, Use
from core.dungeon.model.events import What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.dungeon.rules.circuits import settle
from core.dungeon.rules.walking import arrive, make_way
from core.grid import around, distance, step

_COUNTED = {
    "arrows": Kind.ARROW,
    "bombs": Kind.BOMB,
    "potions": Kind.HEALTH_POTION,
    "treasure": Kind.TREASURE,
}
_ONE_IS_ENOUGH = Kind.BOW, Kind.SHIELD
_LOOKS_BACK, _MINDS_FOR = 5, 4  # ticks
_MOST_HUNTERS = 12  # whatever the content asks, so that any recording is quick to replay
_STRANGERS = 10**6  # In the view, new ids begin here, so that they do not count the unseen.


class FightStage(Stage):
    def _move_in(self, world: World, arrival: Arrival) -> None:
        super()._move_in(world, arrival.model_copy(update={"allies": ()}))
        assert self.rules.descent.fights
        self._fights, self._taught = self.rules.descent.fights, frozenset[str]()
        spare = [kind for kind in _ONE_IS_ENOUGH if world.player.first(kind)]
        piles = {
            at: tuple(i for i in pile if i.kind not in spare) for at, pile in world.items.items()
        }
        world.items = {at: pile for at, pile in piles.items() if pile}
        self._layout: object = None
        self._recent: tuple[Fray, ...] = ()
        self._asleep: tuple[Foe, ...] = ()  # as they were last seen
        here, health = world.player.at, max(1, int(world.player.health))
        self._fray = fray = Fray(self._terms(world), self._ground(world), here, health, [])
        fray.bribes, self.kinds_met = arrival.bribes, arrival.met
        for kind, at, guard, escorted in self.floor.sleepers:
            for each in kind, *(self._fights.escort if escorted else ()):
                if foe := fray.add(each, at):
                    foe.asleep, foe.guard = True, guard
        self._worth = {foe.id: foe.breed.points for foe in fray.foes}
        for kind in arrival.allies:
            if foe := fray.add(kind, here):
                foe.ally = True
        self._read(world)

    @property
    def kill_points(self) -> int:
        return sum(self._worth.get(slain, 0) for slain in self.slain)

    def allies(self) -> list[str]:
        reach, fray = self.rules.descent.earshot, self._fray
        return [foe.kind for foe in fray.foes if foe.ally and distance(foe.at, fray.at) <= reach]

    def play(self, command: Act) -> list[Happening]:
        assert self.fray
        check(self.fray, command)  # So that no refusal tells of the unseen.
        before, was_visible, hunter_due = self.world, self.memory.visible, self.hunters_in == 1
        earlier, fray = self._fray, played(self._fray, command)
        self._fray, self._recent = fray, (*self._recent[1 - _LOOKS_BACK :], earlier)
        world = before.copy()
        self.now = Moment(fray.tick, world)
        self._write(world, earlier, command)
        news = [*self._count_the_dead(world)]
        if world.dead:
            self.killer = next(d.kind for d in reversed(fray.deeds) if d.did is Did.HURT)
            self.escape = escape(self._recent)
        else:
            news += self._keep_to_the_lair(world)
            ends = [boss.at] if (boss := self._boss()) else list(self.floor.stairs)
            news += clear_the_way(before, world, ends)
        self._read(world)
        self._look(world)
        news += self._send_hunter(world) if hunter_due and not world.dead else []
        return self._noticed(was_visible, [*fray.deeds, *news])

    def _write(self, world: World, earlier: Fray, command: Act) -> None:
        """Carry a tick of the fray over into the world."""
        fray, player = self._fray, world.player
        world.tick, player.health = fray.tick, max(0, fray.health)
        for name, kind in _COUNTED.items():
            for _ in range(getattr(earlier, name) - getattr(fray, name)):
                player.lose(player.first(kind) or Item(kind))
        if isinstance(command, Use):
            world.tell(What.DRANK, command.kind, player.at)
        if fray.ground is not earlier.ground:
            old, new = earlier.ground, fray.ground
            broken = (old.bars | old.doors) - new.bars - new.doors
            world.terrain = Terrain(world.level, world.numbers, world.terrain.razed | broken)
            world.boulders, world.locked = new.boulders, world.locked - broken
            settle(world)
        if fray.at != earlier.at:
            self._pickups |= world.items.keys() & {fray.at}
            arrive(world, player, fray.at)
        elif isinstance(command, Move) and is_bump(earlier, command):
            ahead = step(player.at, command.direction)
            if not make_way(world, player, ahead, command.direction):
                world.tell(What.BLOCKED, world.obstacle(ahead) or Kind.WALL, ahead)

    def _read(self, world: World) -> None:
        """The fray learns what was picked up, opened or shut."""
        fray, pack = self._fray, [item.kind for item in world.player.inventory]
        fray.terms, self.bribes = self._terms(world), fray.bribes
        for name, kind in _COUNTED.items():
            setattr(fray, name, pack.count(kind))
        if self._layout != (layout := (world.terrain, world.boulders, world.locked, world.active)):
            self._layout, fray.ground = layout, self._ground(world)

    def _terms(self, world: World) -> Terms:
        rules, pack = self.rules.descent, {item.kind for item in world.player.inventory}
        edge = max((more for kind, more in self._fights.blades.items() if kind in pack), default=0)
        return Terms(
            rules=self._fights,
            breeds=self.content.creatures,
            light=rules.light,
            wakes_within=rules.wakes_within,
            bribe_range=world.numbers.bribe_range,
            full_health=max(1, int(world.difficulty.health)),
            blow=self._fights.blow + edge,
            has_bow=Kind.BOW in pack,
            has_shield=Kind.SHIELD in pack,
        )

    def _ground(self, world: World) -> Ground:
        terrain, box = world.terrain, world.level.box
        bars = frozenset(terrain.switch_doors) - world.active
        tiles = product(range(box.left, box.left + box.width), range(box.top, box.top + box.height))
        floor = frozenset(tiles).difference(terrain.walls, terrain.bulbs, world.solid_tiles())
        return Ground(floor, world.boulders, bars, world.locked, frozenset(terrain.swamps))

    def _count_the_dead(self, world: World) -> Iterator[Noticed]:
        for deed in self._fray.deeds[:]:
            if deed.did in (Did.HURT, Did.KILLED):
                self.battles |= {world.player.at}
            if deed.did is Did.KILLED:
                self.slain |= {deed.id}
                if self.floor.lair and deed.kind in self._fights.heads and not world.dead:
                    self.heads -= 1
                    yield Noticed(News.LOST_HEAD, amount=self.heads)
                    yield from self._change_the_lair(world)

    def _boss(self) -> Foe | None:
        return next((foe for foe in self._fray.foes if foe.kind in self._fights.heads), None)

    def _keep_to_the_lair(self, world: World) -> Iterator[Noticed]:
        """Bars fall once both are inside. A boss that loses a head outside goes back in."""
        fray, lair, boss = self._fray, self.floor.lair, self._boss()
        if not (lair and boss):
            return
        inside = lair.box.grown(-1)
        mouth = next(at for at in around(lair.doorstep) if at in lair.box)
        is_new = any(deed.did is Did.CAME and deed.id == boss.id for deed in fray.deeds)
        if is_new and boss.at not in inside:
            bed = next(each.at for each in self.floor.sleepers if each.kind in self._fights.heads)
            boss.at, boss.asleep = next(filter(fray.is_free, sorted(square(bed))), boss.at), True
            yield Noticed(News.SIGN, text="It drags itself back to its lair.")
        is_on = not boss.asleep and boss.at in inside and fray.at in inside
        if is_on and mouth not in world.terrain.razed and fray.is_free(mouth):
            _build(world, [Thing(Kind.SWITCH_DOOR, mouth)])
            yield Noticed(News.SIGN, text="Bars crash down behind you.")

    def _change_the_lair(self, world: World) -> Iterator[Noticed]:
        fray, fallen = self._fray, len(self._fights.heads) - self.heads
        things: list[Thing] = []
        for at, mark in self.floor.later:
            if mark.head != fallen:
                continue
            if mark.hint:
                yield Noticed(News.FOUND_PIECE, text=mark.hint)
            if mark.creature and (foe := fray.add(mark.creature, at)):
                fray.tell(Did.CAME, foe)
            elif mark.type is Kind.BOULDER:
                world.boulders |= {at} if fray.is_free(at) else set()
            elif mark.type:
                things.append(Thing(mark.type, at))
        _build(world, things)

    def _send_hunter(self, world: World) -> Iterator[Noticed]:
        fray, visible = self._fray, self.memory.visible
        strangers = sum(foe.id not in self._worth for foe in fray.foes)
        room = max(0, min(self.rules.descent.most_hunters, _MOST_HUNTERS) - strangers)
        unseen = (at for at in fray.ground.steps_to(world.level.start) if at not in visible)
        hunters = zip(self._fights.hunters[:room], filter(fray.is_free, unseen), strict=False)
        if [fray.add(kind, at) for kind, at in hunters]:
            yield Noticed(News.HUNTER_CAME)

    def _look(self, world: World) -> None:
        """Also cut the fray down to what the player knows."""
        memory, knew = self.memory, self.memory.known
        super()._look(world)
        visible, fray = memory.visible, self._fray.copy()
        fray.foes = [foe for foe in fray.foes if foe.at in visible]
        fray.ground = self.fray.ground if self.fray and memory.known is knew else self._known()
        for foe in fray.foes:
            foe.marks &= visible
        fuses = (fuse._replace(tiles=fuse.tiles & visible) for fuse in fray.fuses)
        fray.fuses, fray.born = tuple(fuse for fuse in fuses if fuse.tiles), _STRANGERS
        self._lose_sight_of(fray)
        self.fray = fray
        seen = {foe.id for foe in fray.foes}
        left = (foe for foe in self._asleep if foe.at not in visible and foe.id not in seen)
        self._asleep = (*left, *(foe for foe in fray.foes if foe.asleep))
        memory.sleepers = {foe.at: foe.kind for foe in self._asleep}

    def _lose_sight_of(self, now: Fray) -> None:
        """Note where each who was awake was last seen, for a few ticks."""
        dead = (d for d in self._fray.deeds if d.did is Did.KILLED and d.at in self.memory.visible)
        found = {foe.id for foe in now.foes} | {deed.id for deed in dead}
        awake = (f for f in (self.fray or now).foes if f.is_hostile and not f.asleep)
        lost = (*self.lost, *(Lost(foe.id, foe.kind, foe.at, now.tick) for foe in awake))
        recent = (each for each in lost if now.tick - each.tick < _MINDS_FOR)
        self.lost = tuple(each for each in recent if each.id not in found)

    def _known(self) -> Ground:
        memory, things = self.memory, self.memory.things.items()

        def lying(kind: Kind) -> Tiles:
            return frozenset(
                [at for at, pile in things for seen in pile if seen.thing.kind is kind]
            )

        bars, doors = (lying(kind) & memory.solid for kind in (Kind.SWITCH_DOOR, Kind.DOOR))
        floor = frozenset(memory.known) - memory.solid
        return Ground(floor, lying(Kind.BOULDER), bars, doors, lying(Kind.SWAMP))

    def _take_in(self, world: World) -> Iterator[Noticed]:
        """Also read the sign underfoot, and learn the habit of whatever is new."""
        yield from super()._take_in(world)
        assert self.fray
        if (sign := self.floor.signs.get(world.player.at)) and sign not in self._taught:
            self._taught |= {sign}
            yield Noticed(News.SIGN, text=sign)
        for foe in self.fray.foes:
            self.met |= {foe.id}
            if foe.breed.about and foe.kind not in self.kinds_met:
                self.kinds_met += (foe.kind,)
                yield Noticed(News.MET, text=foe.kind)


def _build(world: World, things: list[Thing]) -> None:
    world.level = replace(world.level, things=(*world.level.things, *things))
    world.terrain = Terrain(world.level, world.numbers, world.terrain.razed)
