import pytest

from tui.terminal.pace import MOST, Pace
from tui.terminal.picture import Picture


def after_a_busy_while(rate, distance, pace=None):
    """A link of `rate` bytes a second and `distance` seconds there and back, kept full."""
    pace = pace or Pace()
    pace.answered(0, distance)
    for _ in range(60):
        pace.filled(100)
        pace.answered(pace.window, max(distance, pace.window / rate))
    return pace


@pytest.mark.parametrize("rate", [8_000, 32_000])
@pytest.mark.parametrize("distance", [0.001, 0.02])
def test_a_slow_link_is_kept_busy_but_holds_little(rate, distance):
    assert distance <= after_a_busy_while(rate, distance).window / rate < 0.08


def test_a_far_but_fast_link_is_not_taken_for_a_slow_one():
    pace = after_a_busy_while(1_000_000, 0.25)
    assert (pace.window, pace.strained(100)) == (MOST, False)


def test_decoration_returns_when_the_link_rests_or_recovers():
    pace = after_a_busy_while(8_000, 0.001)
    assert (pace.strained(101), pace.strained(120)) == (True, False)
    assert not after_a_busy_while(1_000_000, 0.001, pace).strained(100)


def rows(picture, texts):
    picture.draw("".join(f"\x1b[{y + 1};1H{text}" for y, text in texts.items()))


def test_a_row_that_seldom_changes_goes_before_the_animation_and_no_row_starves():
    picture = Picture()
    picture.resize(80, 24)
    rows(picture, {0: "a", 1: "b", 2: "c", 23: "running"})
    picture.changes()
    rows(picture, {0: "d", 1: "e", 2: "f"})
    picture.changes()
    sent = []
    for frame in "WXYZ":
        rows(picture, {23: "PAUSED", 0: f"0{frame}", 1: f"1{frame}", 2: f"2{frame}"})
        sent.append(picture.changes(most=1))
    for text, output in zip(["PAUSED", "0X", "1Y", "2Z"], sent, strict=True):
        assert text in output
    assert picture.stale
    picture.changes()
    assert not picture.stale
