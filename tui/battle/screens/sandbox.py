"""The free sandbox: any two armies, any unit file."""

from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

from rich.text import Text

from core.batch import Stop
from core.battle.analysis.odds import RESULTS, sample
from core.battle.analysis.opponent import STRENGTHS, counter, scaled
from core.battle.engine.battle import Winner
from core.battle.engine.replay import Replay
from core.battle.model.board import Side, zone_of
from core.battle.model.catalogue import UnitFiles, Units
from core.battle.model.lineup import Lineup
from core.battle.model.scenario import Scenario, load_scenario, ready_made
from core.battle.saves import Saved
from core.chance import branch, fresh_seed, seed_or_fresh
from core.errors import BadInput, Refused
from core.store.saves import Save, Snapshot
from core.text import counted
from tui.battle.billing import Billing
from tui.battle.glyphs import HUES
from tui.battle.screens.fight import TESTING
from tui.battle.screens.rounds import RoundsPage
from tui.battle.widgets.sidebar import Panel
from tui.battle.wording import tile_name
from tui.kit import keys
from tui.kit.dialogs import Choice, Prompt, typed_number
from tui.kit.rows import Row
from tui.screens.file_picker import pick_file

ODDS_RUNS = 200  # for armies of five


class SandboxPage(RoundsPage):
    HEADING = "Battle · Setup"
    ABOUT = (
        "Place your army on the left and the opponent's on the right, then start. Units march "
        "and fight by themselves, and the last side standing wins. With a mouse: "
        "drag from the bar, between tiles, or to the bin."
    )
    BINDINGS = [
        keys.MORE.does("rows(1)", "Add or remove a row"),
        keys.LESS.does("rows(-1)", "Add or remove a row"),
        keys.OPEN.does("open", "Open a line-up"),
        keys.RETRY.does("bring_back", "The last line-up again"),
        keys.OPPONENT.does("versus", "Computer opponent"),
        keys.NEW.does("seed", "Set the seed"),
    ]

    def __init__(
        self,
        units: Units,
        scenario: Scenario | None = None,
        seed: int | None = None,
        files: UnitFiles | None = None,
        start: bool = False,
    ) -> None:
        super().__init__(Lineup(scenario or Scenario(), units), seed_or_fresh(seed))
        self._seed_is_fixed = seed is not None
        file, packs = files or UnitFiles()
        self._files = UnitFiles(file and file.absolute(), [pack.absolute() for pack in packs])
        self._stamps = self._files.stamps()
        self._units_fault = ""
        self._start = start
        self._last_lineup: Scenario | None = None
        self._odds: Counter[Winner] | None = None

    @classmethod
    def resumed(cls, saved: Saved) -> "SandboxPage":
        file = Path(saved.units_file) if saved.units_file else None
        files = UnitFiles(file, list(map(Path, saved.pack_files)))
        page = cls(saved.units, saved.scenario, files=files)
        page.seed, page.fight_tick, page.lineup.bench = saved.seed, saved.tick, saved.bench
        page._stamps = []  # So the files are read anew, once any fight is over.
        return page

    def on_mount(self) -> None:
        if self.session.may_use_files:
            self.set_interval(0.5, self._watch_units)
        with self.acting():
            if self._start or self.fight_tick is not None:
                self.begin_fight(self.fight_tick)
            else:
                self._work_out_odds()

    def status(self) -> Text | str:
        if self._units_fault:
            return Text("A file is broken; the last good data is in use", self.palette.bad)
        return self.lineup.scenario.name

    def snapshot(self) -> Snapshot:
        scenario = self.lineup.scenario
        armies = f"{len(scenario.player)} v {len(scenario.opponent)}"
        phase = "Line-up" if self.fight_tick is None else "Battle"
        file, packs = self._files
        saved = self.saved().model_copy(
            update={"units_file": file and str(file), "pack_files": tuple(map(str, packs))}
        )
        progress = f"{phase}, {armies} on {counted(scenario.rows, 'row')}"
        return Snapshot("battle", progress, saved.to_state())

    def caption(self) -> Text | str:
        scenario, offers = self.lineup.scenario, []
        if self.is_thinking("draft"):
            return "The computer is drafting its army…"
        if self._last_lineup and not scenario.player:
            offers.append((keys.RETRY, "the last line-up again"))
        if scenario.player:
            offers.append((keys.OPPONENT, "computer opponent"))
        offers += (keys.OPEN, "ready-made fights"), (keys.MORE, "more rows")
        return Text("  ").join(
            Text.assemble((self.key_name(key), self.palette.key), (f" {offer}", self.palette.dim))
            for key, offer in offers
        )

    def fill_sidebar(self, panel: Panel) -> None:
        scenario = self.lineup.scenario
        less, more = partial(self.action_rows, -1), partial(self.action_rows, 1)
        panel.heading("Debug")
        panel.buttons(f"Rows {scenario.rows}", ("-", less), ("+", more))
        panel.buttons("", ("Start Battle", self.action_start))
        panel.fact("Tick", "0")
        panel.fact("Seed", str(self.seed))
        panel.heading("Gold")
        for side in Side:
            gold = str(scenario.cost(side, self.lineup.units))
            panel.fact(side.title(), gold, self.palette.ink(HUES[side]))
        panel.heading("Win odds")
        for result in RESULTS:
            odds = self._odds and f"{self._odds[result] / self._odds.total():.0%}"
            panel.fact(
                result.title(), odds or ("…" if scenario.player and scenario.opponent else "-")
            )
        if placed := scenario.at(self.cursor):
            unit = self.lineup.units.by_id[placed.unit]
            panel.heading(tile_name(self.cursor).capitalize())
            panel.name(unit, zone_of(placed.col) or Side.PLAYER)
            panel.fact("HP", str(unit.stats.health))
            panel.fact("Speed", f"{unit.stats.pace[0]:.3g}")
            panel.fact("Gold", str(unit.price))

    def billing(self, replay: Replay) -> Billing:
        return TESTING

    def changed(self) -> None:
        super().changed()
        self.stop_thinking("draft")
        self._work_out_odds()

    def begin_fight(self, tick: int | None = None) -> None:
        super().begin_fight(tick)
        self.stop_thinking("draft")
        self.stop_thinking("odds")

    def fight_left(self, replay: Replay) -> None:
        self.fight_reached(None)
        if self._start and not self.touched and self.is_first:
            self.close()  # The program was started just to show this fight.
        self._work_out_odds()

    def finished(self, replay: Replay) -> None:
        self._last_lineup, self._odds, self.fight_tick = replay.scenario, None, None
        self.lineup = Lineup(Scenario(), self.lineup.units)
        self.seed = self.seed if self._seed_is_fixed else fresh_seed()
        self.drop_autosave()
        self.tell_of_last_fight(f"{self.key_name(keys.RETRY)} brings the last line-up back.")

    def action_rows(self, step: int) -> None:
        self.lineup.change_rows(step)
        if waiting := len(self.lineup.bench):
            back = f"{self.key_name(keys.MORE)} brings them back with their row"
            self.tell(f"{counted(waiting, 'unit')} set aside: {back}.")
        self.changed()

    def action_bring_back(self) -> None:
        if not self._last_lineup:
            raise Refused("No battle has been fought yet.")
        self._take(self._last_lineup)

    def action_seed(self) -> None:
        def choose(text: str) -> None:
            self.seed = typed_number(text) if text else fresh_seed()
            self._seed_is_fixed = bool(text)
            self.changed()

        self.app.push_screen(Prompt("Seed", choose, hint="a number, or nothing for a fresh one"))

    def action_open(self) -> None:
        rows = [Row("Ready-made")]
        rows += (Row(s.name, partial(self._take, s), about=s.about) for s in ready_made())
        saves = [s for s in self.shell.store.saves() if s.game == "battle" and not s.automatic]
        rows += [Row("Saved")] if saves else []
        rows += (Row(s.name, partial(self._take_saved, s), about=s.progress) for s in saves)
        if self.session.may_use_files:
            from_file = partial(pick_file, self, "Open a scenario", self._take_file)
            rows.append(Row("A scenario file…", from_file))
        self.app.push_screen(Choice("Open a line-up", "", rows, width=66))

    def action_versus(self) -> None:
        if not self.lineup.scenario.player:
            raise Refused("Place your own army first; the computer answers it.")
        gold = self.lineup.scenario.cost(Side.PLAYER, self.lineup.units)
        rows = [Row(strength.title(), partial(self._draft, strength)) for strength in STRENGTHS]
        text = f"It drafts and places an army for {gold} gold, the cost of yours."
        self.app.push_screen(Choice("Computer opponent", text, rows))

    def _draft(self, strength: str) -> None:
        search = partial(
            counter, self.lineup.scenario, self.lineup.units, self.seed, None, strength
        )
        self.think(search, self._take, "draft")

    def _take(self, scenario: Scenario) -> None:
        self.lineup.replace(scenario, bench=())
        self.tell(f"{self.key_name(keys.GO)} starts the battle.")
        self.changed()

    def _take_saved(self, save: Save) -> None:
        self._take(Saved.from_state(self.shell.store.load(save)).scenario)

    def _take_file(self, path: Path) -> None:
        self._take(load_scenario(path, self.lineup.units, ready=False))

    def _work_out_odds(self) -> None:
        scenario, units, seed = self.lineup.scenario, self.lineup.units, self.seed

        def count(stop: Stop) -> Counter[Winner]:
            runs = scaled(ODDS_RUNS, len(scenario.player) + len(scenario.opponent))
            return sample(scenario, units, [branch(seed, "run", n) for n in range(runs)], stop)

        self._odds = None
        self.stop_thinking("odds")
        if scenario.player and scenario.opponent:
            with suppress(Refused):  # A guest with no thinking time left just sees no odds.
                self.think(count, partial(setattr, self, "_odds"), "odds")

    def _watch_units(self) -> None:
        if not self.watched or (stamps := self._files.stamps()) == self._stamps:
            return
        self._stamps, before = stamps, self.lineup.units
        with self.acting():
            try:
                self.lineup.use_units(self._files.load())
            except (BadInput, Refused) as fault:
                self._units_fault = str(fault)
                raise
            if self._units_fault or self.lineup.units.units != before.units:
                self.tell("The units have been read anew.")
            self._units_fault, self.hand = "", None
            self._work_out_odds()
