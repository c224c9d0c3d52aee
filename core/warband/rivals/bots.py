"""Every computer player by name: the rivals, and the habits that they are measured against."""

from collections.abc import Callable
from functools import cache, partial

from core.batch import Stop, never
from core.chance import Chance, branch
from core.errors import BadInput, unknown
from core.warband.commands import Command
from core.warband.match import Match
from core.warband.rivals import habits, search
from core.warband.rivals.judge import Judge
from core.warband.rivals.plans import Style
from core.warband.rules import rules
from core.warband.seat import Seat, Shopper

Bot = Callable[[Shopper, Chance, Stop], None]


def plan(match: Match, seat: int, bot: str, stop: Stop = never) -> list[Command]:
    """The bot's commands for this round from its start, ending in `fight`. Changes nothing."""
    return think(match.seats[seat].restarted(), match.seed, bot, stop)


def think(seat: Seat, seed: int, bot: str, stop: Stop = never) -> list[Command]:
    """Plays a round on `seat`. After `stop`, it ends the round with the best that it has found."""
    chance = Chance(branch(seed, "rival", seat.view.seat, seat.view.public.round))
    bot_named(bot)(seat, chance, stop)
    seat.send("fight")
    return seat.commands


def bot_named(name: str) -> Bot:
    if name not in bots():
        raise BadInput(unknown("bot", name, bots()))
    return bots()[name]


@cache
def bots() -> dict[str, Bot]:
    book = rules()
    found: dict[str, Bot] = {}
    for rival in book.rivals:
        searching = partial(_searching, rival.battles, Style(rival.likes))
        found[rival.level] = searching if rival.battles else _unthinking(habits.at_random)
    veteran = book.rival["veteran"]
    found["always_merges"] = partial(_searching, veteran.battles, Style(veteran.likes, "always"))
    found["never_merges"] = partial(_searching, veteran.battles, Style(veteran.likes, "never"))
    found["dearest"] = _unthinking(partial(habits.by_price, choose=max))
    found["cheapest"] = _unthinking(partial(habits.by_price, choose=min))
    found["dearest_placed"] = partial(_placing, veteran.battles, found["dearest"])
    for unit in book.units.placeable:
        found[f"only_{unit}"] = _unthinking(partial(habits.only, unit=unit))
    return found


def _searching(battles: int, style: Style, shopper: Shopper, chance: Chance, stop: Stop) -> None:
    search.shop(shopper, Judge(shopper.view, battles, chance, stop), style, chance)


def _unthinking(habit: Callable[[Shopper, Chance], None]) -> Bot:
    return lambda shopper, chance, stop: habit(shopper, chance)


def _placing(battles: int, buyer: Bot, shopper: Shopper, chance: Chance, stop: Stop) -> None:
    """Buys by habit, and then searches for where to stand."""
    judge = Judge(shopper.view, battles, chance, stop)
    buyer(shopper, chance, stop)
    search.shop(shopper, judge, Style(trades=False), chance)
