"""A config's numbers, in the form that the engine reads."""

from typing import Any

from core.dungeon.model.config import Config
from core.dungeon.model.kinds import Kind, Mode
from core.dungeon.model.numbers import Numbers


def later_numbers(config: Config, base: Numbers) -> Numbers:
    """What a config does not speak of, such as armour or time travel, is as in `base`."""

    def species(kind: Kind, health: float, attack: float, **more: Any) -> dict[Kind, Any]:
        stats = {"health": health, "attack": attack, "drops": {}, "also_wants": None}
        return {kind: base.creatures[kind].model_copy(update=stats | more)}

    def gear(kind: Kind, uses: int | None, attack: float = 1) -> dict[Kind, Any]:
        # The config's bonuses are added in `battles`. A durability of 0 lasts one battle.
        update = {"uses": None if uses is None else max(uses, 1), "attack": attack, "defence": 1}
        return {kind: base.gear[kind].model_copy(update=update)}

    healing = config.hydra_health_increase_rate
    only_mode = base.modes[Mode.STANDARD].model_copy(
        update={
            "health": config.player_health,
            "zombie_every": config.zombie_spawn_interval or None,
        }
    )
    return base.model_copy(
        update={
            "modes": dict.fromkeys(Mode, only_mode),
            "player_attack": config.player_attack,
            "creatures": {
                **base.creatures,
                **species(
                    Kind.SPIDER, config.spider_health, config.spider_attack, takes_portals=False
                ),
                **species(Kind.ZOMBIE, config.zombie_health, config.zombie_attack),
                **species(Kind.MERCENARY, config.mercenary_health, config.mercenary_attack),
                **species(Kind.ASSASSIN, config.assassin_health, config.assassin_attack),
                **species(
                    Kind.HYDRA, config.hydra_health, config.hydra_attack, heal_chance=healing
                ),
            },
            "drops": {},
            "gear": {
                **base.gear,
                **gear(Kind.SWORD, config.sword_durability),
                **gear(Kind.BOW, config.bow_durability, base.gear[Kind.BOW].attack),
                **gear(Kind.SHIELD, config.shield_durability),
                **gear(Kind.MIDNIGHT_ARMOUR, None),
            },
            "recipes": base.later.recipes,
            "invisibility_ticks": config.invisibility_potion_duration,
            "invincibility_ticks": config.invincibility_potion_duration,
            "sceptre_ticks": config.mind_control_duration,
            "spider_every": config.spider_spawn_interval or None,
            "mercenary_every": None,
            "bribe_range": config.bribe_radius,
            "blast_radius": config.bomb_radius,
        }
    )
