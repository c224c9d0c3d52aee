"""The box at the end of a fight. It stands low, so that the survivors stay in view."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.binding import Binding
from textual.geometry import Region

from core.errors import Refused
from tui.battle.commentary import headline, story
from tui.kit import keys
from tui.kit.dialogs import Dialog
from tui.kit.rows import Listing, Row
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View

if TYPE_CHECKING:
    from tui.battle.screens.fight import FightPage

WIDTH = 80
ADVICE_LINES = 2


class ResultBox(Dialog, Listing):
    """The fight's own keys go on working through it."""

    ABOUT = "The fight is over. Its report and its replay can also be opened later."
    BINDINGS = [
        keys.TIP.does("retry", "Make the best change and fight again", "try the change"),
        keys.INFO.does("report", "Read the report"),
        keys.RETRY.does("again", "Watch it again"),
        keys.SAVE.does("save", "Save it, to watch later"),
        keys.PREVIOUS.does("wind(-1000)", "A second back", "rewind"),
        keys.STEP_BACK.does("wind(-1)", "One tick back"),
    ]

    def __init__(self, fight: "FightPage") -> None:
        super().__init__()
        replay, billing, coach = fight.replay, fight.billing, fight.coach
        self.add_class("low")
        self._title, self._go_on, self._fight = headline(replay, billing), billing.go_on, fight
        self._story = wrapped(f"{story(replay, billing)} {billing.stakes}".strip(), WIDTH - 4)[:4]
        self._coach = coach if coach and coach.needed else None
        self._retry_asked = False

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(self._go_on, self.action_back),
            Row("Read the report", self.action_report),
            Row("Watch it again", self.action_again),
            Row("Save it, to watch later", self.action_save),
        ]
        if self._coach and self._coach.retry:
            label = f"Make that change and fight again ({self.key_name(keys.TIP)})"
            rows.insert(1, Row(label, self.action_retry))
        return rows

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "retry":
            return bool(self._coach and self._coach.retry)
        return super().check_action(action, parameters)

    def explained_bindings(self) -> list[Binding]:
        """The help leaves out the keys that this box has no use for."""
        bindings = super().explained_bindings()
        return [each for each in bindings if self.check_action(each.action.partition("(")[0], ())]

    def box_size(self) -> tuple[int, int]:
        advice = ADVICE_LINES if self._coach else 0
        return WIDTH, len(self._story) + advice + len(self.rows()) + 3

    def on_mount(self) -> None:
        if self._coach:
            self._coach.consult(self, self._advised)

    def action_back(self) -> None:
        self.answer(self._fight.action_back)

    def action_report(self) -> None:
        self.answer(self._fight.report_and_return)

    def action_again(self) -> None:
        self.answer(partial(self._fight.action_replay, "restart"))

    def action_save(self) -> None:
        self.answer(self._fight.action_save)

    def action_wind(self, ticks: int) -> None:
        self.answer(partial(self._fight.action_replay, "step", ticks))

    def action_retry(self) -> None:
        """If the search is still on, the fight begins when it ends."""
        coach = self._coach
        if self.is_thinking():
            self._retry_asked = True
        elif coach and coach.retry and coach.advice:
            self.answer(self._fight.action_back)
            if isinstance(beneath := self.app.screen, View):
                with beneath.acting():
                    coach.retry(coach.advice.change)
        else:
            raise Refused("There is no change to try.")

    def _advised(self) -> None:
        if self._retry_asked and self.watched:
            self.action_retry()

    def paint(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, self._title)
        for y, line in enumerate(self._story, inside.y):
            sheet.line(inside.x, y, line)
        # Long advice runs on into the blank line above the rows.
        below = Region(inside.x, inside.y + len(self._story), inside.width, ADVICE_LINES + 1)
        if coach := self._coach:
            thinking = self.is_thinking()
            ink = self.palette.dim if thinking else self.palette.ink("yellow")
            waiting = " The fight begins when it is found." * (self._retry_asked and thinking)
            sheet.paragraph(below, self.notice or Text(coach.words(self) + waiting, ink))
        rows = len(self.rows())
        self.list.paint(sheet, inside.shrink((inside.height - rows, 0, 0, 0)), self.palette)
