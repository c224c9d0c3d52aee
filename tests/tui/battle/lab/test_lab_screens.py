"""The lab's screens: each fills in, and leads from its figures to a battle."""

import pytest

from core.battle import load_units
from core.battle.lab.diff import Diff
from core.battle.lab.fair import Fairness
from core.battle.lab.matrix import Matrix
from core.battle.lab.meta import Meta
from core.battle.lab.sweep import Sweep
from core.battle.model.catalogue import UnitFiles
from tests.core.battle.lanes import UNITS
from tests.driving import playing
from tui.battle.lab.matrix import MatrixPage
from tui.battle.lab.menu import LabPage
from tui.battle.lab.results import DiffPage, FairPage, MetaPage, SweepPage
from tui.battle.screens.fight import FightPage
from tui.session import Guest, Session


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr(Session, "cores", 1)


async def finished(player):
    await player.until(lambda: player.screen.finished and "playing" not in player.text)


async def watched(player):
    """The battle that enter shows."""
    await player.press("enter")
    assert isinstance(player.screen, FightPage)
    replay = player.screen.replay
    await player.press("q")
    return replay


async def test_the_menu_asks_its_questions_of_any_file_as_it_now_is(few, snapshot):
    file = few()
    async with playing(lambda: LabPage(load_units(file), 1, UnitFiles(file))) as player:
        assert player.text == snapshot
        few(cost=77)
        await player.press("down", "enter", "down")
        assert "77 gold" in player.text
        await player.press("enter", "down", "enter")
        assert player.screen.field.value == "5 20"
        await player.type("x")
        assert "should be two numbers" in player.words
        await player.press("q", "q")
        file.write_text("{")
        await player.press("enter")
        assert "few.json" in str(player.screen.notice)


async def test_the_menu_can_take_in_warbands_own_units():
    async with playing(lambda: LabPage(load_units(), 1)) as player:
        await player.click("Warband's own")
        assert "20 units" in player.text
        await player.click("Fair cost")
        await player.press("up")
        assert "Bone Golem" in player.text


async def test_a_guest_has_the_invented_units_but_no_files(tmp_path):
    async with playing(lambda: LabPage(UNITS, 1), session=Guest(tmp_path)) as player:
        assert "file" not in player.text
        await player.press("up", "enter", "enter", *["up"] * 10)
        assert "Catapult" in player.text
        assert "On a hit, deals 3 to all enemies within 1 of the victim" in player.words


async def test_the_matrix_fills_in_on_two_cores_and_any_cell_can_be_watched(
    few, snapshot, monkeypatch
):
    monkeypatch.setattr(Session, "cores", 2)
    async with playing(lambda: MatrixPage(Matrix(load_units(few()), 1, 2))) as player:
        await finished(player)
        assert player.text == snapshot
        assert "Athlete" in player.text.splitlines()[player.screen.pointed_at[1]]
        fight = (await watched(player)).scenario
        assert {placed.unit for placed in fight.player + fight.opponent} == {"athlete", "archer"}
        await player.press("down")
        assert (await watched(player)).scenario.name == "With Archer, and without"


async def test_a_diff_shows_a_flipped_battle_with_either_file(few, snapshot):
    new = load_units(few("new.json", stats={"health": 40, "speed": 25}))
    async with playing(lambda: DiffPage(Diff(load_units(few()), new, 1, 10))) as player:
        await finished(player)
        assert player.text == snapshot
        await player.press("down")
        after = await watched(player)
        await player.press("tab")
        before = await watched(player)
        assert (before.scenario, before.seed) == (after.scenario, after.seed)
        assert before.outcome.winner != after.outcome.winner


@pytest.mark.parametrize(
    "page",
    [
        lambda units: FairPage(Fairness(units, "archer", 1, 12)),
        lambda units: SweepPage(Sweep(units, "archer", "damage", (7, 10), 1, 20)),
        lambda units: MetaPage(Meta(units, 1, rows=1, budget=70, rounds=1)),
    ],
    ids=["fair", "sweep", "meta"],
)
async def test_every_figure_leads_to_a_battle(page, few, snapshot, monkeypatch):
    monkeypatch.setattr("core.battle.lab.meta.EFFORT", 40)
    monkeypatch.setattr("core.battle.lab.meta.CHECKS", 10)
    async with playing(lambda: page(load_units(few()))) as player:
        await finished(player)
        assert player.text == snapshot
        figures = [finding for finding in player.screen.findings() if finding.figure]
        assert len(figures) >= 3
        for finding in figures:
            bout = finding.watch(0)
            bout.scenario.check_ready(bout.units)
        assert (await watched(player)).scenario == figures[0].watch(0).scenario
