from contextlib import suppress

import pytest
from hypothesis import strategies as st

from core.errors import Refused
from core.terra import parse
from core.terra.model.commands import DIRECTION_WORDS, VERB_WORDS
from tests.core.terra.positions import for_all, game_in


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
        ("n; granade e", "did you mean 'grenade e'?"),
        ("xyzzy", "'help' lists the commands"),
        ("shoot", "shoot which way?"),
        ("pass left", "takes no direction"),
        ("go up down", "one thing at a time"),
        ("shoot go up", "one thing at a time"),
        ("say", "say what?"),
        ("say " + "x" * 201, "limit of 200 characters"),
        (" ; ", "type a command"),
        ("the", "is not a command"),
    ],
)
def test_a_slip_gets_advice(typed, answer):
    with pytest.raises(Refused) as refusal:
        parse(typed)
    assert answer in str(refusal.value)


WORDS = st.sampled_from(
    [*VERB_WORDS, *DIRECTION_WORDS, ";", "{who}", "[bold]", "\x1b[2J", "\ud800"]
)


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
