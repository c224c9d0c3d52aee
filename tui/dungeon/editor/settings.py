"""The level's name, lesson, goal and spawns, and the rules that it is tested by."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.geometry import Region

from core.dungeon.formats.configfile import ConfigFile
from core.dungeon.formats.draft import Draft
from core.dungeon.model.goals import goal_text, parse_goal
from tui.dungeon.editor.document import Document
from tui.dungeon.screens.choose_rules import choose_rules
from tui.kit.dialogs import Choice, Dialog, Prompt
from tui.kit.rows import Listing, Row
from tui.kit.sheet import Sheet
from tui.kit.view import View

Edit = Callable[[Draft], object]

_USUAL_GOALS = "exit", "treasure", "boulders", "enemies", "treasure and exit", "boulders and exit"
_NO_GOAL = "none: a sandbox"


def goal_name(draft: Draft) -> str:
    return goal_text(draft.goal) if draft.goal else _NO_GOAL


def choose_goal(view: View, draft: Draft, edit: Edit) -> None:
    def choose(text: str) -> None:
        edit(draft.with_goal(parse_goal(text) if text else None))

    now = goal_text(draft.goal) if draft.goal else ""
    ask = partial(Prompt, "Goal, such as: exit and (treasure or enemies)", choose, now)
    rows = [Row(text, partial(choose, text)) for text in _USUAL_GOALS]
    rows += [Row(_NO_GOAL, partial(choose, ""))]
    rows += [Row("Type another…", lambda: view.app.push_screen(ask()))]
    choice = Choice("Goal", "", rows)
    choice.list.index = _USUAL_GOALS.index(now) if now in _USUAL_GOALS else 0
    view.app.push_screen(choice)


class LevelSettings(Dialog, Listing):
    ABOUT = "Each change is made at once, and the editor's undo takes it back."

    def __init__(self, document: Document, edit: Edit, rules_changed: Callable[[], object]) -> None:
        super().__init__()
        self._document, self._edit, self._rules_changed = document, edit, rules_changed

    def box_size(self) -> tuple[int, int]:
        return 66, 12

    def rows(self) -> Sequence[Row]:
        draft, config = self._document.draft, self._document.config
        return [
            Row("Name", self._ask_name, draft.name or "none", about="The level's title."),
            Row(
                "Lesson",
                self._ask_lesson,
                draft.lesson or "none",
                about="A line of advice, shown as the level begins.",
            ),
            Row("Goal", partial(choose_goal, self, draft, self._edit), goal_name(draft)),
            Row(
                "Creatures appear",
                value="yes" if draft.spawns else "no",
                change=lambda _: self._edit(draft.with_spawns(not draft.spawns)),
                about="Whether spiders, hydras and mercenaries turn up by themselves. Spawners "
                "and the creatures that you paint work either way.",
            ),
            Row(
                "Test by",
                partial(choose_rules, self, self._document.path, self._take_rules),
                f"the {2023 if config else 2021} rules",
                about="For test-play and the solver. It is not written into the map file.",
            ),
        ]

    def paint(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, "Level settings").shrink((1, 0, 0, 0))
        self.list.paint(sheet, inside, self.palette)
        if row := self.list.current:
            below = Region(inside.x, inside.bottom - 3, inside.width, 2)
            sheet.paragraph(below, Text.assemble(row.about, style=self.palette.dim))

    def _ask_name(self) -> None:
        draft = self._document.draft
        self._ask("Name", draft.name, lambda name: draft.with_words(name, draft.lesson))

    def _ask_lesson(self) -> None:
        draft = self._document.draft
        self._ask("Lesson", draft.lesson, partial(draft.with_words, draft.name))

    def _ask(self, title: str, text: str, change: Callable[[str], Draft]) -> None:
        self.app.push_screen(Prompt(title, lambda new: self._edit(change(new)), text, longest=300))

    def _take_rules(self, file: ConfigFile | None) -> None:
        self._document.test_by(file)
        self._rules_changed()
        if file and file.remarks:
            self.warn(f"Config: {file.remarks[0]}.")
