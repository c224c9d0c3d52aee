"""The ladder, and each player's record."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from rich.cells import set_cell_size
from rich.text import Text
from textual.geometry import Region

from core.duels import ABOVE_THE_HOUSE
from core.play.ratings import FIRST_RATING
from core.text import counted
from tui.host.guest.client import Client
from tui.host.house import HOUSE
from tui.host.limits import LONGEST_NAME
from tui.host.protocol.news import DuelResult, Ladder, News, PlayerRecord, Rung
from tui.host.protocol.requests import ShowDuel, ShowLadder, ShowRecord
from tui.host.screens.places import ClubPage
from tui.host.screens.tables.opening import duel_house, duel_offer
from tui.host.times import when
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.sheet import Sheet, column_cell

_GRID = 50  # The chart begins and ends at a multiple of it.
_DEEDS = {"won": "beat", "lost": "lost to", "draw": "drew with"}


class LadderPage(ClubPage):
    HEADING = "Warband · Ladder"
    ABOUT = (
        f"Everyone starts at {FIRST_RATING}. A duel moves up to 32 points from the loser to the "
        "winner: more for beating a stronger rival, and less for a weaker one (Elo).\n\n"
        "The ratings of the house never change, and wins against one of them lift you no higher "
        f"than {ABOVE_THE_HOUSE} above it."
    )
    WIDTH = 64

    _rungs: Sequence[Rung] = ()

    def on_screen_resume(self) -> None:
        self.client.mention(ShowLadder())

    def hear(self, news: News) -> None:
        if isinstance(news, Ladder):
            own = (n for n, rung in enumerate(news.rungs, 1) if rung.player == self.client.player)
            self.list.index = self.list.index if self._rungs else next(own, 0)
            self._rungs = news.rungs

    def rows(self) -> Sequence[Row]:
        heading = Row(f"  {'':3}  {'Name':{LONGEST_NAME}}  Rating    Won  Drawn   Lost")
        return [heading, *map(self._row, self._rungs)]

    def _row(self, rung: Rung) -> Row:
        name = set_cell_size(rung.name, LONGEST_NAME)
        counts = f"{rung.rating:>6} {rung.won:>6} {rung.drawn:>6} {rung.lost:>6}"
        own = rung.player == self.client.player
        label = Text(f"{rung.place:>3}  {name}  {counts}", self.palette.key if own else "")
        if rung.player in HOUSE:
            label.append("  house", self.palette.dim)
        about = f"Press {self.key_name(keys.CHOOSE)} for the record{', or to duel' * (not own)}."
        return Row(label, partial(show_record, self, rung.player), about=about)


def show_record(page: ClubPage, player: str) -> None:
    page.app.push_screen(RecordPage(page.client, player))


class RecordPage(ClubPage):
    ABOUT = (
        "The chart shows the rating after each of the latest rated duels. The streak counts the "
        "days in a row with a daily game.\n\nA duel can be watched and reviewed by its players, "
        "and by others if both allow watchers."
    )

    def __init__(self, client: Client, player: str) -> None:
        super().__init__(client)
        self._player = player
        self._record: PlayerRecord | None = None

    def on_screen_resume(self) -> None:
        self.client.mention(ShowRecord(player=self._player))

    def hear(self, news: News) -> None:
        if isinstance(news, PlayerRecord) and news.player == self._player:
            self._record = news

    def heading(self) -> str:
        return f"Record · {self._record.name}" if self._record else "Record"

    def rows(self) -> Sequence[Row]:
        if not (record := self._record):
            return []
        rows = []
        if record.player != self.client.player:
            rows += [Row(f"Challenge {record.name}", partial(self._challenge, record)), Row("")]
        heading = Row("Recent duels" if record.duels else Text("No duels yet", self.palette.dim))
        return [*rows, heading, *map(self._duel_row, record.duels)]

    def paint(self, sheet: Sheet) -> None:
        if not (record := self._record):
            return
        width = min(self.WIDTH, sheet.width - 4)
        page = Region((sheet.width - width) // 2, 1, width, sheet.height - 1)
        top, below = page.split_horizontal(max(6, page.height // 4))
        facts, chart = top.split_vertical(width * 11 // 20)
        for y, (label, text) in zip(facts.line_range, self._facts(record), strict=False):
            line = Text.assemble((f"{label:10}", self.palette.key), text)
            sheet.line(facts.x, y, line, facts.width - 1)
        self._paint_chart(sheet, chart, record.duels)
        rows, about = below.shrink((1, 0, 0, 0)).split_horizontal(-1)
        self.list.paint(sheet, rows, self.palette)
        if row := self.list.current:
            sheet.line(about.x + 2, about.y, Text.assemble(row.about, style=self.palette.dim))

    def _facts(self, record: PlayerRecord) -> Iterator[tuple[str, str]]:
        if rung := record.rung:
            yield "Rating", f"{rung.rating}{', fixed' * (rung.player in HOUSE)}, place {rung.place}"
            yield "Duels", f"{rung.won} won, {rung.drawn} drawn, {rung.lost} lost"
        else:
            yield "Rating", "none yet"
        if record.player not in HOUSE:
            yield "Streak", counted(record.streak, "day") if record.streak else "none"
        for number, (captain, duels, wins) in enumerate(record.captains):
            yield "" if number else "Captains", f"{captain}, won {wins} of {duels}"

    def _paint_chart(self, sheet: Sheet, area: Region, duels: list[DuelResult]) -> None:
        rated = [(it.rating, it.change or 0) for it in reversed(duels) if it.rating is not None]
        if not rated or self._player in HOUSE:
            return
        plot = area.shrink((0, 0, 0, 5))
        ratings = [rated[0][0] - rated[0][1], *(rating for rating, _ in rated)][-plot.width :]
        low, high = (min(ratings) - 1) // _GRID * _GRID, ceil(max(ratings) / _GRID) * _GRID
        step = min(plot.width // len(ratings), 4)
        style = self.palette.ink("blue") + self.palette.wash("blue")
        for line, y in enumerate(reversed(plot.line_range)):
            eighths = (
                1 + (8 * plot.height - 1) * (rating - low) // (high - low) - 8 * line
                for rating in ratings
            )
            bars = "".join(column_cell(level) * step for level in eighths)
            sheet.put(plot.x, y, bars.ljust(plot.width), style)
        for y, rating in (area.y, high), (area.bottom - 1, low):
            sheet.put(area.x, y, f"{rating:>4}", self.palette.dim)

    def _duel_row(self, duel: DuelResult) -> Row:
        label = f"{_DEEDS[duel.verdict]} {duel.rival}"
        rating = "unrated" if duel.rating is None else f"{duel.rating} ({duel.change:+})"
        value = f"{rating:12}{when(duel.ended)}" if duel.ended else ""
        about = duel.closed or f"Press {self.key_name(keys.CHOOSE)} to watch or review it."
        return Row(label.ljust(22), partial(self._choose, duel, label), value, about=about)

    def _choose(self, duel: DuelResult, label: str) -> None:
        if duel.closed or not self._record:
            self.warn(duel.closed)
            return
        wish = partial(ShowDuel, duel=duel.number, player=self._player)
        rows = [
            Row("Watch it", partial(self.client.ask, wish())),
            Row("Review it", partial(self.client.ask, wish(review=True))),
        ]
        self.app.push_screen(Choice(f"{self._record.name} {label}", "", rows))

    def _challenge(self, record: PlayerRecord) -> None:
        if record.player in HOUSE:
            duel_house(self.client, record.player)
        else:
            self.app.push_screen(duel_offer(self.client, (record.player, record.name)))
