"""Every computer player by name: the rivals, and the habits that they are measured against."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from core.batch import Stop, never
from core.chance import Chance, branch
from core.errors import BadInput, unknown
from core.play.bots import Bot
from core.warband.commands import Pick
from core.warband.content import Rival, WarbandContent
from core.warband.rivals import habits, search
from core.warband.rivals.judge import Judge
from core.warband.rivals.plans import Shopping, Style
from core.warband.view import SeatView

Manner = Callable[[SeatView, Chance, Stop], Shopping]


class Shopper(Bot[SeatView]):
    def __init__(self, content: WarbandContent, name: str, seed: int, stop: Stop = never) -> None:
        if name not in manners(content):
            raise BadInput(unknown("bot", name, content.rival))
        self._manner, self._seed, self._stop = manners(content)[name], seed, stop
        self._favourites = content.rival[name].clans if name in content.rival else ()
        self._shopping: Shopping | None = None

    def command(self, view: SeatView) -> str:
        try:
            if self._shopping:
                return str(self._shopping.send(view))
            if view.due and view.due.of:
                return str(self._clan(view, view.due.options))
            chance = Chance(branch(self._seed, "rival", view.seat, view.public.round))
            self._shopping = self._manner(view, chance, self._stop)
            return str(next(self._shopping))
        except StopIteration:
            self._shopping = None
            return "fight"

    def _clan(self, view: SeatView, options: tuple[str, ...]) -> Pick:
        """Any, but a favourite twice as often. Its offers are not known yet, to try out."""
        chance = Chance(branch(self._seed, "rival's clan", view.seat, view.public.round))
        lots = [*options, *(clan for clan in options if clan in self._favourites)]
        return Pick(options.index(chance.pick(lots)) + 1)


@lru_cache(maxsize=8)
def manners(content: WarbandContent) -> dict[str, Manner]:
    found: dict[str, Manner] = {}
    for rival in content.rivals:
        searching = partial(_searching, rival.battles, _style(rival))
        found[rival.level] = searching if rival.battles else _unthinking(habits.at_random)
    veteran = content.rival.get("veteran", content.rivals[-1])
    for merges in "always", "never":
        style = replace(_style(veteran), merges=merges)
        found[f"{merges}_merges"] = partial(_searching, veteran.battles, style)
    found["dearest"] = _unthinking(partial(habits.by_price, choose=max))
    found["cheapest"] = _unthinking(partial(habits.by_price, choose=min))
    found["dearest_placed"] = partial(_placing, veteran, found["dearest"])
    for unit in content.for_sale:
        found[f"only_{unit}"] = _unthinking(partial(habits.only, unit=unit))
    return found


def _style(rival: Rival) -> Style:
    return Style(rival.likes + rival.prizes, rival.schooled)


def _searching(battles: int, style: Style, view: SeatView, chance: Chance, stop: Stop) -> Shopping:
    return search.shop(view, Judge(view, battles, chance, stop), style, chance)


def _unthinking(habit: Callable[[SeatView, Chance], Shopping]) -> Manner:
    return lambda view, chance, stop: habit(view, chance)


def _placing(like: Rival, buyer: Manner, view: SeatView, chance: Chance, stop: Stop) -> Shopping:
    """Buys by habit, and then searches for where to stand."""
    judge = Judge(view, like.battles, chance, stop)
    view = yield from buyer(view, chance, stop)
    return (
        yield from search.shop(view, judge, Style(schooled=like.schooled, trades=False), chance)
    )
