"""Warband in whole sentences, for screen readers and terminals that have no screen."""

from collections.abc import Iterator

from core.batch import never
from core.errors import Refused, unknown
from core.play.bots import play_turn
from core.text import as_name, counted, joined
from core.warband.commands import USAGE, Buy, Command, Move, parse
from core.warband.content import WarbandContent
from core.warband.game import PLAYER, RIVAL, Warband
from core.warband.insight.forecast import forecast
from core.warband.insight.rehearsal import rehearsal
from core.warband.match import SEATS
from core.warband.review.findings import Review
from core.warband.view import SeatView
from tui.battle.billing import Billing
from tui.battle.commentary import story
from tui.battle.wording import explain, headline
from tui.narrator import Narrator
from tui.warband import review_wording, wording
from tui.warband.insight_wording import foretold, outlook, since_last_rehearsal, why

_RULES = "Buy and place units, then fight. The loser loses a life; both armies come back whole."
_PURPOSES = {
    "buy": "buys offer N. Without a tile it finds one; onto an equal unit, it merges",
    "sell": "returns half of what the unit cost",
    "move": "is free, for a few units of the last fight and for all new ones",
    "merge": "joins two equal units on the second tile, for a level and a perk",
    "reroll": "buys new offers",
    "freeze": "keeps offer N for the next round, or lets it go",
    "pick": "takes the clan, perk or relic that is due",
    "rehearse": "fights your army against your rival's last one, and guesses at the next",
    "undo": "takes a command back, as far as the last reroll or pick",
    "fight": "ends the round",
    "resign": "gives the match up",
}


class Telling(Narrator[Warband]):
    def begin(self) -> None:
        rival = wording.names_in(self.game)[1]
        self.say([f"Warband against {rival}. Your units stand in columns 1 to 10 and march right."])
        self.say(["Type help for the commands."])
        self.say(_status(self.game))

    def answer(self, line: str) -> bool:
        game = self.game
        match line.lower().split(maxsplit=1):
            case ["status"]:
                self.say(_status(game))
            case ["about", name]:
                self.say([_about(game.content, as_name(name))])
            case ["about"]:
                raise Refused("Write it as: about NAME, for a unit, a clan, a perk or a relic")
            case ["review"] if not game.over:
                raise Refused("The review comes after the match.")
            case ["review"]:
                self.say(_review(game))
            case ["play", rest] if rest.startswith("on"):
                self._play_on(rest.removeprefix("on").strip())
            case _:
                return super().answer(line)
        return True

    def _play_on(self, round: str) -> None:
        game = self.game
        if not (game.over and game.match.reviewable) or "program" in game.options:
            raise Refused("You can play on once a match against a built-in rival is over.")
        if round not in map(str, range(1, len(game.match.rounds) + 1)):
            raise Refused(f"Write it as: play on ROUND, from 1 to {len(game.match.rounds)}")
        self.game = game.played_on(int(round))
        self.say(["This match counts for no record.", *_status(self.game)])

    def play(self, line: str) -> None:
        game, before, command = self.game, self.game.view(), parse(line)
        game.play(command, SEATS[PLAYER])
        if command == "fight":
            seat = SEATS[RIVAL]
            play_turn(game, seat, game.bot(str(game.rival), seat))
        self.say(_told(game, command, before))

    def help(self) -> Iterator[str]:
        yield _RULES
        yield from (f"{USAGE[word]}: {purpose}." for word, purpose in _PURPOSES.items())
        yield "status: says it all again."
        yield "about NAME: explains a unit, a clan, a perk or a relic."
        yield "review: after the match, gives each fight's odds and what would have turned it."
        yield "play on ROUND: after the match, takes it up again from that round."


def _told(game: Warband, command: Command, before: SeatView) -> Iterator[str]:
    view, names = game.view(), wording.names_in(game)
    if command in ("fight", "resign"):
        if command == "fight" and (fight := view.public.last):
            result = wording.fight_result(fight, PLAYER, names)
            yield f"{result} {wording.life_lost(fight, PLAYER, names)}"
            if fight.contested:
                cause = why(game.content, fight, PLAYER, names)
                billing = Billing(names=names, lives=view.public.lives, cause=cause)
                yield story(fight.replay(game.content), billing)
        yield from _status(game)
    elif command == "rehearse" and (tried := rehearsal(view)):
        told = {"won": "You won", "lost": "You lost", "draw": "You drew"}
        verdict = told[view.verdict(tried.winner)]
        yield f"{verdict} the rehearsal. {view.rehearsals_left} left."
        yield why(game.content, tried, PLAYER, names)
        yield from filter(None, [since_last_rehearsal(before, view, names)])
        yield outlook(view, names[1])
    else:
        deed = "Undone." if command == "undo" else wording.deed(before, view)
        yield f"{deed} You have {view.gold} gold."
        if command == "undo":
            yield _army("Your army", view, rivals=False)
        elif isinstance(command, Buy | Move) and not view.due:
            for soldier in view.band.soldiers:
                if soldier not in before.band.soldiers:
                    found = forecast(view, view.band, soldier)
                    yield from filter(None, [foretold(view, found, names[1], marked=False)])
        yield from _prompt(view)


def _status(game: Warband) -> Iterator[str]:
    view, names = game.view(), wording.names_in(game)
    if not game.over:
        yield ""
        yield (
            f"Round {view.public.round} of {len(game.content.lanes)}, on "
            f"{counted(view.public.rows, 'row')}. You have {counted(view.lives, 'life', 'lives')} "
            f"and {view.gold} gold; {names[1]} has {counted(view.rival_lives, 'life', 'lives')}. "
            f"An army holds {view.places}."
        )
    if view.public.last or view.rival_band.soldiers:
        when = " in the last fight" * bool(view.public.last)
        yield _army(f"{names[1]}'s army{when}", view, rivals=True)
    yield _army("Your army", view, rivals=False)
    if game.over:
        yield wording.match_result(view.public, PLAYER, names)
        yield "Type review to see what decided it."
    else:
        yield from _prompt(view)


def _prompt(view: SeatView) -> Iterator[str]:
    if not view.due or view.due.kind == "relic":
        yield _shop(view)
    if view.due:
        yield f"Pick a {view.due.kind}, with pick N:"
        for number, name in enumerate(view.due.options, 1):
            yield f"{number}. {_about(view.content, name)}"


def _shop(view: SeatView) -> str:
    offers = [
        f"{number}, {view.content.unit_name(offer.unit)} for {view.cost(offer.unit)}"
        + ", frozen" * offer.frozen
        for number, offer in enumerate(view.shop, 1)
        if offer
    ]
    return f"Shop: {'; '.join(offers) or 'sold out'}. A reroll costs {view.reroll_cost}."


def _army(title: str, view: SeatView, rivals: bool) -> str:
    band = view.rival_band if rivals else view.band
    soldiers = "; ".join(wording.standing(view, s, rivals) for s in band.soldiers) or "empty"
    relics = [view.content.gift(name).name for name in band.relics]
    members = band.members(view.content)
    clans = [wording.progress(view.content.clan[name], members[name]) for name in band.clans]
    bonds = [view.content.gift(b).name for each in band.bonds(view.content).values() for b in each]
    lists = ("Clans", clans), ("Bonds", bonds), ("Relics", relics)
    return f"{title}: {soldiers}." + "".join(f" {n}: {joined(it)}." for n, it in lists if it)


def _about(content: WarbandContent, name: str) -> str:
    if clan := content.clan.get(name):
        about = clan.about, wording.roster(clan, content), *wording.bond_sentences(clan, content)
        return f"{clan.name}. {' '.join(about)}"
    if unit := content.units.by_id.get(name):
        return f"{unit.name}: {headline(unit).replace(' ·', ',')}. {explain(unit, content.units)}."
    name = name.replace("'", "")
    if name not in (gifts := [*content.perk, *content.relic, *content.bond]):
        raise Refused(unknown("name", name, [*content.units.by_id, *content.clan, *gifts]))
    gift = content.gift(name)
    return f"{gift.name}. {wording.gift_sentence(gift, content)}"


def _review(game: Warband) -> Iterator[str]:
    review, names = Review(game.match, PLAYER), wording.names_in(game)
    for task in review.tasks():
        known, had_headline = set(review.turns), review.has_headline
        task(never)
        if not had_headline:
            yield review_wording.headline(review)
        for round in review.turns.keys() - known:
            result = review_wording.outcome(review, round)
            yield f"Round {round}: {result}, {review_wording.luck(review, round)}."
            yield review_wording.odds_sentence(review, round, names)
            yield review_wording.turn_sentence(review, round, names)
            yield review_wording.reason(review, round, names)
    yield review_wording.fortune(review, names) or "There was no fight to review."
