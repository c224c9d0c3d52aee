"""The true state of one floor, and what the Descent adds to each of the Dungeon's ticks."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Self

from core.chance import branch
from core.descent.arrival import Arrival
from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.content import DescentContent, Start
from core.descent.events import Happening, News, Noticed
from core.descent.fights.forecast import Escape
from core.descent.fights.fray import Deed, Fray
from core.descent.fights.ground import Tiles
from core.descent.floors import Placed, make_floor
from core.descent.floors.rubble import clear_the_way, raze
from core.descent.memory import Memory
from core.descent.view import Lost, Room, loose_items
from core.dungeon.history import Moment
from core.dungeon.model.actors import Creature, Item
from core.dungeon.model.events import Fought, Happened, What
from core.dungeon.model.kinds import Kind, Mode
from core.dungeon.model.world import World
from core.dungeon.rules.turn import first_world
from core.errors import Refused
from core.grid import Tile, around, distance, flood

_NOISES = {
    What.EXPLODED: News.HEARD_BLAST,
    What.CAME_ON: News.HEARD_GATE,
    What.WENT_OFF: News.HEARD_GATE,
}


class Stage:
    """Its sets and dicts are replaced and never changed, so that `copy` is cheap.

    Every moment keeps its world, since the Dungeon's rules alone could not play it again.
    """

    fray: Fray | None = None
    """The fight as the player knows it, where fights are played blow by blow."""
    killer: str | None = None
    escape: Escape | None = None
    lost: tuple[Lost, ...] = ()
    bribes = 0
    kinds_met: tuple[str, ...] = ()

    def __init__(self, content: DescentContent, seed: int, arrival: Arrival, start: Start) -> None:
        self.content, self.number = content, arrival.floor
        self.floor = make_floor(content, seed, arrival.floor, arrival.way)
        self.depth = content.depths[arrival.floor - 1]
        self.rules = content.rules_for(arrival.floor, arrival.boons, start)
        # The true world bars no recipe. The view does, so that a refusal reveals no unseen zombie.
        numbers = self.rules.dungeon
        recipes = {k: r.model_copy(update={"barred_by": None}) for k, r in numbers.recipes.items()}
        numbers = numbers.model_copy(update={"recipes": recipes})
        luck = branch(seed, "luck", arrival.floor, arrival.way)
        world = first_world(self.floor.level, numbers, Mode.STANDARD, luck)
        self.natives = {creature.id: creature.kind for creature in world.creatures}
        self.guards = frozenset(c.id for c in world.creatures if c.at in self.floor.guards)
        self.now = Moment(0, world)
        self._move_in(world, arrival)

        self.memory = Memory()
        self.met: frozenset[int] = frozenset()
        """The ids of the creatures that have been seen."""
        self.slain: frozenset[int] = frozenset()
        self.heads = self.rules.descent.boss_heads if self.floor.lair else 0
        self.trail: frozenset[Tile] = frozenset()
        self.battles: frozenset[Tile] = frozenset()
        self._heard: frozenset[int] = frozenset()
        self._found: dict[str, Tile] = {}  # Where the player stood on finding each set piece.
        self._pickups: frozenset[Tile] = frozenset()
        self._spent_portals: frozenset[Tile] = frozenset()
        # By the boss's id, which is new after each lost head. So a rewind gives a head back.
        self._regrown: dict[int, tuple[int, int]] = {}
        self._look(world)

    def _move_in(self, world: World, arrival: Arrival) -> None:
        for creature in world.creatures:
            creature.asleep = world.species(creature).gait == "hunts" or creature.id in self.guards
        world.player.health = min(arrival.health or float("inf"), world.difficulty.health)
        world.player.inventory = self.charged(Item(*item) for item in arrival.pack)
        world.items = {at: self.charged(pile) for at, pile in world.items.items()}
        for kind, at in zip(arrival.allies, self._near_the_entrance(world), strict=False):
            world.add_creature(Kind(kind), at)
            world.creatures[-1].bribed = True

    def charged(self, items: Iterable[Item]) -> tuple[Item, ...]:
        charges = self.rules.descent.turner_charges
        return tuple(
            item._replace(uses=item.uses or charges) if item.kind is Kind.TIME_TURNER else item
            for item in items
        )

    @property
    def world(self) -> World:
        return self.now.world

    @property
    def hunters_in(self) -> int:
        waited = self.world.tick - self.depth.hunters_after - self.rules.descent.head_start
        every = self.depth.hunters_every
        return -waited if waited < 0 else every - waited % every

    @property
    def kill_points(self) -> int:
        return sum(self.content.points.kills.get(self.natives[slain], 0) for slain in self.slain)

    def allies(self) -> list[str]:
        """Those who are near enough to follow the player down."""
        world, reach = self.world, self.rules.descent.earshot
        return [
            c.kind for c in world.creatures if c.bribed and distance(c.at, world.player.at) <= reach
        ]

    def rooms(self) -> Iterator[Room]:
        """One is done when something has been taken from it, and nothing more is seen there."""
        pieces = {placed.name: placed for placed in self.floor.pieces}
        for name in self._found:
            if name in ("entrance", "landing"):
                continue
            box, hint = pieces[name].box, pieces[name].piece.hint
            piles = (pile for at, pile in self.memory.things.items() if at in box)
            prizes = tuple(thing.kind for pile in piles for thing in loose_items(pile))
            is_done = not prizes and any(at in box for at in self._pickups)
            if name == "lair" or not is_done:
                yield Room(name.replace("_", " "), hint, self._way_into(pieces[name]), prizes)

    def _way_into(self, placed: Placed) -> Tile:
        player, known = self.world.player, self.memory.known
        is_only_locked = Kind.KEY in placed.piece.elsewhere  # In others, a door is the puzzle.
        can_open = is_only_locked and (player.first(Kind.KEY) or player.first(Kind.SUN_STONE))
        doors = [at for at in self.world.locked if at in placed.box] if can_open else []
        return next((t for t in (*doors, placed.doorstep) if t in known), self._found[placed.name])

    def copy(self) -> Self:
        twin = copy(self)
        twin.memory = copy(self.memory)
        return twin

    def ready(self, item: Item) -> None:
        """Put an item first in the pack, where a battle takes it from."""
        now, world = self.now, self.world.copy()
        world.player.lose(item)
        world.player.inventory = item, *world.player.inventory
        self.now = Moment(now.tick, world, now.before, now.command, now.departed)

    def play(self, command: Act) -> list[Happening]:
        """Raises Refused. Returns only what the player saw or heard."""
        if isinstance(command, Fire | Throw | Bash):
            raise Refused("in this run a fight is settled by walking into it")
        before, was_visible, hunter_due = self.world, self.memory.visible, self.hunters_in == 1
        self.now = self.now.then(command)
        world, journeyed = self.world, self.now.departed is not None
        news: list[Noticed] = []
        if journeyed:
            self._spent_portals |= world.terrain.time_portals & {world.player.at}
            news += raze(world, self._spent_portals)
        elif any(isinstance(event, Fought) for event in world.events):
            self._after_battle(before, world)
        if any(isinstance(e, Happened) and e.what is What.PICKED_UP for e in world.events):
            self._pickups |= {world.player.at}
        if self.floor.lair:
            news += self._regrow(before, world)
        if world.dead:
            self.killer = [event.enemy for event in world.events if isinstance(event, Fought)][-1]
        else:
            news += clear_the_way(before, world, self.floor.ends)
        self._look(world)
        if world.tick > before.tick and not world.dead:
            self._cancel_spawns_in_sight(world)
            news += self._wake(world)
            news += self._send_hunter(world) if hunter_due else []
        return self._noticed(was_visible, news)

    def _noticed(self, was_visible: Tiles, news: Sequence[Deed | Noticed]) -> list[Happening]:
        """What happens out of sight is at most a noise."""
        news = [*news, *self._take_in(self.world)]
        in_view = was_visible | self.memory.visible
        told: list[Happening] = []
        for event in self.world.events:
            if isinstance(event, Fought) or event.at in in_view:
                told.append(event)
            elif event.what in _NOISES and event.kind is not Kind.BULB_OFF:
                told.append(Noticed(_NOISES[event.what]))
        return [*told, *(each for each in news if each.at is None or each.at in in_view)]

    def _look(self, world: World) -> None:
        self.memory.look(world, self.rules.descent.light)
        if world.player.at not in self.trail:
            self.trail |= {world.player.at}

    def _after_battle(self, before: World, world: World) -> None:
        player, left = world.player, {creature.id for creature in world.creatures}
        self.slain |= {c.id for c in before.creatures if c.id not in left and c.id in self.natives}
        self.battles |= {player.at}
        if not world.dead:
            healed = player.health + self.rules.descent.heals_per_battle
            player.health = min(healed, world.difficulty.health)
        for creature in world.creatures:
            near = distance(creature.at, player.at) <= world.numbers.battle_range
            if near and creature.id not in self.guards and creature.kind is not Kind.HYDRA:
                creature.asleep = False

    def _regrow(self, before: World, world: World) -> Iterator[Noticed]:
        """The boss loses a head to whatever would kill it, and reels for a few ticks."""
        if boss := _boss(world):
            self.heads, _ = self._regrown.get(boss.id, (self.rules.descent.boss_heads, 0))
        elif (boss := _boss(before)) and not world.dead:
            self.heads -= 1
            taken = {world.player.at, *(creature.at for creature in world.creatures)}
            at = next((t for t in _walk_from(world, boss.at) if t not in taken), boss.at)
            if self.heads:
                world.add_creature(boss.kind, at)
                world.creatures[-1].asleep = True
                recovers = world.tick + self.rules.descent.boss_reels_for
                self._regrown = self._regrown | {world.born: (self.heads, recovers)}
                self.met |= {world.born}
                world.player.invincible = 0  # Or one potion would take every head.
            yield Noticed(News.LOST_HEAD, boss.kind, amount=self.heads)

    def _cancel_spawns_in_sight(self, world: World) -> None:
        """A zombie may step out of a spawner that is seen, but not appear from nowhere."""
        visible = self.memory.visible
        for event in world.events[:]:
            spawned = isinstance(event, Happened) and event.what is What.SPAWNED
            if (
                spawned
                and event.at in visible
                and not world.spawners & visible & {*around(event.at)}
            ):
                world.creatures = [c for c in world.creatures if c.at != event.at]
                world.events.remove(event)

    def _wake(self, world: World) -> Iterator[Noticed]:
        player, reach = world.player, self.rules.descent.wakes_within
        for creature in world.creatures:
            if not creature.asleep or creature.id in self.guards:
                continue
            if creature.id in self._regrown:
                creature.asleep = world.tick < self._regrown[creature.id][1]
            elif creature.at in self.memory.visible and distance(creature.at, player.at) <= reach:
                creature.asleep = bool(player.invisible) and not creature.bribed
                if not creature.asleep and not world.is_ally(creature):
                    yield Noticed(News.WOKE, creature.kind, creature.at)

    def _send_hunter(self, world: World) -> Iterator[Noticed]:
        """It arrives at the entrance, or on the nearest tile that is out of sight."""
        hunters = [
            c for c in world.creatures if c.id not in self.natives and world.species(c).bribable
        ]
        unseen = (at for at in self._near_the_entrance(world) if at not in self.memory.visible)
        if len(hunters) < self.rules.descent.most_hunters and (at := next(unseen, None)):
            assassin = world.chance.happens(self.depth.assassins)
            world.add_creature(Kind.ASSASSIN if assassin else Kind.MERCENARY, at)
            yield Noticed(News.HUNTER_CAME)

    def _near_the_entrance(self, world: World) -> Iterator[Tile]:
        taken = {world.player.at, *(creature.at for creature in world.creatures)}
        return (at for at in _walk_from(world, world.level.start) if at not in taken)

    def _take_in(self, world: World) -> Iterator[Noticed]:
        """Notice new set pieces and creatures, and the steps of an unseen hunter."""
        self._look(world)  # Sleepers may have woken.
        visible, here = self.memory.visible, world.player.at
        for placed in self.floor.pieces:
            inside = placed.box.grown(-1)
            if placed.name in self._found or distance(inside.nearest(here), here) > 3:
                continue
            if any(at in inside and at not in world.terrain.walls for at in visible):
                self._found = self._found | {placed.name: here}
                if placed.piece.hint:
                    yield Noticed(News.FOUND_PIECE, text=placed.piece.hint)
        for creature in world.creatures:
            if creature.at in visible:
                self.met |= {creature.id}
            elif creature.id not in self.met | self._heard and self._is_closing_in(world, creature):
                self._heard |= {creature.id}
                yield Noticed(News.HEARD_STEPS)

    def _is_closing_in(self, world: World, creature: Creature) -> bool:
        hunting = world.species(creature).gait == "hunts" and not creature.asleep
        near = distance(creature.at, world.player.at) <= self.rules.descent.earshot
        return hunting and near and not world.is_ally(creature)


def _boss(world: World) -> Creature | None:
    return next((creature for creature in world.creatures if creature.kind is Kind.HYDRA), None)


def _walk_from(world: World, start: Tile) -> list[Tile]:
    """The open tiles that can be walked to, the nearest first."""
    tiles = flood([start], lambda at: [t for t in around(at) if not world.is_solid(t)])
    return [at for at in tiles if not world.is_solid(at)]
