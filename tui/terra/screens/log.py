"""The message-log screen. It knows the public set-up and the messages, and nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from rich.text import Text
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from core.errors import Refused, unknown
from core.grid import DIRECTIONS
from core.terra import Command, Message, Notebook, parse
from core.terra.model.commands import Verb
from core.terra.model.things import Setup
from core.terra.model.wording import introduction
from core.terra.referee.tally import Phase
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet
from tui.terra.lesson import lesson
from tui.terra.looks import Looks
from tui.terra.widgets.command_line import CommandLine
from tui.terra.widgets.journal import Entry, Journal
from tui.terra.widgets.map_painter import room_for
from tui.terra.widgets.notebook_panel import NotebookPage, paint_notebook
from tui.terra.widgets.roster import paint_roster, prompt

_NARROWEST_LOG, _NARROWEST_NOTEBOOK = 43, 36
_ARGUMENTS = {"notebook": " on|off", "log": " PLAYER", "save": " NAME"}


class LogPage(Page):
    """A subclass says who plays at this keyboard, carries commands out, and calls `hear`."""

    HEADING = "TerraIncognita"
    BINDINGS = [
        *keys.arrows(
            "arrow", "Move; after a verb, aim it; in other text, up and down recall", "move"
        ),
        keys.CHOOSE.does(
            "enter", "Send the line. On an empty one: end the turn, or recall the last", "recall"
        ),
        keys.SWITCH.does(
            "tab", "Complete the word; on an empty line, the next notebook", "complete"
        ),
        keys.PREVIOUS.does("scroll(-1)", "Scroll the log", "log"),
        keys.NEXT.does("scroll(1)", "Scroll the log"),
    ]
    DEFAULT_CSS = """
    LogPage > Horizontal { height: 1; }
    LogPage #caret { width: 3; }
    """

    def __init__(self, setup: Setup, mine: Sequence[str]) -> None:
        super().__init__()
        self.setup, self.mine = setup, mine
        self.notebook = Notebook(setup)
        self.tally = self.notebook.tally
        self.looks = Looks(self, setup)
        self.journal = Journal(self.looks)
        self.journal.add(Entry(introduction(setup)))
        self.journal.add(Entry("Find the treasure, then the exit. Type 'help' for the rules."))
        self.line = CommandLine()
        self.speaker = mine[0] if mine else ""  # Of the people at this keyboard, the last to play.
        self._owner = self.speaker or setup.names[0]
        self._notebook_shown = True

    def send(self, commands: list[Command]) -> None:
        """Have the referee carry out commands for `speaker`."""
        raise NotImplementedError

    def reveal(self) -> None:
        raise NotImplementedError

    def notes(self) -> Mapping[str, str]:
        return {seat.name: seat.bot for seat in self.setup.seats if seat.bot}

    def words(self) -> dict[str, Callable[[str], object]]:
        """What can be typed to the screen and not to the referee. Each gets the line's rest."""
        return {
            "notebook": self._toggle_notebook,
            "map": lambda _: self.app.push_screen(NotebookPage(self.notebook, self._owner)),
            "log": self._filter_log,
            "reveal": lambda _: self.reveal(),
            "quit": lambda _: self.close(),
        }

    def hear(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.notebook.hear(message)
            self.journal.hear(message)
            if self.tally.turn in self.mine and self.tally.turn != self.speaker:
                self._owner = self.speaker = str(self.tally.turn)

    def body(self) -> Iterable[Widget]:
        yield Canvas(self.paint, id="body")
        yield Horizontal(Canvas(self._paint_caret, id="caret"), self.line)

    def _paint_caret(self, sheet: Sheet) -> None:
        sheet.put(1, 0, ">", self.palette.key)

    def on_mount(self) -> None:
        self._notebook_shown = self.shell.store.recall("terra").get("notebook") is not False
        self.set_focus(self.line)

    def about(self) -> Text:
        words = ", ".join(f"{word}{_ARGUMENTS.get(word, '')}" for word in self.words())
        text = Text(
            "\n".join([*lesson(self.setup.rules), f"More words: {words}."]), self.palette.text
        )
        text.highlight_regex(r"(?m)^  [a-z].{13}|(?<=More words:).*", self.palette.key)
        text.highlight_regex(r"(?m)^  [A-Z].{13}", self.palette.title)
        return text

    def status(self) -> str:
        return f"Round {self.tally.round} of {self.setup.round_limit}"

    def paint(self, sheet: Sheet) -> None:
        width, height = sheet.width, sheet.height - 1
        if self._notebook_shown:
            most = Region(0, 0, width - max(_NARROWEST_LOG, width * 2 // 5), height)
            side = max(room_for(self.setup.width, self.setup.height, most), _NARROWEST_NOTEBOOK)
            width -= side
            area = Region(width, 0, side, height)
            paint_notebook(sheet, area, self.looks, self.notebook, self._owner)
            sheet.button(area, self._next_notebook)
        seats = len(self.setup.seats)
        paint_roster(sheet, Region(1, 0, width - 2, seats), self.looks, self.tally, self.notes())
        sheet.put(1, seats, "─" * (width - 2), self.palette.faint)
        if only := self.journal.only:
            sheet.line(3, seats, f" only {only}; 'log' shows all ", width - 4)
        self.journal.paint(sheet, Region(1, seats + 1, width - 2, height - seats - 1))
        sheet.tint(Region(0, height, sheet.width, 1), self.palette.wash("grey"))
        sheet.line(1, height, prompt(self.looks, self.tally, self.tally.turn in self.mine))

    def key_names(self, binding: Binding) -> list[str]:
        """Letters are typed into the line here, so only the other keys count."""
        names = self.shell.settings.keys.get(binding.id or "", binding.key).split(",")
        named = [name for name in names if len(keys.shown(name)) > 1]
        words = {keys.HELP.id: ["help"], keys.BACK.id: ["quit"], keys.SAVE.id: ["save"]}
        shown = [keys.shown(name, self.shell.glyph_set).replace("page", "pg") for name in named]
        return words.get(binding.id or "", []) + shown or ["(none)"]

    def hints(self) -> list[tuple[str, str]]:
        enter = "reveal" if self.tally.outcome else "end" if self._has_moved else "recall"
        shown = {"move": "move", "recall": enter, "complete": "complete", "log": "log"}
        words = [word for word in ("map", "save") if word in self.words()]
        return [
            *((key, shown[word]) for key, word in super().hints() if word in shown),
            ("type", " ".join([*words, "help", "quit"])),
        ]

    @property
    def _has_moved(self) -> bool:
        return self.tally.turn in self.mine and self.tally.phase is Phase.POST_MOVE

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Within a text, left and right belong to the cursor."""
        return action != "arrow" or not (parameters and parameters[0]) or self.line.awaits_direction

    def action_arrow(self, dx: int, dy: int) -> None:
        if not self.line.awaits_direction:
            self.line.recall(-dy)
            return
        direction = next(side for side in DIRECTIONS if (side.dx, side.dy) == (dx, dy))
        verb = self.line.value.strip() or "go"
        self.line.put("")
        self._obey(f"{verb} {direction}")

    def action_enter(self) -> None:
        if line := self.line.take():
            self._obey(line)
        elif self.tally.outcome:
            self.reveal()
        elif self._has_moved:
            self._obey("end")
        else:
            self.line.recall(1)

    def action_tab(self) -> None:
        if not self.line.value:
            self._next_notebook()
        elif len(fits := self.line.complete([*Verb, *self.words()])) > 1:
            self.tell("  ".join(fits))

    def action_scroll(self, pages: int) -> None:
        self.journal.scroll(pages)

    def action_back(self) -> None:
        if not self.line.take():
            self.close()

    def on_mouse_scroll_up(self) -> None:
        with self.acting():
            self.journal.scroll(-0.25)

    def on_mouse_scroll_down(self) -> None:
        with self.acting():
            self.journal.scroll(0.25)

    def _obey(self, line: str) -> None:
        self.journal.follow()
        word, _, rest = ("quit" if line.lower() in ("q", "exit") else line).partition(" ")
        if word.lower() in self.words():
            self.words()[word.lower()](rest.strip())
            return
        commands = parse(line, also=self.words())
        private = [command.verb for command in commands if command.verb in (Verb.STATUS, Verb.HELP)]
        if len(private) < len(commands):
            self.send([command for command in commands if command.verb not in private])
        if Verb.STATUS in private:
            for sentence in self.tally.status():
                self.journal.add(Entry(sentence))
        if Verb.HELP in private:
            self.action_help()

    def _next_notebook(self) -> None:
        self._owner = cycled(self.setup.names, self._owner, 1)

    def _toggle_notebook(self, wish: str) -> None:
        self._notebook_shown = {"on": True, "off": False}.get(
            wish.lower(), not self._notebook_shown
        )
        self.shell.store.remember("terra", {"notebook": self._notebook_shown})

    def _filter_log(self, wanted: str) -> None:
        names = {name.casefold(): name for name in self.setup.names} | {"": "", "all": ""}
        if wanted.casefold() not in names:
            raise Refused(unknown("player", wanted, self.setup.names))
        self.journal.only = names[wanted.casefold()]
