"""Which daily games count, and the streak."""

from core.records import Streak, daily_options
from core.warband.content import load_content

DAY = "2026-03-02"


def test_a_second_go_or_content_of_ones_own_is_only_practice():
    packed = load_content().model_copy(update={"packs": ("mine",)})
    assert daily_options(DAY, False, load_content()) == {"daily": DAY}
    assert daily_options(DAY, False, None) == {"daily": DAY}
    assert daily_options(DAY, True, None) == {"practice": DAY}
    assert daily_options(DAY, False, packed) == {"practice": DAY}


def test_a_streak_lasts_until_a_whole_day_is_missed():
    streak = Streak(3, "2026-03-01")
    assert (streak.on(DAY), streak.on("2026-03-03")) == (3, 0)
    assert streak.after(DAY) == streak.after(DAY).after(DAY) == Streak(4, DAY)
    assert streak.after("2026-03-03") == Streak(1, "2026-03-03")
