"""A game for bots alone."""

from core.terra.generator import generate
from core.terra.model.things import Rules, seats_for
from core.terra.referee.game import Terra


def fresh_game(seats: int, size: tuple[int, int], bears: int, rules: Rules, seed: int) -> Terra:
    return Terra(generate(seed, size, seats_for([None] * seats), bears, rules=rules), seed)
