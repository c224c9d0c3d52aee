"""The words above the board: the round's news, and for a beginner what to do next."""

from collections.abc import Callable

from core.battle.modes.warband.army import Soldier
from core.battle.modes.warband.rules import rules
from core.battle.modes.warband.shopping import partners
from core.battle.modes.warband.view import SeatView
from tui.battle import keys as battle_keys
from tui.battle.warband.shop.cursor import Cursor
from tui.battle.warband.wording import Names, fight_result, match_result
from tui.kit import keys


def news(view: SeatView, names: Names) -> str:
    public = view.public
    if public.ending:
        return match_result(public, view.seat, names)
    if not public.last:
        return f"{names[1]} has the same gold and the same shop, and shops in secret."
    parts = []
    if 1 in public.lives:
        both = public.lives == (1, 1)
        parts.append("Whoever wins this fight wins the match." if both else _last_life(view, names))
    elif public.round == len(rules().lanes):
        parts.append("The last round: more lives win.")
    else:
        parts.append(fight_result(public.last, view.seat, names))
    if public.last.round in rules().relic_rounds and (relics := view.rival_band.relics):
        parts.append(f"{names[1]} took {rules().relic[relics[-1]].name}.")
    if public.rows > rules().lanes[public.round - 2]:
        parts.append(f"Lane {public.rows} opens.")
    if twins := [soldier.name for soldier in view.band.soldiers if partners(view, soldier)]:
        parts.append(f"Two {twins[0]}s can merge.")
    if public.round + 1 in rules().relic_rounds:
        parts.append("A relic comes next round.")
    return " ".join(parts[:2])


def _last_life(view: SeatView, names: Names) -> str:
    return "It is your last life." if view.lives == 1 else f"{names[1]} is on the last life."


def lesson(view: SeatView, cursor: Cursor, rival: str, key: Callable[[keys.Key], str]) -> str:
    """One thing at a time, when it is of use. From round 4 on, a small window has one line."""
    enter, round, soldiers = key(keys.CHOOSE), view.public.round, view.band.soldiers
    offers = [offer.unit for offer in view.shop if offer and view.cost(offer.unit) <= view.gold]
    no_veteran = all(soldier.level == 1 for soldier in soldiers)
    if cursor.held is not None:
        if no_veteran and cursor.merge_tiles(view):
            return f"{key(keys.SWITCH)} jumps to the green unit, and {enter} there merges the two."
        if round <= 2:
            return (
                f"Arrows choose a tile, {enter} puts it down. Units march right along their lane."
            )
        return ""
    if not soldiers and offers:
        return (
            f"Buy an army with your gold, while {rival} does the same in secret. Arrows go along "
            f"the shop below; {enter} or the number takes a unit."
        )
    if round == 1:
        if offers:
            return (
                f"Buy more. An army holds only {rules().army_size}, so favour the dear units. "
                f"{key(keys.UNDO)} undoes, and {key(keys.GO)} starts the fight."
            )
        return (
            "Well spent. No unit can pass the one in front of it, so put tough ones first. "
            f"{key(keys.GO)} starts the fight."
        )
    if round == 2:
        return (
            f"Your army is back, whole. On the right is {rival}'s as it last stood: answer it. "
            f"{key(keys.SWITCH)} reads each unit. {enter} picks one of yours up, to move it."
        )
    recruits = [Soldier(unit, (0, 0)) for unit in offers]
    if twin := next((each for each in (*soldiers, *recruits) if partners(view, each)), None):
        if no_veteran:
            gain = rules().level_percent - 100
            return f"Put a unit on its twin to merge: {gain}% stronger, and a perk."
        return f"Merges win matches, and the {twin.name} has a twin."
    if len(soldiers) >= rules().army_size and offers:
        return (
            f"Army full: {key(keys.RETRY)} looks for twins, {key(keys.REMOVE)} sells a weak unit."
        )
    if round == 3:
        return (
            f"{key(keys.RETRY)} rerolls the shop, and {key(battle_keys.FREEZE)} freezes an offer "
            f"for the next round. {key(keys.REMOVE)} sells a unit for half."
        )
    if round == 4:
        return f"{rival} answers your last army too. So move a few units."
    return ""
