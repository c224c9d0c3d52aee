"""Captains, clans and rehearsals at a host."""

from tests.tui.host.hall import DUEL, hall  # noqa: F401
from tui.host.protocol.requests import Play


async def test_a_duel_has_captains_a_second_clan_and_rehearsals(hall):  # noqa: F811
    bo = await hall.caller("bo")
    bo.ask(DUEL)
    await bo.catch_up()
    async with hall.screen("ann", lobby=True) as ann:
        await ann.press("enter", "enter")
        await ann.until("Choose your captain")
        bo.ask(Play(line="pick 3"), Play(line="fight"))
        await ann.press("enter")
        await ann.until("bo is ready")
        assert not ann.screen.view.rival_band.clans
        await ann.press("1", "1", "space")
        await ann.until(lambda: "Fight" in ann.text.splitlines()[0])
        await ann.press("q")
        await ann.until("Choose a second clan")
        await ann.press("enter")
        await ann.until("Rehearse ×3")
        await ann.press("F", "t", "u", "t")
        await ann.until("Rehearsal ")
        await bo.catch_up()
        game = next(iter(hall.club.tables)).game
        await ann.until(lambda: game.game.view(game.seat_of("ann")).rehearsals == 2)
        assert (game.captain("ann"), game.captain("bo")) == ("Hilde", "Grom")
        assert ann.screen.view == game.game.view(game.seat_of("ann"))
