"""A run of the Descent: the one door through which its commands come in."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice
from typing import Any, Self

from core.batch import Stop, never
from core.chance import Chance, branch
from core.descent.arrival import VERSION, Arrival, Route, StoredDescent
from core.descent.bots import BOTS
from core.descent.commands import Act, Pick, Ready, Travel, parse_order
from core.descent.content import WAYS, DescentContent, Start, Way
from core.descent.events import Happening, News, Noticed
from core.descent.fights.stage import FightStage
from core.descent.floors.groups import promise
from core.descent.migrations import TripOf11
from core.descent.stage import Stage
from core.descent.summary import legal, summary
from core.descent.trips import Trip, why_stopped
from core.descent.view import NOTHING, Score, View
from core.dungeon.model.actors import Item, OlderSelf
from core.dungeon.model.commands import Build, Interact
from core.dungeon.model.kinds import Kind, Mode
from core.dungeon.rules.turn import after
from core.dungeon.travel import Halt
from core.errors import BadInput, Refused, unknown
from core.play.bots import Bot
from core.play.game import PLAYER, Game, Json, Result
from core.play.recording import Recording
from core.play.stored import stored_by_1_1
from core.store.forms import check_saved
from core.text import as_name, joined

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
        self.start = self._chosen()
        self._commands: list[str] = []
        kit = content.kits.get(self.start.kit)
        gifts = (*kit.gift, *kit.each_floor) if kit else ()
        self._enter(Arrival(pack=tuple(map(Item, gifts))))

    def _chosen(self) -> Start:
        """A kit that is not given is dealt by the seed."""
        kits, tiers = self.content.kits, [str(n + 1) for n in range(self.content.last_tier)]
        dealt = Chance(branch(self.seed, "kit")).pick([*kits] or [""])
        kit, tier = as_name(self.options.get("kit", dealt)), self.options.get("tier", "1")
        if kit != dealt and kit not in kits:
            raise BadInput(unknown("kit", kit, kits))
        if tier not in tiers:
            raise BadInput(unknown("tier", tier, tiers))
        return Start(kit, int(tier))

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
            what = "answer the merchant" if NOTHING in self._view.offer else "pick a boon"
            raise Refused(f"{what} first: {joined([repr(line) for line in self.legal()], 'or')}")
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
        match state:
            case {"version": 1, "recording": dict(recording), "arrival": arrival}:
                state = stored_by_1_1(recording, cls.KIND) | {"arrival": arrival}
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

    def _carry_out(self, order: Act | Pick | Ready) -> list[Happening]:
        match order:
            case Pick(number):
                view, numbers = self._view, range(1, len(self._view.offer) + 1)
                if number not in numbers:
                    choices = joined([*map(str, numbers)], "or") if numbers else ""
                    raise Refused(f"pick {choices}" if choices else "no boon is due")
                if (price := view.price(offer := view.offer[number - 1])) > view.treasure:
                    raise Refused(f"that costs {price} treasure, and you have {view.treasure}")
                return self._descend(None if offer == NOTHING else offer)
            case Ready(kind):
                if kind not in self._view.rules.dungeon.gear:
                    raise Refused("only a weapon, armour or a shield can be readied")
                if not (item := self._view.player.first(kind)):
                    raise Refused(f"you have no {kind.label}")
                self._stage.ready(item)
                self._observe()
                return [Noticed(News.READIED, kind)]
        return self._step(order)

    def _step(self, command: Act) -> list[Happening]:
        if isinstance(command, Build | Interact) and not self._view.fray:
            after(self._view.surroundings, command)  # Refusals here cannot tell of the unseen.
        happened = self._stage.play(command)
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
                    raise Refused(why_stopped(move, before))
                return [*happened, move]
            happened += (events := self.play(str(move)))
            if halt := trip.halt_after(before, self._view, events):
                return [*happened, halt]
        return happened

    def _descend(self, boon: str | None = None) -> list[Happening]:
        data, arrival, world = self.content, self._arrival, self._stage.world
        boons = (*arrival.boons, boon) if boon else arrival.boons
        old, new = (
            data.rules_for(arrival.floor + 1, each, self.start) for each in (arrival.boons, boons)
        )
        gifts = [*(data.boons[boon].gift if boon else ())]
        gifts += [kind for each in boons for kind in data.boons[each].each_floor]
        gifts += data.kits[self.start.kit].each_floor if self.start.kit else ()
        gear = new.dungeon.gear
        # A boon that makes gear last longer counts for what is carried too.
        longer = {k: (gear[k].uses or 0) - (was.uses or 0) for k, was in old.dungeon.gear.items()}
        pack = [
            item._replace(uses=item.uses + longer.get(item.kind, 0)) if item.uses else item
            for item in world.player.inventory
        ]
        if world.player.controlling and (sceptre := world.player.first(Kind.SCEPTRE)):
            pack.remove(sceptre)
        for _ in range(price := data.boons[boon].price if boon else 0):
            pack.remove(next(item for item in pack if item.kind is Kind.TREASURE))
        pack += [Item(kind, gear[kind].uses if kind in gear else None) for kind in gifts]
        grown = new.dungeon.modes[Mode.STANDARD].health - old.dungeon.modes[Mode.STANDARD].health
        self._enter(
            Arrival(
                routes=self.routes,
                way=self._view.stairs[world.player.at],
                health=max(
                    world.player.health + grown + new.descent.rest, min(1, world.player.health)
                ),
                pack=tuple(pack),
                boons=boons,
                allies=tuple(self._stage.allies()[: min(20, new.descent.allies_follow)]),
                bribes=self._stage.bribes,
                met=self._stage.kinds_met,
                kill_points=self._view.score.kills,
                commands=len(self._commands),
            )
        )
        news = News.BOUGHT if price else News.TOOK_BOON
        taken = [Noticed(news, text=data.boons[boon].name)] if boon else []
        given = (Noticed(News.GIVEN, kind, amount=n) for kind, n in Counter(gifts).items())
        return [*taken, self.greeting(), *given]

    def greeting(self) -> Noticed:
        """The news of arriving on this floor."""
        depth = self._view.depth
        return Noticed(News.ARRIVED, text=f"{depth.name}. {depth.about}", amount=self._view.floor)

    def _enter(self, arrival: Arrival) -> None:
        content, below = self.content, arrival.floor + 1
        stage = FightStage if content.descent.fights else Stage
        self._arrival, self._stage = arrival, stage(content, self.seed, arrival, self.start)
        ways = WAYS if below <= len(content.depths) else ()
        self._offers = {way: self._offer(way) for way in ways}
        self._promises = {
            way: told._replace(wares=offer[1:] if NOTHING in offer else ())
            for way, offer in self._offers.items()
            if (told := promise(content, self.seed, below, way))
        }
        self._arrival_json = arrival.model_dump(mode="json")
        self._observe()

    def _observe(self) -> None:
        arrival, stage = self._arrival, self._stage
        world, memory = stage.world, stage.memory
        began, escape = sum(route.ticks for route in arrival.routes), stage.escape
        won = bool(stage.floor.lair) and not stage.heads
        worn_out = max(began + world.tick, len(self._commands)) >= MOST_TICKS
        over = "won" if won else "dead" if world.dead or worn_out else None
        creatures = tuple(c.copy() for c in world.creatures if c.at in memory.visible)
        stairs = {at: way for at, way in stage.floor.stairs.items() if at in memory.known}
        way = stairs.get(world.player.at)
        self._view = View(
            content=self.content,
            floor=arrival.floor,
            way=arrival.way,
            tick=began + world.tick,
            floor_tick=world.tick,
            rules=stage.rules,
            player=world.player.copy(),
            boons=arrival.boons,
            offer=self._offers[way] if way and not over else (),
            score=self._score(won),
            over=over,
            killer=stage.killer,
            escape=escape and escape._replace(tick=began + escape.tick),
            start=self.start,
            promises={way: told for way, told in self._promises.items() if way in stairs.values()},
            hunters_in=stage.hunters_in,
            heads=stage.heads,
            entrance=world.level.start,
            visible=memory.visible,
            known=memory.known,
            solid=memory.solid,
            things=memory.things,
            stairs=stairs,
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
            lost=stage.lost,
            fray=stage.fray,
        )

    def _offer(self, way: Way) -> tuple[str, ...]:
        """A shrine's three boons, or a merchant's three wares."""
        content, floor, taken = self.content, self._arrival.floor, self._arrival.boons
        first: tuple[str, ...] = ()
        if floor in content.boons_after:
            boons = [b for b, boon in content.boons.items() if not (boon.price or b in taken)]
        elif floor in content.stairs[way].merchant_after:
            first, boons = (NOTHING,), [b for b, boon in content.boons.items() if boon.price]
        else:
            return ()
        boons = Chance(branch(self.seed, "boons", floor)).shuffled(boons)
        sound = (boon for boon in boons if content.allows(floor + 1, (*taken, boon), self.start))
        return *first, *islice(sound, 3)

    def _score(self, won: bool) -> Score:
        points, arrival, stage = self.content.points, self._arrival, self._stage
        player = stage.world.player
        ways = [*(route.way for route in arrival.routes), arrival.way][1:]
        heads = stage.rules.descent.boss_heads - stage.heads if stage.floor.lair else 0
        return Score(
            stairs=sum(points.stairs.get(way, 0) for way in ways),
            treasure=points.treasure * sum(item.kind is Kind.TREASURE for item in player.inventory),
            kills=arrival.kill_points + stage.kill_points + heads * points.head,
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
