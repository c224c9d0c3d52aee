"""A seat's view as JSON, with the commands that would be accepted."""

from typing import Any

from core.warband.army import Band, across
from core.warband.insight.cause import cause
from core.warband.insight.rehearsal import rehearsal
from core.warband.shopping import legal
from core.warband.view import SeatView


def summary(view: SeatView) -> dict[str, Any]:
    last, due = view.public.last, view.due
    tried = rehearsal(view)
    return {
        "round": view.public.round,
        "rows": view.public.rows,
        "gold": view.gold,
        "lives": view.lives,
        "rival_lives": view.rival_lives,
        "over": view.over,
        "army": _army(view.band, rivals=False),
        "rival_army": _army(view.rival_band, rivals=True),
        "shop": [
            offer and {"unit": offer.unit, "cost": view.cost(offer.unit), "frozen": offer.frozen}
            for offer in view.shop
        ],
        "pick": due and {"kind": due.kind, "options": list(due.options)},
        "clans": list(view.band.clans),
        "rival_clans": list(view.rival_band.clans),
        "members": dict(view.band.members(view.content)),
        "bonds": [bond for bonds in view.band.bonds(view.content).values() for bond in bonds],
        "relics": list(view.band.relics),
        "rival_relics": list(view.rival_band.relics),
        "moves_left": view.moves_left,
        "reroll_cost": view.reroll_cost,
        "can_undo": view.can_undo,
        "last_fight": last and view.verdict(last.winner),
        "cause": last and cause(view.content, last).sentence(view.seat),
        "rehearsal": tried and view.verdict(tried.winner),
        "rehearsals_left": view.rehearsals_left,
        "legal": [str(command) for command in legal(view)],
    }


def _army(band: Band, rivals: bool) -> list[dict[str, Any]]:
    return [
        {
            "unit": soldier.unit,
            "col": (across(soldier.at) if rivals else soldier.at)[0],
            "row": soldier.at[1],
            "level": soldier.level,
            "perks": list(soldier.perks),
        }
        for soldier in band.soldiers
    ]
