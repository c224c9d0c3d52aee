"""Positions for Warband's tests."""

from dataclasses import replace

from core.batch import never
from core.play.bots import play_turn
from core.play.match import play_out
from core.store.files import DATA, read_json
from core.warband import Warband
from core.warband.army import Band, Soldier
from core.warband.commands import parse
from core.warband.content import WarbandContent, load_content
from core.warband.match import SEATS, Match
from core.warband.seat import Seat
from core.warband.view import Offer

SHIPPED = load_content()
# Without clans, and with numbers that no tuning changes: for the rules that every match has.
CONTENT = WarbandContent.from_json(read_json(DATA / "editions/1.1/warband.json"))


def against(seed, rival="recruit", content=CONTENT, **options):
    return Warband(content, seed, {"rival": rival, **options})


def replayed(seed, lines, content=CONTENT):
    game = Warband(content, seed)
    for line in lines:
        game.follow(line)
    return game.match


def fought_out(bots, seed, content=CONTENT):
    return play_out(Warband(content, seed), bots).match


def plan(match, seat, bot, stop=never):
    """A bot's commands for this round. The match does not change."""
    game = Warband(match.content, match.seed)
    game.match = match.copy()
    return play_turn(game, SEATS[seat], game.bot(bot, SEATS[seat], stop))


def say_as_a_person(game, *lines):
    for line in lines:
        game.play(line)
        if line == "fight":
            play_turn(game, "b", game.bot(game.rival, "b"))
    return game


def old(unit, col, row=1, level=1, perks=()):
    """A unit of the last fight."""
    paid = SHIPPED.price(unit) * 2 ** (level - 1)
    return Soldier(unit, (col, row), paid, level, perks, homes=((col, row),))


def set_up(match, seat, *soldiers, shop=None, relics=(), **fields):
    """Gives a seat this position, in place of what it was dealt."""
    view = match.view(seat)
    view = replace(view, band=Band(soldiers, relics, view.band.clans), **fields)
    if shop:
        view = replace(view, shop=tuple(map(Offer, shop.split())))
    seats = list(match.seats)
    seats[seat] = Seat(match.seed, view)
    match.seats = tuple(seats)


def camp(*soldiers, round=4, gold=100, shop="rogue archer bard rogue bouncer", relics=()):
    match = Match(CONTENT, 1)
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
