"""One round's fight: an ordinary battle between the two bands."""

from dataclasses import dataclass

from core.battle.engine.battle import Battle, Winner
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.scenario import Scenario
from core.warband.army import Band
from core.warband.content import WarbandContent

SIDES = (Side.PLAYER, Side.OPPONENT)  # by seat


@dataclass(frozen=True, slots=True)
class Fight:
    """Seat 0 stands on the left."""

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

    def scenario(self, content: WarbandContent) -> Scenario:
        return _scenario(content, self.round, self.bands)

    def replay(self, content: WarbandContent) -> Replay:
        return Replay(self.scenario(content), content.units, self.seed)


def _scenario(content: WarbandContent, round: int, bands: tuple[Band, Band]) -> Scenario:
    left, right = (band.placed(side, content) for band, side in zip(bands, SIDES, strict=True))
    return Scenario.model_construct(rows=content.lanes[round - 1], player=left, opponent=right)


def fight(content: WarbandContent, round: int, bands: tuple[Band, Band], seed: int) -> Fight:
    if not all(band.soldiers for band in bands):
        present = next((seat for seat in (0, 1) if bands[seat].soldiers), None)
        whole = bands[0].worth(content), bands[1].worth(content)
        return Fight(round, bands, seed, present, whole)
    battle = Battle(_scenario(content, round, bands), content.units, seed)
    outcome = battle.run()
    assert outcome is not None
    gold = [0, 0]
    for unit in battle.field.standing():
        if not unit.summoner:
            gold[SIDES.index(unit.army.side)] += content.worth(unit.kind.id, unit.kind.level)
    winner = seat_of(outcome.winner)
    return Fight(round, bands, seed, winner, (gold[0], gold[1]), battle.field.overtime)


def seat_of(winner: Winner) -> int | None:
    return None if winner == "draw" else SIDES.index(Side(winner))
