import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import strategies as st

from core.errors import Refused
from core.terra import parse
from core.terra.talk import words
from core.terra.talk.conversation import Conversation
from core.terra.talk.grammar import spelled
from tests.core.terra.positions import for_all, game_in


def read(line):
    """The plain commands, or None and the answer."""
    try:
        return spelled(parse(line)), ""
    except Refused as refusal:
        return None, str(refusal)


@pytest.mark.parametrize("name", ["examples.json", "typed.json"])
def test_model_labelled_lines_are_understood_or_cost_nothing(name):
    meanings = json.loads((Path(__file__).parent / name).read_text())
    free = None, "status", "help"
    misread = {
        line: reading
        for line, meant in meanings.items()
        if (reading := read(line)[0]) not in ([meant] if meant else free)
    }
    assert misread == {}


def test_a_question_is_open_for_one_line():
    talk = Conversation()
    for line, answer, meant in [
        ("throw a grenade", "to the north!", "grenade up"),
        ("shoot", "go north", "go up"),
        ("n; og east", "Yes", "go up; go right"),
    ]:
        with pytest.raises(Refused):
            talk.hear(line)
        assert spelled(talk.hear(answer)) == meant
        assert spelled(talk.hear("north")) == "go up"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("go north", "go up"),
        ("n", "go up"),
        ("e", "go right"),
        ("move up", "go up"),
        ("  WALK \t to the West. ", "go left"),
        ("shoot left", "shoot left"),
        ("fire w", "shoot left"),
        ("throw grenade east", "grenade right"),
        ("throw a grenade at the south wall", "grenade down"),
        ("use concrete d", "concrete down"),
        ("shoot n, s, e and w", "shoot up|shoot down|shoot right|shoot left"),
        ("end turn", "end"),
        ("wait", "pass"),
        ("?", "help"),
        ("shoot n;s;; end;", "shoot up|go down|end"),
        ("n; Say Go LEFT; now", "go up|say Go LEFT; now"),
    ],
)
def test_it_takes_what_people_type(typed, meant):
    assert "|".join(map(str, parse(typed))) == meant


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("shot left", "did you mean 'shoot left'?"),
        ("go nroth", "did you mean 'go north'?"),
        ("og pu", "did you mean 'go up'?"),
        ("n; granade e", "did you mean 'go up; grenade e'?"),
        ("xyzzy", "'help' lists the commands"),
        ("shoot", "shoot which way?"),
        ("pass left", "takes no direction"),
        ("go up down", "one way at a time"),
        ("shoot go up", "one thing at a time"),
        ("say", "say what?"),
        ("say " + "x" * 201, "limit of 200 characters"),
        pytest.param("shoot and " * 201, "limit of 2000 characters", id="long"),
        (" ; ", "type a command"),
        ("the", "is not a command"),
        ("exit", "a gap in the outer wall"),
        ("what does a swamp do?", "costs the next move"),
        ("blast the bear to the north", "a bullet kills it"),
        ("attack north", "did you mean 'shoot up'?"),
        ("sh n", "did you mean 'shoot n'?"),
        ("gonorth", "did you mean 'go north'?"),
        ("throw a conrete wall north", "did you mean 'concrete up'?"),
        ("don't go left, go right", "nothing done; did you mean 'go right'?"),
        ("shoot left, no wait, right", "did you mean 'shoot right'?"),
        ("go north, actually go south", "did you mean 'go down'?"),
        ("wait, go left", "did you mean 'go left'?"),
        ("shoot north, then east", "did you mean 'shoot up; go right'?"),
        ("shot n and say ha", "did you mean 'shoot up; say ha'?"),
    ],
)
def test_a_slip_gets_advice(typed, answer):
    with pytest.raises(Refused) as refusal:
        parse(typed)
    assert answer in str(refusal.value)


SCRIPTED_VERBS = {
    "go": "go move walk step run",
    "shoot": "shoot fire",
    "grenade": "grenade throw bomb blast",
    "concrete": "concrete build pour",
    "pass": "pass wait stay skip",
    "end": "end done",
    "status": "status inventory i",
    "help": "help ?",
    "resign": "resign",
}
SCRIPTED_WAYS = {"up": "north", "right": "east", "down": "south", "left": "west"}
PADDING = st.sampled_from("a the to my at use turn wall rifle bullet".split())  # noqa: SIM905


@st.composite
def scripted_commands(draw):
    """All that 1.1.0 read as one command: its words for it, and padding, in any order."""
    verb, side = (draw(st.sampled_from([*table])) for table in (SCRIPTED_VERBS, SCRIPTED_WAYS))
    synonyms = st.sampled_from(SCRIPTED_VERBS[verb].split())
    typed = draw(st.lists(synonyms, min_size=verb != "go", max_size=2))
    if verb in ("go", "shoot", "grenade", "concrete"):
        compass = SCRIPTED_WAYS[side]
        typed.append(draw(st.sampled_from([side, side[0], compass, compass[0]])))
        verb += f" {side}"
    typed = draw(st.permutations(typed + draw(st.lists(PADDING, max_size=3))))
    return " ".join(typed) + draw(st.sampled_from(["", ".", " !"])), verb


@for_all(st.lists(scripted_commands(), min_size=1, max_size=4), short=100, long=3000)
def test_every_line_of_release_1_1_keeps_its_meaning(commands):
    line, meant = map("; ".join, zip(*commands, strict=True))
    assert read(line)[0] == read(line.upper())[0] == meant


@pytest.mark.parametrize("line", ["wall north", "use my rifle to the north", "bullet u"])
def test_a_direction_with_only_padding_is_a_step(line):
    assert read(line)[0] == "go up"


WORDS = st.sampled_from([*words.WORDS, "say", ";", "{who}", "[bold]", "\x1b[2J", "\ud800"])


@for_all(
    st.text() | st.lists(WORDS | st.text(max_size=3), max_size=6).map(" ".join), short=40, long=300
)
def test_no_text_crashes_the_parser_or_reaches_the_terminal_raw(line):
    game, shown = game_in((2, 2)), ""
    try:
        commands = parse(line)
    except Refused as refusal:
        commands, shown = [], str(refusal)
    for command in commands:
        assert parse(str(command)) == [command]
        with suppress(Refused):
            shown += "".join(message.text for message in game.play(command))
    assert not any(ord(letter) < 32 for letter in shown)
    shown.encode()


COMMON = st.sampled_from("go shoot wall up left e then and , ; ? 2 nroth shot".split())  # noqa: SIM905
LINES = st.lists(COMMON | COMMON | WORDS, min_size=1, max_size=6).map(" ".join)


@for_all(LINES, short=150, long=2000)
def test_every_suggestion_is_accepted(line):
    suggestions = re.findall(r"(?:did you mean|such as|try) '(.*?)'", read(line)[1])
    assert [text for text in suggestions if not read(text)[0]] == []


@for_all(LINES.filter(lambda line: ";" not in line and "say" not in line), short=50, long=500)
def test_a_negated_line_or_a_question_never_acts(line):
    assert read(f"do not {line}")[0] is None
    assert read(f"should I {line}")[0] in (None, "status", "help")
