"""The computer opponent: it drafts and places an army by simulated search."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.batch import Stop, Stopped, never
from core.battle.engine.battle import Battle
from core.battle.engine.work import SEARCH_WORK
from core.battle.model.armies import scatter, spend
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Placement, Scenario, place
from core.chance import Chance, branch
from core.errors import Refused

STRENGTHS = {"easy": 2, "normal": 50, "hard": 1500}  # simulations, for armies of five
TRIALS = 8


def scaled(simulations: int, unit_count: int) -> int:
    """Larger battles take longer, so there are fewer of them."""
    return max(simulations * 10 // max(unit_count, 10), min(simulations, 40))


@dataclass(slots=True)
class Judge:
    """Scores armies for one side on fixed trials, and counts the simulations down."""

    units: Units
    side: Side
    trials: Sequence[tuple[Scenario, int]]  # each with its seed
    simulations: int
    stop: Stop = never
    work: int = 0
    best: Army = ()
    best_scores: list[float] = field(default_factory=list)

    @property
    def spent(self) -> bool:
        return self.simulations <= 0 or self.stop()

    def score(self, army: Army, trial: int) -> float:
        """1 for a win and -1 for a loss, plus the winner's share of gold left, so that a near miss
        ranks above a rout.
        """
        if self.work > SEARCH_WORK:
            raise Stopped
        self.simulations -= 1
        scenario, seed = self.trials[trial]
        scenario = scenario.with_army(self.side, army)
        battle = Battle(scenario, self.units, seed, stop=self.stop)
        outcome = battle.run()
        self.work += battle.field.work
        if outcome is None or outcome.winner == "draw":
            return -0.5
        left = sum(
            unit.kind.price * (1 + unit.hp / unit.max_hp) / 2
            for unit in battle.field.standing()
            if not unit.summoner
        )
        score = 1 + left / scenario.cost(Side(outcome.winner), self.units)
        return score if outcome.winner == self.side else -score

    def challenge(self, army: Army) -> None:
        """Keep the army if it beats the best so far. It is dropped as soon as it falls behind.

        Once told to stop, or past its limit on work, the judge is spent and keeps what it has.
        """
        scores: list[float] = []
        for trial in range(len(self.trials)):
            try:
                scores.append(self.score(army, trial))
            except Stopped:
                self.simulations, self.best = 0, self.best or army
                return
            if self.best and sum(scores) < sum(self.best_scores[: trial + 1]) - 0.05 * trial:
                return
        if not self.best or sum(scores) > sum(self.best_scores):
            self.best, self.best_scores = army, scores


def counter(
    scenario: Scenario,
    units: Units,
    seed: int,
    gold: int | None = None,
    strength: str = "hard",
    stop: Stop = never,
) -> Scenario:
    """The scenario with an opponent army drafted against the player's, by default at equal gold."""
    if not scenario.player:
        raise Refused("The player side is empty, so there is nothing to counter.")
    gold = scenario.cost(Side.PLAYER, units) if gold is None else gold
    effort = STRENGTHS[strength]
    trials = [(scenario, branch(seed, "trial", n)) for n in range(min(TRIALS, 1 + effort // 50))]
    army = draft(Side.OPPONENT, trials, gold, units.placeable, units, seed, effort, stop)
    return scenario.with_army(Side.OPPONENT, army)


def draft(
    side: Side,
    trials: Sequence[tuple[Scenario, int]],
    gold: int,
    choices: Sequence[str],
    units: Units,
    seed: int,
    effort: int,
    stop: Stop = never,
    ideas: Sequence[Army] = (),
) -> Army:
    """Tries `ideas` and random armies for half the effort, then small changes to the best."""
    prices = sorted(units.by_id[name].price for name in choices)
    if gold < prices[0]:
        raise Refused(f"A budget of {gold} gold buys nothing: the cheapest unit costs {prices[0]}.")
    board, chance = trials[0][0], Chance(branch(seed, "draft"))
    room = board.rows * len(side.zone)
    size = len(board.army(side.other)) + min(room, gold // prices[len(prices) // 2])
    judge = Judge(units, side, trials, scaled(effort, size), stop)
    exploring = judge.simulations // 2
    for idea in ideas:
        if judge.simulations > exploring:
            judge.challenge(idea)
    while not judge.best or (judge.simulations > exploring and not judge.spent):
        # An army of few kinds is often stronger than an even mix, and chance seldom finds one.
        few = [chance.pick(choices) for _ in range(chance.between(1, 4))]
        bought = spend(gold, few, units, chance, room)
        change = gold - sum(units.by_id[name].price for name in bought)
        bought += spend(change, choices, units, chance, room - len(bought))
        judge.challenge(scatter(bought, side, board.rows, chance))
    while not judge.spent:
        army = list(judge.best)
        gone = army.pop(chance.below(len(army)))
        bought = [gone.unit]
        if chance.below(2):
            change = gold - sum(units.by_id[placed.unit].price for placed in army)
            bought = spend(change, choices, units, chance, room - len(army))
        for name in bought:
            army.append(place(name, *chance.pick(free_spots(army, side, board.rows))))
        judge.challenge(tuple(army))
    return tuple(sorted(judge.best, key=lambda placed: (placed.row, placed.col)))


def free_spots(army: Sequence[Placement], side: Side, rows: int) -> list[tuple[int, int]]:
    taken = {placed.at for placed in army}
    return [(c, r) for r in range(1, rows + 1) for c in side.zone if (c, r) not in taken]
