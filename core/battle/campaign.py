"""The campaign: rounds on a growing board, against armies that come from its seed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from core.batch import Stop, never
from core.battle.analysis.opponent import TRIALS, draft
from core.battle.engine.battle import Winner
from core.battle.model.armies import scatter, spend
from core.battle.model.board import MOST_ROWS, Side
from core.battle.model.catalogue import Units
from core.battle.model.lineup import Terms
from core.battle.model.scenario import Army, Scenario, place
from core.chance import Chance, branch
from core.errors import BadInput, Refused
from core.play.content import Content
from core.store.files import DATA, read_json
from core.store.forms import Form, Label, Name, Whole, check

LIVES = 3


class Round(Form):
    """Gold is given as the units that it buys, so that the campaign follows their costs.

    In a round that unlocks units, those are the army that its lesson has in mind.
    """

    title: Label
    lesson: Label
    rows: Annotated[Whole, Field(ge=1, le=MOST_ROWS)]
    unlocks: tuple[Name, ...] = ()
    gold_for: dict[Name, Whole] = Field(min_length=1)
    enemy: dict[Name, Whole] = Field(min_length=1)
    effort: Annotated[Whole, Field(ge=0, le=10_000)] = 0  # With any, the enemy is drafted.
    in_ranks: bool = False  # Dealt evenly over the lanes, from the front, and not scattered.


class Rounds(Content):
    rounds: tuple[Round, ...] = Field(min_length=1, max_length=100, fail_fast=True)


def load_rounds(path: Path = DATA / "campaign.json") -> Rounds:
    return check(Rounds, read_json(path), path)


class Campaign(Form):
    """Where a campaign stands. A fight gives the next standing."""

    content: Rounds
    seed: Whole
    won: Annotated[Whole, Field(ge=0)] = 0
    lives: Annotated[Whole, Field(ge=0, le=LIVES)] = LIVES

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.content.rounds

    @property
    def over(self) -> bool:
        return not self.lives or self.won >= len(self.rounds)

    @property
    def round(self) -> Round:
        return self.rounds[min(self.won, len(self.rounds) - 1)]

    @property
    def battle_seed(self) -> int:
        return branch(self.seed, "battle", self.won, self.lives) % 1_000_000

    def terms(self, units: Units) -> Terms:
        for each in self.rounds:
            for name in (*each.unlocks, *each.gold_for, *each.enemy):
                if name not in units.placeable:
                    raise BadInput(f"the campaign needs the unit '{name}', which cannot be placed")
        unlocked = tuple(name for past in self.rounds[: self.won + 1] for name in past.unlocks)
        if self.won >= max(n for n, each in enumerate(self.rounds) if each.unlocks or not n):
            # Units that no round teaches, such as a pack's, come with the last lesson.
            unlocked += tuple(name for name in units.placeable if name not in unlocked)
        return Terms(_price(self.round.gold_for, units), unlocked)

    def challenge(self, units: Units, stop: Stop = never) -> Scenario:
        """This round's board, with the enemy on it."""
        this, seed = self.round, branch(self.seed, "enemy", self.won)
        board, chance = Scenario(name=this.title, about=this.lesson, rows=this.rows), Chance(seed)
        if not this.effort:
            names = [name for name, count in this.enemy.items() for _ in range(count)]
            deal = _in_ranks if this.in_ranks else scatter
            return board.with_army(Side.OPPONENT, deal(names, Side.OPPONENT, this.rows, chance))
        # The enemy cannot see the player's army, so it spars with random ones.
        trials = [(self.random_answer(board, units, chance), n) for n in range(TRIALS // 2)]
        gold = _price(this.enemy, units)
        army = draft(Side.OPPONENT, trials, gold, list(this.enemy), units, seed, this.effort, stop)
        return board.with_army(Side.OPPONENT, army)

    def random_answer(self, board: Scenario, units: Units, chance: Chance) -> Scenario:
        """The board with an army that the player could have bought without thought."""
        terms = self.terms(units)
        bought = spend(terms.gold, terms.unlocked, units, chance, 10 * board.rows)
        return board.with_army(Side.PLAYER, scatter(bought, Side.PLAYER, board.rows, chance))

    def after(self, winner: Winner) -> "Campaign":
        """A win leads to the next round. Anything else costs a life, and the round stays."""
        if self.over:
            raise Refused("This campaign is over.")
        if winner == "player":
            return self.model_copy(update={"won": self.won + 1})
        return self.model_copy(update={"lives": self.lives - 1})


def _in_ranks(names: Sequence[str], side: Side, rows: int, chance: Chance) -> Army:
    """Chance decides only the order of the lanes, and how far back each of them begins."""
    lanes = chance.shuffled(range(1, rows + 1))
    depths = [chance.below(4) for _ in lanes]
    return tuple(
        place(name, side.column(depths[index % rows] + index // rows), lanes[index % rows])
        for index, name in enumerate(names)
    )


def _price(counts: dict[str, int], units: Units) -> int:
    return sum(units.by_id[name].price * count for name, count in counts.items())
