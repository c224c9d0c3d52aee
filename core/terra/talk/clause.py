"""One step of a line, such as "blow up the east wall", and the command that it means."""

from dataclasses import dataclass
from itertools import pairwise

from core.errors import Refused
from core.grid import Direction
from core.terra.model.commands import AIMED_VERBS, PRIVATE_VERBS, Command, Verb
from core.terra.talk.words import COMPASS, MAKING, WORDS, Role, Word, phrases

ONE_WAY = "one way at a time: up, down, left or right"
# After these, "up" or "down" belongs to the verb: "knock the wall down".
_PARTICLES = {
    "up": {"blow", "seal", "block", "brick", "plug", "fill", "put", "set"},
    "down": {"knock", "tear", "break", "smash", "lay", "put"},
}
_AIMING = ["aim", "gun"], ["point", "gun"]
_WIELDED = {"take": {"shot"}, "use": {"rifle", "weapon", "bullet", "grenades", "bombs"}}
_WALLED = "off", "up"  # "wall the west side off"
_SKIRTING = {"along", "beside", "past", "follow", "leave"}  # The way is then not that of the wall.
_SAME_WAY = {*phrases("through thru inside there that-way that-direction same hole gap opening")}


class Unclear(Refused):
    """A line that costs nothing. It may be answered with a direction for `verb`, or a yes."""

    def __init__(self, reason: str, suggestion: str = "", verb: Verb | None = None) -> None:
        offer = f"did you mean '{suggestion}'?" if suggestion else ""
        super().__init__("; ".join(filter(None, [reason, offer])))
        self.reason, self.suggestion, self.verb = reason, suggestion, verb

    def without_suggestion(self) -> "Unclear":
        """For a line with other steps, which the suggestion would drop."""
        return Unclear(self.reason or "that is not clear; try one step at a time", verb=self.verb)


@dataclass(slots=True)
class Clause:
    words: list[Word]
    joint: str = ""  # what parts it from the clause before: "then", "and" or ","

    def having(self, *roles: Role) -> list[Word]:
        return [word for word in self.words if word.role in roles]

    def texts(self, *roles: Role) -> list[str]:
        return [word.text for word in (self.having(*roles) if roles else self.words)]

    def without(self, role: Role) -> "Clause":
        return Clause([word for word in self.words if word.role is not role])

    @property
    def is_a_bare_direction(self) -> bool:
        return bool(self.having(Role.DIRECTION)) and not self.having(Role.VERB, Role.HINT)

    @property
    def is_unfinished(self) -> bool:
        """The next clause may complete it: "take a grenade and throw it north"."""
        turns = self.is_a_bare_direction and "turn" in self.texts()
        if turns or self.texts(Role.VERB, Role.HINT) in _AIMING:
            return True
        if verbs := self.having(Role.VERB):
            return verbs[0].verbs[0] in AIMED_VERBS and not self.having(Role.DIRECTION)
        return bool(self.having(Role.HINT))

    def command(self, last: Command | None) -> Command:
        """`last` is the step before, to which "through" and "behind me" refer."""
        clause = self._with_a_verb()._without_particles()
        verb, side = clause._verb(), clause._direction()
        if not side and last and last.direction and verb in AIMED_VERBS:
            if {"behind", "back"}.intersection(self.texts()):
                side = last.direction.opposite if last.verb is Verb.GO else None
            elif _SAME_WAY.intersection(self.texts()):
                side = last.direction
        if verb is None:
            raise clause._guess(side)
        if verb not in AIMED_VERBS:
            if side:
                raise Unclear(f"'{verb}' takes no direction")
            if clause._has_an_object(verb):
                raise Unclear("", verb)
            return Command(verb)
        things = self.having(Role.THING)
        if odd := [thing for thing in things if verb not in thing.verbs]:
            raise Unclear(odd[0].answer)
        if side is None and verb is Verb.GO and (topics := [w for w in self.words if w.answer]):
            raise Unclear(topics[0].answer)
        skirts = "wall" in self.texts() and _SKIRTING.intersection(self.texts())
        if side is None or (verb is Verb.GO and skirts):
            raise which_way(verb)
        return Command(verb, side)

    def _with_a_verb(self) -> "Clause":
        hints, texts = self.having(Role.HINT), self.texts()
        if self.having(Role.VERB) or not hints or hints[0].verbs[0] not in AIMED_VERBS:
            return self
        if ("wall", "up") in pairwise(texts) or (texts[0] == "wall" and texts[-1] in _WALLED):
            return Clause([WORDS["brick"], *self.words])
        wields = any(hints[0].text in _WIELDED.get(text, ()) for text in texts)
        making = wields or set(phrases(MAKING)).intersection(texts)
        return Clause([WORDS[hints[0].verbs[0]], *self.words]) if making else self

    def _without_particles(self) -> "Clause":
        words, texts = list(self.words), self.texts()
        particles = {particle for particle, verbs in _PARTICLES.items() if verbs & set(texts)}
        # After other verbs it is one only before an object: "shoot down the bear to the north".
        acts = any(w.verbs[0] is not Verb.GO and w.text != "throw" for w in self.having(Role.VERB))
        if acts and len(self.having(Role.DIRECTION, Role.THING)) > 1:
            particles |= {text for text, after in pairwise(texts) if after in ("the", "a", "that")}
        for particle in particles.intersection(texts, _PARTICLES):
            words.remove(WORDS[particle])
        return Clause(words)

    def _verb(self) -> Verb | None:
        """The one that all the verbs agree on. A direction alone is a move."""
        verbs = self.having(Role.VERB)
        if not verbs:
            return Verb.GO if self._is_a_step() else None
        for word in verbs:
            if all(word.verbs[0] in other.verbs for other in verbs):
                return word.verbs[0]
        raise Unclear("one thing at a time, such as 'shoot up then go left'")

    def _is_a_step(self) -> bool:
        """Without a verb. "Back up" and "right on" are idioms, but "back north" is none."""
        ways = self.texts(Role.DIRECTION)
        if not ways or set(self.texts(Role.HINT, Role.THING, Role.LIGHT)) - {"exit"}:
            return False
        taking = {"take"} if "a" in self.texts() else set()  # "take a left"
        literal = ways[0].startswith(COMPASS) or self.having(Role.PASSAGE, Role.THING)
        return bool(literal) or taking.issuperset(self.texts(Role.GLUE))

    def _has_an_object(self, verb: Verb) -> bool:
        """Then the verb has another sense: "finish him", "pass the bear", "forfeit my turn"."""
        texts = set(self.texts())
        if verb is Verb.RESIGN and "resign" not in texts and texts & {"turn", "round"}:
            return True
        stays = verb in PRIVATE_VERBS or texts & {"in", "on", "at", "for"}
        return bool(self.having(Role.THING)) and not stays

    def _direction(self) -> Direction | None:
        """One direction may be named twice, as in "up north". But "up up" may be two steps."""
        words = self.having(Role.DIRECTION)
        if len({word.direction for word in words}) > 1 or len(set(words)) < len(words):
            raise Unclear(ONE_WAY)
        return words[0].direction if words else None

    def _guess(self, side: Direction | None) -> Unclear:
        """For a clause without a verb."""
        hints = self.having(Role.HINT) or self.having(Role.THING)
        verb = hints[0].verbs[0] if hints else Verb.GO
        if verb not in AIMED_VERBS:
            return Unclear("", verb)
        if side:
            return Unclear("", str(Command(verb, side)))
        if hints and hints[0].answer:
            return Unclear(hints[0].answer)
        return which_way(verb) if hints else Unclear("that is not a command; 'help' lists them")


def which_way(verb: Verb) -> Unclear:
    return Unclear(f"{verb} which way? Add up, down, left or right", verb=verb)
