"""What the lab's pages share: battles that are played in the background, and watching one."""

from functools import partial
from typing import Generic, TypeVar

from core.batch import Stop
from core.battle.engine.replay import Replay
from core.battle.lab.bouts import Bench, Bout, Experiment
from tui.battle.billing import Billing
from tui.battle.screens.fight import FightPage
from tui.battle.screens.working_out import page_for
from tui.kit.page import Page

Lab = TypeVar("Lab", bound=Experiment)


def fight_page(bout: Bout) -> Page:
    """The side whose result counts is the blue one, on the left."""
    billing = Billing(title="Balance lab", you=bout.side, go_on="Back to the lab", debug=True)
    work_out = partial(Replay, bout.scenario, bout.units, bout.seed)
    return page_for(work_out, lambda replay: FightPage(replay, billing))


class ExperimentPage(Page, Generic[Lab]):
    """A page that fills in while its battles are played, on as many cores as the session has."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self._done = 0.0

    @property
    def finished(self) -> bool:
        return self._done == 1

    def on_mount(self) -> None:
        cores = self.session.cores

        def play(stop: Stop) -> None:
            with Bench(cores, stop) as workers:
                for done in self.lab.fill(workers):
                    self._done = min(done, 0.99)
            self._done = 1

        with self.acting():
            self.think(play, lambda _: None)
        self._show_progress()

    def status(self) -> str:
        progress = f"{'playing' if self.is_thinking() else 'stopped at'} {self._done:.0%} · "
        return f"{'' if self.finished else progress}seed {self.lab.seed}"

    def watch_bout(self, bout: Bout) -> None:
        self.app.push_screen(fight_page(bout))

    def _show_progress(self) -> None:
        self.redraw()
        if self.is_thinking():
            self.set_timer(0.25, self._show_progress)
