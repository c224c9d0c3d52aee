"""Warband in words. It is also played by lines, so no Textual here."""

from core.battle.model.catalogue import Units, UnitType
from core.battle.model.unit_type import summoned_by
from core.battle.model.upgrade import Upgrade
from core.battle.numbers import TIME_LIMIT
from core.text import counted, joined, plain
from core.warband.army import Band, Soldier, across
from core.warband.content import Bond, Clan, Gift, Relic, Terms, WarbandContent
from core.warband.fight import Fight
from core.warband.game import Warband
from core.warband.view import PublicView, SeatView
from tui.battle.billing import YOU as YOU
from tui.battle.wording import TARGETS, ability_sentence, explain

Names = tuple[str, str]
"""Whoever is looking, and then the other."""

_SUMMONS = "Each unit that it summons"
_GROUPS = {"all": "Every unit", "melee": "Every melee unit", "ranged": "Every ranged unit"}


def names_in(game: Warband) -> Names:
    if game.rival:
        return YOU, plain(game.options.get("program", game.content.rival[game.rival].name))[:20]
    return plain(game.options.get("a", "Blue"))[:20], plain(game.options.get("b", "Orange"))[:20]


def gift_sentence(gift: Gift, content: WarbandContent) -> str:
    """What a perk, a relic or a bond does, made from its data."""
    parts = _upgrade(gift.upgrade, content.units) if gift.upgrade else []
    if isinstance(gift, Relic):
        if parts and parts[0].startswith(_SUMMONS) and "all" in gift.units:
            parts[0] = parts[0].replace(_SUMMONS, "Every summoned unit")
        elif parts:
            whom = [_GROUPS.get(name) or content.unit_name(name) for name in gift.units]
            parts[0] = f"{joined(whom)}: {_lower(parts[0])}"
        parts += _terms(gift.shop, content)
    elif isinstance(gift, Bond) and parts:
        parts[0] = parts[0].replace("it summons", "they summon")
    return ". ".join(parts) + "."


def captain_sentence(clan: Clan, content: WarbandContent) -> str:
    unit = content.units.by_id[clan.captain]
    return f"{unit.name}: {unit.stats.health} HP. {explain(unit, content.units)}."


def roster(clan: Clan, content: WarbandContent) -> str:
    names = [content.unit_name(u) for u in content.for_sale if content.clan_of.get(u) is clan]
    return f"{', '.join(names)}."


def bond_sentences(clan: Clan, content: WarbandContent) -> list[str]:
    return [f"{b.name} ({b.members} members): {gift_sentence(b, content)}" for b in clan.bonds]


def progress(clan: Clan, members: int) -> str:
    """'Wardens 5 of 8 for Retribution'"""
    bond = clan.next_bond(members)
    return f"{clan.name} {members}" + (f" of {bond.members} for {bond.name}" if bond else "")


def _upgrade(upgrade: Upgrade, units: Units) -> list[str]:
    parts = [ability_sentence(ability, units) for ability in upgrade.abilities]
    if upgrade.summon_abilities:
        summons = [_lower(ability_sentence(ability, units)) for ability in upgrade.summon_abilities]
        parts.append(f"{_SUMMONS}: {'; '.join(summons)}")
    if upgrade.strength_percent != 100:
        parts.append(f"{upgrade.strength_percent - 100:+}% health, damage and healing")
    if upgrade.extra_range:
        parts.append(f"Reaches {counted(upgrade.extra_range, 'tile')} further")
    if upgrade.targeting:
        parts.append(f"Aims at {TARGETS[upgrade.targeting]}")
    if upgrade.change_lane:
        parts.append("Leaves an empty lane for one with enemies")
    return parts


def _terms(terms: Terms, content: WarbandContent) -> list[str]:
    refund = content.refund_percent + terms.refund_percent
    sentences = (
        (terms.income, f"{terms.income} more gold after every fight"),
        (terms.interest_percent, f"Unspent gold grows by {terms.interest_percent}% each round"),
        (terms.free_rerolls, f"{counted(terms.free_rerolls, 'free reroll')} each round"),
        (terms.discount_percent, f"Units cost {terms.discount_percent}% less"),
        (terms.moves, f"{counted(terms.moves, 'more move')} each round"),
        (terms.refund_percent, f"Selling returns {refund}%"),
    )
    return [sentence for amount, sentence in sentences if amount]


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def the(view: SeatView, soldier: Soldier) -> str:
    """'the Rogue', but 'Grom'."""
    return "the " * (soldier.unit not in view.content.captains) + view.name(soldier)


def titled(view: SeatView, soldier: Soldier) -> str:
    return f"level {soldier.level} " * (soldier.level > 1) + view.name(soldier)


def standing(view: SeatView, soldier: Soldier, rivals: bool = False) -> str:
    """'level 2 Rogue with Buckler at column 8, row 1'"""
    col, row = across(soldier.at) if rivals else soldier.at
    perks = [view.content.gift(name).name for name in soldier.perks]
    having = f" with {joined(perks)}" if perks else ""
    return f"{titled(view, soldier)}{having} at column {col}, row {row}"


def deed(before: SeatView, view: SeatView) -> str:
    """What one command has changed."""
    old, new = before.band.soldiers, view.band.soldiers
    placed = [standing(view, soldier) for soldier in new if soldier not in old]
    if view.rerolls > before.rerolls:
        return "Rerolled."
    if view.rehearsals > before.rehearsals:
        return "Rehearsed."
    if before.due and before.due.of:
        return f"The {view.content.clan[view.band.clans[-1]].name} have joined."
    if before.due and not before.due.at:
        return f"Took {view.content.gift(view.band.relics[-1]).name}."
    if placed:
        verb = "Bought" if len(new) > len(old) else "Moved"
        return f"{'Merged' if view.due else 'Trained' if before.due else verb}: {joined(placed)}."
    if sold := [soldier for soldier in old if soldier not in new]:
        return f"Sold the {titled(view, sold[0])}."
    for was, offer in zip(before.shop, view.shop, strict=True):
        if offer and offer != was:
            verb = "Froze" if offer.frozen else "Thawed"
            return f"{verb} the {view.content.unit_name(offer.unit)}."
    return "Two equal units changed places."


def as_it_fights(soldier: Soldier, band: Band, content: WarbandContent) -> UnitType:
    """With its level's and its relics' numbers. Added abilities are left to their own sentences."""
    unit, upgrade = content.units.by_id[soldier.unit], band.upgrade_of(soldier, content)
    if upgrade is None:
        return unit
    added = {"abilities": (), "summon_abilities": (), "change_lane": False}
    return upgrade.model_copy(update=added).applied_to(unit)


def helping(soldier: Soldier, band: Band, content: WarbandContent) -> list[str]:
    """The relics and bonds that change it. One for summoned units helps only those who summon."""
    unit, upgrade = content.units.by_id[soldier.unit], band.upgrade_of(soldier, content)
    summons = summoned_by(unit.abilities + (upgrade.abilities if upgrade else ()))
    return [
        gift.id
        for gift in map(content.gift, band.shared_with(soldier, content))
        if gift.upgrade
        and gift.suits(unit)
        and (summons or gift.upgrade.model_copy(update={"summon_abilities": ()}) != Upgrade())
    ]


def does(name: str, verb: str) -> str:
    """'You win', 'Mara wins'."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def whose(name: str) -> str:
    return "your" if name == YOU else f"{name}'s"


def fight_result(fight: Fight, seat: int, names: Names) -> str:
    if fight.winner is None:
        called_off = ": it was too much to work out" * (fight.last_tick < TIME_LIMIT)
        return f"Round {fight.round} was a draw{called_off}."
    unopposed = "" if fight.contested else " unopposed"
    return f"{names[fight.winner != seat]} won round {fight.round}{unopposed}."


def life_lost(fight: Fight, seat: int, names: Names) -> str:
    loser = "Nobody" if fight.winner is None else names[fight.winner == seat]
    return f"{does(loser, 'lose')} a life."


def match_result(public: PublicView, seat: int, names: Names) -> str:
    ending = public.ending
    if ending is None:
        return ""
    if ending.winner is None:
        return "The match is a draw: lives and surviving gold are level."
    winner, loser = names if ending.winner == seat else names[::-1]
    left, fewer = public.lives[ending.winner], public.lives[1 - ending.winner]
    cause = {
        "no lives left": f" with {counted(left, 'life', 'lives')} left",
        "more lives": f" on lives, {left} to {fewer}",
        "surviving gold": " on the gold that survived the last fight",
        "resigned": f": {'you' if loser == YOU else loser} resigned",
    }
    return f"{does(winner, 'win')} the match{cause[ending.reason]}."


def doing_without(content: WarbandContent) -> str:
    first, more = content.missing[:3], len(content.missing[3:])
    units = joined([*map(plain, first), *[f"{more} more"] * bool(more)])
    return f"Clans, perks, relics and rivals do without the units that are gone: {units}."
