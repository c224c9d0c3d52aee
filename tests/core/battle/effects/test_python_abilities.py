"""An ability written in Python is played: the manual's, and the one in the first release's."""

import re
from pathlib import Path

import pytest

from core.battle.engine.events import Heal
from core.battle.model.catalogue import Units
from tests.core.battle.lanes import WITH_DUMMIES, fight, find, happened
from tui.battle.wording import explain

MANUAL = (Path(__file__).parents[4] / "docs/architecture.md").read_text(encoding="utf-8")
FIRST_RELEASE = '''
from typing import Literal

from core.battle.abilities import Ability
from core.battle.numbers import Health


class Feast(Ability):
    """Each kill heals it."""

    type: Literal["feast"]
    amount: Health

    def on_kill(self, field, unit):
        if unit.hp > 0:
            field.heal(unit, self.amount, unit)
'''
TODAY = next(code for code in re.findall("```python\n(.*?)```", MANUAL, re.S) if "Feast" in code)


@pytest.mark.parametrize("code", [TODAY, FIRST_RELEASE], ids=["today", "1.0.0"])
def test_feast_heals_its_owner_on_a_kill(code):
    example = {"__name__": "example"}
    exec(code, example)
    feast = example["Feast"](type="feast", amount=2)
    ogre = WITH_DUMMIES.by_id["bouncer"].model_copy(update={"id": "ogre", "abilities": (feast,)})
    units = Units(units=[*WITH_DUMMIES.units, ogre])
    battle = fight("ogre 10 | berserker 11", units=units)
    assert [(heal.who.unit, heal.amount) for heal in happened(battle, Heal)] == [("ogre", 2)]
    assert find(battle, "ogre").hp == 28 - 8 + 2
    assert "Each kill heals it" in explain(ogre, units)
