"""Choosing the rules for a map file: those of 2021, or the later ones with a config."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.dungeon.formats.configfile import ConfigFile, config_near, parse_config, read_config
from core.text import plain
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View
from tui.screens.file_picker import pick_file

Then = Callable[[ConfigFile | None], object]


def choose_rules(view: View, map_file: Path | None, then: Then) -> None:
    def use(config: Path) -> None:
        then(read_config(config))

    near = config_near(map_file) if map_file else None
    rows = [Row(plain(f"The 2023 rules, with {near.name}"), partial(use, near))] if near else []
    rows.append(Row("The 2021 rules", partial(then, None)))
    rows.append(Row("The 2023 rules, with the default numbers", partial(then, parse_config({}))))
    if view.session.may_use_files:
        ask = partial(pick_file, view, "Choose a config", use)
        rows.append(Row("The 2023 rules, with a config file…", ask))
    text = "This map has a config of its own, so it was made for the later rules." if near else ""
    view.app.push_screen(Choice("Which rules?", text, rows, width=72))
