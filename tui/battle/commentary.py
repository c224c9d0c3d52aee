"""A fight in the player's words: what is happening, how it ended, why, and what would help."""

from collections.abc import Iterator
from string import Formatter

from core.battle.analysis.advice import Advice
from core.battle.analysis.report import causes
from core.battle.engine import events
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Placement
from core.text import counted
from tui.battle.billing import YOU, Billing
from tui.battle.wording import actors, sentence

_DRAWS = {
    "all fell": "Nobody is left standing.",
    "stalemate": "Neither army can get at the other.",
    "time": "Time is up, and both armies still stand.",
}


def log_line(
    event: events.Event, units: Units, billing: Billing
) -> Iterator[tuple[str, Side | None]]:
    """The parts of a sentence, each with the side whose unit it names."""
    cast, pattern = actors(event), sentence(event)
    if isinstance(event, events.End) and event.winner != "draw":
        name = billing.name(Side(event.winner))
        yield "You win" if name == YOU else f"{name} wins", Side(event.winner)
        return
    if isinstance(event, events.Death) and event.killer and event.killer != event.who:
        cast, pattern = {"who": event.killer, "target": event.who}, "{who} fells {target}"
    for index, (words, role, _, _) in enumerate(Formatter().parse(pattern)):
        yield words, None
        if role:
            who = cast[role]
            name = f"{billing.whose(who.side)} {units.by_id[who.unit].name}"
            yield name if index or words else _capital(name), who.side


def headline(replay: Replay, billing: Billing) -> str:
    winner = replay.outcome.winner
    if winner == "draw":
        return "Draw"
    return "Victory" if billing.watching or winner == billing.you else "Defeat"


def story(replay: Replay, billing: Billing) -> str:
    """How it ended. A defeat names its cause."""
    if replay.outcome.winner == "draw":
        return _DRAWS[replay.outcome.reason]
    winner = Side(replay.outcome.winner)
    left = [unit for unit in replay.final.field.standing() if not unit.summoner]
    placed = len(replay.scenario.army(winner))
    name, whose = billing.name(winner), billing.whose(winner)
    if not left:
        standing = f"only {whose} summoned units standing"
    elif len(left) == 1:
        last = replay.units.by_id[left[0].who.unit].name
        standing = f"{whose} {last} standing, on {left[0].hp} HP"
    elif len(left) == placed:
        standing = f"all {placed} units standing"
    else:
        standing = f"{len(left)} of {placed} units standing"
    if billing.watching:
        return f"{name} wins with {standing}. {_chief_cause(replay, billing, winner)}"
    if winner is billing.you:
        return f"You win with {standing}. {_chief_cause(replay, billing, winner)}"
    why = _chief_cause(replay, billing, winner), _own_fault(replay, winner.other)
    return " ".join(filter(None, (*why, f"They are left with {standing}.")))


def advice_in_words(advice: Advice | None, units: Units) -> str:
    if advice is None:
        return "No single change would have helped. Try another army."

    def named(placed: Placement) -> str:
        return f"the {units.by_id[placed.unit].name} at {placed.col},{placed.row}"

    old, new, swap = advice.change.old, advice.change.new, advice.change.swap
    name = units.by_id[new.unit].name
    one = f"{'an' if name[:1].upper() in 'AEIOU' else 'a'} {name}"
    if not old:
        change = f"add {one} at {new.col},{new.row}"
    elif swap:
        change = f"swap {named(old)} with {named(swap)}"
    elif old.unit != new.unit:
        change = f"replace {named(old)} with {one}"
    else:
        change = f"move {named(old)} to {new.col},{new.row}"
    gain = f"That wins {advice.after:.0%} of such fights, up from {advice.before:.0%}."
    if advice.after <= advice.before:
        gain = "That makes it closer, but it takes more to win."
    return f"Best single change: {change}. {gain}"


def _chief_cause(replay: Replay, billing: Billing, winner: Side) -> str:
    found = causes(replay, winner.other)
    if not found.worst_enemy:
        return ""
    name = replay.units.by_id[found.worst_enemy].name + "s" * (found.their_number > 1)
    share = "all" if found.their_share == 1 else f"{found.their_share:.0%} of"
    return f"{_capital(billing.whose(winner))} {name} did {share} the damage."


def _own_fault(replay: Replay, loser: Side) -> str:
    found, army = causes(replay, loser), replay.scenario.army(loser)
    if found.friendly_share >= 0.2:
        return f"Your own side did {found.friendly_share:.0%}."
    if 4 * found.gold_behind >= replay.scenario.cost(loser, replay.units) > 0:
        return f"Their army cost {found.gold_behind} gold more."
    if found.idle == len(army):
        return "You never landed a blow."
    if 4 * found.idle >= len(army):
        return f"{counted(found.idle, 'unit')} of yours never landed a blow."
    return ""


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
