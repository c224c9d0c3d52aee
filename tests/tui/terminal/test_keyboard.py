"""Bytes into keys, on a link that splits and delays them."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from textual import events

from tui.terminal.keyboard import Keyboard

PIECES = [b"\x1b", b"[", b"M", b"<", b";", b"0", b"999999", b"R", b"200~", b"u", b"\xf0", b"m"]
PIECES += [b"]", b"P", b"\\"]


def heard(*script):
    """The events for bytes and pauses, with the keyboard polled as the driver does."""
    keyboard, now, found = Keyboard(), 0.0, []
    for step in script:
        if isinstance(step, bytes):
            found += keyboard.feed(step, now)
        else:
            for _ in range(round(step / 0.05)):
                now += 0.05
                found += keyboard.feed(b"", now) if keyboard.waiting else []
    return found


def names(*script):
    return [getattr(e, "key", None) or getattr(e, "text", type(e)) for e in heard(*script)]


@given(st.lists(st.binary(max_size=8) | st.lists(st.sampled_from(PIECES)).map(b"".join)))
@example([b"\x1b[\x80200~"])
@example([b"\x1b[20\x1b[0n0~"])
def test_after_any_bytes_keys_still_arrive(chunks):
    assert names(*chunks, 4, b"x" * 40)[-1] == "x"


@given(st.data())
def test_it_makes_no_difference_where_a_slow_link_splits_the_bytes(data):
    whole = "a\x1b[C\x1bOAé\x1b[5~\x1b[200~x\r地\x1b[201~\x1b[<0;9;9M\x1b[M ##\r".encode()
    cuts = sorted(data.draw(st.sets(st.integers(1, len(whole) - 1))))
    parts = [whole[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert names(*(step for part in parts for step in (part, 0.3))) == [
        *("a", "right", "up", "é", "pageup", "x\r地"),
        *(events.MouseDown, events.MouseDown, "enter"),
    ]


@pytest.mark.parametrize(
    ("script", "meant"),
    [
        ((b"\x1b", 0.5), ["escape"]),
        ((b"\x1b", 0.1, b"q"), ["escape", "q"]),
        ((b"\x1b", 1, b"[C"), ["escape", "right"]),
        ((b"\x1b", 1, b"["), ["escape", "left_square_bracket"]),
        ((b"\x1b[", 1.5, b"C"), ["right"]),
        ((b"\x1b[200~never", 2, b" ended", 4, b"q"), ["never ended", "q"]),
        ((b"\x1b[201~q",), ["q"]),
        ((b"\x1b", 0.1, b"]", 0.5), ["escape", "right_square_bracket"]),
        ((b"\x1b", 0.1, b"]", 0.1, b"q"), ["escape", "right_square_bracket", "q"]),
        ((b"\x1b", 1, b"]11;rgb:1e/1e/1e\x07"), ["escape"]),
        ((b"\x1b]11;rgb:1e", 3, b"q"), ["q"]),
        ((b"\x1b]52;c;", *[b"r" * 4000] * 20, b"\x1b", b"\\q"), ["q"]),
    ],
)
def test_what_is_late_or_never_comes(script, meant):
    assert names(*script) == meant


@pytest.mark.parametrize("end", [b"\x07", b"\x1b\\"])
@pytest.mark.parametrize(
    "answer", [b"]11;rgb:1e1e/1e1e/1e1e", b"P>|XTerm(379)", b"_Gi=1;OK", b"^r1", b"Xr1", b"]lr1"]
)
def test_an_answer_in_words_is_dropped_wherever_it_is_split(answer, end):
    whole = b"a\x1b" + answer + end + b"b"
    for cut in range(1, len(whole)):
        assert names(whole[:cut], 0.3, whole[cut:]) == ["a", "b"], cut


def test_a_keyboard_that_is_left_alone_needs_no_polling():
    keyboard = Keyboard()
    assert not keyboard.waiting
    keyboard.feed(b"x", 10)
    keyboard.feed(b"", 14)
    assert not keyboard.waiting


def test_an_old_mouse_report_is_a_click_even_past_column_95_and_cut_in_two():
    (click,) = heard(b"\x1b[M ", bytes([32 + 120, 32 + 5]))
    assert (type(click), click.x, click.y) == (events.MouseDown, 119, 4)
