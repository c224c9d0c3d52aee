"""The Dungeon's screen."""

from collections import deque
from contextlib import suppress
from functools import partial

from textual import events
from textual.timer import Timer

from core.dungeon import Dungeon
from core.dungeon.advice import warnings, way_to
from core.dungeon.formats.catalogue import built_in
from core.dungeon.formats.mapfile import read_level
from core.dungeon.generator import endless_floor
from core.dungeon.model.commands import MOVES, WAIT, Command
from core.dungeon.model.events import Event, Happened, What
from core.dungeon.model.world import World
from core.dungeon.solver import Solution, solve_from
from core.dungeon.solver.attempt import Step
from core.dungeon.solver.unwinnable import doom
from core.errors import Refused
from core.grid import Tile
from core.saves import NotSaved, Snapshot
from core.text import counted
from tui.dungeon import keys as own
from tui.dungeon import puzzles
from tui.dungeon.progress import record_win
from tui.dungeon.run import Run
from tui.dungeon.screens import endings
from tui.dungeon.screens.journal import Journal
from tui.dungeon.screens.menus import Menus
from tui.dungeon.travel import interrupts, landmarks
from tui.dungeon.widgets.scene import Scene
from tui.dungeon.wording import advice, capital, rules_name
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.game_page import GamePage
from tui.kit.rows import Row, cycled
from tui.kit.sheet import Sheet

_STRIDE = 0.05  # seconds, while travelling
_STEPS = {(direction.dx, direction.dy): move for direction, move in MOVES.items()}
_MAY_DOOM = {What.PUSHED, What.SPENT, What.UNLOCKED, What.EXPLODED, What.TELEPORTED, What.PICKED_UP}
_WHILE_LOOKING = {"step", "confirm", "look", "travel", "landmark", "help", "back", "save"}


class PlayPage(GamePage):
    ABOUT = (
        "Meet the goal in the sidebar. Walk over things to pick them up, into boulders to push "
        "them and into enemies to fight. Nothing moves until you do, and any move can be undone. "
        "Look explains every tile and forecasts a fight. Click a tile to travel there."
    )
    BINDINGS = [
        *keys.arrows("step", "Walk, or move the cursor", "move"),
        keys.GO.does("wait", "Wait a tick"),
        # These four are hinted at only while they can do something, so they come first.
        keys.CHOOSE.does("confirm", "Bribe or smash; with the cursor, travel there", "interact"),
        own.USE.does("menu('use')", hint="use"),
        own.BUILD.does("menu('build')", hint="build"),
        own.REWIND.does("menu('rewind')", hint="rewind"),
        own.LOOK.does("look", hint="look"),
        keys.TIP.does("hint", "Hint: the next step", "hint"),
        keys.UNDO.does("undo", hint="undo"),
        own.TRAVEL.does("travel", hint="travel"),
        keys.NEXT.does("landmark(1)", "Cursor to the next thing", "next thing"),
        keys.PREVIOUS.does("landmark(-1)", "Cursor to the thing before"),
        keys.SWITCH.does("journal", "Journal: goal, pack and log", "journal"),
        keys.RETRY.does("retry", "Start again", "retry"),
    ]

    def __init__(self, run: Run, *, trial: bool = False) -> None:
        """A `trial` is the editor's test: it leaves no autosave."""
        super().__init__()
        self._trial = trial
        self._stride: Timer | None = None
        self._fewest_moves: dict[str, int] = {}
        self._take(run)

    def on_screen_resume(self) -> None:
        if self.run.puzzle:
            self._fewest_moves = puzzles.fewest_moves(self.shell.store)

    def _take(self, run: Run) -> None:
        self.run, self.scene = run, Scene(self)
        self.cursor: Tile | None = None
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

    def paint(self, sheet: Sheet) -> None:
        self.scene.paint(sheet, self.run, self.cursor, bool(self._doom))

    def warn(self, message: str) -> None:
        super().warn(capital(message))  # The rules give their reasons as phrases.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in _WHILE_LOOKING if self.cursor else True

    def hints(self) -> list[tuple[str, str]]:
        """Only the keys that can do something now."""
        *hints, help_, back = super().hints()
        if self.cursor:
            words = {"move": "move", "interact": "travel there", "next thing": "next thing"}
            return [*((key, words[word]) for key, word in hints if word in words), help_, back]
        idle = Menus(self, self.world, self.play).idle() | {"next thing"}
        return [*(hint for hint in hints if hint[1] not in idle), help_, back]

    def play(self, command: Command) -> list[Event]:
        self._halt()
        return self._advance(command)

    def action_step(self, dx: int, dy: int) -> None:
        if self.cursor:
            self.cursor = self.cursor[0] + dx, self.cursor[1] + dy
        else:
            self.play(_STEPS[dx, dy])

    def action_wait(self) -> None:
        self.play(WAIT)

    def action_menu(self, name: str) -> None:
        self._halt()
        if self.world.over:
            self._show_ending()
        else:
            getattr(Menus(self, self.world, self.play), name)()

    def action_confirm(self) -> None:
        if self.cursor:
            self._travel_to(self.cursor)
        else:
            self.action_menu("interact")

    def action_look(self) -> None:
        self._halt()
        self.cursor = None if self.cursor else self.world.player.at

    def action_travel(self) -> None:
        if self.cursor:
            self._travel_to(self.cursor)
        else:
            self.action_look()

    def action_landmark(self, step: int) -> None:
        self._halt()
        tiles = landmarks(self.world)
        self.cursor = cycled(tiles, self.cursor if self.cursor in tiles else tiles[0], step)

    def action_journal(self) -> None:
        self.app.push_screen(Journal(self.run))

    def action_undo(self) -> None:
        self._halt()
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
        self._halt()
        if self.world.over:
            self._show_ending()
        elif self._plan:
            self.tell(advice(*self._plan[0]))
        else:
            self.tell("Thinking…")
            now = self.run.game.now
            self.think(lambda stop: solve_from(now, stop=stop), self._hint_found)

    def action_back(self) -> None:
        if self.cursor or self._stride:
            self._halt()
            self.cursor = None
        else:
            self.close()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """The left button travels, and any other looks."""
        at = self.scene.board.tile_at(event.screen_x, event.screen_y - 1)
        if at and self.watched:
            self.tell("")
            with self.acting():
                if event.button == 1:
                    self._travel_to(at)
                else:
                    self._halt()
                    self.cursor = at

    def _advance(self, command: Command) -> list[Event]:
        happened = self.run.play(command)
        if self._plan and self._plan.popleft().command != command:
            self._plan.clear()
        self._keep()
        if self.world.over:
            self._show_ending(just_now=True)
        elif any(isinstance(event, Happened) and event.what in _MAY_DOOM for event in happened):
            earlier, self._doom = self._doom, doom(self.world)
            if self._doom and not earlier:
                self._offer_undo(self._doom)
        return happened

    def _keep(self) -> None:
        if self.world.over:
            self.drop_autosave()
        elif not self._trial:
            self.autosave()

    def _halt(self) -> None:
        """Whatever was under way was for the world as it stood."""
        self.stop_thinking()
        if self._stride:
            self._stride.stop()
            self._stride = None

    def _travel_to(self, target: Tile) -> None:
        self._halt()
        if target != self.world.player.at and not way_to(self.world, target):
            raise Refused("There is no clear way to that tile.")
        self.cursor = None
        self._stride = self.set_interval(_STRIDE, partial(self._travel_on, target))

    def _travel_on(self, target: Tile) -> None:
        with self.acting():
            before = self.world
            going = self._stride and self.watched and not before.over
            direction = way_to(before, target) if going and before.player.at != target else None
            if direction is None:
                self._halt()
                return
            happened = self._advance(MOVES[direction])
            if self.world.player.at == target or interrupts(before, self.world, happened):
                self._halt()

    def _hint_found(self, solution: Solution) -> None:
        self.tell("")
        if solution.steps:
            self._plan = deque(solution.steps)
            self.tell(advice(*self._plan[0]))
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
        self.app.push_screen(endings.dead_end(reason, self._undo_to_hope, self._restart))

    def _undo_to_hope(self) -> None:
        self.action_undo()
        with suppress(Refused):
            while self._doom:
                self.run.undo()
                self._doom = doom(self.world)
        self._keep()

    def _restart(self) -> None:
        self._begin(self.run.again())

    def _begin(self, run: Run) -> None:
        self._halt()
        self.tell("")
        self._take(run)
        self._keep()

    def _show_ending(self, just_now: bool = False) -> None:
        if self.world.dead:
            self.app.push_screen(endings.death(self, self.run, self.action_undo, self._restart))
            return
        try:
            best = self._record_win() if just_now else None
            remark = endings.against_best(self.run, best)
        except NotSaved as failure:
            remark = f"Progress was not saved: {failure}."
        self.app.push_screen(
            endings.victory(self, self.run, remark, self._onward(), self.action_undo, self._restart)
        )

    def _record_win(self) -> int | None:
        """Returns the earlier best."""
        store, run = self.shell.store, self.run
        if run.puzzle:
            return puzzles.record_moves(store, run.puzzle, run.game.moves)
        return record_win(store, run)

    def _next_puzzle(self, source: puzzles.Source) -> None:
        game, source = puzzles.following(source, self.run.game.config)
        self._begin(Run(game, puzzle=source))

    def _onward(self) -> Row | None:
        run, mode, names = self.run, self.run.game.mode, list(built_in())
        if run.puzzle and not run.puzzle.is_last and self.session.may_use_files:
            return Row("Next level", partial(self._next_puzzle, run.puzzle))
        if run.endless:
            return Row("Go deeper", partial(self._descend, run.endless[0], run.endless[1] + 1))
        if run.built_in not in names[:-1]:
            return None
        name = names[names.index(run.built_in) + 1]
        level = read_level(built_in()[name])
        following = Run(Dungeon(level, mode, run.game.seed), name)
        return Row(f"Next: {level.name}", partial(self._begin, following))

    def _descend(self, seed: int, floor: int) -> None:
        mode = self.run.game.mode
        self.tell("Digging…")
        self.think(
            lambda _: endless_floor(seed, floor, mode),
            lambda game: self._begin(Run(game, endless=(seed, floor))),
            topic="dig",
        )
