"""Setting up, fighting, and setting up again: what the sandbox and the campaign share."""

from dataclasses import replace
from functools import partial

from rich.text import Text

from core.battle.analysis.advice import Change
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.lineup import Lineup
from core.battle.saves import Saved
from core.errors import Refused
from tui.battle.billing import Billing
from tui.battle.coach import Coach
from tui.battle.screens.fight import FightPage
from tui.battle.screens.report import ReportPage
from tui.battle.screens.setup import SetupPage
from tui.battle.screens.working_out import PLEASE_WAIT, at_once
from tui.kit import keys


class RoundsPage(SetupPage):
    BINDINGS = [
        keys.INFO.does("report", "The last fight's report"),
        keys.VIEW.does("replay"),
    ]

    def __init__(self, lineup: Lineup, seed: int) -> None:
        super().__init__(lineup)
        self.seed = seed
        self.fight_tick: int | None = None  # while a fight is under way
        # The snapshot also changes by itself, as an enemy arrives or a fight is watched. So
        # comparing snapshots, as `GamePage` does, cannot tell whether the player has done anything.
        self.touched = False
        self._last: tuple[Replay, Billing, Coach] | None = None

    def billing(self, replay: Replay) -> Billing:
        raise NotImplementedError

    def finished(self, replay: Replay) -> None:
        """The player has acknowledged a fight's result."""
        raise NotImplementedError

    def fight_left(self, replay: Replay) -> None:
        """The player went back before the end."""
        raise NotImplementedError

    def may_retry(self) -> bool:
        """Can the coming fight be fought again, if it is lost?"""
        return True

    def saved(self) -> Saved:
        lineup = self.lineup
        return Saved(
            scenario=lineup.scenario,
            units=lineup.units,
            seed=self.seed,
            tick=self.fight_tick,
            bench=lineup.bench,
        )

    def autosave(self) -> None:
        if self.touched or self.slot:
            super().autosave()

    def changed(self) -> None:
        super().changed()
        self.stop_thinking("fight")
        self.touched = True
        self.autosave()

    def action_start(self) -> None:
        self.lineup.scenario.check_ready(self.lineup.units)
        self.hand, self.touched = None, True
        self.begin_fight()

    def begin_fight(self, tick: int | None = None) -> None:
        """From the start, or paused at `tick`. A long battle is worked out in the background."""
        work_out = partial(Replay, self.lineup.scenario, self.lineup.units, self.seed)
        if replay := at_once(work_out):
            self._show_fight(tick, replay)
        else:
            self.think(work_out, partial(self._show_fight, tick), "fight")
            self.tell(PLEASE_WAIT)

    def _show_fight(self, tick: int | None, replay: Replay) -> None:
        self.notice = Text()
        retry = partial(self._retry, replay) if self.may_retry() else None
        billing, coach = self.billing(replay), Coach(replay, self.lineup.terms, retry)

        def back() -> None:
            with self.acting():
                if page.playback.seen_to_end or self.lineup.terms:
                    self._last = replay, billing, coach
                (self.finished if page.playback.seen_to_end else self.fight_left)(replay)

        page = FightPage(
            replay, billing, back, coach=coach, paused_at=tick, progress=self.fight_reached
        )
        self.fight_reached(tick or 0)
        self.app.push_screen(page)

    def fight_reached(self, tick: int | None) -> None:
        self.fight_tick = tick
        self.autosave()

    def tell_of_last_fight(self, news: str) -> None:
        report, replay = map(self.key_name, (keys.INFO, keys.VIEW))
        self.tell(f"{news} {report} shows the report, {replay} the replay.")

    def action_report(self) -> None:
        self.app.push_screen(ReportPage(*self._last_fight()))

    def action_replay(self) -> None:
        replay, billing, _ = self._last_fight()
        page = FightPage(replay, replace(billing, stakes="", go_on="Back"))
        page.playback.furthest = replay.final.tick
        self.app.push_screen(page)

    def _last_fight(self) -> tuple[Replay, Billing, Coach]:
        if not self._last:
            raise Refused("No battle has been fought yet.")
        return self._last

    def _retry(self, replay: Replay, change: Change) -> None:
        army = change.made(replay.scenario.player)
        self.lineup.replace(replay.scenario.with_army(Side.PLAYER, army))
        self.changed()
        self.begin_fight()
