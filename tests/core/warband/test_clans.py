"""Captains, the second clan, the clans' shops and their bonds."""

import pytest

from core.battle import load_units
from core.errors import BadInput, Refused
from core.warband import Warband, load_content
from core.warband.army import Band
from core.warband.deals import awaits_clan, offers
from core.warband.match import Match
from core.warband.shopping import legal
from tests.core.warband.camps import SHIPPED, against, old, say_as_a_person, set_up, settle

IMP = {"id": "imp", "name": "Imp", "emoji": "👿", "stats": {"health": 5, "speed": 20}}


def first_clans(game):
    return [game.view(seat).band.clans[0] for seat in game.seats]


def test_the_seed_deals_two_different_captains_and_a_rival_one_of_its_favourites():
    dealt = [first_clans(Warband(SHIPPED, seed)) for seed in range(40)]
    assert all(a != b for a, b in dealt)
    assert {a for a, _ in dealt} == {b for _, b in dealt} == set(SHIPPED.clan)
    maras = {first_clans(against(seed, "veteran", SHIPPED))[1] for seed in range(20)}
    assert maras == set(SHIPPED.rival["veteran"].clans)


def test_a_captain_is_not_for_sale_and_takes_no_place_in_the_army():
    game = against(1, content=SHIPPED, captain_a="hilde")
    with pytest.raises(Refused, match="Hilde is your captain"):
        game.play("sell 8 1")
    bards = [old("bard", col) for col in range(1, SHIPPED.army_size)]
    set_up(game.match, 0, old("hilde", 10), *bards)
    assert not game.view().is_full


def test_a_captain_that_is_picked_stays_secret_and_stocks_the_shop():
    game = Warband(SHIPPED, 1, {"captain_a": "pick", "captain_b": "pick"})
    unaware = game.view("b")
    assert len(legal(unaware)) == len(SHIPPED.clans)
    game.play("pick 5", "a")
    assert game.view("b") == unaware
    assert game.view().shop == Warband(SHIPPED, 1, {"captain_a": "morwen"}).view().shop


def test_a_second_clan_takes_over_two_offers_but_not_a_frozen_one():
    game = against(3, "random", SHIPPED, captain_a="grom")
    kept = game.view().shop[2]
    options = say_as_a_person(game, "freeze 3", "fight").view().due.options
    assert len(set(options) - {"raiders"}) == 3
    assert [n for n in range(1, 6) if awaits_clan(game.view(), n)] == [4]
    assert say_as_a_person(game, "pick 2").view().shop[2] == kept
    shop = say_as_a_person(game, "reroll").view().shop
    clans = [SHIPPED.clan_of[offer.unit].id for offer in shop[:4]]
    assert clans == ["raiders"] * 2 + [options[1]] * 2


def test_the_last_offer_is_any_unit_but_a_captain_and_the_same_for_both():
    lasts = [
        {offers(SHIPPED, seed, [clan], 1)[-1].unit for clan in ("coven", "shades")}
        for seed in range(200)
    ]
    assert {len(pair) for pair in lasts} == {1}
    assert set().union(*lasts) == set(SHIPPED.units.placeable) - set(SHIPPED.captains)


def test_a_bond_counts_all_that_went_into_a_veteran_and_holds_for_its_clan_alone():
    bond = SHIPPED.clan["wardens"].bonds[0]
    assert bond.members == 4
    paladin, bard = old("paladin", 1), old("bard", 2)
    short = Band((paladin, bard, old("supporter", 3, level=2)))
    whole = Band((*short.soldiers, old("hilde", 4)))
    assert short.upgrade_of(paladin, SHIPPED) is None
    assert whole.upgrade_of(paladin, SHIPPED).abilities == bond.upgrade.abilities
    assert whole.upgrade_of(bard, SHIPPED) is None


def test_a_packs_unit_is_offered_to_every_clan_until_it_names_one():
    def stocked(unit):
        return [clan for clan, us in load_content([{"units": [unit]}]).stock.items() if "imp" in us]

    assert stocked(IMP) == list(SHIPPED.clan)
    assert stocked(IMP | {"clan": "coven"}) == ["coven"]
    with pytest.raises(BadInput, match="did you mean 'coven'"):
        stocked(IMP | {"clan": "covn"})


def test_a_unit_may_name_a_clan_of_its_own_pack_or_of_a_later_one(write):
    units = {"units": [IMP | {"clan": "imps"}, IMP | {"id": "king"}]}
    clans = {"clans": [{"id": "imps", "name": "Imps", "captain": "king", "units": ["bard"]}]}
    for packs in [units | clans], [units, clans]:
        assert load_content(packs).clan_of["imp"].id == "imps"
    with pytest.raises(BadInput, match=r"mine\.json.*imp.*unknown clan 'imps'"):
        load_content([write(units, "mine.json")])


def test_a_pack_adds_a_clan_and_patches_another():
    imps = {"id": "imps", "name": "Imps", "captain": "king", "units": ["imp"]}
    pack = {"units": [IMP, IMP | {"id": "king"}], "clans": [imps, {"id": "coven", "bonds": []}]}
    content = load_content([pack])
    view = Warband(content, 1, {"captain_a": "king"}).view()
    assert [offer.unit for offer in view.shop[:4]] == ["imp"] * 4
    assert (content.clan["coven"].bonds, content.clan["coven"].captain) == ((), "morwen")


def test_a_patch_of_a_captain_leaves_battle_as_it_is():
    pack = {"units": [{"id": "hilde", "stats": {"health": 99}}]}
    assert load_content([pack]).units.by_id["hilde"].stats.health == 99
    assert load_units(packs=[pack]).units == load_units().units


def test_a_clan_goes_with_the_last_of_its_units():
    archers = load_content(units={"units": [IMP | {"id": "archer"}]})
    assert (list(archers.clan), archers.for_sale) == (["rangers"], ["archer", "mastiff"])
    imps = load_content([{"rivals": [{"id": "recruit", "name": "Pop"}]}], {"units": [IMP]})
    assert (imps.clans, imps.for_sale) == ((), ["imp"])
    for content in archers, imps:
        game = say_as_a_person(against(1, "random", content), "buy 1", "fight", "fight")
        assert game.stage == 3


def test_from_its_growth_round_an_army_has_room_for_one_more_each_round():
    content = SHIPPED.model_copy(update={"army_size": 2, "growth_round": 3})
    match, rooms = Match(content, 1), []
    for _ in range(4):
        set_up(match, 0, gold=1000, shop="bard rogue archer athlete paladin", due=None)
        with pytest.raises(Refused, match="An army holds"):
            [match.play(0, f"buy {offer}") for offer in range(1, 6)]
        rooms.append(len(match.view(0).band.soldiers))
        settle(match, None)
    assert rooms == [2, 2, 3, 4]
