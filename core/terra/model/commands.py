"""Commands in their plain form."""

from dataclasses import dataclass
from enum import StrEnum, auto

from core.errors import Refused
from core.grid import Direction

LONGEST_SPEECH = 200


class Verb(StrEnum):
    GO = auto()
    SHOOT = auto()
    GRENADE = auto()
    CONCRETE = auto()
    PASS = auto()
    END = auto()
    SAY = auto()
    STATUS = auto()
    HELP = auto()
    RESIGN = auto()


AIMED_VERBS = (Verb.GO, Verb.SHOOT, Verb.GRENADE, Verb.CONCRETE)
TURN_VERBS = (*AIMED_VERBS, Verb.PASS, Verb.END)
PRIVATE_VERBS = (Verb.STATUS, Verb.HELP)

DIRECTION_WORDS = {
    word: direction
    for direction, compass in zip(Direction, ("north", "east", "south", "west"), strict=True)
    for word in (direction.value, compass, direction[0], compass[0])
}


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    direction: Direction | None = None
    words: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.direction or self.words}".strip()


def check_complete(command: Command) -> None:
    verb = command.verb
    if verb in AIMED_VERBS and command.direction is None:
        raise Refused(f"{verb} which way? Add up, down, left or right")
    if verb not in AIMED_VERBS and command.direction:
        raise Refused(f"'{verb}' takes no direction")
    if verb is Verb.SAY and not command.words.strip():
        raise Refused("say what? Try 'say hello'")
    if len(command.words) > LONGEST_SPEECH:
        raise Refused(f"that is longer than the limit of {LONGEST_SPEECH} characters")
