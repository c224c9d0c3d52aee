import pytest

from tests.core.battle.lanes import UNITS


@pytest.fixture
def few(write):
    """A small units file, with changes to the Archer."""

    def few(name="few.json", **archer):
        athlete, bowman, bouncer = UNITS.to_json()["units"][:3]
        return write({"units": [athlete, bowman | archer, bouncer]}, name)

    return few
