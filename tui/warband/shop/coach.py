"""The words above the board: the round's news, and for a beginner what to do next."""

from collections.abc import Callable

from core.text import counted
from core.warband.army import Soldier
from core.warband.fight import Fight
from core.warband.insight.rehearsal import rehearsal
from core.warband.shopping import partners
from core.warband.view import SeatView
from tui.kit import keys
from tui.warband.insight_wording import why
from tui.warband.shop.cursor import Cursor
from tui.warband.wording import Names, match_result

KeyName = Callable[[keys.Key], str]


def news(view: SeatView, names: Names) -> str:
    """The most needed first: the board leaves out the last sentences if it has no room."""
    public = view.public
    if public.ending:
        return match_result(public, view.seat, names)
    if view.due and view.due.of == "captain":
        return ""
    if not public.last:
        return f"{names[1]} has the same gold and the same luck, and shops in secret."
    if tried := rehearsal(view):
        title = "Rehearsal" if view.rehearsed == view.band else "Earlier try"
        return _result(title, tried, view, names)
    parts = []
    if 1 in public.lives:
        parts.append("Match point." if view.lives > 1 else "Your last life.")
    elif public.round == len(view.content.lanes):
        parts.append("The last round.")
    parts.append(_result(f"Round {public.last.round}", public.last, view, names))
    if public.last.round in view.content.relic_rounds and (relics := view.rival_band.relics):
        parts.append(f"{names[1]} took {view.content.relic[relics[-1]].name}.")
    if public.rows > view.content.lanes[public.round - 2]:
        parts.append(f"Lane {public.rows} opens.")
    if view.places > view.content.places(public.round - 1):
        parts.append("There is room for one more.")
    return " ".join(parts)


def _result(title: str, fight: Fight, view: SeatView, names: Names) -> str:
    verdict = {"won": "won", "lost": "lost", "draw": "drawn"}[view.verdict(fight.winner)]
    cause = why(view.content, fight, view.seat, names)
    return f"{title} {verdict}: {cause[0].lower()}{cause[1:]}"


def lesson(view: SeatView, cursor: Cursor, rival: str, key: KeyName) -> str:
    """One idea a round, until it has been tried."""
    round, enter = view.public.round, key(keys.CHOOSE)
    if cursor.held is not None:
        if not _has_veteran(view) and cursor.merge_tiles(view) and round > 1:
            return f"{key(keys.SWITCH)} jumps to the green unit, and {enter} there merges the two."
        if round == 1:
            return (
                f"Arrows choose a tile, and {enter} puts it down. Units march right, and none "
                "can pass a friend."
            )
        return ""
    just_lost = view.public.winners[-1:] == (1 - view.seat,) and all(view.shop) and not view.rerolls
    if view.rehearsals or just_lost:  # Then the cause is the lesson.
        return ""
    if view.is_full and not _has_veteran(view) and _affordable(view):
        return f"Your army is full. Merge twins to make room, or sell one with {key(keys.REMOVE)}."
    lessons = _buying, _rehearsing, _bonds, _merging, _moving, _rerolling
    return lessons[round - 1](view, rival, key) if round <= len(lessons) else ""


def _buying(view: SeatView, rival: str, key: KeyName) -> str:
    if not _affordable(view):
        return f"No offer is left that you can pay for. {key(keys.GO)} starts the fight."
    if view.band.size(view.content):
        return f"Buy more, or start the fight with {key(keys.GO)}. {key(keys.UNDO)} undoes."
    return (
        f"Buy an army, while {rival} does the same in secret. Arrows go along the shop below; "
        f"{key(keys.CHOOSE)} or the number takes a unit."
    )


def _rehearsing(view: SeatView, rival: str, key: KeyName) -> str:
    if not view.rehearsals_left:
        return ""
    return (
        f"On the right is {rival}'s army as it last stood. {key(keys.TIP)} rehearses "
        "yours against it, and against guesses at the next."
    )


def _bonds(view: SeatView, rival: str, key: KeyName) -> str:
    members, clans = view.band.members(view.content), view.content.clan
    ahead = [
        (bond.members - members[name], clans[name].name, bond.name)
        for name in view.band.clans
        if (bond := clans[name].next_bond(members[name]))
    ]
    if not ahead:
        return ""
    lacking, clan, bond_name = min(ahead)
    return (
        f"With {lacking} more of the {clan} you unlock their bond, {bond_name} (◇ below). "
        f"{key(keys.BROWSE)} tells what it does."
    )


def _merging(view: SeatView, rival: str, key: KeyName) -> str:
    recruits = [Soldier(unit, (0, 0)) for unit in _affordable(view)]
    twins = [each for each in (*view.band.soldiers, *recruits) if partners(view, each)]
    if not twins or _has_veteran(view):
        return ""
    gain = view.content.level_percent - 100
    return f"Put one {view.name(twins[0])} on another to merge them: {gain}% stronger, and a perk."


def _moving(view: SeatView, rival: str, key: KeyName) -> str:
    if not view.band.soldiers or any(soldier.moved for soldier in view.band.soldiers):
        return ""
    return (
        f"{rival} sees your last army too, so change it: {key(keys.CHOOSE)} picks a unit up. "
        f"You have {counted(view.moves_left, 'move')}."
    )


def _rerolling(view: SeatView, rival: str, key: KeyName) -> str:
    if view.rerolls or view.gold < view.reroll_cost:
        return ""
    return (
        f"{key(keys.NEW)} rerolls the shop for {view.reroll_cost} gold. "
        f"{key(keys.FREEZE)} keeps an offer for the next round."
    )


def _affordable(view: SeatView) -> list[str]:
    return [offer.unit for offer in view.shop if offer and view.cost(offer.unit) <= view.gold]


def _has_veteran(view: SeatView) -> bool:
    return any(soldier.level > 1 for soldier in view.band.soldiers)
