"""Words that are no part of the order: reasons, adjectives, and what is taken back."""

from itertools import groupby, pairwise

from core.terra.model.commands import AIMED_VERBS, DIRECTION_WORDS
from core.terra.talk.clause import Clause
from core.terra.talk.words import RETRACTIONS, WORDS, Role, Word, phrases, respelled

_DETERMINERS = {"a", "an", "the", "my", "that", "this", "some", "your"}
_NOUNS = Role.VERB, Role.HINT, Role.THING, Role.PASSAGE  # "grenade" is a verb
_PURPOSES = Role.VERB, Role.LIGHT, Role.DEED, Role.HINT


def without_reasons(part: Clause) -> Clause:
    """After a whole order, "to kill the bear" or "because it is quiet" changes nothing."""
    kept: list[Word] = []
    for is_a_joint, run in groupby(part.words, lambda word: word.role is Role.JOINT):
        words = list(run)
        for number, (word, after) in enumerate(pairwise([] if is_a_joint else words)):
            if word.role is Role.REASON or (word.text == "to" and after.role in _PURPOSES):
                order, reason = Clause(words[:number]), Clause(words[number:])
                whole = order.having(Role.VERB) and order.having(Role.DIRECTION)
                if whole and not reason.having(Role.DIRECTION) and "?" not in reason.texts():
                    words = order.words
                    break
        kept += words
    return Clause(kept)


def without_adjectives(part: Clause) -> Clause:
    """An unknown word between "the" and a known noun, as in "my trusty rifle", is one."""
    words = part.words
    adjectives = [
        word
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if before.text in _DETERMINERS and word.role is Role.UNKNOWN and after.role in _NOUNS
        if respelled(word.text, []) not in (*AIMED_VERBS, *DIRECTION_WORDS)
    ]
    return Clause([word for word in words if word not in adjectives])


def corrected(part: Clause) -> Clause:
    """The wish in "don't go left, go right", "go left, not right" and "left, no wait, right"."""
    kept: list[Word] = []
    denied = False
    for word, after in pairwise([*part.words, WORDS["."]]):
        if word.role is Role.NEGATION:
            takes_back = word.text == "no" and (after.role is Role.JOINT or after.text == "wait")
            denied = not takes_back and word.text not in phrases(RETRACTIONS)
            kept = kept if denied else []
        elif word.role is Role.JOINT and denied:
            denied = False
        elif not denied and (word.text, after.text) != ("wait", ","):
            kept.append(word)
    verbs = [word for word in part.having(Role.VERB) if word.verbs[0] in AIMED_VERBS]
    wish = Clause(kept)
    return Clause(verbs[:1] + kept) if wish.is_a_bare_direction else wish
