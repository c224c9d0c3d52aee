"""The screen of a blow-by-blow run: aiming, and the guards against a key too many."""

from functools import partial

from rich.text import Text
from textual import events
from textual.binding import Binding

from core.descent import Descent
from core.descent.commands import Act, Bash, Fire, Order, Throw
from core.descent.events import Happening
from core.descent.fights.aiming import first_aim, targets, tile_of
from core.descent.fights.fray import Deed, Did, Fray
from core.descent.fights.verbs import DRINK, after, check, is_bump, options
from core.descent.trips import DANGER, why_stopped
from core.dungeon.model.commands import WAIT, Interact, Move, Use
from core.dungeon.model.events import Fought, Happened, What
from core.dungeon.model.kinds import Kind
from core.dungeon.travel import Halt
from core.errors import Refused
from core.grid import distance, step
from core.store.saves import Save
from tui.descent.fights.outlook import BASH, FIRE, THROW, FightOutlook, alarm_style
from tui.descent.play import DescentPage
from tui.dungeon.log import Log
from tui.keeper import Recorder
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row, cycled
from tui.screens.saves import resumed

_VERBS: dict[str, tuple[type, keys.Key]] = {
    "fire": (Fire, FIRE),
    "throw": (Throw, THROW),
    "bash": (Bash, BASH),
    "bribe": (Interact, keys.CHOOSE),
    "drink": (Use, keys.USE),
}


def page_for(game: Descent, log: Log | None = None, asks_kit: bool = False) -> DescentPage:
    if not game.view().fray:
        return DescentPage(game, log)
    return DescentFightPage(game, log, asks_kit)


class DescentFightPage(DescentPage):
    ABOUT = (
        "Go down ten floors and slay the Elder Hydra, with one life and no undo. Walk into a "
        "creature to strike it; one beside you strikes back. A heavy attack marks its tiles, with "
        "its damage, and lands on whoever is there after your next move. Under DANGER, the sidebar "
        "gives the harm of each step (KO kills), and HITS marks one that strikes now. "
        "Fire, throw and bash show their outcome first, and the same "
        "key confirms. A blow on the sleeping or stunned counts double. Look at a creature to "
        "learn its habit. Stairs restore a little health. Stay too long on a floor, and hunters "
        "come after you."
    )
    BINDINGS = [
        FIRE.does("aim('fire')", "Fire an arrow", "fire"),
        THROW.does("aim('throw')", "Throw a bomb", "throw"),
        BASH.does("aim('bash')", "Bash with the shield", "bash"),
        keys.USE.does("aim('drink')", "Drink a potion", "drink"),
        keys.CHOOSE.does("confirm", "Bribe; with the cursor, confirm or travel", "bribe"),
    ]
    HINT_ORDER = keys.CHOOSE, FIRE, THROW, BASH, keys.USE, *DescentPage.HINT_ORDER

    def __init__(self, game: Descent, log: Log | None = None, asks_kit: bool = False) -> None:
        super().__init__(game, log)
        self._aimed: Act | None = None
        self._asks_kit = asks_kit and len(game.content.kits) > 1

    def on_mount(self) -> None:
        if self._asks_kit:
            self.call_after_refresh(self._ask_kit)

    @property
    def fray(self) -> Fray:
        fray = self.game.view().fray
        assert fray
        return fray

    @property
    def aim(self) -> Act | None:
        """The move that the cursor stands for."""
        return self._aimed if self.cursor else None

    def outlook(self) -> FightOutlook:
        return FightOutlook(self, self.game.view(), self.played.log, self.aim)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "aim" or (action != "menu" and super().check_action(action, parameters))

    def explained_bindings(self) -> list[Binding]:
        return [each for each in self.own_bindings() if not each.action.startswith("menu")]

    def idle(self) -> set[keys.Key]:
        can = {type(act) for act in options(self.fray)}
        idle = {key for verb, key in _VERBS.values() if verb not in can}
        return idle | (
            {keys.ONWARD, keys.GO_TO, keys.MOVE} if self.game.view().in_danger else set()
        )

    def hint_words(self) -> dict[keys.Key, str]:
        if aim := self.aim:
            arrows = dict.fromkeys(() if aim == DRINK else keys.ARROWS, "aim")
            return {dict(_VERBS.values())[type(aim)]: "confirm", **arrows, keys.BACK: "cancel"}
        words = super().hint_words()
        if self.game.view().in_danger and not (self.cursor or self.is_over):
            return dict.fromkeys(keys.ARROWS, "move") | {keys.GO: "wait"} | words
        return words

    def is_stray(self, key: events.Key, previous: events.Key | None) -> bool:
        """In a fight, a key that is held down does not repeat."""
        repeats = previous and previous.key == key.key and not self.cursor
        is_quick = previous and key.time - previous.time < self.shell.reaction_seconds / 4
        is_held = bool(repeats and is_quick and self.game.view().in_danger)
        return super().is_stray(key, previous) or is_held

    def advance(self, command: Order) -> list[Happening]:
        was_safe, self.cursor = not self.game.view().in_danger, None
        happened = super().advance(command)
        is_own_bomb = isinstance(command, Throw) and not self.game.view().menaces
        if was_safe and self.game.view().in_danger and not (self.is_over or is_own_bomb):
            self.ignore_keys_under_way()
            self._sound_the_alarm()
        return [*happened, *filter(None, map(_as_a_flare, happened))]

    def _stop_for(self, halt: Halt, key: keys.Key) -> None:
        super()._stop_for(halt, key)
        if halt == DANGER:
            self._sound_the_alarm()

    def _sound_the_alarm(self) -> None:
        text = f" DANGER: {why_stopped(DANGER, self.game.view())}. Keys typed ahead are dropped. "
        self.notice = Text(text, alarm_style(self))

    def _asks_first(self, move: Move) -> bool:
        if self.game.view().in_danger and is_bump(self.fray, move):
            is_door = step(self.fray.at, move.direction) in self.fray.ground.doors
            if not (is_door and self.world.player.first(Kind.KEY)):
                raise Refused(f"That way is shut. {self.key_name(keys.GO)} waits a tick.")
        return self._asks_before_dying(move)

    def _asks_before_dying(self, act: Act) -> bool:
        fray = self.fray
        if not self.game.view().in_danger or (later := after(fray, act)).health > 0:
            return False
        others = (other for other in options(fray) if not is_bump(fray, other))
        if not (safe := [other for other in others if after(fray, other).health > 0]):
            return False
        cost = f"It costs {later.harm} health, and you have {fray.health}."
        text = f"{cost} You would live through '{safe[0]}'."
        rows = [Row("Think again", lambda: None), Row("Do it anyway", partial(self.advance, act))]
        self.app.push_screen(
            Choice("This move kills you", text, rows, sudden=True).add_class("low")
        )
        return True

    def action_back(self) -> None:
        """In a fight this key mostly cancels an aim, so one too many must not close the game."""
        if self.cursor or self.is_over or not self.game.view().in_danger:
            super().action_back()
        else:
            rows = [Row("Fight on", lambda: None), Row("Leave", self.close)]
            self.app.push_screen(Choice("Leave in mid-fight?", "Continue resumes it.", rows))

    def action_wait(self) -> None:
        if self.is_over or not self._asks_before_dying(WAIT):
            super().action_wait()

    def action_aim(self, word: str) -> None:
        """The key that took aim also confirms."""
        if self.is_over:
            self.show_ending()
        elif (aim := self.aim) and isinstance(aim, _VERBS[word][0]):
            self._carry_out(aim)
        else:
            self.halt()
            self._point(first_aim(self.fray, _VERBS[word][0]))

    def action_confirm(self) -> None:
        if aim := self.aim:
            self._carry_out(aim)
        elif self.cursor:
            super().action_confirm()
        else:
            self.action_aim("bribe")

    def action_look(self) -> None:
        self._aimed = None
        super().action_look()

    def action_travel(self) -> None:
        if not self.aim:
            self._aimed = None
            super().action_travel()

    def halt(self) -> None:
        super().halt()
        if self._aimed:
            self._aimed = self.cursor = None

    def action_landmark(self, step: int) -> None:
        if (aim := self.aim) and (acts := targets(self.fray, type(aim))):
            self._point(cycled(acts, aim, step) if aim in acts else acts[0])
        else:
            super().action_landmark(step)

    def move_cursor(self, dx: int, dy: int) -> None:
        """A bomb is aimed tile by tile. The other moves go from target to target."""
        aim, here = self.aim, self.cursor
        if not (aim and here):
            super().move_cursor(dx, dy)
        elif isinstance(aim, Throw):
            self._point(Throw((here[0] + dx, here[1] + dy)))
        else:
            tiles = {act: tile_of(self.fray, act) for act in targets(self.fray, type(aim))}
            acts = [a for a, (x, y) in tiles.items() if (x - here[0]) * dx + (y - here[1]) * dy > 0]
            ahead = here[0] + dx, here[1] + dy
            self._point(min(acts, key=lambda act: distance(tiles[act], ahead), default=aim))

    def _point(self, act: Act) -> None:
        self._aimed, self.cursor = act, tile_of(self.fray, act)

    def _carry_out(self, act: Act) -> None:
        check(self.fray, act)
        self.halt()
        if not self._asks_before_dying(act):
            self.map.flare(self.advance(act))

    def _ask_kit(self) -> None:
        kits = self.game.content.kits.items()
        rows = [Row(kit.name, partial(self._begin_as, name), about=kit.about) for name, kit in kits]
        assert isinstance(self.keeper, Recorder)
        if not self.keeper.record_to and (save := self.shell.store.latest_autosave(Descent.KIND)):
            rows.append(
                Row("Continue the last run", partial(self._go_on, save), about=save.progress)
            )
        self.app.push_screen(Choice("Who goes down?", "", rows, self.close, width=64))

    def _go_on(self, save: Save) -> None:
        self.app.switch_screen(resumed(self.shell.store, save))

    def _begin_as(self, kit: str) -> None:
        game = self.game
        page = DescentFightPage(Descent(game.content, game.seed, {**game.options, "kit": kit}))
        assert isinstance(page.keeper, Recorder)
        assert isinstance(self.keeper, Recorder)
        page.keeper.record_to = self.keeper.record_to
        self.app.switch_screen(page)


def _as_a_flare(event: Happening) -> Happening | None:
    """The Dungeon's event that lights up the map in the same way."""
    if isinstance(event, Deed) and event.did is Did.BLAST:
        return Happened(What.EXPLODED, Kind.BOMB, event.at)
    if isinstance(event, Deed) and event.did is Did.HURT:
        return Fought(Kind.PLAYER, event.at, (), 0)
    return None
