"""The Descent's screen."""

from collections.abc import Collection
from functools import partial

from rich.text import Text

from core.chance import fresh_seed
from core.descent import Descent, load_content
from core.descent.commands import Order, Pick, Ready
from core.descent.events import Happening
from core.descent.trips import Trip, why_stopped
from core.descent.view import NOTHING
from core.descent.view import View as Sight
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.world import World
from core.dungeon.rules.items import spare_gear
from core.dungeon.travel import Halt, Why, reason
from core.errors import Refused
from core.grid import Tile
from core.records import unusual
from core.text import counted
from tui import games
from tui.descent.destinations import where_to
from tui.descent.ending import EndPage
from tui.descent.outlook import DescentOutlook
from tui.descent.played import Played
from tui.descent.wording import fate, hindsight, named, offered
from tui.dungeon import glyphs
from tui.dungeon.log import Line, Log
from tui.dungeon.screens.walking import WalkingPage
from tui.dungeon.widgets.pictures import icon
from tui.dungeon.wording import the
from tui.keeper import Recorder, origin
from tui.kit import dialogs, keys
from tui.kit.dialogs import Card, Choice
from tui.kit.game_page import ONE_LIFE, GamePage
from tui.kit.rows import Row


class DescentPage(WalkingPage, GamePage):
    ABOUT = (
        "Go down ten floors and slay the Elder Hydra. You have one life, and no undo. Health comes "
        "back only a little on the stairs, and you hit as hard as you are healthy, so pick your "
        "fights: the sidebar shows what each would cost. Sleepers (zZ) wake when you come near. "
        "Stay too long on a floor, and hunters come after you."
    )
    BINDINGS = [
        keys.ONWARD.does("explore", "Explore and loot, until there is a choice to make", "explore"),
        keys.GO_TO.does(
            "exit", "Go to the stairs or a room; or hurry to find the stairs", "stairs"
        ),
        keys.USE.does("menu('use')", "Use a potion or a bomb, or change weapons", "use"),
        ONE_LIFE,
    ]
    HINT_ORDER: tuple[keys.Key, ...] = (
        keys.CHOOSE,
        keys.ONWARD,
        keys.GO_TO,
        keys.USE,
        keys.BROWSE,
        keys.REWIND,
        keys.INFO,
        keys.SWITCH,
    )

    def __init__(self, game: Descent, log: Log | None = None) -> None:
        super().__init__()
        self.keeper, self.played = Recorder(game), Played(game, log or Log())

    def on_mount(self) -> None:
        if not self.game.view().tick:
            explore, hurry = self.key_name(keys.ONWARD), self.key_name(keys.GO_TO)
            text = (
                f"One life, no undo. {explore} explores and loots; {hurry} hurries to find stairs."
            )
            self.played.log.add(Line(0, 0, text, "lesson"))
        self.call_after_refresh(self.show_ending)

    @property
    def game(self) -> Descent:
        return self.played.game

    @property
    def world(self) -> World:
        return self.game.view().surroundings

    @property
    def is_over(self) -> bool:
        return bool(self.game.over or self.game.view().offer)

    def heading(self) -> str:
        return f"The Descent · {self.played.heading()}"

    def packs(self) -> tuple[str, ...]:
        return unusual(self.game.content)

    def status(self) -> str:
        tier = f"tier {self.game.start.tier} · " * (self.game.start.tier > 1)
        return f"{tier}{origin(self.game)} · tick {self.game.view().tick}"

    def outlook(self) -> DescentOutlook:
        return DescentOutlook(self, self.game.view(), self.played.log)

    def knowledge(self) -> Sight:
        return self.game.view()

    def trip_to(self, targets: Collection[Tile], key: keys.Key, fight: bool) -> Trip:
        return Trip(targets, fight=fight, hurry=key is keys.GO_TO)

    def explained(self, halt: Halt, key: keys.Key) -> str:
        sight = self.game.view()
        if halt.why is Why.FOUND:
            text = f"you have found the {sight.rooms[-1].name}. {self.key_name(key)} goes on."
        elif sight.in_danger:
            text = f"{why_stopped(halt, sight)}, so it is move by move."
        else:
            text = super().explained(halt, key).replace(reason(halt), why_stopped(halt, sight))
        return named(text, sight)

    def hint_words(self) -> dict[keys.Key, str]:
        words = super().hint_words()
        if keys.GO_TO in words:
            words[keys.GO_TO] = "go to" if self._knows_where_to_go() else "hurry"
        return words

    def idle(self) -> set[keys.Key]:
        return super().idle() - ({keys.USE} if spare_gear(self.world) else set())

    def advance(self, command: Order) -> list[Happening]:
        floor = self.game.view().floor
        happened = self.played.play(str(command))
        self.autosave()
        if self.game.view().floor != floor:
            self.forget_trip()
            self.ignore_keys_under_way()
            return []  # A flare would show at its place on the floor above.
        self.show_ending()
        return happened

    def after_exploring(self) -> str:
        sight, key = self.game.view(), self.key_name(keys.GO_TO)
        match [room.name for room in sight.rooms]:
            case []:
                return f"{key} goes to the stairs."
            case [name]:
                way = "on, or back to" if sight.stairs else "to"
                return f"{key} goes {way} the {name}."
            case names:
                return f"{key} goes on, or back to {counted(len(names), 'room')}."

    def action_menu(self, name: str) -> None:
        if name != "use" or self.is_over:
            super().action_menu(name)
            return
        self.halt()
        self.menus().use([self._ready_row(kind) for kind in spare_gear(self.world)])

    def action_exit(self) -> None:
        if self.is_over:
            self.show_ending()
        elif self._knows_where_to_go() or self._cannot_hurry():
            self.halt()
            self.app.push_screen(where_to(self, self.game.view(), self._go_to))
        else:
            self.set_out((), keys.GO_TO)

    def _knows_where_to_go(self) -> bool:
        sight = self.game.view()
        return sight.knows_both_stairs or any(room.name == "lair" for room in sight.rooms)

    def _cannot_hurry(self) -> bool:
        """One stair is known, and something bars the way to the other."""
        sight = self.game.view()
        return bool(sight.stairs) and isinstance(Trip(hurry=True).next_move(sight), Halt)

    def _go_to(self, at: Tile, hint: str) -> None:
        log, hint = self.played.log, named(hint, self.game.view())
        if hint and all(line.text != hint for line in log.latest(3)):
            log.add(Line(0, self.game.view().tick, hint, "lesson"))
        self.set_out([at])

    def _ready_row(self, kind: Kind) -> Row:
        label = Text.assemble(icon(self, kind), f" Ready {the(kind)}")
        text = self.outlook().about(Thing(kind, (0, 0)))
        return Row(label, partial(self.advance, Ready(kind)), "takes no time", about=text)

    def show_ending(self) -> None:
        """Of the run, or of a floor whose stairs hold an offer."""
        sight = self.game.view()
        offers = [offered(sight, offer) for offer in sight.offer]
        if sight.over:
            self.app.push_screen(self._ending())
        elif NOTHING in sight.offer:
            rows = [
                Row(name, partial(self._buy, n), price, about=about)
                for n, (name, price, about) in enumerate(offers, 1)
            ]
            text = f"You have left this floor, with {sight.treasure} treasure. Buy one thing?"
            later = partial(self.tell, "There is no way back up. Any move asks the merchant again.")
            box = Choice("A merchant on the stairs", text, rows, later, 64, sudden=True)
            self.app.push_screen(box)
        elif offers:
            cards = [Card(name, about) for name, _, about in offers]
            title = "A shrine on the stairs offers a boon"
            self.app.push_screen(dialogs.Pick(title, cards, lambda n: self.advance(Pick(n))))

    def _buy(self, number: int) -> None:
        try:
            self.advance(Pick(number))
        except Refused:
            self.show_ending()
            raise

    def _begin_anew(self) -> None:
        """On the same tier, and with today's content unless this run had packs."""
        game = self.game
        content = game.content if unusual(game.content) else load_content()
        tier = {"tier": game.options["tier"]} if "tier" in game.options else {}
        page = games.ALL[Descent.KIND].module("entry").page
        self.app.switch_screen(page(Descent(content, fresh_seed(), tier), asks_kit=True))

    def _show_the_route(self) -> None:
        self.show_ending()  # To come back to.
        self.app.push_screen(EndPage(self.game))

    def _ending(self) -> Choice:
        sight = self.game.view()
        sign = glyphs.TROPHY if sight.over == "won" else glyphs.DEAD_PLAYER
        tone = "bad" if sight.fray else "battle"
        battles = [line.text for line in self.played.log.latest(8) if line.tone == tone]
        text = f"Score {sum(sight.score)}, after {counted(sight.tick, 'tick')}."
        text += f"\n{battles[-1]}" if battles and sight.over == "dead" else ""
        text += f"\n{hindsight(sight)}" if hindsight(sight) else ""
        for rule in sight.content.tiers[sight.start.tier - 1 :][: sight.over == "won"]:
            text += f"\nTier {sight.start.tier + 1} adds: {rule.about}"
        rows = [
            Row("See the score and the route", self._show_the_route),
            Row("Begin a new run", self._begin_anew),
            Row("Leave", self.close),
        ]
        title = f"{self.glyph(sign)} {fate(self.game)}"
        return Choice(title, text, rows, width=72, sudden=True).add_class("low")
