"""The words above the board: the round's news, and for a beginner what to do next."""

from collections.abc import Callable

from core.warband.army import Soldier
from core.warband.shopping import is_melee, partners
from core.warband.view import SeatView
from tui.battle import keys as battle_keys
from tui.kit import keys
from tui.warband.shop.cursor import Cursor
from tui.warband.wording import Names, fight_result, match_result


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
    elif public.round == len(view.content.lanes):
        parts.append("The last round: more lives win.")
    else:
        parts.append(fight_result(public.last, view.seat, names))
    if public.last.round in view.content.relic_rounds and (relics := view.rival_band.relics):
        parts.append(f"{names[1]} took {view.content.relic[relics[-1]].name}.")
    if public.rows > view.content.lanes[public.round - 2]:
        parts.append(f"Lane {public.rows} opens.")
    if twins := [view.name(soldier) for soldier in view.band.soldiers if partners(view, soldier)]:
        parts.append(f"Two {twins[0]}s can merge.")
    if public.round + 1 in view.content.relic_rounds:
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
                f"Buy more. An army holds only {view.content.army_size}, so favour the dear "
                f"units. {key(keys.UNDO)} undoes, and {key(keys.GO)} starts the fight."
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
    lost = view.public.winners[-1:] == (1 - view.seat,)
    if lost and view.moves_left == view.content.moves and (queue := _held_up(view)):
        return f"Your {view.name(queue[0])} is stuck behind the {view.name(queue[1])}: move one."
    recruits = [Soldier(unit, (0, 0)) for unit in offers]
    if twin := next((each for each in (*soldiers, *recruits) if partners(view, each)), None):
        if no_veteran:
            gain = view.content.level_percent - 100
            return f"Put a unit on its twin to merge: {gain}% stronger, and a perk."
        return f"The {view.name(twin)} has a twin, and a merge brings a perk."
    if len(soldiers) >= view.content.army_size and offers:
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


def _held_up(view: SeatView) -> tuple[Soldier, Soldier] | None:
    """The dearest melee unit with a shooter or a much slower unit ahead of it, and that unit."""
    soldiers, units = view.band.soldiers, view.content.units.by_id

    def holds_up(ahead: Soldier, behind: Soldier) -> bool:
        front, back = units[ahead.unit], units[behind.unit]
        in_a_queue = ahead.at[1] == behind.at[1] and ahead.at[0] > behind.at[0]
        is_slow = 2 * front.stats.pace[0] <= back.stats.pace[0]
        return in_a_queue and is_melee(back) and (is_slow or not is_melee(front))

    queues = [(a, b) for a in soldiers for b in soldiers if holds_up(b, a)]
    return max(queues, key=lambda queue: queue[0].worth(view.content), default=None)
