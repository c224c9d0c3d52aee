"""From a typed line to commands.

    line   = part { ";" part } [ "say" anything ]
    part   = shorthand | question | clause { ( "then" | "and" | "," ) clause }
    clause = verbs that agree, one direction, things and filler, in any order [ reason ]

A wrong reading costs a move and a question costs nothing, so every word must be accounted for.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import groupby, pairwise

from core.terra.model.commands import (
    AIMED_VERBS,
    DIRECTION_WORDS,
    PRIVATE_VERBS,
    Command,
    Verb,
    check_complete,
)
from core.terra.talk.asides import corrected, without_adjectives, without_reasons
from core.terra.talk.clause import ONE_WAY, Clause, Unclear, which_way
from core.terra.talk.words import Role, Word, respelled, words_in
from core.text import plain, quoted

_SPEECH = re.compile(
    r"(?:^|[;,.]|\b(?:then|and)\b)\s*(?:(?:please|i) )?(?:say|chat|shout|yell)(?::|(?=[\s;]|$))",
    re.IGNORECASE,
)
LONGEST_LINE = 2000
_SHORTHAND = {"i": Command(Verb.STATUS), "?": Command(Verb.HELP)} | {
    text: Command(Verb.GO, side) for text, side in DIRECTION_WORDS.items()
}
# Beside shorthand these count for nothing. Scripts rely on it, so "wall north" is a step.
_PADDING = {"a", "the", "to", "my", "at", "use", "turn", "wall", "rifle", "bullet"}
_ASSENT = {"right", "then", "ok", "okay", "alright", "fine", "well", "so", ",", ".", "!"}
_LEAVING = {"exit", "leave", "game", "bye"}
_MOST_TYPOS = 4
_SHORT = 4  # words; a longer line is suggested in its plain form
_ABOUT_ME = re.compile(
    r"\b(am i|i am|are we|i have|have i|i got|many|much|any|carry|carrying|holding|whose|whos"
    r"|who has|round|alive|dead)\b"
)
_ABOUT_PLAYING = re.compile(r"\b(how|do|now|goal|type|play|options|work|works)\b")


def parse(line: str, also: Collection[str] = ()) -> list[Command]:
    """The commands in a line. Anything that is not understood refuses them all.

    `also` are the caller's own words, which it takes on a line of their own.
    """
    orders, *speech = _SPEECH.split(plain(line), maxsplit=1)
    if len(orders) > LONGEST_LINE:
        raise Unclear(f"that is longer than the limit of {LONGEST_LINE} characters")
    words = [
        Word(word.text, Role.UNKNOWN) if word.text in also else word for word in words_in(orders)
    ]
    said = [Command(Verb.SAY, words=text.strip()) for text in speech]
    for command in said:
        check_complete(command)
    try:
        commands = _commands(words, also) + said
    except Unclear as unclear:
        if said and unclear.suggestion and unclear.suggestion not in also:
            raise Unclear("", f"{unclear.suggestion}; {said[0]}") from None
        raise
    if not commands:
        raise Unclear("type a command, such as 'go up', or 'help'")
    return commands


def passed_over(line: str) -> str:
    """What a line such as "rifle north", which is a step, may have been meant as."""
    clause = Clause(list(words_in(line)))
    step, hints = _shorthand(clause), clause.having(Role.HINT)
    return f"{hints[0].verbs[0]} {step.direction}" if step and step.direction and hints else ""


def spelled(commands: Iterable[Command]) -> str:
    """A line that is read as exactly these commands."""
    return "; ".join(map(str, commands))


def _commands(words: list[Word], also: Collection[str]) -> list[Command]:
    runs = groupby(words, lambda word: word.text == ";")
    parts = [Clause(list(run)) for is_a_semicolon, run in runs if not is_a_semicolon]
    commands: list[Command] = []
    for number, part in enumerate(parts):
        try:
            commands += _part(part, also)
        except Unclear as unclear:
            if len(parts) == 1:
                raise
            raise _for_the_whole_line(unclear, commands, parts[number + 1 :], also) from None
    return commands


def _for_the_whole_line(
    unclear: Unclear, before: list[Command], after: list[Clause], also: Collection[str]
) -> Unclear:
    """A suggestion replaces the line, so it must not drop the line's other steps."""
    if unclear.suggestion in also:
        return Unclear(f"{quoted(unclear.suggestion)} goes on a line of its own")
    with suppress(Unclear):
        if unclear.suggestion:
            rest = [str(command) for part in after for command in _part(part, also)]
            return Unclear(
                unclear.reason, "; ".join([*map(str, before), unclear.suggestion, *rest])
            )
    return unclear.without_suggestion()


def _part(part: Clause, also: Collection[str]) -> list[Command]:
    """What stands between two semicolons."""
    if short := _shorthand(part):
        return [short]
    if part.texts()[:1] in (["actually"], ["sorry"]):  # There is nothing to take back.
        part = Clause(part.words[1:])
    part = without_adjectives(without_reasons(part))
    if part.having(Role.NEGATION):
        if wish := _reading(corrected(part)):
            raise Unclear("nothing done", wish)
        raise Unclear("nothing done; type what you want to do, or 'pass' to stay put")
    if own := [text for text in part.texts() if text in also]:
        if part.having(Role.DIRECTION) or len(part.words) == 1:
            raise Unclear(f"{quoted(own[0])} goes on a line of its own")
        raise Unclear("", own[0])
    if part.having(Role.REQUEST):
        part = Clause([word for word in part.words if word.text != "?"])
    if part.having(Role.CONDITION, Role.REASON):
        raise Unclear("the choice is yours: type one plain step, such as 'go up'")
    if part.having(Role.QUESTION):
        return [_answer(part)]
    if part.having(Role.DIAGONAL):
        raise Unclear(f"there are no diagonals; {ONE_WAY}")
    if part.having(Role.COUNT):
        raise Unclear("one step at a time", _reading(part.without(Role.COUNT)))
    if part.having(Role.UNKNOWN):
        raise _unknown(part, also)
    gist = [text for text in part.without(Role.FILLER).texts() if text not in ".!"]
    if gist == ["look"]:
        return [Command(Verb.STATUS)]
    if "quit" in also and gist and _LEAVING.issuperset(gist):
        raise Unclear("the exit is a gap in the outer wall; to stop playing, type 'quit'")
    if "right" in gist and _ASSENT.issuperset(part.texts()):
        raise Unclear("", "go right")
    if deeds := part.having(Role.DEED):
        raise Unclear(deeds[0].answer, _reading(part.without(Role.DEED)))
    return _steps(part.words)


def _shorthand(part: Clause) -> Command | None:
    texts = [text for text in " ".join(part.texts()).rstrip(" .!").split() if text not in _PADDING]
    command = _SHORTHAND.get(texts[0]) if len(set(texts)) == 1 else None
    return None if command and command.direction and texts[1:] else command  # "up up"


def _steps(words: list[Word]) -> list[Command]:
    commands: list[Command] = []
    doubt = ""
    clauses = _clauses(words)
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        last = commands[-1] if commands else None
        try:
            command = clause.command(last)
        except Unclear as unclear:
            if len(clauses) == 1:
                raise
            raise unclear.without_suggestion() from None
        if following and following.joint == "," and _may_be_an_aside(clause):
            doubt = "that can be read in two ways"
            continue
        if last and last.direction and clause.is_a_bare_direction:
            if last.verb is Verb.GO and clause.joint == "and":
                doubt = "there are no diagonals"
            elif clause.joint == "and":  # "shoot north and south"
                command = Command(last.verb, command.direction)
            elif last.verb is not Verb.GO:
                doubt = f"{last.verb} or go {command.direction}"
        if last and "instead" in clause.texts():
            doubt, commands = "nothing done", []
        commands.append(command)
    if doubt:
        raise Unclear(doubt, spelled(commands))
    return commands


def _may_be_an_aside(clause: Clause) -> bool:
    """As in "wait, go left" and "right, go north"."""
    return clause.texts(Role.VERB, Role.DIRECTION) in (["wait"], ["right"])


def _clauses(words: list[Word]) -> list[Clause]:
    """Those that say something, or else the words as one clause."""
    pieces = [Clause([])]
    last_direction = max((n for n, word in enumerate(words) if word.direction), default=0)
    begun = aimed = False
    for number, word in enumerate(words):
        if word.role is Role.JOINT:
            joint = (
                "and" if word.text in ("and", "&", "+") else "," if word.text in ",.!" else "then"
            )
            pieces.append(Clause([], joint))
            begun = aimed = False
            continue
        if aimed and word.text in AIMED_VERBS and number < last_direction:
            pieces.append(Clause([], "then"))  # "shoot north go east"
        begun |= word.role is Role.VERB
        aimed = begun and bool(word.direction)
        pieces[-1].words.append(word)
    clauses: list[Clause] = []
    joints: set[str] = set()
    for piece in pieces:
        joints.add(piece.joint)
        if not piece.having(Role.VERB, Role.HINT, Role.DIRECTION, Role.THING):
            continue
        piece.joint = next((joint for joint in ("then", "and") if joint in joints), ",")
        joints = set()
        if clauses and piece.joint != "then" and clauses[-1].is_unfinished:
            clauses[-1].words += piece.words
        else:
            clauses.append(piece)
    for later, earlier in pairwise(reversed(clauses)):  # "north, south and east" is one list.
        if later.is_a_bare_direction and earlier.is_a_bare_direction and earlier.joint == ",":
            earlier.joint = "and" if later.joint == "and" else ","
    return clauses or [Clause(words)]


def _reading(rest: Clause) -> str:
    """What is left of a line, as a suggestion, if it is a step."""
    with suppress(Unclear):
        if rest.having(Role.DIRECTION) and not passed_over(" ".join(rest.texts())):
            return spelled(_part(rest, ()))
    return ""


def _unknown(part: Clause, also: Collection[str]) -> Unclear:
    """It suggests the line respelled, or else without the words that it does not know."""
    typos = part.texts(Role.UNKNOWN)
    reason = f"unknown word {quoted(typos[0])}"
    mended = {typo: respelled(typo, list(also)) for typo in typos[:_MOST_TYPOS]}
    line = " ".join(mended.get(text) or text for text in part.texts())
    if line in also:
        return Unclear(reason, line)
    if line in AIMED_VERBS:
        return Unclear(f"{reason}; {which_way(Verb(line))}", verb=Verb(line))
    if not (respelt := Clause(list(words_in(line)))).having(Role.UNKNOWN):
        with suppress(Unclear):
            commands = _part(respelt, also)
            return Unclear(reason, line if len(part.words) <= _SHORT else spelled(commands))
    if suggestion := _reading(part.without(Role.UNKNOWN)):
        return Unclear(reason, suggestion)
    return Unclear(f"{reason}; 'help' lists the commands")


def _answer(question: Clause) -> Command:
    """`status` or `help` if that answers it. A question never acts."""
    text = " ".join(question.texts())
    verbs = [word.verbs[0] for word in question.having(Role.VERB)]
    ways = set(question.texts(Role.DIRECTION))
    about_me = bool(_ABOUT_ME.search(text))
    if private := [verb for verb in verbs if verb in PRIVATE_VERBS]:
        return Command(private[0])
    if ways - ({"left"} if about_me else set()):  # "how many bullets are left"
        suggestion = _reading(question.without(Role.QUESTION)) if verbs else ""
        scouting = "" if suggestion else "; a shot finds a wall without costing the move"
        raise Unclear(f"only trying will tell{scouting}", suggestion)
    if about_me or "turn" in text.split():
        return Command(Verb.STATUS)
    if topics := [word for word in question.words if word.answer]:
        raise Unclear(topics[0].answer)
    if verbs or _ABOUT_PLAYING.search(text) or not question.having(Role.UNKNOWN):
        return Command(Verb.HELP)
    raise Unclear("the referee cannot say; 'status' and 'help' tell what is known")
