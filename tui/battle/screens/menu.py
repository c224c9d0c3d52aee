"""Battle's own menu."""

from collections.abc import Sequence
from functools import partial

from core.battle.campaign import Campaign, load_rounds
from core.battle.model.catalogue import UnitFiles, Units, load_units
from core.battle.model.scenario import Scenario, ready_made
from core.chance import fresh_seed
from core.errors import BadInput, Refused
from core.store.saves import Save
from tui.battle.lab.menu import LabPage
from tui.battle.screens.campaign import CampaignPage
from tui.battle.screens.sandbox import SandboxPage
from tui.kit.dialogs import Prompt, typed_number
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.screens.saves import open_save
from tui.warband.menu import WarbandMenu


class BattleMenu(ListPage):
    HEADING = "Battle"
    ABOUT = (
        "Two armies are placed, and then fight by themselves. Warband is the full game: a match "
        "against a rival, with a shop and an army that lasts. The campaign teaches the units one "
        "at a time, and the sandbox lets you try anything."
    )

    def __init__(self) -> None:
        super().__init__()
        self._demo, self._rounds = ready_made()[0], load_rounds()
        self._campaign: Save | None = None

    def on_screen_resume(self) -> None:
        self._campaign = self.shell.store.latest_autosave("campaign")

    def rows(self) -> Sequence[Row]:
        rounds = len(self._rounds.rounds)
        rows = [
            Row("Play"),
            Row("Warband", self._warband, "A lasting army and a shop, against a rival"),
        ]
        if save := self._campaign:
            rows.append(Row("Continue campaign", partial(open_save, self, save), save.progress))
        return [
            *rows,
            Row("Watch a fight", partial(self._sandbox, self._demo), "See how it goes"),
            Row("Sandbox", self._sandbox, "Place any armies, or open a ready-made fight"),
            Row("New campaign", self._ask_seed, f"Learn the units in {rounds} rounds"),
            Row("Balance lab", self._lab, "What should a unit cost? Which armies win?"),
        ]

    def _units(self) -> tuple[Units, UnitFiles]:
        """A guest's screens follow no files."""
        packs, own = self.session.packs_in_use(), self.session.may_use_files
        files = UnitFiles(None, [pack.file for pack in packs if pack.file and own])
        try:
            return load_units(packs=packs), files
        except BadInput:
            if not own:  # The message names a path on the host.
                raise Refused("This host's units file is broken.") from None
            raise

    def _sandbox(self, scenario: Scenario | None = None) -> None:
        units, files = self._units()
        if scenario:
            scenario.check_ready(units)
        self.app.push_screen(SandboxPage(units, scenario, files=files, start=bool(scenario)))

    def _ask_seed(self) -> None:
        def begin(text: str) -> None:
            seed = typed_number(text) if text else fresh_seed()
            campaign = Campaign(content=self._rounds, seed=seed)
            self.app.push_screen(CampaignPage(campaign, self._units()[0]))

        hint = "a friend's seed, or just enter for a fresh one"
        self.app.push_screen(Prompt("New campaign", begin, hint=hint))

    def _warband(self) -> None:
        self.app.push_screen(WarbandMenu())

    def _lab(self) -> None:
        units, files = self._units()
        self.app.push_screen(LabPage(units, fresh_seed(), files))
