"""What TerraIncognita remembers between games."""

from typing import Any

from pydantic import Field

from core.store.forms import Form, Label
from core.store.saves import SaveStore
from core.terra.model.things import MOST_PLAYERS


class Preferences(Form):
    notebook: bool = True  # Is it shown beside the log?
    names: list[Label] = Field([], max_length=MOST_PLAYERS)  # by seat


def recall(store: SaveStore) -> Preferences:
    return store.recall_as("terra", Preferences)


def remember(store: SaveStore, **changes: Any) -> None:
    store.amend("terra", Preferences, lambda old: old.model_copy(update=changes))
