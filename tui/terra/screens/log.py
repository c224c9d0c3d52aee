"""The message-log screen. It knows the public set-up and the messages, and nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from rich.text import Text
from textual import events
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.widget import Widget

from core.errors import Refused, unknown
from core.terra import Command, Message, Notebook
from core.terra.bots.routes import way_to_life
from core.terra.model.commands import PRIVATE_VERBS, Verb
from core.terra.model.locations import Terrain
from core.terra.model.messages import MessageKind
from core.terra.model.things import NotebookLevel, Setup
from core.terra.model.wording import introduction
from core.terra.notebook.pencil import Pencil
from core.terra.referee.tally import Phase
from core.terra.talk.conversation import suggestion_for
from core.terra.talk.words import words_in
from core.text import quoted
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.rows import cycled
from tui.kit.sheet import Sheet
from tui.terra import preferences
from tui.terra.binder import Binder
from tui.terra.folding import LogEntry
from tui.terra.lesson import lesson_on_screen
from tui.terra.looks import PENCIL, Looks
from tui.terra.reading import reading
from tui.terra.screens.notebook import NotebookPage
from tui.terra.screens.typing_page import TypingPage
from tui.terra.slips import WARNING, SlipCatcher
from tui.terra.tips import tip_for
from tui.terra.widgets.map_painter import room_for
from tui.terra.widgets.message_log import MessageLog
from tui.terra.widgets.notebook_panel import paint_notebook
from tui.terra.widgets.roster import paint_roster, prompt

_NARROWEST_LOG, _NARROWEST_NOTEBOOK = 43, 36
_SHORTCUTS = {"seek": "   (enter seeks a Hospital)", "end": "   (enter ends the turn)"}
_VERDICTS = {True: "your guess was right.", False: "your guess was wrong, and is rubbed out."}


class LogPage(TypingPage):
    """A subclass says who plays at this keyboard, carries commands out, and calls `hear`."""

    HEADING = "TerraIncognita"
    DEFAULT_CSS = """
    LogPage #table { height: 1fr; }
    LogPage #talk { width: 1fr; padding: 0 1; }
    """

    def __init__(self, setup: Setup, mine: Sequence[str]) -> None:
        super().__init__()
        self.setup, self.mine = setup, mine
        self.notebook = Notebook(setup, joining=setup.notebook is NotebookLevel.FULL)
        self.tally = self.notebook.tally
        self.pencils = {name: Pencil() for name in setup.names}
        self.looks = Looks(self, setup)
        self.journal = MessageLog(self.looks)
        self.journal.add(LogEntry(introduction(setup)))
        if setup.about:
            self.journal.add(LogEntry(setup.about, hue="cyan"))
        goal = "" if setup.about else "Find the treasure, then the exit. "
        self.journal.add(LogEntry(f"{goal}Type 'help' for the rules."))
        self.speaker = mine[0] if mine else ""  # Of the people at this keyboard, the last to play.
        self._owner = self.speaker or setup.names[0]
        # What is drawn. With the level off, it is a notebook that hears nothing.
        self._paper = Notebook(setup) if setup.notebook is NotebookLevel.OFF else self.notebook
        self._slips = SlipCatcher(self.notebook)
        self._panel = Canvas(self._paint_notebook)
        self._notebook_shown = True
        self._holding = False  # Does a turn wait after the move, for the concrete?
        self._tips_given: set[str] = set()
        self._ended_at = 0  # messages heard at the last automatic 'end', so that it goes once

    def send(self, commands: list[Command]) -> None:
        """Have the referee carry out commands for `speaker`."""
        raise NotImplementedError

    def reveal(self) -> None:
        raise NotImplementedError

    def pencil_changed(self) -> None:
        """The moment to save `pencils`."""

    def score(self) -> str:
        """The wins in a series of games, to be shown when this one ends."""
        return ""

    def notes(self) -> Mapping[str, str]:
        bots = {seat.name: str(seat.bot) for seat in self.setup.seats if seat.bot}
        return bots | ({self.mine[0]: "you"} if bots and len(self.mine) == 1 else {})

    def words(self) -> dict[str, Callable[[str], object]]:
        """What can be typed to the screen and not to the referee. Each gets the line's rest."""
        return {
            "map": lambda _: self.app.push_screen(NotebookPage(self._binder, self.pencil_changed)),
            "mark": self._mark,
            "seek": lambda _: self._seek(),
            "notebook": self._toggle_notebook,
            "log": self._filter_log,
            "hold": self._toggle_holding,
            "reveal": lambda _: self.reveal(),
            "quit": lambda _: self.close(),
        }

    def hear(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.notebook.hear(message)
            self.journal.hear(message)
            self._remark_on(message)
            if message.kind is MessageKind.TURN or self.tally.outcome:
                self.notice = Text()  # A refusal was about the turn before.
            if message.kind is MessageKind.TURN and message.player in self.mine:
                self.conversation.question = None
            if self.tally.turn in self.mine and self.tally.turn != self.speaker:
                self._owner = self.speaker = str(self.tally.turn)
        for name, pencil in self.pencils.items():
            for right in pencil.settle(self._paper.atlas):
                self.journal.add(LogEntry(f"{name}, {_VERDICTS[right]}", name, PENCIL))
        if self.turn_is_idle:
            self.call_later(self._end_the_turn)

    def _remark_on(self, message: Message) -> None:
        if message.kind is MessageKind.REVIVED and message.player in self.mine:
            self.ignore_keys_under_way()  # Enter may be held down, to seek.
        for name in self.mine:
            if message.player in (name, ""):
                tip = tip_for(message, name, self.notebook)
                if tip and tip not in self._tips_given:
                    self._tips_given.add(tip)
                    self.journal.add(LogEntry(tip))
        if message.kind in (MessageKind.ESCAPED, MessageKind.DRAWN) and (score := self.score()):
            self.journal.add(LogEntry(f"Score: {score}.", hue="yellow"))

    @property
    def turn_is_idle(self) -> bool:
        """The player has moved, and has not asked to be given time for the concrete."""
        return self._has_moved and not self._holding

    @property
    def _has_moved(self) -> bool:
        return self.tally.turn in self.mine and self.tally.phase is Phase.POST_MOVE

    def _end_the_turn(self) -> None:
        if self.turn_is_idle and self._ended_at != self.notebook.heard:
            self._ended_at = self.notebook.heard
            with self.acting():
                self.send([Command(Verb.END)])

    @property
    def _binder(self) -> Binder:
        return Binder(self._paper, self._owner, self.setup.notebook, self._pencil)

    @property
    def _pencil(self) -> Pencil:
        return self.pencils[self.speaker or self.setup.names[0]]

    def body(self) -> Iterable[Widget]:
        roster = Canvas(self._paint_roster)
        roster.styles.height = len(self.setup.seats) + bool(self.tally.dragon) + 1
        yield Horizontal(Vertical(roster, self.journal, id="talk"), self._panel, id="table")
        yield from super().body()

    def on_mount(self) -> None:
        self._notebook_shown = preferences.recall(self.shell.store).notebook

    def redraw(self) -> None:
        width, height = self.app.size
        most = Region(0, 0, width - max(_NARROWEST_LOG, width * 2 // 5), height - 5)
        # In the Wilds the other fragments can use all the room that there is.
        needed = (
            most.width
            if self.setup.rules.wild
            else room_for(self.setup.width, self.setup.height, most)
        )
        self._panel.styles.width = max(needed, _NARROWEST_NOTEBOOK)
        blank = self.setup.notebook is NotebookLevel.OFF and not self._pencil
        self._panel.display = self._notebook_shown and not blank
        self.journal.reader = self.speaker
        super().redraw()

    def heading(self) -> str:
        return " · ".join(filter(None, [self.HEADING, self.setup.name]))

    def about(self) -> Text:
        return self.looks.lesson(lesson_on_screen(self.setup, self.words()))

    def status(self) -> str:
        return f"Round {self.tally.round} of {self.setup.round_limit}"

    def hint_words(self) -> dict[keys.Key, str]:
        return dict.fromkeys(keys.ARROWS if self.tally.turn else (), "move") | super().hint_words()

    def _paint_roster(self, sheet: Sheet) -> None:
        rule = sheet.height - 1
        paint_roster(sheet, self.looks, self.tally, self.notes())
        sheet.put(0, rule, "─" * sheet.width, self.palette.faint)
        if only := self.journal.only:
            sheet.line(2, rule, f" only {only}; 'log' shows all ", sheet.width - 2)

    def _paint_notebook(self, sheet: Sheet) -> None:
        area = Region(0, 0, sheet.width, sheet.height)
        paint_notebook(sheet, area, self.looks, self._binder)
        sheet.button(area, self.switch_view)

    def prompt(self) -> Text:
        line, palette = self.conversation.meant(self.line.value), self.palette
        if line.strip() and not self._own_word(line)[0]:
            if read := reading(line, self.words(), self.tally, self.speaker, palette):
                return read
        elif not line and (question := self.conversation.question) and question.verb:
            asked = f"{question.verb.title()} which way?", palette.key
            return Text.assemble(asked, (" An arrow answers, and esc takes it back.", palette.dim))
        mine, rematch = self.tally.turn in self.mine, "rematch" in self.words()
        shortcut = _SHORTCUTS.get(self.empty_line() or "", "")
        return prompt(self.looks, self.tally, mine, rematch).append(shortcut, palette.dim)

    def empty_line(self) -> str | None:
        if self.tally.outcome:
            return "reveal"
        if self._has_moved:
            return "end"
        if not (player := self.tally.turn) or player not in self.mine:
            return None
        if self._can_seek:
            return "seek"
        is_in_a_pit = self.tally.players[player].terrain is Terrain.PIT
        return "pass" if self.tally.stuck or is_in_a_pit else None

    def action_scroll(self, pages: int) -> None:
        self.journal.scroll_pages(pages)

    def switch_view(self) -> None:
        """A player sees the others' pages only if the table's rule gives the full notebook."""
        if self.setup.notebook is NotebookLevel.FULL or not self.mine:
            self._owner = cycled(self.setup.names, self._owner, 1)

    def obey(self, line: str) -> None:
        self.journal.show_end()
        word, rest = self._own_word(self.conversation.meant(line))
        if word:
            self.conversation.question = None
            self.words()[word](rest)
            return
        commands = self.conversation.hear(line, also=self.words())
        private = [command.verb for command in commands if command.verb in PRIVATE_VERBS]
        if public := [command for command in commands if command.verb not in private]:
            self._play(public)
        if Verb.STATUS in private:
            self._tell_status()
        if Verb.HELP in private:
            self.action_help()

    def _tell_status(self) -> None:
        knows = self.speaker and not self._binder.blank
        place = [self.notebook.whereabouts(self.speaker)] if knows else []
        for sentence in *self.tally.status(), *place:
            self.journal.add(LogEntry(sentence, hue="cyan"))

    def _own_word(self, line: str) -> tuple[str, str]:
        """The word of the screen's that a line begins with, if any, and the rest of the line."""
        word, _, rest = line.strip().partition(" ")
        word = word.lower()
        if word == "q" and not rest:
            return "quit", ""
        # "hold position" is a phrase of the referee's.
        if word in self.words() and next(words_in(line)).text == word:
            return word, rest.strip()
        wants_the_map = "map" in line.lower() and suggestion_for(line, self.words()) == "map"
        return "map" if wants_the_map else "", ""

    def _play(self, commands: list[Command]) -> None:
        speaker = self.speaker
        notebook_on = self._notebook_shown and not self._binder.blank
        if notebook_on and self._slips.catches(speaker, commands):
            self.ignore_keys_under_way()
            raise Refused(WARNING)
        self.send(commands)
        if self.speaker != speaker:
            self.ignore_keys_under_way()

    def is_stray(self, key: events.Key, previous: events.Key | None) -> bool:
        """An arrow tapped twice must not play for the next person, or run through a warning."""
        repeated = previous is not None and key.key == previous.key and not key.is_printable
        return super().is_stray(key, previous) and repeated

    @property
    def _can_seek(self) -> bool:
        """It goes by the player's own notebook, so it gives nothing away."""
        is_a_ghost = self.tally.turn == self.speaker and self.tally.players[self.speaker].ghost
        return is_a_ghost and not self._binder.blank

    def _seek(self) -> None:
        if not self._can_seek:
            raise Refused("'seek' is for a ghost with a notebook, on its turn")
        side = way_to_life(self.notebook, self.speaker)
        self._play([Command(Verb.GO, side) if side else Command(Verb.PASS)])

    def _mark(self, text: str) -> None:
        binder = self._binder
        if binder.blank:
            raise Refused("with the notebook off, 'map' gives you paper and a pencil")
        fragment = binder.fragments()[0]
        binder.pencil.write(self._paper.atlas, fragment, binder.here.tile, text)
        self.pencil_changed()

    def _toggle_holding(self, wish: str) -> None:
        self._holding = _switched(self._holding, wish)
        waits = "waits after your move" if self._holding else "ends with your move"
        self.tell(f"While you carry concrete, the turn {waits}.")
        self._end_the_turn()

    def _toggle_notebook(self, wish: str) -> None:
        if self.setup.notebook is NotebookLevel.OFF and not self._pencil:
            raise Refused("the notebook is off at this table; 'map' gives you paper and a pencil")
        self._notebook_shown = _switched(self._notebook_shown, wish)
        preferences.remember(self.shell.store, notebook=self._notebook_shown)

    def _filter_log(self, wanted: str) -> None:
        names = {name.casefold(): name for name in self.setup.names} | {"": "", "all": ""}
        if wanted.casefold() not in names:
            raise Refused(unknown("player", wanted, self.setup.names))
        self.journal.only = names[wanted.casefold()]


def _switched(now: bool, wish: str) -> bool:
    """'on', 'off', or with no word the opposite of `now`."""
    if wish.lower() not in ("", "on", "off"):
        raise Refused(f"add 'on' or 'off', not {quoted(wish)}")
    return wish.lower() == "on" if wish else not now
