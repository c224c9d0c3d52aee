"""The rules of a club's duels: what a missed round costs, which duels count, and the ratings."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from core.play.ratings import FIRST_RATING

ABOVE_THE_HOUSE = 100
_STAKE = 32  # Elo's K: the most that one duel can move a rating.


class Overdue(NamedTuple):
    """What follows when a round by days runs out."""

    called_off: bool = False
    resigns: str | None = None
    pass_it: Collection[str] = ()


def overdue(late: Collection[str], missed: Mapping[str, int], round: int) -> Overdue:
    """Late seats fight as they stand, but a second round in a row resigns. If both miss a second,
    nobody wins. `missed` has the last round that each seat has missed."""
    match [seat for seat in late if missed.get(seat) == round - 1]:
        case []:
            return Overdue(pass_it=late)
        case [seat]:
            return Overdue(resigns=seat)
    return Overdue(called_off=True)


def counts(played: Collection[str], stood_in: bool) -> bool:
    """A duel is rated once both seats have `played`, unless a bot has `stood_in` for either."""
    return len(played) == 2 and not stood_in


def gain(rating: int, rival: int, score: float) -> int:
    """What a player gains, and the rival loses. `score` is 1 for a win and 0.5 for a draw."""
    expected = 1 / (1 + 10 ** ((rival - rating) / 400))
    return round(_STAKE * (score - expected))


def rated(
    players: tuple[str, str], victor: str | None, ratings: Mapping[str, int], house: Collection[str]
) -> dict[str, tuple[int, int]]:
    """Each player's rating after a duel, and the change.

    The house's never change. It is always there to be beaten, so it can lift a player only a
    little above itself.
    """
    found = {}
    for player, rival in players, players[::-1]:
        own, theirs = (ratings.get(each, FIRST_RATING) for each in (player, rival))
        score = 0.5 if victor is None else float(victor == player)
        change = 0 if player in house else gain(own, theirs, score)
        if rival in house:
            change = min(change, max(0, theirs + ABOVE_THE_HOUSE - own))
        found[player] = own + change, change
    return found
