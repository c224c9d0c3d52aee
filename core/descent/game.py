"""A run of the Descent: the one door through which its commands come in."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Self

from core.batch import Stop, never
from core.chance import Chance, branch
from core.descent.arrival import VERSION, Arrival, Route, StoredDescent
from core.descent.bots import BOTS
from core.descent.commands import Pick, Ready, Travel, parse_order
from core.descent.content import DescentContent
from core.descent.events import Happening, News, Noticed
from core.descent.migrations import TripOf11
from core.descent.stage import Stage
from core.descent.summary import legal, summary
from core.descent.trips import Trip
from core.descent.view import Score, View
from core.dungeon.model.actors import Item, OlderSelf
from core.dungeon.model.commands import Build, Command, Interact
from core.dungeon.model.events import Fought
from core.dungeon.model.kinds import Kind, Mode
from core.dungeon.rules.turn import after
from core.dungeon.travel import Halt, reason
from core.errors import BadInput, Refused, unknown
from core.grid import distance
from core.play.bots import Bot
from core.play.game import PLAYER, Game, Json, Result
from core.play.recording import Recording
from core.store import migrations
from core.store.forms import check_saved

MOST_TICKS = 20_000
"""A run of this length ends in death. It bounds the work of replaying one."""
_LONGEST_TRIP = 500


class Descent(Game[View]):
    KIND = "descent"
    STAGE = "floor"

    def __init__(
        self, content: DescentContent, seed: int, options: Mapping[str, str] | None = None
    ) -> None:
        self.content, self.seed, self.options = content, seed, dict(options or {})
        self._killer: Kind | None = None
        self._commands: list[str] = []
        self._enter(Arrival())

    @property
    def over(self) -> str | None:
        """None, "won" or "dead"."""
        return self._view.over

    @property
    def result(self) -> Result | None:
        return Result(PLAYER if self.over == "won" else None, self.over) if self.over else None

    @property
    def stage(self) -> int:
        return self._view.floor

    @property
    def clock(self) -> Hashable:
        return self._view.tick

    @property
    def score(self) -> int:
        return sum(self._view.score)

    @property
    def routes(self) -> tuple[Route, ...]:
        """One for each floor so far."""
        return *self._arrival.routes, self._route()

    def view(self, seat: str | None = None) -> View:
        return self._view

    def legal(self, seat: str | None = None) -> list[str]:
        return list(legal(self._view))

    def play(self, command: str, seat: str | None = None) -> list[Happening]:
        """A trip, such as "explore", is recorded as its steps."""
        order = parse_order(command)
        if self.over:
            outcome = "you have won" if self.over == "won" else "you are dead"
            raise Refused(f"the run is over: {outcome}")
        if self._view.offer and not isinstance(order, Pick):
            raise Refused("pick a boon first: 'pick 1', 'pick 2' or 'pick 3'")
        if isinstance(order, Travel):
            return self._travel(Trip([order.target] if order.target else []))
        self._commands.append(str(order))
        try:
            return self._carry_out(order)
        except Refused:
            self._commands.pop()
            raise

    def follow(self, line: str) -> list[Happening]:
        if isinstance(order := parse_order(line), Travel):
            return TripOf11(order.target).walk(self.view, self.play)
        return self.play(line)

    def bot(self, name: str, seat: str, stop: Stop = never) -> Bot[View]:
        if name not in BOTS:
            raise BadInput(unknown("bot", name, BOTS))
        return BOTS[name]()

    def copy(self) -> Self:
        twin = copy(self)
        twin._commands, twin._stage = self._commands.copy(), self._stage.copy()
        return twin

    @staticmethod
    def summarise(view: View, earlier: View | None = None) -> Json:
        return summary(view)

    def to_state(self) -> Json:
        return self.beginning.to_state(VERSION, self._commands) | {"arrival": self._arrival_json}

    @classmethod
    def from_state(
        cls, state: Json, watch: Callable[[View, Sequence[Any]], object] | None = None
    ) -> Self:
        """`watch` is told what happened on this floor, as it is played again. If a rule has been
        corrected, the floor goes on from the last command that it still allows.
        """
        state = migrations.descent_save(state)
        stored = check_saved(StoredDescent, state, "saved descent", VERSION)
        if stored.arrival.commands > len(stored.commands):
            raise BadInput("saved descent: arrival.commands: more than were recorded")
        game = cls.begin(stored.recording(cls.KIND))
        stored.arrival.check_fits(game.content)
        game._commands = list(stored.commands[: stored.arrival.commands])
        game._enter(stored.arrival)
        with suppress(Refused):
            for line in stored.commands[stored.arrival.commands :]:
                happened = game.follow(line)
                if watch:
                    watch(game._view, happened)
        return game

    @property
    def stored_content(self) -> Json:
        return self.content.to_json()

    @property
    def commands(self) -> Sequence[str]:
        return self._commands

    def stages(self) -> Iterator[object]:
        yield from ((r.way, r.ticks, round(r.health * 100), r.chart) for r in self._arrival.routes)
        view, player = self._view, self._view.player
        pack = [item.kind for item in player.inventory]
        yield view.floor_tick, player.at, round(player.health * 100), pack, self.score, view.over

    @classmethod
    def begin(cls, recording: Recording) -> Self:
        return cls(DescentContent.from_json(recording.content), recording.seed, recording.options)

    def _carry_out(self, order: Command | Pick | Ready) -> list[Happening]:
        match order:
            case Pick(number):
                if not 1 <= number <= len(self._view.offer):
                    raise Refused("pick 1, 2 or 3" if self._view.offer else "no boon is due")
                return self._descend(self._view.offer[number - 1])
            case Ready(kind):
                if kind not in self._view.rules.dungeon.gear:
                    raise Refused("only a weapon, armour or a shield can be readied")
                if not (item := self._view.player.first(kind)):
                    raise Refused(f"you have no {kind.label}")
                self._stage.ready(item)
                self._observe()
                return [Noticed(News.READIED, kind)]
        return self._step(order)

    def _step(self, command: Command) -> list[Happening]:
        if isinstance(command, Build | Interact):
            after(self._view.surroundings, command)  # Refusals here cannot tell of the unseen.
        happened = self._stage.play(command)
        if self._stage.world.dead:
            self._killer = [event.enemy for event in happened if isinstance(event, Fought)][-1]
        self._observe()
        if self._view.player.at in self._view.stairs and not self.over and not self._view.offer:
            happened += self._descend()
        return happened

    def _travel(self, trip: Trip) -> list[Happening]:
        happened: list[Happening] = []
        for steps in range(_LONGEST_TRIP):
            before = self._view
            if isinstance(move := trip.next_move(before), Halt):
                if not steps:
                    raise Refused(reason(move))
                return [*happened, move]
            happened += (events := self.play(str(move)))
            if halt := trip.halt_after(before, self._view, events):
                return [*happened, halt]
        return happened

    def _descend(self, boon: str | None = None) -> list[Happening]:
        data, arrival, world = self.content, self._arrival, self._stage.world
        boons = (*arrival.boons, boon) if boon else arrival.boons
        old, new = (data.rules_for(arrival.floor + 1, each) for each in (arrival.boons, boons))
        gifts = [*(data.boons[boon].gift if boon else ())]
        gifts += [kind for each in boons for kind in data.boons[each].each_floor]
        gear = new.dungeon.gear
        # A boon that makes gear last longer counts for what is carried too.
        longer = {k: (gear[k].uses or 0) - (was.uses or 0) for k, was in old.dungeon.gear.items()}
        pack = [
            item._replace(uses=item.uses + longer.get(item.kind, 0)) if item.uses else item
            for item in world.player.inventory
        ]
        if world.player.controlling and (sceptre := world.player.first(Kind.SCEPTRE)):
            pack.remove(sceptre)
        pack += [Item(kind, gear[kind].uses if kind in gear else None) for kind in gifts]
        grown = new.dungeon.modes[Mode.STANDARD].health - old.dungeon.modes[Mode.STANDARD].health
        allies = [
            creature.kind
            for creature in world.creatures
            if creature.bribed and distance(creature.at, world.player.at) <= new.descent.earshot
        ]
        self._enter(
            Arrival(
                routes=self.routes,
                way=self._view.stairs[world.player.at],
                health=world.player.health + grown + new.descent.rest,
                pack=tuple(pack),
                boons=boons,
                allies=tuple(allies[: new.descent.allies_follow]),
                kill_points=self._view.score.kills,
                commands=len(self._commands),
            )
        )
        taken = [Noticed(News.TOOK_BOON, text=data.boons[boon].name)] if boon else []
        return [*taken, self.greeting(), *(Noticed(News.GIVEN, kind) for kind in gifts)]

    def greeting(self) -> Noticed:
        """The news of arriving on this floor."""
        depth = self._view.depth
        return Noticed(News.ARRIVED, text=f"{depth.name}. {depth.about}", amount=self._view.floor)

    def _enter(self, arrival: Arrival) -> None:
        self._arrival, self._stage = arrival, Stage(self.content, self.seed, arrival)
        self._arrival_json = arrival.model_dump(mode="json")
        self._observe()

    def _observe(self) -> None:
        arrival, stage = self._arrival, self._stage
        world, memory = stage.world, stage.memory
        tick = sum(route.ticks for route in arrival.routes) + world.tick
        won = bool(stage.floor.lair) and not stage.heads
        worn_out = max(tick, len(self._commands)) >= MOST_TICKS
        over = "won" if won else "dead" if world.dead or worn_out else None
        creatures = tuple(c.copy() for c in world.creatures if c.at in memory.visible)
        self._view = View(
            content=self.content,
            floor=arrival.floor,
            way=arrival.way,
            tick=tick,
            floor_tick=world.tick,
            rules=stage.rules,
            player=world.player.copy(),
            boons=arrival.boons,
            offer=() if over or world.player.at not in stage.floor.stairs else self._offer(),
            score=self._score(won),
            over=over,
            killer=self._killer,
            hunters_in=stage.hunters_in,
            heads=stage.heads,
            entrance=world.level.start,
            visible=memory.visible,
            known=memory.known,
            solid=memory.solid,
            things=memory.things,
            stairs={at: way for at, way in stage.floor.stairs.items() if at in memory.known},
            rooms=tuple(stage.rooms()),
            creatures=creatures,
            older_selves=tuple(
                OlderSelf(older.hero.copy(), older.script, older.arrives, older.departs)
                for older in world.selves_about()
                if older.hero.at in memory.visible
            ),
            guards=stage.guards.intersection(creature.id for creature in creatures),
            met=stage.met,
            sleepers=memory.sleepers,
        )

    def _offer(self) -> tuple[str, ...]:
        if self._arrival.floor not in self.content.boons_after:
            return ()
        boons = [boon for boon in self.content.boons if boon not in self._arrival.boons]
        Chance(branch(self.seed, "boons", self._arrival.floor)).shuffle(boons)
        return tuple(boons[:3])

    def _score(self, won: bool) -> Score:
        points, arrival, stage = self.content.points, self._arrival, self._stage
        player = stage.world.player
        ways = [*(route.way for route in arrival.routes), arrival.way][1:]
        kills = sum(points.kills.get(stage.natives[slain], 0) for slain in stage.slain)
        heads = stage.rules.descent.boss_heads - stage.heads if stage.floor.lair else 0
        return Score(
            stairs=sum(points.stairs.get(way, 0) for way in ways),
            treasure=points.treasure * sum(item.kind is Kind.TREASURE for item in player.inventory),
            kills=arrival.kill_points + kills + heads * points.head,
            victory=points.victory + points.health * int(player.health) if won else 0,
        )

    def _route(self) -> Route:
        stage, world = self._stage, self._stage.world
        marks = {at: "#" if at in stage.memory.solid else "." for at in stage.memory.known}
        marks |= dict.fromkeys(stage.trail, "*") | dict.fromkeys(stage.battles, "x")
        marks |= dict.fromkeys(self._view.stairs, ">") | {world.level.start: "@"}
        chart = tuple(
            "".join(marks.get((x, y), "?") for x in range(stage.depth.width))
            for y in range(stage.depth.height)
        )
        health = world.player.health
        return Route(way=self._arrival.way, ticks=world.tick, health=health, chart=chart)
