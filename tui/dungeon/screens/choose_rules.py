"""Choosing the rules for a map file: those of 2021, or the later ones with a config."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.dungeon.formats.configfile import (
    ConfigFile,
    configs_near,
    own_config,
    parse_config,
    read_config,
)
from core.text import plain
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.view import View
from tui.screens.file_picker import pick_file

Then = Callable[[ConfigFile | None], object]
Shown = TypeVar("Shown", bound=View)

_OFFERED = 8  # of the configs near a map; the file picker has the rest


def rules_for(view: View, map_file: Path, then: Then) -> None:
    """Asks only if the map lies near configs, and none of them is its own."""
    if own := own_config(map_file):
        then(read_config(own))
    elif configs_near(map_file):
        choose_rules(view, map_file, then)
    else:
        then(None)


def naming(view: Shown, config: str | Path | None) -> Shown:
    if config:
        view.tell(f"The 2023 rules, with {Path(config).name}.")
    return view


def choose_rules(view: View, map_file: Path | None, then: Then) -> None:
    def use(config: Path) -> None:
        then(read_config(config))

    near = configs_near(map_file) if map_file and view.session.may_use_files else []
    rows = [Row(plain(f"The 2023 rules, with {c.name}"), partial(use, c)) for c in near[:_OFFERED]]
    rows.append(Row("The 2021 rules", partial(then, None)))
    rows.append(
        Row(
            "The 2023 rules, with the default numbers",
            partial(then, parse_config({}, "the default numbers")),
        )
    )
    if view.session.may_use_files:
        ask = partial(
            pick_file, view, "Choose a config", use, start=near[0].parent if near else None
        )
        rows.append(Row("The 2023 rules, with a config file…", ask))
    text = "This map lies near configs, so it was made for the later rules." if near else ""
    view.app.push_screen(Choice("Which rules?", text, rows, width=72))
