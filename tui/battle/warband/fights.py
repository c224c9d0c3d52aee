"""Showing a round's fight."""

from collections.abc import Callable
from dataclasses import replace

from core.battle.engine.replay import Replay
from core.battle.modes.warband.fight import SIDES, Fight
from core.battle.modes.warband.rules import rules
from core.battle.modes.warband.view import PublicView
from tui.battle.billing import Billing
from tui.battle.screens.fight import FightPage
from tui.battle.warband.wording import Names, fight_result, match_result
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View


def billing(title: str, seat: int, names: Names) -> Billing:
    return Billing(title, names=(names[seat], names[1 - seat]), you=SIDES[seat], go_on="Go back")


def last_fight(
    public: PublicView, seat: int, names: Names, then: Callable[[], object], first_time: bool
) -> View:
    """The screen for `public.last`, with the lives as they stood before it."""
    fight = public.last
    assert fight is not None
    stakes = f"{fight_result(public, seat, names)} {match_result(public, seat, names)}".strip()
    shown = replace(
        billing(f"Warband · round {fight.round}", seat, names),
        lives=(public.lives[0] + (fight.winner == 1), public.lives[1] + (fight.winner == 0)),
        stakes=stakes,
        reveal=first_time,
    )
    if first_time:
        shown = replace(shown, go_on="Continue" if public.ending else "To the shop")
    return fight_screen(fight, shown, then)


def fight_screen(fight: Fight, shown: Billing, then: Callable[[], object] = lambda: None) -> View:
    if fight.contested:
        return FightPage(Replay(fight.scenario, rules().units, fight.seed), shown, then=then)
    text = f"An empty army does not fight. {shown.stakes}"
    return Choice(shown.title, text, [Row(shown.go_on, then)], then, sudden=True)
