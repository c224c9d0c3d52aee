"""One round's fight: an ordinary battle between the two bands."""

from dataclasses import dataclass

from core.batch import Stopped, never
from core.battle.engine.battle import Battle, Outcome, Winner
from core.battle.engine.replay import Replay
from core.battle.engine.work import Allowance
from core.battle.model.board import Side
from core.battle.model.scenario import Scenario
from core.battle.numbers import TIME_LIMIT
from core.warband.army import Band, Soldier, across
from core.warband.content import WarbandContent

SIDES = (Side.PLAYER, Side.OPPONENT)  # by seat
MOST_LONG_WORK = 100_000  # A fight of a pack's units that takes more is called off, as a draw.


@dataclass(frozen=True, slots=True)
class Fight:
    """Seat 0 stands on the left."""

    round: int
    bands: tuple[Band, Band]
    seed: int
    winner: int | None  # a seat
    surviving_gold: tuple[int, int]
    overtime: bool = False
    last_tick: int = TIME_LIMIT  # Less if it was called off.

    @property
    def contested(self) -> bool:
        """If not, an army was empty or the fight could not begin, and there is nothing to watch."""
        return self.last_tick > 0 and all(band.soldiers for band in self.bands)

    def scenario(self, content: WarbandContent) -> Scenario:
        scenario = scenario_of(content, self.round, self.bands)
        return scenario.model_copy(update={"last_tick": self.last_tick})

    def replay(self, content: WarbandContent) -> Replay:
        return Replay(self.scenario(content), content.units, self.seed)


def scenario_of(content: WarbandContent, round: int, bands: tuple[Band, Band]) -> Scenario:
    left, right = (band.placed(side, content) for band, side in zip(bands, SIDES, strict=True))
    return Scenario.model_construct(rows=content.lanes[round - 1], player=left, opponent=right)


def fight(content: WarbandContent, round: int, bands: tuple[Band, Band], seed: int) -> Fight:
    if not all(band.soldiers for band in bands):
        present = next((seat for seat in (0, 1) if bands[seat].soldiers), None)
        whole = bands[0].worth(content), bands[1].worth(content)
        return Fight(round, bands, seed, present, whole)
    battle, outcome = fought(scenario_of(content, round, bands), content, seed)
    if not (battle and outcome):
        return Fight(
            round, bands, seed, None, (0, 0), last_tick=max(battle.tick - 1, 0) if battle else 0
        )
    gold = [0, 0]
    for unit in battle.field.standing():
        if not unit.summoner:
            gold[SIDES.index(unit.army.side)] += content.worth(unit.kind.id, unit.kind.level)
    winner = seat_of(outcome.winner)
    return Fight(round, bands, seed, winner, (gold[0], gold[1]), battle.field.overtime)


def fought(
    scenario: Scenario, content: WarbandContent, seed: int
) -> tuple[Battle | None, Outcome | None]:
    """Without an outcome, it was called off in mid-tick; without a battle, in tick 0."""
    battle = None
    try:
        battle = Battle(scenario, content.units, seed, stop=Allowance(never, MOST_LONG_WORK))
        return battle, battle.run()
    except Stopped:
        return battle, None


def roll_of(bands: tuple[Band, Band]) -> list[tuple[int, Soldier]]:
    """Each soldier with its seat, at the number that the engine gives it."""
    left = sorted(bands[0].soldiers, key=lambda soldier: soldier.at[::-1])
    right = sorted(bands[1].soldiers, key=lambda soldier: across(soldier.at)[::-1])
    return [*((0, soldier) for soldier in left), *((1, soldier) for soldier in right)]


def seat_of(winner: Winner) -> int | None:
    return None if winner == "draw" else SIDES.index(Side(winner))
