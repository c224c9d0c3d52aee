"""The review: the rounds in a list, the chosen one on the board, and a note below."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from time import thread_time

from rich.text import Text
from textual.geometry import Region
from textual.widget import Widget

from core.batch import Stop
from core.battle.model.board import Side
from core.errors import Refused
from core.warband.army import Band, Tile, across
from core.warband.fight import Fight
from core.warband.insight.difference import difference
from core.warband.match import Match
from core.warband.review.findings import Review, Task
from core.warband.review.turns import Turn
from tui.battle.widgets.board import BoardColumn, BoardRow, Piece, Placing, PlacingBoard
from tui.battle.widgets.sidebar import Panel, Sidebar
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.palette import Hue
from tui.kit.sheet import Sheet
from tui.warband import review_wording, wording
from tui.warband.fights import billing, fight_screen
from tui.warband.insight_wording import BLAMED, PRAISED
from tui.warband.shop.camp import pieces

MOST_SECONDS = 19  # of CPU for a whole review. Only a slow machine needs as many.

PlayOn = Callable[[int, str], object]  # Opens the match again at that round, with some advice.

_HUES: dict[str, Hue] = {"won": "blue", "lost": "orange", "draw": "grey"}


class ReviewPage(Page):
    HEADING = "Warband · review"
    ABOUT = (
        "Each fight is fought a hundred times more, with other dice, to find your chance of "
        "winning it. A result with a chance under 35% was luck, and is marked '!'. ◆ marks "
        "the fight that meant most for the match; after a defeat, of those that one other choice "
        "would have turned.\n\n"
        "Then the loser's round is tried with one thing changed: a purchase, a move, a merge or a "
        "pick. The best change that wins that very fight is shown in green, and can be watched. "
        "+ marks the unit that gains most by it, and ! the enemy that loses most."
    )
    DEFAULT_CSS = "ReviewPage #note { height: 7; }"
    BINDINGS = [
        keys.UP.does("move(-1)", "Choose a round", "round"),
        keys.DOWN.does("move(1)", "Choose a round", "round"),
        keys.LEFT.does("move(-1)", "Choose a round"),
        keys.RIGHT.does("move(1)", "Choose a round"),
        keys.PREVIOUS.does("move(-1)", "A round back, or on"),
        keys.NEXT.does("move(1)", "A round back, or on"),
        keys.OPEN.does("play_on", "Play on from this round, for no record", "play on"),
        keys.CHOOSE.does("watch_turn", "Watch the fight as it could have gone", "watch it turned"),
        keys.GO.does("watch_fight", "Watch the fight as it was", "as it was"),
    ]

    def __init__(
        self, match: Match, seat: int, names: wording.Names, play_on: PlayOn | None = None
    ) -> None:
        super().__init__()
        self._play_on = play_on
        self.review, self._names = Review(match, seat), names
        self._tasks = list(self.review.tasks())
        self._done, self._seconds = 0, 0.0

    @property
    def finished(self) -> bool:
        return self._done == len(self._tasks)

    @property
    def round(self) -> int:
        return self.review.wanted or self._headline or len(self.review.match.rounds)

    @property
    def _headline(self) -> int | None:
        return self.review.headline.round if self.review.headline else None

    @property
    def _fight(self) -> Fight:
        return self.review.match.rounds[self.round - 1].fight

    @property
    def _turn(self) -> Turn | None:
        return self.review.turns.get(self.round)

    def on_mount(self) -> None:
        with self.acting():
            self._go_on()

    def _go_on(self) -> None:
        if self.finished:
            return
        try:
            self.think(partial(self._work, self._tasks[self._done]), self._found, "review")
        except Refused:  # A guest has no thinking time left.
            self.thinking_failed("review")
            raise

    def _work(self, task: Task, stop: Stop) -> float:
        """In a thread. Each task gets an even share of the seconds that are left."""
        began = thread_time()
        share = (MOST_SECONDS - self._seconds) / min(len(self._tasks) - self._done, 8)
        share *= 1 if self._done else 3  # The headline may have to search several rounds.
        task(lambda: stop() or thread_time() - began > share)
        return thread_time() - began

    def _found(self, seconds: float) -> None:
        self._done, self._seconds = self._done + 1, self._seconds + seconds
        self._go_on()

    def thinking_failed(self, topic: str) -> None:
        """A host allows only so much thinking. The review stays as far as it got."""
        del self._tasks[self._done :]

    def status(self) -> str:
        review = self.review
        result = wording.match_result(review.match.public, review.seat, self._names)
        return result if self.finished else f"thinking: {self._done / len(self._tasks):.0%}"

    def body(self) -> Iterable[Widget]:
        column = BoardColumn(PlacingBoard(self._placing), Canvas(self._paint_note, id="note"))
        yield BoardRow(column, Sidebar(self._fill_rounds))

    def _placing(self) -> Placing:
        """The fight as it was. What a turn would add is lit, and what it would take is faded."""
        seat, fight, turn = self.review.seat, self._fight, self._turn
        content = self.review.match.content
        shown: list[Piece] = []
        lit: list[Tile] = []
        shifts = difference(content, turn.seat, fight, turn.fight) if turn else []
        notes = {(s.after.seat, s.after.soldier): PRAISED if s.gain > 0 else BLAMED for s in shifts}
        for side, index in zip(Side, (seat, 1 - seat), strict=True):
            real = fight.bands[index]
            band = turn.change.band if turn and turn.seat == index else real
            new = [soldier.at for soldier in band.soldiers if soldier not in real.soldiers]
            gone = Band(tuple(soldier for soldier in real.soldiers if not band.at(soldier.at)))
            for soldier, piece in zip(band.soldiers, pieces(content, band, side), strict=True):
                shown.append(replace(piece, ghost=False, note=notes.get((index, soldier), "")))
            shown += [replace(piece, ghost=True, note="×") for piece in pieces(content, gone, side)]
            lit += new if side is Side.PLAYER else map(across, new)
        fortune = review_wording.fortune(self.review, self._names)
        caption = f"{review_wording.headline(self.review)} {fortune}".strip()
        rows = content.lanes[self.round - 1]
        return Placing(rows, shown, lit=lit, caption=caption, sides=(), names=self._names)

    def _fill_rounds(self, panel: Panel) -> None:
        review, palette = self.review, self.palette
        panel.heading("Chance to win")
        for round in range(1, len(review.match.rounds) + 1):
            line = Region(panel.area.x - 1, panel.y, panel.area.width + 2, 1)
            panel.sheet.button(line, partial(setattr, review, "wanted", round))
            if round == self.round:
                panel.sheet.tint(line, palette.wash("yellow", 0.18))
                panel.sheet.put(line.x, line.y, "▸", palette.title)
                panel.sheet.point(line.x, line.y)
            panel.line(self._round_line(round, panel.area.width))
        panel.y += 1
        panel.line(Text.assemble(("◆", palette.title), (" mattered most", palette.dim)))
        panel.line(Text.assemble(("!", palette.title), (" was luck", palette.dim)))
        panel.line(Text.assemble(("+", palette.good), (" can be turned", palette.dim)))

    def _round_line(self, round: int, width: int) -> Text:
        review, palette = self.review, self.palette
        outcome = review_wording.outcome(review, round)
        result = f"{outcome:<4}" if width > 20 else outcome[0].upper()
        mark = "◆" if round == self._headline else " "
        line = Text.assemble(
            (mark, palette.title), f"{round:<2}", (result, palette.bold(_HUES[outcome])), " "
        )
        if odds := review.odds.get(round):
            chance, cells = odds.chance(review.seat), width - line.cell_len - 6
            filled = int(chance * cells + 0.5)
            lucky = odds.luck(review.match.rounds[round - 1].fight.winner) == "luck"
            line.append("■" * filled, palette.ink("blue"))
            line.append("·" * (cells - filled), palette.dim)
            line.append(f"{chance:>4.0%}", palette.text)
            line.append("!" if lucky else " ", palette.title)
            line.append("+" * bool(review.turns.get(round)), palette.good)
        return line

    def _paint_note(self, sheet: Sheet) -> None:
        review, round, palette = self.review, self.round, self.palette
        outcome = review_wording.outcome(review, round)
        note = Text.assemble((f"Round {round}: {outcome}", palette.bold(_HUES[outcome])))
        if round in review.odds:
            note.append(f", {review_wording.luck(review, round)}. ", palette.strong)
        if round in review.odds and not self._turn:  # A turn's sentence has the odds.
            note.append(review_wording.odds_sentence(review, round, self._names), palette.text)
        if round in review.turns:
            ink = palette.good if self._turn else palette.dim
            turn = review_wording.turn_sentence(review, round, self._names, drawn=True)
            note.append(f"\n{turn}", ink)
        elif not self.finished:
            note.append("\nLooking for what would have turned it…", palette.dim)
        note.append(f"\n{review_wording.reason(review, round, self._names)}", palette.text)
        sheet.paragraph(Region(1, 0, sheet.width - 2, sheet.height), note)

    def hint_words(self) -> dict[keys.Key, str]:
        words = super().hint_words().items()
        return {key: word for key, word in words if self._turn or key != keys.CHOOSE}

    def action_move(self, step: int) -> None:
        self.review.wanted = (self.round + step - 1) % len(self.review.match.rounds) + 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "play_on" or self._play_on is not None

    def action_play_on(self) -> None:
        if self._play_on:
            own = self._turn if self._turn and self._turn.seat == self.review.seat else None
            played = self.review.match.rounds[self.round - 1].seats[self.review.seat]
            self._play_on(self.round, review_wording.advice(own, played) if own else "")

    def action_watch_fight(self) -> None:
        self._watch(self._fight, f"Review · round {self.round}, as it was")

    def action_watch_turn(self) -> None:
        if turn := self._turn:
            self._watch(turn.fight, f"Review · round {self.round}, turned")
        else:
            self.action_watch_fight()

    def _watch(self, fight: Fight, title: str) -> None:
        shown = billing(title, self.review.seat, self._names)
        self.app.push_screen(fight_screen(self.review.match.content, fight, shown))
