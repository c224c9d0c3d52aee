"""The searching rival: it tries plans out in simulated battles, and keeps the best."""

from core.battle.model.board import Side
from core.chance import Chance
from core.warband.army import Band
from core.warband.commands import Pick
from core.warband.rivals.judge import Judge
from core.warband.rivals.plans import Plan, Planner, Shopping, Style
from core.warband.rivals.prospects import SMALL_CHANGE, at_face_value, by_rule_of_thumb
from core.warband.view import SeatView

IDEAS = 4  # that a schooled rival sifts, for each that it tries in a fight
IDLE_STEP = 0.02  # against each step, so that one which gains nothing is left out
IDLE_TRIES = 60  # After so many plans with nothing new in them, the shop is exhausted.


def shop(view: SeatView, judge: Judge, style: Style, chance: Chance) -> Shopping:
    while True:
        search = Search(view, judge, style, chance)
        search.run(until=judge.battles_left * 3 // 5, patient=True)
        rerolls = (
            style.trades
            and search.best.view.gold >= search.best.view.reroll_cost + SMALL_CHANGE
            and judge.battles_left > 2 * judge.trials
        )
        if not rerolls:
            search.run(until=0, patient=False)
        for deed in search.best.deeds:
            for step in deed:
                view = yield step
        if view.due:  # A varied plan can buy onto a tile where a twin now stands.
            view = yield Pick(1)
        if not rerolls:
            return view
        view = yield "reroll"


class Search:
    """Hill climbing over the plans for one shop, from the best of a few random ones."""

    def __init__(self, view: SeatView, judge: Judge, style: Style, chance: Chance) -> None:
        self._judge, self._style, self._chance = judge, style, chance
        self._planner = Planner(view, style, chance)
        self._scores: dict[Band, dict[int, float]] = {}  # by trial
        self.best = self._planner.fresh()

    def run(self, until: int, patient: bool) -> None:
        """Until the judge has that many battles left."""
        judge = self._judge
        exploring = judge.battles_left - (judge.battles_left - until) * (2 if patient else 0) // 5
        idle = 0
        while (left := judge.battles_left) > until and idle < IDLE_TRIES:
            afresh = left > exploring and idle < IDLE_TRIES // 4
            plan = self._next_plan(afresh, patient)
            if self._beats_best(plan, patient):
                self.best = plan
            idle = idle + 1 if judge.battles_left == left else 0

    def _next_plan(self, afresh: bool, patient: bool) -> Plan:
        ideas = [
            self._planner.fresh() if afresh else self._planner.varied(self.best)
            for _ in range(IDEAS if self._style.schooled else 1)
        ]
        untried = [plan for plan in ideas if plan.view.band not in self._scores]
        return max(untried or ideas, key=lambda plan: self._prospects(plan, patient))

    def _beats_best(self, plan: Plan, patient: bool) -> bool:
        """Trial by trial. A plan that falls clearly behind is dropped early."""
        trials = list(range(self._judge.trials))
        self._chance.shuffle(trials)
        prospects = self._prospects(plan, patient) - self._prospects(self.best, patient)
        lead = 0.0
        for done, trial in enumerate(trials, 1):
            if not self._judge.battles_left:
                return False
            theirs = self._score(self.best.view.band, trial)
            if not self._judge.battles_left:
                return False
            lead += prospects + self._score(plan.view.band, trial) - theirs
            if lead < -0.1 * (len(trials) - done) ** 0.5:
                return False
        return lead > 0

    def _score(self, band: Band, trial: int) -> float:
        scores = self._scores.setdefault(band, {})
        if trial not in scores:
            scores[trial] = self._judge.score(band.placed(Side.PLAYER, self._judge.content), trial)
        return scores[trial]

    def _prospects(self, plan: Plan, patient: bool) -> float:
        """What the next fight does not show."""
        weigh = by_rule_of_thumb if self._style.schooled else at_face_value
        score = weigh(plan.view, self._style.likes, patient, self._judge.stake)
        return score - IDLE_STEP * len(plan.deeds)
