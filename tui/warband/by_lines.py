"""Warband in whole sentences, for screen readers and terminals that have no screen."""

from collections.abc import Iterator

from core.batch import never
from core.battle.engine.replay import Replay
from core.errors import Refused, unknown
from core.text import as_name, counted, joined
from core.warband.army import Band
from core.warband.commands import USAGE
from core.warband.game import PLAYER, Warband
from core.warband.review.findings import Review
from core.warband.rules import rules
from core.warband.view import SeatView
from tui.battle.billing import Billing
from tui.battle.commentary import story
from tui.battle.wording import explain, headline
from tui.warband import review_wording, wording

_PURPOSES = {
    "buy": "buys offer N. Without a tile it finds one; onto an equal unit, it merges",
    "sell": "returns half of what the unit cost",
    "move": "is free, for a few units of the last fight and for all new ones",
    "merge": "joins two equal units on the second tile, for a level and a perk",
    "reroll": "buys new offers",
    "freeze": "keeps offer N for the next round, or lets it go",
    "pick": "takes the perk or relic that is due",
    "undo": "takes a command back, as far as the last reroll or pick",
    "fight": "ends the round",
    "resign": "gives the match up",
}


class SpokenWarband(Warband):
    """Also answers `help`, `status`, `about NAME` and `review`, which are not recorded."""

    before: SeatView  # the last command

    def play(self, line: str) -> object:
        self.before = self.view
        match line.lower().split(maxsplit=1):
            case ["help" | "?"]:
                return _help()
            case ["status"]:
                return _status(self)
            case ["about", name]:
                return iter([_about(as_name(name))])
            case ["about"]:
                raise Refused("Write it as: about NAME, for a unit, a perk or a relic")
            case ["review"]:
                if not self.over:
                    raise Refused("The review comes after the match.")
                return _review(self)
        return super().play(line)


def describe(game: SpokenWarband, happened: object) -> Iterator[str]:
    """`happened` is a command, the lines of an answer, or None at the start."""
    view, names = game.view, wording.names_in(game)
    if isinstance(happened, Iterator):
        yield from happened
    elif happened is None:
        yield f"Warband against {names[1]}. Your units stand in columns 1 to 10 and march right."
        yield "Type help for the commands."
        yield from _status(game)
    elif happened in ("fight", "resign"):
        if happened == "fight" and (fight := view.public.last):
            result = wording.fight_result(fight, PLAYER, names)
            yield f"{result} {wording.life_lost(fight, PLAYER, names)}"
            if fight.contested:
                billing = Billing(names=names, lives=view.public.lives)
                yield story(Replay(fight.scenario, rules().units, fight.seed), billing)
        yield from _status(game)
    else:
        deed = "Undone." if happened == "undo" else wording.deed(game.before, view)
        yield f"{deed} You have {view.gold} gold."
        if happened == "undo":
            yield _army("Your army", view.band, rivals=False)
        yield from _prompt(view)


def _status(game: Warband) -> Iterator[str]:
    view, names = game.view, wording.names_in(game)
    if not game.over:
        yield ""
        yield (
            f"Round {view.public.round} of {len(rules().lanes)}, on "
            f"{counted(view.public.rows, 'row')}. You have {counted(view.lives, 'life', 'lives')} "
            f"and {view.gold} gold; {names[1]} has {counted(view.rival_lives, 'life', 'lives')}."
        )
    if view.public.last:
        yield _army(f"{names[1]}'s army in the last fight", view.rival_band, rivals=True)
    yield _army("Your army", view.band, rivals=False)
    if game.over:
        yield wording.match_result(view.public, PLAYER, names)
        yield "Type review to see what decided it."
    else:
        yield from _prompt(view)


def _prompt(view: SeatView) -> Iterator[str]:
    if not (view.due and view.due.at):
        yield _shop(view)
    if view.due:
        yield f"Pick a {'perk' if view.due.at else 'relic'}, with pick N:"
        for number, name in enumerate(view.due.options, 1):
            yield f"{number}. {_about(name)}"


def _shop(view: SeatView) -> str:
    offers = [
        f"{number}, {rules().unit_name(offer.unit)} for {view.cost(offer.unit)}"
        + ", frozen" * offer.frozen
        for number, offer in enumerate(view.shop, 1)
        if offer
    ]
    return f"Shop: {'; '.join(offers) or 'sold out'}. A reroll costs {view.reroll_cost}."


def _army(title: str, band: Band, rivals: bool) -> str:
    soldiers = "; ".join(wording.standing(s, rivals) for s in band.soldiers) or "empty"
    relics = [wording.gift(name).name for name in band.relics]
    return f"{title}: {soldiers}." + (f" Relics: {joined(relics)}." if relics else "")


def _about(name: str) -> str:
    book = rules()
    if unit := book.units.by_id.get(name):
        return f"{unit.name}: {headline(unit).replace(' ·', ',')}. {explain(unit, book.units)}."
    name = name.replace("'", "")
    if name not in book.perk and name not in book.relic:
        raise Refused(unknown("name", name, [*book.units.by_id, *book.perk, *book.relic]))
    gift = wording.gift(name)
    return f"{gift.name}. {wording.gift_sentence(gift)}"


def _help() -> Iterator[str]:
    yield "Buy and place units, then fight. The loser loses a life; both armies come back whole."
    yield from (f"{USAGE[word]}: {purpose}." for word, purpose in _PURPOSES.items())
    yield "status: says it all again."
    yield "about NAME: explains a unit, a perk or a relic."
    yield "review: after the match, gives each fight's odds and what would have turned it."


def _review(game: Warband) -> Iterator[str]:
    review, names = Review(game.match, PLAYER), wording.names_in(game)
    for task in review.tasks():
        known = set(review.turns)
        task(never)
        for round in review.turns.keys() - known:
            if not known:
                yield review_wording.summary(review, names)
            result = review_wording.outcome(review, round)
            yield f"Round {round}: {result}, {review_wording.luck(review, round)}."
            yield review_wording.odds_sentence(review, round, names)
            yield review_wording.turn_sentence(review, round, names)
    if not review.turns:
        yield "There was no fight to review."
