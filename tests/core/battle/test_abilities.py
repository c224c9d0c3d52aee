from copy import deepcopy

import pytest

from core.battle.engine.events import (
    Block,
    Death,
    Heal,
    Hit,
    Launch,
    Puddle,
    Step,
    Stun,
    Summon,
    Teleport,
)
from tests.core.battle.lanes import POST, UNITS, fight, find, happened, ticks, units_with

ROOTED = {"stats": {"health": 1000, "speed": 0.1}}


def hits(battle, on):
    return [(hit.tick, hit.damage) for hit in happened(battle, Hit) if hit.target.unit == on]


class TestSupporter:
    units = units_with(supporter=ROOTED)

    def test_heals_ten_then_nine_down_to_one_then_no_more(self):
        battle = fight("supporter 8, post 10 | rogue 11, bouncer 10,2", 9000, units=self.units)
        assert [heal.amount for heal in happened(battle, Heal)] == list(range(10, 0, -1))
        assert ticks(battle, Heal) == list(range(1, 3000, 300))

    def test_a_heal_waits_for_a_target_and_stops_at_full_health(self):
        battle = fight("supporter 8, post 10 | athlete 13", until=900, units=self.units)
        assert [(heal.tick, heal.amount) for heal in happened(battle, Heal)] == [(500, 5)]

    def test_heals_neither_itself_nor_enemies_nor_beyond_two(self):
        battle = fight("supporter 7, post 10 | bouncer 11, bouncer 6", 1000, units=self.units)
        assert len(happened(battle, Hit)) > 4
        assert not happened(battle, Heal)

    def test_attacks_and_heals_in_one_tick(self):
        battle = fight("supporter 10, post 11,2 | post 11, bouncer 12,2", until=1)
        assert ticks(battle, Hit, "supporter") == ticks(battle, Heal) == [1]

    def test_targets_are_chosen_together(self):
        battle = fight("supporter 8, supporter 9, post 10 | paladin 11", until=1)
        assert [heal.amount for heal in happened(battle, Heal)] == [5, 0]

    def test_picks_among_the_wounded_at_random(self):
        position = "supporter 9, post 10, post 9,2 | bouncer 11, bouncer 8,2"
        spots = {happened(fight(position, 1, seed), Heal)[0].at for seed in range(20)}
        assert spots == {(10, 1), (9, 2)}


class TestShieldBearer:
    units = units_with(shield_bearer=ROOTED)

    def test_blocks_the_first_shot_only(self):
        battle = fight("archer 10 | shield_bearer 14", until=1500, units=self.units)
        assert (ticks(battle, Block), hits(battle, "shield_bearer")) == ([201], [(1401, 8)])

    @pytest.mark.parametrize("shooter", ["frost_mage", "javelin_thrower", "alchemist"])
    def test_a_blocked_shot_neither_slows_nor_pierces_nor_spills(self, shooter):
        battle = fight(f"{shooter} 10 | shield_bearer 14, post 15", until=300)
        assert [type(event) for event in battle.events] == [Launch, Block]

    def test_blocks_a_friends_shot_too(self):
        units = units_with(shield_bearer={"stats": {"health": 50, "speed": 100}})
        battle = fight(
            "frost_mage 10, shield_bearer 13 | straw 14, post 15", until=201, units=units
        )
        assert [block.shooter.side for block in happened(battle, Block)] == ["player"]

    def test_of_two_shots_in_one_tick_a_fair_draw_is_blocked(self):
        position = "archer 10, frost_mage 11,2 | shield_bearer 14"
        blocked = [happened(fight(position, 201, s), Block)[0].shooter.unit for s in range(100)]
        assert 35 <= blocked.count("archer") <= 65

    def test_a_second_hit_is_not_blocked_and_leaves_the_block(self):
        position = "javelin_thrower 10 | straw 13, shield_bearer 14"
        battle = fight(position, until=1700, units=self.units)
        assert (hits(battle, "shield_bearer"), ticks(battle, Block)) == ([(151, 3)], [1601])

    def test_takes_half_of_a_blow_rounded_up(self):
        assert hits(fight("paladin 10 | shield_bearer 11", until=1), "shield_bearer") == [(1, 3)]

    def test_takes_half_from_an_adjacent_shooter_that_is_alive(self):
        living = fight("archer 10 | shield_bearer 11", until=1251, units=self.units)
        assert hits(living, "shield_bearer") == [(1251, 4)]
        frail = units_with(archer={"stats": {"health": 6, "speed": 25}}, shield_bearer=ROOTED)
        dead = fight("archer 10, post 1 | shield_bearer 11", until=1251, units=frail)
        assert ticks(dead, Death) == [1201]
        assert hits(dead, "shield_bearer") == [(1251, 8)]

    def test_takes_half_from_an_enemy_beetle_but_all_from_its_own(self):
        enemy = fight("explosive_beetle 10 | shield_bearer 11")
        own = fight("explosive_beetle 10, shield_bearer 9 | bouncer 11", until=1)
        assert (hits(enemy, "shield_bearer"), hits(own, "shield_bearer")) == ([(1, 8)], [(1, 15)])

    def test_acid_is_never_halved(self):
        units = units_with(shield_bearer=ROOTED, alchemist=ROOTED)
        battle = fight("alchemist 10 | shield_bearer 11", until=2051, units=units)
        assert hits(battle, "shield_bearer") == [(2051, 2)]


class TestAlchemist:
    def test_standing_through_one_puddle_costs_six(self):
        once = units_with(alchemist={"attack": {**attack_of("alchemist"), "frequency_ticks": 9000}})
        battle = fight("alchemist 10 | post 14", until=5000, units=once)
        assert hits(battle, "post") == [(201, 2), (1201, 2), (2201, 2)]

    def test_another_potion_renews_the_puddle_and_burns_no_faster(self):
        battle = fight("alchemist 10, alchemist 11,2 | post 13", until=4500)
        assert {puddle.until for puddle in happened(battle, Puddle)} >= {3151, 5151}
        assert [tick for tick, _ in hits(battle, "post")] == [151, 1151, 2151, 3151, 4151]

    def test_a_puddle_on_an_empty_tile_burns_a_friend_who_walks_in(self):
        battle = fight("alchemist 10, athlete 13 | straw 14, post 30", until=300)
        assert (ticks(battle, Puddle), hits(battle, "athlete")) == ([201], [(250, 2)])


def attack_of(unit):
    return UNITS.by_id[unit].attack.model_dump(exclude_none=True)


class TestBerserker:
    def test_each_kill_shortens_the_period_and_the_running_wait(self):
        battle = fight("berserker 10,2 | straw 11,2, straw 10,1, straw 10,3, straw 9,2")
        assert ticks(battle, Hit) == [1, 1 + 667, 1 + 667 + 571, 1 + 667 + 571 + 500]

    def test_a_shared_kill_counts(self):
        battle = fight("berserker 10, paladin 12 | archer 11, post 30", until=1)
        assert find(battle, "berserker").attack_ticks == 667

    def test_a_death_by_a_later_blast_does_not(self):
        position = "berserker 10, paladin 13 | paladin 11, explosive_beetle 12, post 30"
        units = units_with(paladin={"stats": {"health": 20, "speed": 12}})
        battle = fight(position, until=1, units=units)
        assert [death.at for death in happened(battle, Death)] == [(12, 1), (11, 1)]
        assert find(battle, "berserker").attack_ticks == 800


class TestAssassin:
    def test_jumps_beyond_the_nearest_enemy_in_its_lane_in_tick_zero(self):
        battle = fight("assassin 3 | post 21,2, post 23, post 27", until=0)
        assert [(jump.tick, jump.at) for jump in happened(battle, Teleport)] == [(0, (24, 1))]

    @pytest.mark.parametrize("enemy", ["post 30", "post 21, post 22", "post 21,2"])
    def test_stays_without_a_free_tile_or_an_enemy(self, enemy):
        assert not fight(f"assassin 3 | {enemy}", until=0).events

    @pytest.mark.parametrize(
        ("armies", "col"),
        [("assassin 16 | post 14, post 18", 19), ("post 14, post 18 | assassin 16", 13)],
    )
    def test_between_two_enemies_it_jumps_the_one_ahead(self, armies, col):
        assert [jump.at for jump in fight(armies, until=0).events] == [(col, 1)]

    def test_jumps_are_judged_on_the_starting_board(self):
        battle = fight("assassin 10 | assassin 21", until=0)
        assert sorted(jump.at for jump in battle.events) == [(9, 1), (22, 1)]

    def test_of_two_allies_the_one_further_ahead_jumps(self):
        assert [j.start for j in fight("assassin 3, assassin 7 | post 21", 0).events] == [(7, 1)]
        assert [j.start for j in fight("post 9 | assassin 27, assassin 23", 0).events] == [(23, 1)]

    def test_prefers_ranged_units_and_then_the_weakest(self):
        battle = fight("assassin 1,2 | straw 21,2, frost_mage 22,1, archer 22,3", until=1)
        assert [hit.target.unit for hit in happened(battle, Hit)] == ["archer"]


def stunning_once(ticks):
    """Units whose Paladin stuns with its first attack, and then rests."""
    stun = {"type": "stun", "every": 1, "duration_ticks": ticks}
    attack = {"type": "melee", "frequency_ticks": 9000, "damage": 5}
    return units_with(paladin={**ROOTED, "attack": attack, "abilities": [stun]})


class TestPaladin:
    def test_every_third_attack_stuns_instead(self):
        battle = fight("paladin 10 | post 11", until=5001)
        assert ticks(battle, Hit) == [1, 1001, 3001, 4001]
        assert [(s.tick, s.until) for s in happened(battle, Stun)] == [(2001, 3001), (5001, 6001)]

    def test_the_stunned_strikes_in_that_tick_and_its_timers_run_on(self):
        units = units_with(paladin=ROOTED, supporter=ROOTED)
        battle = fight("paladin 10 | supporter 11", until=3101, units=units)
        assert ticks(battle, Hit, "supporter")[-4:] == [1901, 2001, 3001, 3101]

    def test_a_stun_stops_a_march(self):
        units = stunning_once(1000)
        assert ticks(fight("paladin 10 | bard 10,2", until=1001, units=units), Step) == [1001]

    def test_a_stun_stops_healing_from_the_tick_in_which_it_lands(self):
        units = stunning_once(1000)
        position = "paladin 10, bouncer 13 | supporter 11, post 12"
        assert ticks(fight(position, until=1001, units=units), Heal) == [1001]

    def test_a_stun_stops_summoning(self):
        battle = fight("paladin 10 | necromancer 11", until=4600, units=stunning_once(4500))
        assert ticks(battle, Summon) == [4501]


class TestJavelinThrower:
    def test_throws_at_the_nearest_enemy_ahead_in_its_lane(self):
        battle = fight("javelin_thrower 10 | post 9, post 11,2, post 13, post 15", until=1)
        assert [launch.at for launch in happened(battle, Launch)] == [(13, 1)]

    def test_whoever_stands_beyond_takes_three(self):
        battle = fight("javelin_thrower 10, straw 14 | post 13", until=151)
        assert (hits(battle, "post"), hits(battle, "straw")) == ([(151, 6)], [(151, 3)])

    def test_a_miss_pierces_nobody(self):
        assert not happened(fight("javelin_thrower 10 | athlete 15, post 16", until=251), Hit)


class TestNecromancer:
    units = units_with(necromancer=ROOTED, skeleton={"stats": {"health": 1, "speed": 0.1}})
    busy = "bouncer 1,3 | post 2,3"  # Keeps overtime away.

    def test_summons_every_4000_ticks_in_tie_order_up_to_three(self):
        battle = fight(f"necromancer 10,2, {self.busy}", until=20_000, units=self.units)
        summons = [(summon.tick, summon.at) for summon in happened(battle, Summon)]
        assert summons == [(4000, (11, 2)), (8000, (10, 1)), (12000, (10, 3))]

    def test_without_room_it_stays_ready(self):
        slow = {**POST, "id": "snail", "stats": {"health": 1, "movement_ticks": 4321}}
        units = units_with(slow, necromancer=ROOTED)
        battle = fight(f"necromancer 1, snail 2, post 1,2, {self.busy}", until=5000, units=units)
        assert ticks(battle, Summon) == [4321]

    def test_two_claims_to_one_tile_are_drawn_and_the_loser_stays_ready(self):
        firsts = []
        for seed in range(60):
            battle = fight("necromancer 10 | necromancer 12", 4001, seed, self.units)
            assert ticks(battle, Summon) == [4000, 4001]
            firsts.append(happened(battle, Summon)[0].who.side)
        assert 20 <= firsts.count("player") <= 40

    def test_a_skeleton_steps_from_its_summoning_and_outlives_its_summoner(self):
        units = units_with(necromancer={"stats": {"health": 96, "speed": 0.1}})
        battle = fight("necromancer 10 | bouncer 9", until=5000, units=units)
        assert (ticks(battle, Death), battle.outcome) == ([4201], None)
        assert ticks(battle, Step, "skeleton") == [4500, 5000]


def test_a_piercing_freezing_archer_is_made_from_data_alone(triptych, write):
    data = deepcopy(UNITS.to_json())
    data["units"][1] |= {
        "id": "ice_archer",
        "abilities": [
            {"type": "pierce", "damage_percent": 50},
            {"type": "slow", "duration_ticks": 2000, "speed_percent": 50},
        ],
    }
    line = [{"unit": "bouncer", "col": col, "row": 1} for col in (21, 22)]
    armies = {"player": [{"unit": "ice_archer", "col": 10, "row": 1}], "opponent": line}
    files = write(armies), "--units", write(data, "units.json")
    events = triptych("battle", "run", *files, "--events", "--json", "--seed", 1).json["events"]
    first = [event for event in events if event["event"] in ("hit", "frost")][:3]
    assert [(event["event"], event.get("damage"), event.get("cause")) for event in first] == [
        ("hit", 8, "shot"),
        ("hit", 4, "pierce"),
        ("frost", None, None),
    ]
