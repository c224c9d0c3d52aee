"""Rules of thumb: what a plan is worth beyond the few fights that it is tried in.

A fight is mostly noise, so a rival that trusted its trials alone would chase luck. The weights come
from linear fits to 20,000 fights between mixed armies, and are in the units of `Judge.score`.
"""

from core.warband.army import Band
from core.warband.content import WarbandContent
from core.warband.shopping import is_fighter, is_melee
from core.warband.view import SeatView

USUAL_ROUNDS = 8
SMALL_CHANGE = 15  # Less than this is not worth a reroll.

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


def wealth(view: SeatView, likes: tuple[str, ...], patient: bool) -> float:
    """In gold. A veteran is worth what it fights like, which is seldom what went into it."""
    content, band = view.content, view.band
    rounds_left = max(1, USUAL_ROUNDS - view.public.round)
    gold = COIN * (view.gold + rounds_left * _shop_gain(view) / 2)
    if patient and (to_spend := view.gold - view.reroll_cost) >= SMALL_CHANGE:
        gold += PATIENCE * to_spend
    for soldier in band.soldiers:
        clan = content.clan_of.get(soldier.unit)
        loyal, liked = bool(clan and clan.id in band.clans), soldier.unit in likes
        gold += content.price(soldier.unit) * (content.level_percent / 100) ** (soldier.level - 1)
        gold += sum(PERK + PRIZED * (perk in likes) for perk in soldier.perks)
        gold += soldier.worth(content) * (LOYALTY * loyal + TASTE * liked)
    gold += PRIZED * sum(relic in likes for relic in band.relics)
    hope = 0.5 + 0.4 * min(1, rounds_left / 3)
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


def _shop_gain(view: SeatView) -> float:
    """Roughly the gold that its shop relics bring in a round."""
    content, terms = view.content, view.terms
    return (
        terms.income
        + content.income * (terms.discount_percent + terms.interest_percent / 4) / 100
        + content.income * terms.refund_percent / 1000
        + content.reroll_cost * terms.free_rerolls / 2
        + terms.moves
    )
