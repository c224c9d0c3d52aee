"""Battle's screens."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.screen import Screen


def open_game() -> "Screen[None]":
    from tui.battle.menu import BattleMenu

    return BattleMenu()


def resume(game: str, state: dict[str, Any]) -> "Screen[None]":
    from core.battle.replay import Replay
    from core.battle.saved import Saved
    from tui.battle.campaign import CampaignPage
    from tui.battle.fight import FightPage
    from tui.battle.sandbox import SandboxPage

    saved = Saved.from_state(state)
    if game == "replay":
        return FightPage(Replay(saved.scenario, saved.units, saved.seed))
    if saved.campaign:
        return CampaignPage(saved.campaign, saved.units, saved)
    return SandboxPage.resumed(saved)
