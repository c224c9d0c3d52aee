"""Warband's own menu: the rivals, the daily match and the finished matches."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from rich.text import Text

from core.chance import seed_or_fresh
from core.errors import Refused
from core.records import unusual
from core.store.saves import Save
from core.text import joined
from core.warband.content import Rival, load_content
from core.warband.deals import PICKED
from core.warband.game import DAILY_RIVAL, Warband
from core.warband.record import NOTE, Record
from tui.kit.dialogs import Prompt, typed_number
from tui.kit.glyphs import Glyph
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.screens.daily import open_daily
from tui.screens.finished import FinishedGames
from tui.screens.saves import open_save
from tui.warband.glossary import ClansPage, GiftsPage
from tui.warband.solo import SoloPage


class WarbandMenu(ListPage):
    HEADING = "Warband"
    ABOUT = (
        "A match of about a quarter of an hour. Your army lasts from fight to fight and grows, "
        "and so does your rival's. The first match teaches itself, and beating a rival opens the "
        "next."
    )

    def __init__(self) -> None:
        super().__init__()
        self._content, self._record = load_content(), Record()
        self._save: Save | None = None

    def on_screen_resume(self) -> None:
        with self.acting():
            self._content = load_content(self.session.packs_in_use())
        self._record = self.shell.store.recall_as(NOTE, Record)
        self._save = self.shell.store.latest_autosave(Warband.KIND)
        self.list.index = 0

    def packs(self) -> tuple[str, ...]:
        return unusual(self._content)

    def rows(self) -> Sequence[Row]:
        rival, rows = self._content.rival[self._record.next_rival(self._content)], []
        if save := self._save:
            rows.append(Row("Continue", partial(open_save, self, save), save.progress))
        first = "Your first match" if self._record.is_new else "New match"
        begin, against = partial(self._begin, rival), f"against {rival.name}"
        return [
            *rows,
            Row(first, begin, against, about=self.ABOUT),
            self._daily_row(),
            Row(""),
            Row("Rivals"),
            *map(self._rival_row, self._content.rivals),
            Row(""),
            Row("More"),
            Row("Finished matches", self._finished, "Watch or review them"),
            Row("Clans", self._clans, "Their captains, units and bonds"),
            Row("Perks and relics", self._gifts, "What they do, and for whom"),
            Row("Play a seed", partial(self._ask_seed, rival), f"A friend's shops, {against}"),
        ]

    def _daily_row(self) -> Row:
        record, rival = self._record, self._content.rival[DAILY_RIVAL]
        done = record.daily == datetime.now(UTC).date().isoformat()
        value = f"Today's is played: {record.daily_result}" if done else f"against {rival.name}"
        about = "The same shops for everyone, until midnight UTC. Only the first attempt counts."
        return Row("Daily match", self._daily, value, about=about)

    def _rival_row(self, rival: Rival) -> Row:
        tally, face = self._record.against(rival.level), Glyph(rival.emoji, rival.letters)
        record = f"Won {tally.won}, lost {tally.lost}" + f", drew {tally.draw}" * bool(tally.draw)
        if gate := self._gate(rival):
            record = f"Beat {self._content.rival[gate].name} first"
        elif not tally.played:
            record = "Not yet played"
        label = Text(f"{self.glyph(face)} {rival.name}, {rival.level}")
        label.stylize(self.palette.dim if gate else "")
        clans = [clan.name for clan in self._content.clans if clan.id in rival.clans]
        about = rival.about + (f" Leads the {joined(clans, 'or the')}." if clans else "")
        return Row(label, partial(self._begin, rival), record, about=about)

    def _gate(self, rival: Rival) -> str | None:
        """Matches that are kept apart from the record could open no rival, so all are open."""
        return None if self.packs() else self._record.opened_by(rival.level, self._content)

    def _begin(self, rival: Rival, seed: int | None = None) -> None:
        if gate := self._gate(rival):
            easier = self._content.rival[gate]
            raise Refused(f"{rival.name} plays only those who have beaten {easier.name}.")
        asked = {"captain_a": PICKED} if seed is None else {}  # A friend's seed deals the same one.
        game = Warband(self._content, seed_or_fresh(seed), {"rival": rival.level} | asked)
        self.app.push_screen(SoloPage(game))

    def _daily(self) -> None:
        def begin(seed: int, day: dict[str, str]) -> SoloPage:
            return SoloPage(Warband(load_content(), seed, {**Warband.DAILY, **day}))

        open_daily(self, Warband.KIND, begin)

    def _ask_seed(self, rival: Rival) -> None:
        def begin(text: str) -> None:
            self._begin(rival, typed_number(text))

        self.app.push_screen(Prompt("Play a seed", begin, hint="the number in a match's title"))

    def _finished(self) -> None:
        self.app.push_screen(FinishedGames(Warband.KIND))

    def _clans(self) -> None:
        self.app.push_screen(ClansPage(self._content))

    def _gifts(self) -> None:
        self.app.push_screen(GiftsPage(self._content))
