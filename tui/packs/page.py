"""The list of packs, to switch on and off."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text

from core.battle.model.catalogue import INVENTED_FILE
from core.errors import Refused
from core.store.files import read_text, write_file
from core.text import plain
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.packs.shelf import Checked, folder, shelf, switch, switched_on

EXAMPLE = "menagerie.json"


class PacksPage(ListPage):
    HEADING = "Packs"
    ABOUT = (
        "A pack is one file that adds units, perks and more, or changes a few numbers. Those that "
        "are on hold for each game that you begin, in this order. Such games are kept apart from "
        "your records, and the daily games use none."
    )

    _shelf: Sequence[Checked] = ()

    def on_mount(self) -> None:
        with suppress(OSError):  # So that the folder which the page names is there to be found.
            folder(self.shell.store).mkdir(parents=True, exist_ok=True)
        self._look()

    def rows(self) -> Sequence[Row]:
        place = plain(str(folder(self.shell.store)))
        rows = [*map(self._row, self._shelf)]
        rows += [Row("")] * bool(rows)
        if not any(each.file.name == EXAMPLE for each in self._shelf):
            about = f"Sixteen invented units, to play with or to edit. Packs go in {place}"
            rows.append(Row("Add the example pack", self._add_example, about=about))
        return [*rows, Row("Look again", self._look, about=f"Packs go in {place}")]

    def _row(self, each: Checked) -> Row:
        flip, on = partial(self._switch, each), each.file in self._on
        if not each.pack:
            fault = str(each.fault).replace(str(each.file.parent / "_")[:-1], "")
            broken = Text("broken, and left out" if on else "broken", self.palette.bad)
            return Row(plain(each.file.name), flip, broken, about=fault)
        deeds = ("Adds", each.adds), ("Changes", each.changes)
        about = [each.pack.about, *(f"{deed} {', '.join(ids)}." for deed, ids in deeds if ids)]
        words = plain(" ".join(about)).strip()
        return Row(each.pack.name, flip, "on" if on else "off", lambda _: flip(), words)

    def _look(self) -> None:
        self._shelf, self._on = shelf(self.shell.store), switched_on(self.shell.store)

    def _switch(self, each: Checked) -> None:
        if each.fault and each.file not in self._on:
            raise Refused("Mend it first, and then look again.")
        switch(self.shell.store, each.file)
        self._look()

    def _add_example(self) -> None:
        file = folder(self.shell.store) / EXAMPLE
        write_file(file, read_text(INVENTED_FILE), replace=False)
        if file not in switched_on(self.shell.store):
            switch(self.shell.store, file)
        self._look()
        self.list.index = [each.file for each in self._shelf].index(file)
