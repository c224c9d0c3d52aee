"""A review's findings in words. No Textual here."""

from core.text import counted, joined
from core.warband.army import Tile, across
from core.warband.commands import Buy, Merge, Move, Pick
from core.warband.review.findings import Review
from core.warband.review.turns import Change, Turn
from core.warband.seat import Seat
from core.warband.shopping import after
from core.warband.view import SeatView
from tui.battle.billing import YOU
from tui.warband.insight_wording import what_changed, why
from tui.warband.wording import Names, the, whose


def outcome(review: Review, round: int) -> str:
    winner = review.match.rounds[round - 1].fight.winner
    return "draw" if winner is None else "won" if winner == review.seat else "lost"


def luck(review: Review, round: int) -> str:
    """One word, once the round's odds are known."""
    found = review.odds[round].luck(review.match.rounds[round - 1].fight.winner)
    if found == "luck":
        return {"won": "lucky", "lost": "unlucky", "draw": "unlikely"}[outcome(review, round)]
    return "a toss-up" if found == "close" else "as expected"


def odds_sentence(review: Review, round: int, names: Names) -> str:
    odds = review.odds[round]
    runs, wins = len(odds.winners), odds.winners.count(review.seat)
    draws = f" and draw {n}" if (n := odds.winners.count(None)) else ""
    who = "you" if names[0] == YOU else names[0]
    return f"Of {runs} such fights, {who} would win {wins or 'none'}{draws}."


def headline(review: Review) -> str:
    if not (decider := review.headline):
        return "No single choice was found to have decided the match." * review.has_headline
    lives = f"{decider.lives[review.seat]}-{decider.lives[1 - review.seat]}"
    return f"Round {decider.round} decided the match, with lives at {lives}."


def fortune(review: Review, names: Names) -> str:
    """Once all odds are in, the luck of the whole match."""
    match = review.match
    if not match.rounds or len(review.odds) < len(match.rounds):
        return ""
    expected = sum(odds.chance(review.seat) for odds in review.odds.values())
    won = counted(match.public.winners.count(review.seat), "fight")
    return f"{names[0]} won {won}; average luck gives {expected:.1f}."


def turn_sentence(review: Review, round: int, names: Names, drawn: bool = False) -> str:
    """If the change is `drawn` on a board, the words point at it and name no tiles."""
    turn, theirs = review.turns[round], review.loser(round) != review.seat
    if turn is None:
        return f"No single change that was tried turns it {whose(names[theirs])} way."
    before = review.odds[round].chance(turn.seat)
    then = turn.odds.chance(turn.seat)
    gain = f"the chance goes from {before:.0%} to {then:.0%}"
    gain = gain if then > before else "but only with these dice"
    return f"{names[theirs]} could have won it by {_change(turn.change, theirs, drawn)}: {gain}."


def reason(review: Review, round: int, names: Names) -> str:
    """Why its turn works, or else why the fight went as it did."""
    content, real = review.match.content, review.match.rounds[round - 1].fight
    turn = review.turns.get(round)
    changed = turn and what_changed(content, real, turn.fight, turn.seat, review.seat, names)
    return f"Then {changed}." if changed else why(content, real, review.seat, names)


def advice(turn: Turn, played: Seat) -> str:
    """For whoever plays that round again, and has to buy anew what the change builds on."""
    again, bought = played.restarted(), []
    for command in played.commands:
        if isinstance(command, Buy):
            bought.append(_chosen(again.view, command).removeprefix("the "))
        again.send(command)
    had = f" You had bought {joined(bought)}." if bought else ""
    return f"From the review: try {_change(turn.change, theirs=False, drawn=False)}.{had}"


def _change(change: Change, theirs: bool, drawn: bool) -> str:
    """'moving the Archer from ...', with the rival's tiles as the viewer sees them."""
    view, (step, *pick) = change.before, change.steps

    def tile(at: Tile, mark: str = "the green tile") -> str:
        return mark if drawn else "column {}, row {}".format(*(across(at) if theirs else at))

    def name(at: Tile) -> str:
        return the(view, soldier) if (soldier := view.band.at(at)) else ""

    perk = f" and taking {_chosen(after(view, step), pick[0])}" if pick else ""
    match step:
        case Pick():
            return f"taking {_chosen(view, step)} in place of {_chosen(view, change.instead)}"
        case Buy(_, at) if at and change.instead:
            other = _chosen(view, change.instead)
            if other == _chosen(view, step):
                return f"putting {other} on {tile(at)}"
            return f"buying {_chosen(view, step)} for {tile(at)} in place of {other}"
        case Buy(_, at) if at:
            where = "into the one on" if pick else "for"
            return f"buying {_chosen(view, step)} {where} {tile(at)}{perk}"
        case Merge(_, to):
            return f"merging into {name(to)} on {tile(to)}{perk}"
        case Move(start, to) if view.band.at(to) and drawn:
            return f"swapping {name(start)} and {name(to)}, shown in green"
        case Move(start, to) if view.band.at(to):
            return f"swapping {name(start)} at {tile(start)} and {name(to)} at {tile(to)}"
        case Move(start, to):
            return f"moving {name(start)} from {tile(start, '×')} to {tile(to)}"
    return str(step)


def _chosen(view: SeatView, command: object) -> str:
    if isinstance(command, Pick) and view.due:
        return view.content.gift(view.due.options[command.option - 1]).name
    if isinstance(command, Buy) and (offer := view.shop[command.offer - 1]):
        return f"the {view.content.unit_name(offer.unit)}"
    return str(command)
