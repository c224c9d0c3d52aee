"""A seat's view as JSON, with the commands that would be accepted."""

from typing import Any

from core.warband.army import Band, across
from core.warband.shopping import legal
from core.warband.view import SeatView


def summary(view: SeatView) -> dict[str, Any]:
    last, due = view.public.last, view.due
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
        "pick": due and {"kind": "perk" if due.at else "relic", "options": list(due.options)},
        "relics": list(view.band.relics),
        "rival_relics": list(view.rival_band.relics),
        "moves_left": view.moves_left,
        "reroll_cost": view.reroll_cost,
        "can_undo": view.can_undo,
        "last_fight": last and view.verdict(last.winner),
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
