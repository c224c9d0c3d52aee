"""Why a fight went as it did, and what a unit would meet, in words. No Textual here."""

from core.text import joined
from core.warband.army import Soldier
from core.warband.content import WarbandContent
from core.warband.fight import Fight
from core.warband.insight.cause import WHOSE, cause
from core.warband.insight.difference import Shift, difference
from core.warband.insight.forecast import Forecast
from core.warband.insight.rehearsal import GUESSES, guesses_beaten, rehearsal
from core.warband.view import SeatView
from tui.warband.wording import YOU, Names, whose

MEETS, STOPS, WAITS, BLAMED, PRAISED = "×", "▾", "=", "!", "+"  # marks above a tile


def why(content: WarbandContent, fight: Fight, seat: int, names: Names) -> str:
    """The cause of its result."""
    owners = WHOSE if names[0] == YOU else [whose(name) for name in names]
    return cause(content, fight).sentence(seat, owners)


def outlook(view: SeatView, rival: str) -> str:
    """After a rehearsal."""
    return f"You beat {guesses_beaten(view)} of {GUESSES} guesses at {whose(rival)} next army."


def foretold(view: SeatView, found: Forecast, rival: str, marked: bool = True) -> str:
    """If the units are `marked` on a board, the words show their marks."""
    parts, meets, waits = [], f" ({MEETS})" * marked, f" ({WAITS})" * marked
    if view.rival_band.soldiers:
        foe = _owned(view.content, found.foe, whose(rival)) + meets if found.foe else "a friend"
        if found.summoned:
            foe = f"a {view.content.unit_name(found.summoned)} of {foe}"
        where = f"at tile {found.stop[0]}" + f" ({STOPS})" * marked
        parts.append(
            {
                "strikes": f"Strikes {foe} first, {where}.",
                "halts": f"Halts {where}, for {foe}.",
                "falls": f"Falls to {foe} {where}, before it can strike.",
                "too late": "Is still on its way when the fight ends.",
                None: "Meets nobody on its march.",
            }[found.meeting]
        )
    if found.holds_up:
        parts.append(f"Holds up {joined([view.name(s) for s in found.holds_up])}{waits}.")
    if found.held_by:
        parts.append(f"Waits behind {view.name(found.held_by)}.")
    return " ".join(parts)


def what_changed(
    content: WarbandContent, before: Fight, after: Fight, changed: int, seat: int, names: Names
) -> str:
    """What came of a change to the army of the seat `changed`, as told to `seat`."""
    told: list[str] = []
    for shift in difference(content, changed, before, after):
        doer = shift.after
        owner, enemy = map(whose, names if doer.seat == seat else reversed(names))
        soldiers = after.bands[doer.seat].soldiers
        lanes = {each.at[1] for each in soldiers if each.unit == doer.soldier.unit}
        name = _owned(content, doer.soldier, owner) + f" in lane {doer.lane}" * (len(lanes) > 1)
        figure = f"{doer.damage}{'' if told else ' damage'}"
        figure += f", not {shift.before.damage}" if shift.before else ""
        reason = _reason(content, shift, enemy)
        told.append(f"{name} {reason}does {figure}")
    return "; ".join(told)


def since_last_rehearsal(before: SeatView, view: SeatView, names: Names) -> str:
    earlier, tried = rehearsal(before), rehearsal(view)
    seat = view.seat
    changed = earlier and tried and what_changed(view.content, earlier, tried, seat, seat, names)
    return f"Now {changed}." if changed else ""


def _owned(content: WarbandContent, soldier: Soldier, owner: str) -> str:
    """'your Archer', but 'Grom'."""
    return f"{owner} " * (soldier.unit not in content.captains) + content.unit_name(soldier.unit)


def _reason(content: WarbandContent, shift: Shift, enemy: str) -> str:
    before, after = shift.before, shift.after
    if not (before and shift.reason):
        return ""
    seconds = round(abs(after.until - before.until) / 1000)
    words = {
        "stronger": "is a level up",
        "freed": "is not held up",
        "held up": "is held up",
        "idle": "never gets to strike",
        "other foe": f"meets {_owned(content, after.foe, enemy)} first" if after.foe else "",
        "lasts": f"lasts {seconds} s longer" if after.died else "survives",
        "falls": f"falls {seconds} s sooner" if before.died else "no longer survives",
    }
    return f"{words[shift.reason]} and "
