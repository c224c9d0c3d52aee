"""A page that is played by typing at a prompt: its keys, history and completion."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from core.grid import BY_STEP
from core.terra.model.commands import Verb
from core.terra.talk.conversation import Conversation, suggestion_for
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.sheet import Sheet
from tui.terra.widgets.command_line import CommandLine


class TypingPage(Page):
    BINDINGS = [
        *keys.arrows("arrow", "Move, or aim a typed verb. In other text: earlier lines"),
        keys.CHOOSE.does("enter", "Send the line; with none typed, recall the last"),
        keys.SWITCH.does("tab", "Complete or mend the line; if empty, the next notebook"),
        keys.PREVIOUS.does("scroll(-1)", "Scroll the log"),
        keys.NEXT.does("scroll(1)", "Scroll the log"),
    ]
    DEFAULT_CSS = """
    TypingPage > #prompt, TypingPage > #entry { height: 1; }
    TypingPage #caret { width: 3; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.line = CommandLine()
        self.conversation = Conversation()

    def prompt(self) -> Text:
        """The line above the one that is typed."""
        raise NotImplementedError

    def obey(self, line: str) -> None:
        raise NotImplementedError

    def words(self) -> dict[str, Callable[[str], object]]:
        raise NotImplementedError

    def empty_line(self) -> str | None:
        """The line that enter stands for when nothing is typed. With none, it recalls."""
        raise NotImplementedError

    def switch_view(self) -> None:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield Canvas(self._paint_prompt, id="prompt")
        yield Horizontal(Canvas(self._paint_caret, id="caret"), self.line, id="entry")

    def _paint_caret(self, sheet: Sheet) -> None:
        sheet.put(1, 0, ">", self.palette.key)

    def on_mount(self) -> None:
        self.set_focus(self.line)

    def on_input_changed(self) -> None:
        """A notice was about the line before."""
        if self.notice and self.line.value:
            with self.acting():
                self.notice = Text()
        self.query_one("#prompt", Canvas).redraw()

    def _paint_prompt(self, sheet: Sheet) -> None:
        sheet.tint(Region(0, 0, sheet.width, 1), self.palette.wash("grey"))
        sheet.line(1, 0, self.prompt(), sheet.width - 2)

    def key_names(self, binding: Binding) -> list[str]:
        """Letters are typed into the line here, so only the other keys count."""
        names = self.shell.settings.keys.get(binding.id or "", binding.key).split(",")
        named = [name for name in names if len(keys.shown(name)) > 1]
        words = {keys.HELP.id: ["help"], keys.BACK.id: ["quit"], keys.SAVE.id: ["save"]}
        shown = [keys.shown(name, self.shell.glyph_set).replace("page", "pg") for name in named]
        return words.get(binding.id or "", []) + shown or ["(none)"]

    def hint_words(self) -> dict[keys.Key, str]:
        enter = self.empty_line() or "send"
        return {keys.CHOOSE: enter, keys.SWITCH: "complete", keys.PREVIOUS: "log"}

    def hints(self) -> list[tuple[str, str]]:
        words = [word for word in ("map", "save") if word in self.words()]
        return [*super().hints(), ("or type", " ".join([*words, "help", "quit"]))]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Within a text, left and right belong to the cursor."""
        sideways = action == "arrow" and bool(parameters and parameters[0])
        return self.line.awaits_direction or not sideways

    def action_arrow(self, dx: int, dy: int) -> None:
        if not self.line.awaits_direction:
            self.line.recall(-dy)
            return
        direction = BY_STEP[dx, dy]
        verb = self.line.value
        self.line.put("")
        self.obey(f"{verb} {direction}".strip())

    def action_enter(self) -> None:
        if line := self.line.take() or self.empty_line():
            self.obey(line)
        else:
            self.line.recall(1)

    def action_tab(self) -> None:
        if not self.line.value:
            self.switch_view()
            return
        typed = self.line.value
        fits = self.line.complete([*Verb, *self.words()])
        if self.line.value == typed and (mended := suggestion_for(typed, self.words())):
            self.line.put(mended)
        elif len(fits) > 1:
            self.tell("  ".join(fits))

    def action_back(self) -> None:
        asked, self.conversation.question = self.conversation.question, None
        if not (self.line.take() or (asked and asked.verb)):
            self.close()
