"""The numbers that a config file sets for the later rules, and their defaults."""

from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field

from core.store.files import DATA, read_json
from core.store.forms import Form, Number, Whole, check

LARGEST = 10**10  # Real configs write "never" and "endless" as Java's largest int.

Amount = Annotated[Number, Field(ge=0, le=LARGEST)]
Count = Annotated[Whole, Field(ge=0, le=LARGEST)]
Rate = Annotated[Number, Field(ge=0), AfterValidator(lambda rate: min(rate, 1.0))]


class Config(Form):
    player_health: Annotated[Number, Field(gt=0, le=LARGEST)]
    player_attack: Amount
    spider_health: Amount
    spider_attack: Amount
    zombie_health: Amount
    zombie_attack: Amount
    mercenary_health: Amount
    mercenary_attack: Amount
    assassin_health: Amount
    assassin_attack: Amount
    hydra_health: Amount
    hydra_attack: Amount

    sword_attack: Amount
    shield_defence: Amount
    midnight_armour_attack: Amount
    midnight_armour_defence: Amount
    ally_attack: Amount
    ally_defence: Amount

    sword_durability: Count
    bow_durability: Count
    shield_durability: Count
    invincibility_potion_duration: Count
    invisibility_potion_duration: Count
    mind_control_duration: Count

    bribe_amount: Count
    assassin_bribe_amount: Count
    bribe_radius: Count
    bomb_radius: Count
    treasure_goal: Count
    enemy_goal: Count

    assassin_bribe_fail_rate: Rate
    assassin_recon_radius: Count
    hydra_health_increase_rate: Rate
    hydra_health_increase_amount: Amount
    spider_spawn_interval: Count
    zombie_spawn_interval: Count


@cache
def usual_config() -> Config:
    """What a config file leaves out."""
    path = DATA / "dungeon-later.json"
    return check(Config, read_json(path), path)
