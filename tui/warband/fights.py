"""Showing a round's fight."""

from collections.abc import Callable
from dataclasses import replace

from core.errors import Refused
from core.warband.content import WarbandContent
from core.warband.fight import SIDES, Fight
from core.warband.view import PublicView
from tui.battle.billing import Billing
from tui.battle.screens.fight import FightPage
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View
from tui.warband.insight_wording import why
from tui.warband.wording import Names, life_lost, match_result


def billing(title: str, seat: int, names: Names) -> Billing:
    return Billing(title, names=(names[seat], names[1 - seat]), you=SIDES[seat], go_on="Go back")


def new_fight(
    public: PublicView, seat: int, names: Names, then: Callable[[], object], remark: str = ""
) -> View:
    """The screen for `public.last`, which opens with the reveal."""
    fight, shown = _last(public, seat, names)
    go_on = "Continue" if public.ending else "To the shop"
    stakes = f"{shown.stakes} {remark}".strip()
    shown = replace(shown, reveal=True, go_on=go_on, stakes=stakes)
    return fight_screen(public.content, fight, shown, then)


def past_fight(public: PublicView, seat: int, names: Names) -> View:
    return fight_screen(public.content, *_last(public, seat, names))


def fight_screen(
    content: WarbandContent, fight: Fight, shown: Billing, then: Callable[[], object] = lambda: None
) -> View:
    if fight.contested:
        seat = SIDES.index(shown.you)
        names = shown.names[seat], shown.names[1 - seat]
        shown = replace(shown, cause=why(content, fight, seat, names))
        return FightPage(fight.replay(content), shown, then=then)
    text = f"An empty army does not fight. {shown.stakes}"
    return Choice(shown.title, text, [Row(shown.go_on, then)], then, sudden=True)


def _last(public: PublicView, seat: int, names: Names) -> tuple[Fight, Billing]:
    """With the lives as they stood before it."""
    if not (fight := public.last):
        raise Refused("There has been no fight yet.")
    return fight, replace(
        billing(f"Warband · round {fight.round}", seat, names),
        lives=(public.lives[0] + (fight.winner == 1), public.lives[1] + (fight.winner == 0)),
        first_lives=public.content.lives,
        stakes=match_result(public, seat, names) or life_lost(fight, seat, names),
    )
