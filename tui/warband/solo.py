"""A match against a computer rival, who thinks while the player shops."""

from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text

from core.chance import fresh_seed
from core.errors import BadInput
from core.store.saves import Snapshot
from core.warband.commands import Command
from core.warband.game import KIND, PLAYER, RIVAL, Warband
from core.warband.record import NOTE, Record
from core.warband.rivals.bots import think
from core.warband.rules import rules
from core.warband.saves import from_state, to_state
from core.warband.view import SeatView
from tui.kit.dialogs import Choice
from tui.kit.game_page import RecordedPage
from tui.kit.glyphs import Glyph
from tui.kit.rows import Row
from tui.warband import wording
from tui.warband.review import ReviewPage
from tui.warband.shop import ShopPage


def resume(state: dict[str, Any]) -> "SoloPage":
    return SoloPage(from_state(state))


class SoloPage(ShopPage, RecordedPage):
    def __init__(self, game: Warband, record_to: Path | None = None) -> None:
        if not game.rival:
            raise BadInput("This is a duel, which goes on only at its host.")
        super().__init__()
        self.game, self.record_to = game, record_to
        self._rival = rules().rival[game.rival]
        self._plan: list[Command] | None = None  # The rival's, for this round.
        self._thinking = self._fight_wanted = self._reviewed = False
        self._opened = ""  # The rival that this match has opened.

    @property
    def view(self) -> SeatView:
        return self.game.view

    @property
    def names(self) -> wording.Names:
        return wording.names_in(self.game)

    @property
    def recorded(self) -> Warband:
        return self.game

    def snapshot(self) -> Snapshot:
        return Snapshot(KIND, wording.progress(self.game), to_state(self.game))

    def on_mount(self) -> None:
        self.teaching = self.shell.store.recall_as(NOTE, Record).is_beginner

    @property
    def _face(self) -> str:
        return self.glyph(Glyph(self._rival.emoji, self._rival.letters))

    def status(self) -> str:
        day = self.game.options.get("daily")
        # A host's daily seed is its secret.
        which = f"daily {day}" if day else f"seed {self.game.match.seed}"
        return f"against {self._face} {self._rival.name} · {which}"

    def caption(self) -> Text | str:
        if self._fight_wanted:
            return Text(f"{self._rival.name} is still thinking…", self.palette.title)
        return super().caption()

    def remark(self) -> str:
        winners, rival = self.view.public.winners, self._rival
        lines = {RIVAL: rival.gloats, PLAYER: rival.grumbles, None: ()}[winners[-1]]
        if not lines:
            return ""
        return f"{self._face} “{lines[(winners.count(winners[-1]) - 1) % len(lines)]}”"

    def round_opened(self) -> None:
        """The rival gets a seat of its own, so the player's commands cannot reach it."""
        if self._plan is None and not self._thinking:
            match = self.game.match
            job = partial(think, match.seats[RIVAL].restarted(), match.seed, self._rival.level)
            self.think(job, self._rival_is_ready, "rival")
            self._thinking = True

    def thinking_failed(self, topic: str) -> None:
        self._thinking = self._fight_wanted = False

    def _rival_is_ready(self, plan: list[Command]) -> None:
        self._plan, self._thinking = plan, False
        if self._fight_wanted:
            self.send("fight")

    def send(self, command: Command) -> None:
        self._fight_wanted = False
        if command != "fight":
            self.game.match.play(PLAYER, command)
        elif self._plan is None:
            self.round_opened()
            self._fight_wanted = True
            return
        else:
            self.game.fight(self._plan)
            self._plan = None
        # All is stored before the fight is shown, so leaving cannot take it back.
        self.keep()
        self.view_changed()

    def count_result(self) -> None:
        store = self.shell.store
        hardest = store.recall_as(NOTE, Record).next_rival
        record = store.amend(NOTE, Record, lambda record: record.after(self.game))
        if record.next_rival != hardest:
            self._opened = record.next_rival

    def match_over(self) -> None:
        game, rival = self.game, self._rival
        text = wording.match_result(game.view.public, PLAYER, self.names)
        tally = self.shell.store.recall_as(NOTE, Record).against(rival.level)
        text += f" Against {rival.name} you have won {tally.won} and lost {tally.lost}."
        options = [Row(f"Another match against {rival.name}", partial(self._again, rival.level))]
        if self._opened:
            opened = rules().rival[self._opened]
            text += f" {opened.name}, the {opened.level}, will now play you."
            options.insert(0, Row(f"Challenge {opened.name}", partial(self._again, opened.level)))
        if game.match.reviewable:
            about = "Each fight's odds, the deciding round, and what would have turned it."
            place = len(options) if self._reviewed else 0
            options.insert(place, Row("Review the match", self._review, about=about))
        title = {"won": "The match is yours", "lost": "The match is lost", "draw": "A draw"}
        options.append(Row("Leave", self.close))
        box = Choice(title[game.over or "draw"], text, options, width=80, sudden=True)
        self.app.push_screen(box.add_class("low"))

    def _review(self) -> None:
        self._reviewed = True
        self.match_over()  # To come back to.
        self.app.push_screen(ReviewPage(self.game.match, PLAYER, self.names))

    def _again(self, level: str) -> None:
        self.app.switch_screen(SoloPage(Warband.start(fresh_seed(), level)))
