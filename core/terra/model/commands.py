"""Commands, and the parser that takes what people type."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum, auto

from core.errors import Refused
from core.grid import Direction
from core.text import plain, quoted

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

VERB_WORDS = {verb.value: verb for verb in Verb} | {
    word: verb
    for verb, words in {
        Verb.GO: "move walk step run",
        Verb.SHOOT: "fire",
        Verb.GRENADE: "throw bomb blast",
        Verb.CONCRETE: "build pour",
        Verb.PASS: "wait stay skip",
        Verb.END: "done",
        Verb.SAY: "chat",
        Verb.STATUS: "inventory i",
        Verb.HELP: "?",
    }.items()
    for word in words.split()
}
DIRECTION_WORDS = {
    word: direction
    for direction, compass in zip(Direction, ("north", "east", "south", "west"), strict=True)
    for word in (direction.value, compass, direction[0], compass[0])
}
_FILLERS = {"a", "the", "to", "my", "at", "use", "turn", "wall", "rifle", "bullet"}
_WORDS = [word for word in (*VERB_WORDS, *DIRECTION_WORDS) if len(word) > 1]


@dataclass(frozen=True, slots=True)
class Command:
    verb: Verb
    direction: Direction | None = None
    words: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.direction or self.words}".strip()


def parse(line: str, also: Collection[str] = ()) -> list[Command]:
    """The commands in a line, parted by `;`. One that is not understood refuses them all.

    `also` are the caller's own words, which it takes on a line of their own.
    """
    commands = []
    parts = plain(line).split(";")
    for index, part in enumerate(parts):
        first = "".join(part.split()[:1])
        if VERB_WORDS.get(first.lower()) is Verb.SAY:
            speech = ";".join(parts[index:]).lstrip().removeprefix(first).strip()
            commands.append(Command(Verb.SAY, words=speech))
            break  # Speech may hold semicolons of its own.
        if first:
            commands.append(_command(part, also))
    if not commands:
        raise Refused("type a command, such as 'go up', or 'help'")
    for command in commands:
        check_complete(command)
    return commands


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


def _command(text: str, also: Collection[str]) -> Command:
    words = [word for word in text.lower().strip().rstrip(".!").split() if word not in _FILLERS]
    for word in words:
        if word in also:
            raise Refused(f"{quoted(word)} goes on a line of its own")
        if word not in VERB_WORDS and word not in DIRECTION_WORDS:
            raise Refused(f"unknown word {quoted(word)}; {_suggestion(words, [*_WORDS, *also])}")
    verbs = {VERB_WORDS[word] for word in words if word in VERB_WORDS}
    directions = [DIRECTION_WORDS[word] for word in words if word in DIRECTION_WORDS]
    if len(verbs) > 1 or len(directions) > 1:
        raise Refused("one thing at a time; put ';' between commands")
    if not words:
        raise Refused(f"{quoted(text.strip())} is not a command; 'help' lists them")
    return Command(verbs.pop() if verbs else Verb.GO, directions[0] if directions else None)


def _suggestion(words: list[str], vocabulary: list[str]) -> str:
    mended = [_nearest(word, vocabulary) for word in words[:4]]
    if len(words) <= 4 and all(mended):
        return f"did you mean {quoted(' '.join(mended))}?"
    return "'help' lists the commands"


def _nearest(word: str, vocabulary: list[str]) -> str:
    if word in VERB_WORDS or word in DIRECTION_WORDS:
        return word
    # Swapped letters in a short word ('og', 'pu') are too unlike it for difflib.
    swapped = [known for known in vocabulary if sorted(known) == sorted(word[:20])]
    return "".join(swapped[:1] or get_close_matches(word[:20], vocabulary, n=1, cutoff=0.65))
