"""One round's fight: an ordinary battle between the two bands."""

from dataclasses import dataclass

from core.battle.engine.battle import Battle, Winner
from core.battle.model.board import Side
from core.battle.model.scenario import Scenario
from core.warband.army import Band, worth
from core.warband.rules import rules

SIDES = (Side.PLAYER, Side.OPPONENT)  # by seat


@dataclass(frozen=True, slots=True)
class Fight:
    """Seat 0 stands on the left. `Replay(fight.scenario, units, fight.seed)` shows it."""

    round: int
    bands: tuple[Band, Band]
    seed: int
    winner: int | None  # a seat
    surviving_gold: tuple[int, int]
    overtime: bool = False

    @property
    def contested(self) -> bool:
        """If not, an army was empty, and there is no battle to watch."""
        return all(band.soldiers for band in self.bands)

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self.bands, rules().lanes[self.round - 1])


def scenario_of(bands: tuple[Band, Band], rows: int) -> Scenario:
    return Scenario.model_construct(
        rows=rows, player=bands[0].placed(Side.PLAYER), opponent=bands[1].placed(Side.OPPONENT)
    )


def fight(round: int, bands: tuple[Band, Band], seed: int) -> Fight:
    if not all(band.soldiers for band in bands):
        present = next((seat for seat in (0, 1) if bands[seat].soldiers), None)
        return Fight(round, bands, seed, present, (bands[0].worth, bands[1].worth))
    battle = Battle(scenario_of(bands, rules().lanes[round - 1]), rules().units, seed)
    outcome = battle.run()
    assert outcome is not None
    gold = [0, 0]
    for unit in battle.field.standing():
        if not unit.summoner:
            gold[SIDES.index(unit.army.side)] += worth(unit.kind.id, unit.kind.level)
    winner = seat_of(outcome.winner)
    return Fight(round, bands, seed, winner, (gold[0], gold[1]), battle.field.overtime)


def seat_of(winner: Winner) -> int | None:
    return None if winner == "draw" else SIDES.index(Side(winner))
