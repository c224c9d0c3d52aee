"""Choosing a file on this machine. Guests of a host never get here."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.errors import BadInput, Refused
from core.store.files import cause
from core.text import joined, plain
from tui.kit.dialogs import Prompt
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.view import View


def pick_file(
    view: View,
    title: str,
    then: Callable[[Path], object],
    suffixes: Sequence[str] = (".json",),
    start: Path | None = None,
) -> None:
    if not view.session.may_use_files:
        raise Refused("Guests cannot open files on this host.")
    view.app.push_screen(FilePicker(title, then, suffixes, start))


class FilePicker(ListPage):
    def __init__(
        self,
        title: str,
        then: Callable[[Path], object],
        suffixes: Sequence[str],
        start: Path | None = None,
    ) -> None:
        super().__init__()
        self._title, self._then, self._suffixes = title, then, tuple(suffixes)
        self._folder = start or Path()
        self._rows = [Row("Type a path…", self._ask)]

    def on_mount(self) -> None:
        # If the working folder is gone or closed, a path can still be typed.
        with self.acting():
            try:
                folder = self._folder.resolve()
            except OSError as error:
                raise BadInput(f"the working folder: {cause(error)}") from None
            self._enter(folder)

    def about(self) -> str:
        kinds = joined(self._suffixes, "or")
        return f"Walk through folders and choose a {kinds} file, or type its path."

    def heading(self) -> str:
        return self._title

    def status(self) -> str:
        return plain(self._folder.name or str(self._folder))

    def rows(self) -> Sequence[Row]:
        return self._rows

    def _enter(self, folder: Path) -> None:
        # Unlike pathlib's, os.path's test does not raise for one entry that cannot be looked at.
        paths = sorted(
            (not os.path.isdir(path), path.name.lower(), path)  # noqa: PTH112
            for path in folder.iterdir()
            if not path.name.startswith(".")
        )
        self._folder = folder
        self._rows = [
            Row("Type a path…", self._ask),
            Row("../", partial(self._take, folder.parent)),
            *(
                Row(plain(path.name) + ("" if is_file else "/"), partial(self._take, path))
                for is_file, name, path in paths
                if not is_file or name.endswith(self._suffixes)
            ),
        ]
        self.list.index = 0

    def _ask(self) -> None:
        self.app.push_screen(
            Prompt("Path", lambda text: self._take(typed_path(text, self._folder)))
        )

    def _take(self, path: Path) -> None:
        with suppress(FileNotFoundError):
            path.stat()  # From Python 3.14, the tests below keep any error to themselves.
        if path.is_dir():
            self._enter(path.resolve())
            return
        if path.exists() and not path.is_file():  # Reading a pipe or a terminal would never end.
            raise BadInput(f"{path}: is not an ordinary file")
        self.answer(partial(self._then, path))


def typed_path(text: str, folder: Path = Path()) -> Path:
    """The path that a player typed, seen from `folder`."""
    try:
        return folder / Path(text).expanduser()
    except RuntimeError:  # ~nobody
        return folder / text
