"""A fight in the player's words: what is happening, how it ended, why, and what would help."""

from collections.abc import Iterator
from string import Formatter

from core.battle.analysis.advice import Advice
from core.battle.analysis.report import causes, full_strength
from core.battle.engine import events
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Placement
from core.text import counted, indefinite, plural
from tui.battle.billing import YOU, Billing
from tui.battle.wording import DRAWS, actors, sentence, tile_name


def log_line(
    event: events.Event, units: Units, billing: Billing
) -> Iterator[tuple[str, Side | None]]:
    """The parts of a sentence, each with the side whose unit it names.

    It names no tiles: the board shows them, and may be mirrored.
    """
    cast, pattern = actors(event), sentence(event)
    match event:
        case events.End(winner=winner) if winner != "draw":
            name = billing.name(Side(winner))
            yield "You win" if name == YOU else f"{name} wins", Side(winner)
            return
        case events.Death(who=who, killer=killer) if killer and killer != who:
            cast, pattern = {"who": killer, "target": who}, "{who} fells {target}"
        case events.Launch():
            pattern = "{who} shoots"
        case events.Teleport():
            pattern = "{who} jumps behind the enemy"
        case events.Push(who=who, target=target, start=start, at=at):
            whom = "itself" if target == who else "{target}"
            deed = f"pulls {whom} forward" if type(event) is events.Pull else f"pushes {whom} back"
            pattern = f"{{who}} {deed} {counted(abs(at[0] - start[0]), 'tile')}"
    for index, (words, role, _, _) in enumerate(Formatter().parse(pattern)):
        yield words, None
        if role:
            who = cast[role]
            whose = billing.whose(who.side, begins_sentence=not (index or words))
            yield f"{whose} {units.by_id[who.unit].name}", who.side


def headline(replay: Replay, billing: Billing) -> str:
    winner = replay.outcome.winner
    if winner == "draw":
        return "Draw"
    if billing.watching:
        return f"{billing.name(Side(winner))} wins"
    return "Victory" if winner == billing.you else "Defeat"


def story(replay: Replay, billing: Billing) -> str:
    """How it ended. A defeat names its cause."""
    if replay.outcome.winner == "draw":
        return DRAWS[replay.outcome.reason]
    winner = Side(replay.outcome.winner)
    left = [unit for unit in replay.final.field.standing() if not unit.summoner]
    placed = len(replay.scenario.army(winner))
    if not left:
        standing = "only summoned units standing"
    elif len(left) == 1 and not billing.cause:
        last = replay.units.by_id[left[0].who.unit].name
        standing = f"one {last} standing, on {left[0].hp} HP"
    elif len(left) == placed:
        standing = "every unit standing"
    else:
        standing = f"{len(left)} of {placed} units standing"
    cause = billing.cause or _chief_cause(replay, billing, winner)
    if billing.watching:
        return f"{billing.name(winner)} wins with {standing}. {cause}"
    if winner is billing.you:
        return f"You win with {standing}. {cause}"
    why = cause, "" if billing.cause else _own_fault(replay, billing)
    return " ".join(filter(None, (*why, f"They win with {standing}.")))


def advice_in_words(advice: Advice | None, units: Units) -> str:
    if advice is None:
        return "No single change would have helped. Try another army."

    def named(placed: Placement) -> str:
        return f"the {units.by_id[placed.unit].name} ({tile_name(placed.at)})"

    old, new, swap = advice.change.old, advice.change.new, advice.change.swap
    one = indefinite(units.by_id[new.unit].name)
    if not old:
        change = f"add {one} in {tile_name(new.at)}"
    elif swap:
        change = f"swap {named(old)} with {named(swap)}"
    elif old.unit != new.unit:
        change = f"replace {named(old)} with {one}"
    else:
        change = f"move {named(old)} to {tile_name(new.at)}"
    gain = f"That wins {advice.after:.0%} of such fights, up from {advice.before:.0%}."
    if advice.after <= advice.before:
        gain = "That makes it closer, but it takes more to win."
    return f"Best single change: {change}. {gain}"


def _chief_cause(replay: Replay, billing: Billing, winner: Side) -> str:
    found = causes(replay, winner.other)
    if not found.worst_enemy:
        return ""
    name = replay.units.by_id[found.worst_enemy].name
    name = plural(name) if found.their_number > 1 else name
    share = "all" if found.their_share == 1 else f"{found.their_share:.0%} of"
    return f"{billing.whose(winner, begins_sentence=True)} {name} did {share} the damage."


def _own_fault(replay: Replay, billing: Billing) -> str:
    found, army = causes(replay, billing.you), replay.scenario.army(billing.you)
    if found.friendly_share >= 0.2:
        return f"Your own side did {found.friendly_share:.0%}."
    # In a match both are paid alike, and talk of gold would sound like cheating.
    if not billing.lives and 4 * found.gold_behind >= full_strength(replay.final, billing.you) > 0:
        return f"Their army cost {found.gold_behind} gold more."
    if found.idle == len(army):
        return "You never landed a blow."
    if 4 * found.idle >= len(army):
        return f"{counted(found.idle, 'unit')} of yours never landed a blow."
    return ""
