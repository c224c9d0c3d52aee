"""The saved form of a game, and its checks."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from core.chance import Chance
from core.dungeon.model.actors import Creature, Hero, Item, OlderSelf
from core.dungeon.model.commands import parse_command
from core.dungeon.model.config import LARGEST, Config
from core.dungeon.model.kinds import Kind, Logic, Mode
from core.dungeon.model.numbers import CreatureKind, ItemKind, Numbers
from core.dungeon.model.terrain import Terrain
from core.dungeon.model.world import World
from core.errors import Refused
from core.play.recording import content_of_1_1
from core.store.forms import Form, Number

VERSION = 3
_TRAITS = "gait", "takes_portals", "climbs", "bribable"


def _a_command(line: str) -> str:
    try:
        return str(parse_command(line))
    except Refused as refusal:
        raise ValueError(str(refusal)) from None


def _a_lasting_potion(kind: Kind) -> Kind:
    if kind not in (Kind.INVINCIBILITY_POTION, Kind.INVISIBILITY_POTION):
        raise ValueError(f"'{kind}' is not a potion that lasts")
    return kind


Count = Annotated[int, Field(ge=0, le=LARGEST)]
Axis = Annotated[int, Field(ge=-(10**9), le=10**9)]
At = tuple[Axis, Axis]
Line = Annotated[str, AfterValidator(_a_command)]
Potion = Annotated[Kind, AfterValidator(_a_lasting_potion)]
StoredItem = tuple[ItemKind, Count | None, str | None, Logic | None]


class StoredHero(Form):
    at: At
    previous: At
    health: Annotated[Number, Field(ge=0, le=LARGEST)]
    inventory: list[StoredItem]
    tries: Count
    invisible: Count
    invincible: Count
    controlling: Count
    potions_waiting: tuple[Potion, ...] = ()
    treasures: Count = 0
    kills: Count = 0

    def hero(self) -> Hero:
        fields = dict(self)
        fields["inventory"] = tuple(Item(*item) for item in self.inventory)
        return Hero(**fields)


class StoredSelf(Form):
    hero: StoredHero
    script: list[Line]
    arrives: Count
    departs: Count

    def older_self(self) -> OlderSelf:
        script = tuple(map(parse_command, self.script))
        return OlderSelf(self.hero.hero(), script, self.arrives, self.departs)


class StoredWorld(Form):
    tick: Count
    chance: Annotated[int, Field(ge=0, lt=2**64)]
    player: StoredHero
    creatures: list[tuple[Count, CreatureKind, At, At, bool, Count, bool]]
    older_selves: list[StoredSelf]
    razed: frozenset[At]
    boulders: frozenset[At]
    spawners: frozenset[At]
    locked: frozenset[At]
    items: list[tuple[At, list[StoredItem]]]
    bombs: list[tuple[At, Logic | None]]
    live: list[tuple[At, Count]]
    active: frozenset[At]
    primed: frozenset[At]
    unrest: Count
    born: Count
    treasure_spent: bool
    won: bool
    allies: list[tuple[Count, Count, bool]] = Field(default_factory=list)
    """A creature's id, its ticks under the sceptre, and whether it is at heel."""

    def world(self, first: World) -> World:
        """`first` is the level's first world, which has all that never changes."""
        terrain = Terrain(first.level, first.numbers, self.razed, first.rules.spared_by_blasts)
        creatures = [Creature(*creature) for creature in self.creatures]
        allies = {ally[0]: ally[1:] for ally in self.allies}
        for creature in creatures:
            creature.controlled, creature.at_heel = allies.get(creature.id, (0, False))
        fields: dict[str, Any] = dict(self) | {
            "terrain": terrain,
            "chance": Chance(self.chance),
            "player": self.player.hero(),
            "creatures": creatures,
            "older_selves": [each.older_self() for each in self.older_selves if each.hero.health],
            "locked": self.locked.intersection(terrain.doors),
            "items": {at: tuple(Item(*item) for item in pile) for at, pile in self.items if pile},
            "bombs": dict(self.bombs),
            "live": dict(self.live),
        }
        del fields["razed"], fields["allies"]  # They are in the terrain and the creatures now.
        return World(first.level, first.numbers, first.rules, first.mode, **fields)


class StoredSetting(Form):
    """All that a game begins with, but for its seed."""

    level: dict[str, Any]
    numbers: Numbers
    config: Config | None = None
    """With one, the later rules are in force, and its numbers go before `numbers`."""
    mode: Mode
    counts_bumps: bool = True


class StoredDungeon(StoredSetting):
    """The present in full, and the commands since `origin`, from which the past is rebuilt."""

    version: Literal[3]
    seed: int
    world: StoredWorld
    origin: StoredWorld | None
    """None stands for the start of the level."""
    moves_before_origin: Count
    commands: list[Line]
    checkpoints: list[tuple[Count, StoredWorld]] = Field(default_factory=list, max_length=64)
    """A few earlier worlds, each after so many of the commands. Undo replays from the nearest."""


def migrated(state: dict[str, Any]) -> dict[str, Any]:
    """Version 2 lacks the later rules' own numbers, and version 1 the creatures' traits too."""
    match state:
        case {"version": 1 | 2, "numbers": {"creatures": dict(creatures)} as numbers}:
            then = content_of_1_1("descent")["dungeon"]
            creatures = creatures.copy()
            for name, usual in then["creatures"].items():
                if isinstance(own := creatures.get(name), dict) and "gait" not in own:
                    creatures[name] = {t: usual[t] for t in _TRAITS if t in usual} | own
            numbers = {**numbers, "creatures": creatures, "later": then["later"]}
            return state | {"version": 3, "numbers": numbers}
    return state


def world_content(world: World) -> dict[str, Any]:
    return {
        "tick": world.tick,
        "chance": world.chance.state,
        "player": _hero_content(world.player),
        "creatures": [
            [c.id, c.kind.value, [*c.at], [*c.centre], c.clockwise, c.tries, c.bribed]
            for c in world.creatures
        ],
        "older_selves": [
            {
                "hero": _hero_content(older.hero),
                "script": list(map(str, older.script)),
                "arrives": older.arrives,
                "departs": older.departs,
            }
            for older in world.older_selves
        ],
        "razed": sorted(map(list, world.terrain.razed)),
        "boulders": sorted(map(list, world.boulders)),
        "spawners": sorted(map(list, world.spawners)),
        "locked": sorted(map(list, world.locked)),
        "items": [[[*at], list(map(list, pile))] for at, pile in world.items.items()],
        "bombs": [[[*at], logic] for at, logic in world.bombs.items()],
        "live": sorted([[*at], since] for at, since in world.live.items()),
        "active": sorted(map(list, world.active)),
        "primed": sorted(map(list, world.primed)),
        "unrest": world.unrest,
        "born": world.born,
        "treasure_spent": world.treasure_spent,
        "won": world.won,
    } | _those_set(
        allies=[
            [c.id, c.controlled, c.at_heel] for c in world.creatures if c.controlled or c.at_heel
        ]
    )


def _hero_content(hero: Hero) -> dict[str, Any]:
    return {
        "at": [*hero.at],
        "previous": [*hero.previous],
        "health": hero.health,
        "inventory": list(map(list, hero.inventory)),
        "tries": hero.tries,
        "invisible": hero.invisible,
        "invincible": hero.invincible,
        "controlling": hero.controlling,
    } | _those_set(
        potions_waiting=[*hero.potions_waiting], treasures=hero.treasures, kills=hero.kills
    )


def _those_set(**fields: object) -> dict[str, object]:
    """What only the later rules use is left out of other saves."""
    return {name: value for name, value in fields.items() if value}
