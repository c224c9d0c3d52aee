"""Positions for Warband's tests."""

from dataclasses import replace

from core.warband.army import Band, Soldier
from core.warband.commands import parse
from core.warband.match import Match
from core.warband.rules import rules
from core.warband.seat import Seat
from core.warband.view import Offer


def old(unit, col, row=1, level=1, perks=()):
    """A unit of the last fight."""
    paid = rules().price(unit) * 2 ** (level - 1)
    return Soldier(unit, (col, row), paid, level, perks, homes=((col, row),))


def set_up(match, seat, *soldiers, shop=None, relics=(), **fields):
    """Gives a seat this position, in place of what it was dealt."""
    view = replace(match.view(seat), band=Band(soldiers, relics), **fields)
    if shop:
        view = replace(view, shop=tuple(map(Offer, shop.split())))
    seats = list(match.seats)
    seats[seat] = Seat(match.seed, view)
    match.seats = tuple(seats)


def camp(*soldiers, round=4, gold=100, shop="rogue archer bard rogue bouncer", relics=()):
    match = Match(1)
    public = replace(match.public, round=round)
    set_up(match, 0, *soldiers, shop=shop, relics=relics, gold=gold, public=public)
    return match.seats[0]


def say(seat, *lines):
    for line in lines:
        seat.send(parse(line))
    return seat.view


def tiles(view):
    return {soldier.at: (soldier.unit, soldier.level) for soldier in view.band.soldiers}


def settle(match, winner):
    """A round that `winner` takes unopposed; with None, a draw between empty armies."""
    for seat in (0, 1):
        set_up(match, seat, *[old("bard", 1)] * (seat == winner))
    for seat in (0, 1):
        match.time_out(seat)
    return match
