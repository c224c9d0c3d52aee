"""What things do under the later rules, where that differs from 2021."""

from core.dungeon.model.config import Config
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.text import counted


def about_later(thing: Thing, config: Config) -> str | None:
    c, blast = config, f"Blasts all within {config.bomb_radius} but you"

    def lasts(battles: int) -> str:
        return f"lasts {counted(max(battles, 1), 'battle')}."

    def bribe(amount: int) -> str:
        return f"Hunts you. {amount} treasure bribes it from within {c.bribe_radius}."

    cheats, heals = c.assassin_bribe_fail_rate, c.hydra_health_increase_rate
    hold = thing.movement_factor
    return {
        Kind.PORTAL: "Leads to the first free tile beside its twin.",
        Kind.SWAMP: f"Holds creatures{f' for {hold} ticks' * (hold is not None)}, but never you.",
        Kind.MERCENARY: bribe(c.bribe_amount),
        Kind.ASSASSIN: bribe(c.assassin_bribe_amount) + f" {cheats:.0%} fail." * bool(cheats),
        Kind.HYDRA: "Wanders." + f" {heals:.0%} of blows heal it." * bool(heals),
        Kind.INVINCIBILITY_POTION: f"For {counted(c.invincibility_potion_duration, 'tick')} "
        "enemies die at a touch, and most flee.",
        Kind.INVISIBILITY_POTION: f"For {counted(c.invisibility_potion_duration, 'tick')} "
        "there are no battles, and hunters lose your trail.",
        Kind.BOMB: f"{blast}, placed or not"
        + ("." if thing.logic else ", once a switch beside it is on."),
        Kind.SWORD: f"Attack +{c.sword_attack:g}, {lasts(c.sword_durability)}",
        Kind.BOW: f"Doubles your blows, {lasts(c.bow_durability)}",
        Kind.SHIELD: f"Defence +{c.shield_defence:g}, {lasts(c.shield_durability)}",
        Kind.MIDNIGHT_ARMOUR: f"Attack +{c.midnight_armour_attack:g} and defence "
        f"+{c.midnight_armour_defence:g}. It never wears.",
        Kind.SCEPTRE: "Is spent to make one mercenary or assassin, however far, your ally for "
        f"{counted(c.mind_control_duration, 'tick')}.",
        Kind.SUN_STONE: "Opens any door, counts as treasure, and stands in for it in recipes.",
    }.get(thing.kind)
