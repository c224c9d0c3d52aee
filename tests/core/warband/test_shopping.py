import pytest

from core.errors import Refused
from core.warband.army import Band
from core.warband.shopping import legal, sensible_tile, suggested_tile
from tests.core.warband.camps import CONTENT, camp, old, say, tiles

FULL = [old("rogue", col, row) for col in range(1, 7) for row in (1, 2)]


def test_buying_places_the_unit_and_leaves_a_gap():
    view = say(camp(), "buy 2 3 2")
    assert (tiles(view), view.gold) == ({(3, 2): ("archer", 1)}, 64)
    assert [offer and offer.unit for offer in view.shop[:3]] == ["rogue", None, "bard"]


def test_without_a_tile_melee_stands_ahead_of_ranged():
    view = say(camp(round=1), "buy 2", "buy 1")
    assert tiles(view) == {(7, 1): ("archer", 1), (9, 1): ("rogue", 1)}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buy 5", "The Bouncer costs 49 gold, and you have 40"),
        ("buy 0", "numbered 1 to 5"),
        ("buy 6", "numbered 1 to 5"),
        ("buy 1 11 1", "columns 1 to 10"),
        ("buy 1 1 4", "The board has 3 rows"),
        ("buy 1 1 1", "Your Bard stands there"),
        ("buy 3 2 1", "not levels 1 and 2"),
        ("buy 1 5", "Write it as: buy N"),
        ("buy -1", "Write it as: buy N"),
        ("sell 9 1", "no unit at column 9, row 1"),
        ("move 1 1 1 1", "stands there already"),
        ("move 1 1 21 1", "columns 1 to 10"),
        ("merge 1 1 1 1", "takes two units"),
        ("merge 1 1 3 1", "not Bard and Archer"),
        ("merge 3 1 4 1", "Level 3 is the highest"),
        ("pick 1", "nothing to pick"),
        ("undo", "Nothing to undo"),
        ("figth", "did you mean 'fight'"),
        ("", "unknown command"),
        ("buy " * 99, "longer than the limit"),
    ],
)
def test_a_refusal_names_its_reason_and_changes_nothing(line, reason):
    archers = old("archer", 3, level=3), old("archer", 4, level=3)
    seat = camp(old("bard", 1), old("bard", 2, level=2), *archers, gold=40)
    before = seat.view
    with pytest.raises(Refused, match=reason):
        say(seat, line)
    assert (seat.view, seat.commands) == (before, [])


def test_selling_returns_half_of_all_that_a_unit_cost_rounded_down():
    assert say(camp(), "buy 3 1 1", "sell 1 1").gold == 100 - 5 + 2
    assert say(camp(old("bard", 1)), "buy 3 1 1", "pick 1", "sell 1 1").gold == 100 - 5 + 5


def test_a_full_army_can_only_buy_into_a_merge():
    seat = camp(*FULL)
    with pytest.raises(Refused, match="An army holds 12"):
        say(seat, "buy 1")
    assert "buy 1 1 1" in map(str, legal(seat.view))
    assert tiles(say(seat, "buy 1 1 1"))[1, 1] == ("rogue", 2)


def test_three_old_units_may_end_on_another_tile():
    seat = camp(*FULL[:5])
    say(seat, "move 1 1 8 1", "move 8 1 9 1", "move 1 2 8 2", "move 2 1 8 3")
    with pytest.raises(Refused, match="Only 3 units of the last fight"):
        say(seat, "move 2 2 10 1")
    assert say(seat, "buy 3 5 3", "move 5 3 6 3").moves_left == 0  # A new unit moves freely.
    assert say(seat, "move 9 1 1 1").moves_left == 1
    assert say(seat, "sell 8 2").moves_left == 2


def test_a_swap_moves_both():
    view = say(camp(old("bard", 1), old("rogue", 2)), "move 1 1 2 1")
    assert (tiles(view), view.moves_left) == ({(1, 1): ("rogue", 1), (2, 1): ("bard", 1)}, 1)


def test_a_merge_is_no_way_round_the_limit_on_moves():
    assert say(camp(*FULL[:2]), "merge 1 1 1 2").moves_left == 3
    assert say(camp(*FULL[:1]), "buy 1 9 3", "merge 9 3 1 1").moves_left == 3
    assert say(camp(*FULL[:1]), "buy 1 9 3", "merge 1 1 9 3").moves_left == 2


def test_a_merge_calls_for_one_of_three_perks_that_suit():
    seat = camp(old("rogue", 1), old("rogue", 2))
    options = say(seat, "merge 1 1 2 1").due.options
    assert len(set(options)) == 3
    assert set(options) <= set(CONTENT.perks_for["rogue"])
    assert list(map(str, legal(seat.view))) == ["pick 1", "pick 2", "pick 3"]
    for line in ("fight", "reroll", "buy 3"):
        with pytest.raises(Refused, match="Pick a perk first"):
            say(seat, line)
    assert say(seat, "pick 2").band.at((2, 1)).perks == (options[1],)


def test_level_three_keeps_the_perks_of_both_and_is_offered_others():
    one, other = CONTENT.perks_for["archer"][:2]
    seat = camp(old("archer", 1, 1, 2, (one,)), old("archer", 2, 1, 2, (other,)))
    options = say(seat, "merge 1 1 2 1").due.options
    assert len(set(options) - {one, other}) == 3
    assert say(seat, "pick 1").band.soldiers[0].perks == (other, one, options[0])


@pytest.mark.parametrize(("level", "health", "damage"), [(2, 14, 11), (3, 18, 15)])
def test_each_level_multiplies_a_units_strength(level, health, damage):
    upgrade = Band().upgrade_of(old("archer", 1, level=level), CONTENT)
    archer = upgrade.applied_to(CONTENT.units.by_id["archer"])
    assert (archer.stats.health, archer.attack.damage) == (health, damage)


def test_a_relic_reaches_only_the_units_that_it_is_for():
    band = Band(relics=("hawk_feather",))
    assert band.upgrade_of(old("archer", 1), CONTENT).extra_range > 0
    assert band.upgrade_of(old("rogue", 1), CONTENT) is None


def test_a_reroll_fills_gaps_and_spares_what_is_frozen():
    view = say(camp(), "buy 1", "freeze 5", "reroll")
    assert (view.gold, all(view.shop), view.shop[4].unit) == (100 - 14 - 5, True, "bouncer")
    with pytest.raises(Refused, match="Every offer is frozen"):
        say(camp(), *(f"freeze {n}" for n in range(1, 6)), "reroll")


def test_shopping_can_be_undone_as_far_as_a_reroll_or_a_pick():
    seat = camp(old("rogue", 1), old("bard", 2))
    start = seat.view
    deeds = "freeze 2", "move 2 1 5 2", "sell 5 2", "buy 3", "buy 1 1 1"
    assert say(seat, *deeds, *["undo"] * 5) == start
    assert seat.commands == []
    for final in (["buy 1 1 1", "pick 1"], ["freeze 2", "reroll"]):
        with pytest.raises(Refused, match="Nothing to undo"):
            say(seat, *final, "undo")


def test_shop_relics_change_the_terms():
    terms = CONTENT.relic
    assert say(camp(relics=("loaded_dice",)), "reroll", "reroll").gold == 100
    discount = 49 * terms["guild_seal"].shop.discount_percent // 100
    assert say(camp(relics=("guild_seal",)), "buy 5").gold == 100 - 49 + discount
    view = say(camp(old("rogue", 1), relics=("field_map",)), "sell 1 1")
    assert (view.gold, view.moves_left) == (114, 3 + terms["field_map"].shop.moves)


def test_the_cursor_offers_a_tile_that_makes_no_queue():
    view = camp(old("athlete", 9), round=1).view
    assert sensible_tile(view, "supporter") == (10, 1)
    assert suggested_tile(view, "supporter") == suggested_tile(view, "bouncer") == (8, 1)
    assert suggested_tile(camp(old("paladin", 9), round=1).view, "athlete") == (10, 1)
    crowd = [old("shield_bearer", col) for col in (8, 9, 10)]
    assert suggested_tile(camp(*crowd, round=2).view, "paladin")[1] == 2
