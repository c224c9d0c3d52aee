"""Wording that depends on a name from a file."""

from core.text import counted, plural


def test_plurals_follow_the_ending_of_a_name():
    ones = "Archer, Lich, Monarch, Fox, Wolf, Chief, Harpy, Monkey, Bowman, Shaman, Eye of Night"
    assert ", ".join(map(plural, ones.split(", "))) == (
        "Archers, Liches, Monarchs, Foxes, Wolves, Chiefs, Harpies, Monkeys, Bowmen, Shamans, "
        "Eyes of Night"
    )
    assert (counted(1, "Lich"), counted(2, "Lich")) == ("1 Lich", "2 Liches")
