"""Random keys on a guest's screen, while another guest does anything at all."""

import asyncio
import random

import pytest

from tests.tui.host.hall import BY_DAYS, DUEL, terra
from tests.tui.host.test_watching import MATCH
from tui.host.limits import RateLimit
from tui.host.protocol import requests as asks

KEYS = ["enter"] * 6 + ["up", "down"] * 2 + ["q", "escape", "tab", "space", "ctrl+t", "right"]
KEYS += ["1", "n", "y", "?", "A", "R", "f", "F", "u", "ctrl+n"]
WISHES = [
    *(BY_DAYS, BY_DAYS.model_copy(update={"challenge": "ann"}), asks.Next()),
    *(DUEL, DUEL.model_copy(update={"challenge": "ann"}), terra(), MATCH),
    *(kind(table=n) for kind in (asks.Join, asks.Visit, asks.Unseat) for n in (1, 2)),
    *(asks.Play(line=line) for line in ("buy 1", "fight", "fight", "pass", "resign", "say hi")),
    *(asks.Leave(), asks.Lend(seat=""), asks.Rematch(), asks.EndRun(), asks.SendChat(text="hi")),
    *(asks.WatchGuest(player="ann"), asks.SetPrivate(private=True), asks.SetPrivate(private=False)),
    asks.Moves(first=0, commands=["a buy 1 9 1", "a fight", "b fight"]),
]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
async def test_nothing_crashes(hall, monkeypatch, seed):
    monkeypatch.setattr(RateLimit, "spend", lambda *_: None)
    chance, bo = random.Random(seed), await hall.caller("bo")
    async with hall.screen("ann", lobby=True) as ann:
        for _ in range(300 if seed else 40):
            if len(ann.app.screen_stack) == 2:  # Stay in the club.
                await ann.click("Play together")
            await ann.press(chance.choice(KEYS))
            bo.ask(chance.choice(WISHES))
            await asyncio.sleep(0.005)
            assert ann.app.failure is None
        assert hall.club.crowd.online.keys() == {"ann", "bo"}
