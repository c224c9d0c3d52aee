"""`triptych host backup`, and starting a host from the copy."""

import shutil
import stat

import pytest

from tests.tui.host.hall import DUEL, Hall
from tests.tui.host.test_watching import A_ROUND_WON, begin_daily
from tui.host.protocol.news import TableNews
from tui.host.protocol.requests import Play, Visit


@pytest.mark.parametrize("running", [True, False])
async def test_a_host_goes_on_from_its_backup(hall, triptych, tmp_path, running):
    ann, _bo = await hall.seated_pair(DUEL)
    ann.ask(Play(line="freeze 2"))
    view = (await ann.hears('"frozen":true')).view
    await begin_daily(ann, *A_ROUND_WON)
    (hall.state / "host_key").write_text("the key")
    if not running:
        await hall.close()
    assert triptych("host", "backup", tmp_path / "copy", "--state", hall.state).status == 0
    assert stat.S_IMODE((tmp_path / "copy").stat().st_mode) == 0o700
    assert (tmp_path / "copy" / "host_key").read_text() == "the key"
    restored = Hall(tmp_path / "copy")
    ann = await restored.caller("ann")
    ann.ask(Visit(table=1))
    assert (await ann.hears(TableNews)).view["own"] == view["own"]
    assert (await begin_daily(ann)).commands == A_ROUND_WON
    await restored.close()


async def test_a_backup_is_whole_or_absent_and_replaces_nothing(
    hall, triptych, tmp_path, monkeypatch
):
    def refusal(target, state=hall.state):
        result = triptych("host", "backup", target, "--state", state)
        assert result.status == 2
        return result.err

    def full(source, target):
        raise OSError(28, "No space left on device", str(target))

    _seated = await hall.seated_pair()
    assert "no host has used" in refusal(tmp_path / "copy", tmp_path)
    assert "inside the state folder" in refusal(hall.state / "copy")
    assert "not empty" in refusal(tmp_path)
    monkeypatch.setattr(shutil, "copy2", full)
    assert "no backup in" in refusal(tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [hall.state]
