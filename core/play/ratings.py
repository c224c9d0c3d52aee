"""How strong players are, from their results."""

FIRST_RATING = 1000
_STAKE = 32  # Elo's K: the most that one duel can move a rating.


def gain(rating: int, rival: int, score: float) -> int:
    """What a player gains, and the rival loses. `score` is 1 for a win and 0.5 for a draw."""
    expected = 1 / (1 + 10 ** ((rival - rating) / 400))
    return round(_STAKE * (score - expected))
