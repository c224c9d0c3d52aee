"""The screen of a level: a lesson, a map file, a floor of Endless or a Sokoban puzzle."""

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from textual.binding import Binding

from core.dungeon import Dungeon
from core.dungeon.advice import fight_on_the_way, warnings
from core.dungeon.formats.catalogue import built_in
from core.dungeon.formats.mapfile import read_level
from core.dungeon.model.commands import Build, Command, Interact, Rewind, Use, Wait
from core.dungeon.model.events import Event, Fought, Happened, What
from core.dungeon.model.world import World
from core.dungeon.progress import Endless
from core.dungeon.solver import Solution, solve_from
from core.dungeon.solver.attempt import Step
from core.dungeon.solver.unwinnable import doom
from core.dungeon.travel import Trip
from core.errors import Refused
from core.grid import Tile
from core.store.saves import Snapshot
from core.text import counted
from tui.dungeon import progress, puzzles
from tui.dungeon.run import Run
from tui.dungeon.screens import endings
from tui.dungeon.screens.walking import WalkingPage
from tui.dungeon.widgets.outlook import Outlook
from tui.dungeon.wording import advice, capital, fight_warning, rules_name
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.game_page import GamePage
from tui.kit.rows import Row

_MAY_DOOM = {What.PUSHED, What.SPENT, What.UNLOCKED, What.EXPLODED, What.TELEPORTED, What.PICKED_UP}
_KEYS = {
    Wait: keys.GO,
    Use: keys.USE,
    Build: keys.BROWSE,
    Interact: keys.CHOOSE,
    Rewind: keys.REWIND,
}

# In a puzzle only steps and pushes matter.
_NO_PUZZLE_ACTIONS = {"wait", "journal", "menu", "explore", "exit"}
_ABOUT_PUZZLES = (
    "Push a boulder onto every switch. You can push one at a time and never pull, but any move "
    "can be undone. Your fewest moves are remembered. Click a tile to travel there."
)


class PlayPage(WalkingPage, GamePage):
    ABOUT = (
        "Meet the goal in the sidebar. Walk over things to pick them up, into boulders to push "
        "them and into enemies to fight. Nothing moves until you do, and any move can be undone. "
        "The sidebar shows what each fight would cost. Click a tile to travel there."
    )
    BINDINGS = [
        keys.TIP.does("hint", "Hint: the next step", "hint"),
        keys.UNDO.does("undo", hint="undo"),
        keys.ONWARD.does("explore", "Collect the items within reach", "collect"),
        keys.RETRY.does("retry", "Start again", "retry"),
    ]
    HINT_ORDER = (
        *(keys.CHOOSE, keys.USE, keys.BROWSE, keys.REWIND, keys.INFO),
        *(keys.TIP, keys.UNDO, keys.ONWARD, keys.GO_TO, keys.SWITCH),
    )

    def __init__(self, run: Run, *, trial: bool = False) -> None:
        """A `trial` is the editor's test: it leaves no autosave."""
        super().__init__()
        self._trial = trial
        self._fewest_moves: dict[str, int] = {}
        self._take(run)

    def on_screen_resume(self) -> None:
        if self.run.puzzle:
            self._fewest_moves = puzzles.fewest_moves(self.shell.store)

    def _take(self, run: Run) -> None:
        self.run = run
        self.forget_trip()
        self._plan: deque[Step] = deque()
        self._doom = doom(self.world)
        if not run.log:
            for warning in warnings(self.world):
                run.note(f"{capital(warning)}.", "bad")
            if lesson := run.game.level.lesson:
                run.note(lesson, "lesson")

    @property
    def world(self) -> World:
        return self.run.game.world

    def about(self) -> str:
        return _ABOUT_PUZZLES if self.run.puzzle else self.ABOUT

    def heading(self) -> str:
        return f"Dungeon · {self.world.level.name or 'Test play'}"

    def status(self) -> str:
        game = self.run.game
        if self.run.puzzle:
            best = self._fewest_moves.get(self.run.puzzle.fingerprint)
            return f"Sokoban · {counted(game.moves, 'move')}" + (f" · best {best}" if best else "")
        return f"{rules_name(game)} · seed {game.seed} · tick {self.world.tick}"

    def snapshot(self) -> Snapshot:
        return self.run.snapshot()

    def outlook(self) -> Outlook:
        outlook = Outlook(self, self.world, self.run.log, bool(self._doom))
        outlook.shows_health_and_pack = not self.run.puzzle
        return outlook

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.run.puzzle and action == "confirm":
            return bool(self.cursor or self.is_over)
        unused = self.run.puzzle and action in _NO_PUZZLE_ACTIONS
        return not unused and super().check_action(action, parameters)

    def explained_bindings(self) -> list[Binding]:
        if not self.run.puzzle:
            return self.own_bindings()
        unused = {*_NO_PUZZLE_ACTIONS, "confirm"}
        used = [each for each in self.own_bindings() if each.action.partition("(")[0] not in unused]
        return [keys.CHOOSE.does("confirm", "Travel to the cursor"), *used]

    def idle(self) -> set[keys.Key]:
        targets = {keys.ONWARD: self.world.items, keys.GO_TO: self.world.terrain.exits}
        return super().idle() | {key for key, tiles in targets.items() if not tiles}

    def trip_to(self, targets: Collection[Tile], key: keys.Key, fight: bool) -> Trip:
        return Trip(targets, fight=fight)

    def knowledge(self) -> World:
        return self.world

    def action_exit(self) -> None:
        if not self.world.terrain.exits:
            raise Refused("This map has no exit.")
        self.set_out(self.world.terrain.exits, keys.GO_TO)

    def advance(self, command: Command) -> list[Event]:
        happened = self.run.play(command)
        if self._plan and self._plan.popleft().command != command:
            self._plan.clear()
        self._keep()
        if self.world.over:
            self.show_ending(just_now=True)
        elif any(isinstance(event, Happened) and event.what in _MAY_DOOM for event in happened):
            earlier, self._doom = self._doom, doom(self.world)
            if self._doom and not earlier:
                self._offer_undo(self._doom)
        return happened

    def action_undo(self) -> None:
        self.halt()
        self.run.undo()
        self._plan.clear()
        self._doom = doom(self.world)
        self._keep()

    def action_retry(self) -> None:
        if self.world.over or not self.run.game.moves:
            self._restart()
        else:
            rows = [Row("Start again", self._restart), Row("Play on", lambda: None)]
            self.app.push_screen(Choice("Start this level again?", "", rows))

    def action_hint(self) -> None:
        self.halt()
        if self.world.over:
            self.show_ending()
        elif self._plan:
            self._tell_hint()
        else:
            self.tell("Thinking…")
            now = self.run.game.now
            self.think(lambda stop: solve_from(now, stop=stop), self._hint_found)

    def _tell_hint(self) -> None:
        command, purpose = self._plan[0]
        hint = advice(command, purpose, self.key_name(_KEYS.get(type(command), keys.GO)))
        self.tell(hint)

        def add(fight: tuple[Fought, float] | None) -> None:
            if fight:
                self.tell(f"{hint} {fight_warning(*fight, purpose)}")

        self.think(partial(fight_on_the_way, self.run.game.now, list(self._plan)), add)

    def _keep(self) -> None:
        if self.world.over or not self.run.game.moves:
            self.drop_autosave()
        elif not self._trial:
            self.autosave()

    def _hint_found(self, solution: Solution) -> None:
        self.tell("")
        if solution.steps:
            self._plan = deque(solution.steps)
            self._tell_hint()
        elif self.world.level.goal is None:
            self.tell("This map has no goal, so wander as you like.")
        elif solution.verdict == "impossible":
            self._doom = solution.reason
            if self.run.game.moves and self.watched and not doom(self.run.again().game.world):
                self._offer_undo(solution.reason)
            else:
                self.warn(f"The goal cannot be met: {solution.reason}.")
        else:
            self.warn(f"No hint: {solution.reason}. There may still be a way.")

    def _offer_undo(self, reason: str) -> None:
        self.app.push_screen(endings.dead_end(reason, self._undo_until_winnable, self._restart))

    def _undo_until_winnable(self) -> None:
        self.action_undo()
        with suppress(Refused):
            while self._doom:
                self.run.undo()
                self._doom = doom(self.world)
        self._keep()

    def _restart(self) -> None:
        self.begin(self.run.again())

    def begin(self, run: Run) -> None:
        self.halt()
        self.tell("")
        self._take(run)
        self._keep()

    def show_ending(self, just_now: bool = False) -> None:
        if self.world.dead:
            self.app.push_screen(endings.death(self, self.run, self.action_undo, self._restart))
            return
        best = progress.record_win(self.shell.store, self.run) if just_now else None
        remark = endings.against_best(self.run, best)
        self.app.push_screen(
            endings.victory(self, self.run, remark, self._onward(), self.action_undo, self._restart)
        )

    def _onward(self) -> Row | None:
        """The row that leads on after a win, if anything follows."""
        run, mode, names = self.run, self.run.game.mode, list(built_in())
        if (puzzle := run.puzzle) and not puzzle.is_last and self.session.may_use_files:
            return Row("Next level", lambda: self.begin(puzzles.following(puzzle, run.game.config)))
        if run.endless:
            return Row("Go deeper", partial(self._descend, run.endless.deeper()))
        if run.built_in not in names[:-1]:
            return None
        name = names[names.index(run.built_in) + 1]
        level = read_level(built_in()[name])
        following = Run(Dungeon(level, mode, run.game.seed), name)
        return Row(f"Next: {level.name}", partial(self.begin, following))

    def _descend(self, floor: Endless) -> None:
        self.tell("Digging…")
        dig = partial(floor.dig, self.run.game.mode)
        self.think(dig, lambda game: self.begin(Run(game, endless=floor)), topic="dig")
