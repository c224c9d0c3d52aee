"""What the prompt says of a line while it is typed, so that enter holds no surprise."""

from collections.abc import Collection

from rich.text import Text

from core.errors import Refused
from core.terra import parse
from core.terra.referee.tally import Tally
from core.terra.talk.clause import Unclear
from core.terra.talk.grammar import passed_over
from core.terra.talk.words import WORDS
from tui.kit.palette import Palette


def reading(
    line: str, words: Collection[str], tally: Tally, speaker: str, palette: Palette
) -> Text | None:
    """`words` are the screen's own. There is no complaint about a word that is only begun."""
    try:
        commands = parse(line, words)
    except Refused as refusal:
        begun = line.lower().rpartition(" ")[2]
        known = *WORDS, *words, "say"
        if begun and begun not in WORDS and any(word.startswith(begun) for word in known):
            return None
        if isinstance(refusal, Unclear) and refusal.suggestion:
            offer = "Did you mean ", (refusal.suggestion, palette.key), "? Tab takes it.  "
            return Text.assemble(*offer, (refusal.reason, palette.dim), style=palette.ink("orange"))
        return Text(str(refusal), palette.ink("orange"))
    steps = Text(", then ", palette.dim).join(Text(str(step), palette.key) for step in commands)
    objection = speaker and tally.turn and tally.objection(speaker, commands[0].verb)
    if other := passed_over(line):
        objection = f"that is a step; you may want '{other}'"
    warning = (f"   but {objection}" if objection else "", palette.ink("orange"))
    return Text.assemble(("Read as: ", palette.dim), steps, warning)
