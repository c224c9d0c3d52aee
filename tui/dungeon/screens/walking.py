"""The keys of any Dungeon game: steps, menus and travel."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from textual.timer import Timer

from core.dungeon.forecasts import likely_killer
from core.dungeon.model.commands import MOVES, WAIT, Command, Move
from core.dungeon.model.world import World
from core.dungeon.rules.legal import interactions
from core.dungeon.travel import Halt, Why, reason
from core.dungeon.view import beings
from core.errors import Refused
from core.grid import BY_STEP, Tile
from tui.dungeon.explain import forecast_in_full
from tui.dungeon.screens.map_page import MapPage
from tui.dungeon.screens.menus import Menus
from tui.dungeon.widgets.map_view import MapView
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row

_STRIDE = 0.035  # seconds

_WHILE_LOOKING = {"step", "confirm", "look", "travel", "landmark", "help", "back", "save"}


class Walk(Protocol):
    """A trip of either kind: through a whole world, or by what the Descent's player knows."""

    def next_move(self, knowledge: Any, /) -> Move | Halt: ...

    def halt_after(self, before: Any, knowledge: Any, events: Any, /) -> Halt | None: ...


class _Journey(NamedTuple):
    walk: Walk
    targets: Collection[Tile]
    key: keys.Key


class WalkingPage(MapPage):
    BINDINGS = [
        *keys.arrows("step", "Walk, or move the cursor", "move"),
        keys.GO.does("wait", "Wait a tick"),
        keys.CHOOSE.does("confirm", "Bribe or smash; with the cursor, travel there", "interact"),
        keys.USE.does("menu('use')", hint="use"),
        keys.BROWSE.does("menu('build')", "Build", hint="build"),
        keys.REWIND.does("menu('rewind')", "Use a time turner", "rewind"),
        keys.GO_TO.does("exit", "Go to the exit", hint="exit"),
        keys.MOVE.does("travel", "Travel to a tile", hint="travel"),
        keys.RESUME.does("resume"),
        keys.NEXT.does("landmark(1)", "Cursor to the next thing", "next thing"),
        keys.PREVIOUS.does("landmark(-1)", "Cursor to the thing before"),
    ]
    HINT_ORDER: tuple[keys.Key, ...] = ()  # The most useful, after the arrows. The rest follow.

    def __init__(self) -> None:
        super().__init__()
        self._stride: Timer | None = None
        self._trip: _Journey | None = None
        self._barred: object = None
        """What the player knew when an enemy last barred the way. Asking again then attacks."""

    @property
    def world(self) -> World:
        """As far as the player knows it."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        return self.world.over

    @property
    def is_travelling(self) -> bool:
        return self._stride is not None

    def knowledge(self) -> object:
        """What this page's trips go by."""
        raise NotImplementedError

    def trip_to(self, targets: Collection[Tile], key: keys.Key, fight: bool) -> Walk:
        """`key` is the one that asked for it."""
        raise NotImplementedError

    def advance(self, command: Command) -> Sequence[object]:
        """Play a command, and return what happened."""
        raise NotImplementedError

    def show_ending(self) -> None:
        raise NotImplementedError

    def menus(self) -> Menus:
        return Menus(self.outlook(), self.play)

    def idle(self) -> set[keys.Key]:
        """The keys that can do nothing now."""
        return self.menus().idle()

    def after_exploring(self) -> str:
        return f"{self.key_name(keys.GO_TO)} goes to the exit." if self.world.terrain.exits else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in _WHILE_LOOKING if self.cursor else True

    def hint_words(self) -> dict[keys.Key, str]:
        words = super().hint_words()
        if self.cursor:
            words[keys.CHOOSE] = "travel there"
            shown = [*keys.ARROWS, keys.CHOOSE, keys.NEXT, keys.HELP, keys.BACK]
        elif self.is_over:
            words[keys.CHOOSE] = "go on"
            shown = [
                keys.CHOOSE,
                keys.UNDO,
                keys.RETRY,
                keys.INFO,
                keys.SWITCH,
                keys.HELP,
                keys.BACK,
            ]
        else:
            idle = self.idle() | {keys.NEXT}
            shown = [key for key in (*keys.ARROWS, *self.HINT_ORDER, *words) if key not in idle]
        return {key: words[key] for key in shown if key in words}

    def play(self, command: Command) -> Sequence[object]:
        self.halt()
        return self._play(command)

    def halt(self) -> None:
        super().halt()
        self.stop_thinking()
        self._stop_walking()

    def forget_trip(self) -> None:
        self._trip = self.cursor = None

    def set_out(self, targets: Collection[Tile], key: keys.Key = keys.RESUME) -> None:
        """Walk to the nearest target, or explore if there is none. `key` goes on after a stop."""
        self.halt()
        if self.is_over:
            self.show_ending()
            return
        trip = self.trip_to(targets, key, fight=self._barred is self.knowledge())
        self._trip = _Journey(trip, targets, key)
        if isinstance(first := trip.next_move(self.knowledge()), Halt):
            if first.why is not Why.ARRIVED:
                self._offer_a_fight(first)
                raise Refused(self.explained(first, key))
            self.cursor = None
            return
        self.cursor = None
        self._stride = self.set_interval(_STRIDE, self._take_a_step)

    def action_step(self, dx: int, dy: int) -> None:
        if self.cursor:
            self.move_cursor(dx, dy)
        elif self.is_over:
            self.show_ending()
        else:
            self.halt()
            if not self._asks_first(move := MOVES[BY_STEP[dx, dy]]):
                self._play(move)

    def action_wait(self) -> None:
        if self.is_over:
            self.show_ending()
        else:
            self.play(WAIT)

    def action_menu(self, name: str) -> None:
        self.halt()
        if self.is_over:
            self.show_ending()
        else:
            getattr(self.menus(), name)()

    def action_confirm(self) -> None:
        if self.cursor:
            self.set_out([self.cursor])
        else:
            self.action_menu("interact")

    def action_travel(self) -> None:
        if self.cursor:
            self.set_out([self.cursor])
        else:
            self.action_look()

    def action_explore(self) -> None:
        self.set_out((), keys.ONWARD)

    def action_resume(self) -> None:
        if not self._trip:
            raise Refused("There is no journey to go on with.")
        self.set_out(self._trip.targets, self._trip.key)

    def action_back(self) -> None:
        if self.cursor or self._stride:
            self.halt()
            self.cursor = None
        else:
            self.close()

    def on_map_view_pointed(self, message: MapView.Pointed) -> None:
        """The left button travels, and any other looks."""
        if self.watched:
            self.tell("")
            with self.acting():
                if message.button == 1:
                    self.set_out([message.at])
                else:
                    self.halt()
                    self.cursor = message.at

    def _play(self, command: Command) -> Sequence[object]:
        happened = self.advance(command)
        self.map.flare(happened)
        return happened

    def _asks_first(self, step: Move) -> bool:
        world = self.world
        if not (killer := likely_killer(world, step)):
            return False
        enemy = next(seen for seen in beings(world) if seen.thing.kind is killer)
        forecast = forecast_in_full(world, killer, enemy.thing.at)
        text = f"This step would probably be your last. {self.outlook().name(enemy)}: {forecast}"
        rows = [Row("Hold back", lambda: None), Row("Step anyway", partial(self.play, step))]
        self.app.push_screen(
            Choice("A deadly fight", text, rows, width=72, sudden=True).add_class("low")
        )
        return True

    def _stop_walking(self) -> None:
        if self._stride:
            self._stride.stop()
            self._stride = None

    def _take_a_step(self) -> None:
        with self.acting():
            if not (self._trip and self._stride and self.watched) or self.is_over:
                self._stop_walking()
                return
            (trip, _, key), before = self._trip, self.knowledge()
            move = trip.next_move(before)
            if isinstance(move, Halt):
                self._stop_for(move, key)
            elif self._asks_first(move):
                self._stop_walking()
            else:
                happened = self._play(move)
                if halt := trip.halt_after(before, self.knowledge(), happened):
                    self._stop_for(halt, key)

    def _stop_for(self, halt: Halt, key: keys.Key) -> None:
        self._stop_walking()
        if halt.why is Why.ARRIVED or self.is_over or not self._trip:
            self._trip = None
        else:
            self._offer_a_fight(halt)
            self.tell(f"Stopped: {self.explained(halt, key)}")

    def _offer_a_fight(self, halt: Halt) -> None:
        """If an enemy bars the way, the next trip from here goes through it."""
        if halt.why is Why.IN_THE_WAY:
            self._barred = self.knowledge()
            self.ignore_keys_under_way()  # A key that is held down must not attack.

    def explained(self, halt: Halt, key: keys.Key) -> str:
        """The reason, and what to do about it."""
        name = self.key_name(key)
        can_bribe = halt.kind in interactions(self.world).values()
        bribe = f"{self.key_name(keys.CHOOSE)} bribes it, and " * can_bribe
        advice = {
            Why.TOO_CLOSE: f"{bribe}{name} goes on.",
            Why.NOTHING_LEFT: self.after_exploring(),
            Why.NO_WAY: "",
            Why.IN_THE_WAY: f"{name} fights it, and {self.key_name(keys.GO)} waits.",
        }
        return f"{reason(halt)}. {advice.get(halt.why, f'{name} goes on.')}"
