"""What a plan is worth beyond the few fights that it is tried in, in the units of `Judge.score`.

A fight is mostly noise, so a rival that trusts its trials alone chases luck. The rules of thumb
began as linear fits to 20,000 fights between mixed armies. `stake` is the gold of a whole army.
"""

from core.warband.army import Band, Soldier
from core.warband.content import WarbandContent
from core.warband.shopping import is_fighter, is_melee
from core.warband.view import SeatView

USUAL_ROUNDS = 8
SMALL_CHANGE = 15  # Less than this is not worth a reroll.

WEALTH = 4  # the score for keeping a whole army's worth of gold

# In gold:
PERK = 7
PRIZED = 10  # more for a perk or relic that this rival would rather take
LAST_BOND = 65
COIN = 0.8  # for gold that is not a unit yet
PATIENCE = 0.5  # more for gold that is left to spend after a reroll
LOYALTY = 0.15  # more for a unit of its own clans, where twins will come
TASTE = 0.1  # more for a unit that this rival likes

# For the share of the army that shoots or helps:
SLOWED = 1.4  # times the speed that it gives up behind a friend
SCREENED = 0.3  # behind a fighter
EARLY = -2.1  # for each ten seconds by which it is at the front before the army
APART = -0.6  # And for any share, for each ten seconds before or after.

FRONT = 16  # the column in which armies meet
STANDS_OFF = 4  # Shooters stop so many columns short of it.


def at_face_value(view: SeatView, likes: tuple[str, ...], patient: bool, stake: int) -> float:
    """A beginner's way: every unit is worth its price, wherever it stands."""
    content, soldiers = view.content, view.band.soldiers
    wealth = view.gold + view.band.worth(content) + _shop_gain(view)
    liked = sum(soldier.worth(content) for soldier in soldiers if soldier.unit in likes)
    loyal = sum(soldier.worth(content) for soldier in soldiers if _is_loyal(view, soldier))
    return (2.5 * wealth + 0.3 * liked + 1.5 * patient * _after_a_reroll(view) + loyal) / stake


def by_rule_of_thumb(view: SeatView, likes: tuple[str, ...], patient: bool, stake: int) -> float:
    return WEALTH * _wealth(view, likes, patient) / stake + formation(view.band, view.content)


def _wealth(view: SeatView, likes: tuple[str, ...], patient: bool) -> float:
    """In gold. A veteran is worth what it fights like, which is seldom what went into it."""
    content, band = view.content, view.band
    gold = COIN * (view.gold + _shop_gain(view)) + PATIENCE * patient * _after_a_reroll(view)
    for soldier in band.soldiers:
        gold += content.price(soldier.unit) * (content.level_percent / 100) ** (soldier.level - 1)
        gold += sum(PERK + PRIZED * (perk in likes) for perk in soldier.perks)
        fondness = LOYALTY * _is_loyal(view, soldier) + TASTE * (soldier.unit in likes)
        gold += fondness * soldier.worth(content)
    gold += PRIZED * sum(relic in likes for relic in band.relics)
    hope = 0.5 + 0.4 * min(1, _rounds_left(view) / 3)
    for name, members in band.members(content).items():
        if needed := max((bond.members for bond in content.clan[name].bonds), default=0):
            # Squared, so that it is better to go on with one clan than to begin another.
            gold += LAST_BOND * (1 if members >= needed else hope * (members / needed) ** 2)
    return gold


def formation(band: Band, content: WarbandContent) -> float:
    """Shooters and helpers last behind someone slower, and die first if they arrive first."""
    units, whole = content.units.by_id, band.worth(content)
    score, mean_arrival, marches = 0.0, 0.0, []
    lane, pace, screened = 0, 0.0, False
    for soldier in reversed(band.soldiers):  # lane by lane, from the front
        unit, share = units[soldier.unit], soldier.worth(content) / whole
        speed, (col, row) = max(unit.stats.pace[0], 1), soldier.at
        if row != lane:
            lane, pace, screened = row, speed, False
        pace, fights = min(pace, speed), is_fighter(unit)
        shoots = unit.attack is not None and not is_melee(unit)
        arrival = (FRONT - STANDS_OFF * shoots - col) / pace
        mean_arrival += share * arrival
        marches.append((share, arrival, fights))
        if not fights:
            score += share * (SLOWED * (1 - pace / speed) + SCREENED * screened)
        screened |= fights
    for share, arrival, fights in marches:
        early = mean_arrival - arrival
        score += share * (APART * abs(early) + EARLY * max(0, early) * (not fights))
    return score


def _is_loyal(view: SeatView, soldier: Soldier) -> bool:
    clan = view.content.clan_of.get(soldier.unit)
    return clan is not None and clan.id in view.band.clans


def _after_a_reroll(view: SeatView) -> int:
    gold = view.gold - view.reroll_cost
    return gold if gold >= SMALL_CHANGE else 0


def _rounds_left(view: SeatView) -> int:
    return max(1, USUAL_ROUNDS - view.public.round)


def _shop_gain(view: SeatView) -> float:
    """Half of the gold that its shop relics may yet bring, since that comes late."""
    content, terms = view.content, view.terms
    each_round = (
        terms.income
        + content.income * (terms.discount_percent + terms.interest_percent / 4) / 100
        + content.income * terms.refund_percent / 1000
        + content.reroll_cost * terms.free_rerolls / 2
        + terms.moves
    )
    return _rounds_left(view) * each_round / 2
