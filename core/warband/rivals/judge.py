"""How good an army is, by simulated fights against guesses at the rival's next one."""

from core.batch import Stop
from core.battle.engine.work import USUAL_WORK
from core.battle.model.board import Side
from core.battle.model.scenario import Army, Scenario
from core.chance import Chance
from core.warband.fight import fought
from core.warband.insight.guess import guess
from core.warband.view import SeatView

WIN = 0.4  # what a win scores before its margin
OVERTIME = 0.15  # Overtime is a scramble, so a win that needs it is trusted less.
LONG_BATTLE = 30  # A very long one counts for this many more, which bounds the thinking.


class Judge:
    """Scores armies on fixed trials, each a guess and a seed, and counts the battles down.

    It is made at a round's start, while the shop still shows what the rival can buy.
    """

    def __init__(self, view: SeatView, battles: int, chance: Chance, stop: Stop) -> None:
        self._battles, self._stop, self._rows = battles, stop, view.public.rows
        self.content = content = view.content
        guesses = [guess(view, chance) for _ in range(max(1, round(battles**0.5 / 2.5)))]
        self._trials = [(b.placed(Side.OPPONENT, content), chance.below(1 << 32)) for b in guesses]
        self.trials = len(guesses)
        self.stake = max(band.worth(content) for band in guesses)  # the gold of a whole army

    @property
    def battles_left(self) -> int:
        return 0 if self._stop() else self._battles

    def score(self, army: Army, trial: int) -> float:
        """Above 0 for a win. The margin shows the way from a loss towards a win."""
        self._battles -= 1
        rival, seed = self._trials[trial]
        if not army:
            return -2
        scenario = Scenario.model_construct(rows=self._rows, player=army, opponent=rival)
        battle, outcome = fought(scenario, self.content, seed)
        if not battle or battle.field.work > USUAL_WORK:
            self._battles -= LONG_BATTLE
        if not battle:
            return 0
        score = -OVERTIME * battle.field.overtime
        if outcome is None or outcome.winner == "draw":
            return score
        left = sum(
            self.content.worth(unit.kind.id, unit.kind.level) * (1 + unit.hp / unit.max_hp) / 2
            for unit in battle.field.standing()
            if not unit.summoner
        )
        return score + (WIN + left / self.stake) * (1 if outcome.winner == "player" else -1)
