"""The lab's figures in words."""

from itertools import groupby

from core.battle.lab.bouts import Score
from core.battle.lab.breakpoints import Breakpoint, Fact
from core.battle.lab.pricing import Price
from core.battle.model.catalogue import Units
from core.text import counted, indefinite, joined
from tui.battle.wording import share

TABLE_NAMES = {"one_to_one": "one to one", "equal_gold": "at equal gold"}
MOST_NAMED = 2  # rivals in one clause, and clauses in one sentence

_COUNTS = "no", "one", "two", "three"


def scored(score: Score) -> str:
    """'62% (55-68)', and how many were draws if that is a quarter or more."""
    if score.draws == score.battles:
        return "all draws"
    drawn = f" {score.draws / score.battles:.0%} drawn" * (4 * score.draws >= score.battles)
    return share(score.points, score.battles) + drawn


def record(score: Score) -> str:
    return f"{score.wins} won, {score.draws} drawn, {score.losses} lost"


def cell(score: Score | None) -> str:
    """Four characters of the matrix. '=' marks draws: alone, for most; else for a quarter."""
    if score is None:
        return "  · "
    if 2 * score.draws > score.battles:
        return "  = "
    return f"{100 * score.share:3.0f}" + ("=" if 4 * score.draws >= score.battles else " ")


def price_verdict(cost: int, price: Price) -> str:
    if price.bound > 0:
        return "No army that fits on the board can match it: weaken it."
    if price.bound < 0:
        return "An army is no better for it, even if it comes free: strengthen it."
    if price.low - 0.5 <= cost < price.high + 1:
        return "Its cost is fair, as far as these battles can tell."
    return f"It is too {'cheap' if cost < price.exact else 'dear'}: set its cost to {price.gold}."


def breakpoint_sentence(point: Breakpoint, units: Units) -> str:
    """'At 10, it kills an Archer in one blow.' The fewest blows come first, as they count most."""
    facts, still = (point.gained, "") if point.gained else (point.lost, "no longer ")
    ranked = sorted(facts, key=lambda fact: (fact.blows, fact.feat))
    groups = [list(group) for _, group in groupby(ranked, lambda fact: (fact.blows, fact.feat))]
    clauses = [_clause(group, units, point.shoots) for group in groups[:MOST_NAMED]]
    return f"At {point.value:g}, it {still}{'; it '.join(clauses)}."


def _clause(facts: list[Fact], units: Units, shoots: bool) -> str:
    feat, blows, _ = facts[0]
    names = [indefinite(units.by_id[fact.rival].name) for fact in facts]
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [counted(len(names) - MOST_NAMED, "other")]
    rivals = joined(names)
    count, plural = _COUNTS[blows], "s" * (blows > 1)
    return {
        "kills": f"kills {rivals} in {count} {'shot' if shoots else 'blow'}{plural}",
        "survives": f"survives {count} hit{plural} from {rivals}",
        "blasts": f"kills {rivals} with its ability alone",
    }.get(feat, f"{feat} {rivals}")
