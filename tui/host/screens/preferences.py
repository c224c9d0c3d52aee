"""A guest's settings for the club."""

from collections.abc import Sequence

from tui.host.limits import LONGEST_NAME
from tui.host.protocol.requests import Rename, SetPrivate
from tui.host.screens.places import ClubPage
from tui.kit.dialogs import Prompt
from tui.kit.rows import Row

ABOUT_MUTING = "You see no chat and no challenges from a muted guest. They are not told."


class PreferencesPage(ClubPage):
    DOING = ""  # It may lie over a game.
    HEADING = "Your settings on this host"
    ABOUT = "These belong to your SSH key, and are kept from one visit to the next."

    def rows(self) -> Sequence[Row]:
        client, chosen = self.client, self.client.preferences
        about_name = "At tables that you already sit at, you keep the old one."
        about_bell = "It rings for your turn, for a challenge, and before you are dropped as idle."
        about_watchers = (
            "May others watch your Warband matches, duels and Descents live? TerraIncognita tables "
            "and the entries on a daily board can always be watched."
        )
        watchers = "forbidden" if chosen.private else "allowed"
        # Whoever has spoken can be muted, even after they have left.
        others = {said.player: said.name for said in client.heard}
        others |= {person.player: person.name for person in client.overview.people}
        guests = [
            self._guest_row(player, name)
            for player, name in sorted((chosen.muted | others).items(), key=lambda item: item[1])
            if player not in ("", client.player)
        ]
        return [
            Row("Your name", self._ask_name, client.overview.name, about=about_name),
            Row("Bell", None, "on" if chosen.bell else "off", self._toggle_bell, about_bell),
            Row("Watchers", None, watchers, self._toggle_watchers, about_watchers),
            *([Row(""), Row("Other guests"), *guests] if guests else []),
        ]

    def _guest_row(self, player: str, name: str) -> Row:
        value = "muted" if self.client.is_muted(player) else "heard"
        return Row(name, None, value, lambda _: self.client.toggle_mute(player, name), ABOUT_MUTING)

    def _toggle_bell(self, step: int) -> None:
        self.client.prefer(bell=not self.client.preferences.bell)

    def _toggle_watchers(self, step: int) -> None:
        private = not self.client.preferences.private
        self.client.ask(SetPrivate(private=private))
        self.client.prefer(private=private)

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            if name:
                self.client.ask(Rename(name=name))

        name = self.client.overview.name
        self.app.push_screen(Prompt("Your name", rename, hint=name, longest=LONGEST_NAME))
