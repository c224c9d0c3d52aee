"""The editor's files and saves. Unsaved work is never dropped without a question."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from core.chance import fresh_seed
from core.dungeon import generate
from core.dungeon.formats.catalogue import built_in
from core.dungeon.formats.configfile import ConfigFile
from core.dungeon.formats.draft import Draft
from core.dungeon.formats.sokoban import SUFFIXES, is_collection
from core.dungeon.model.level import Level
from core.errors import Refused
from core.store.saves import Snapshot
from core.text import plain
from tui.dungeon.editor.document import Document, has_comments
from tui.dungeon.screens.choose_rules import naming, rules_for
from tui.kit import keys
from tui.kit.dialogs import Choice, Prompt, typed_number
from tui.kit.game_page import GamePage
from tui.kit.rows import Row
from tui.screens.file_picker import pick_file, typed_path

Action = Callable[[], object]


class DocumentPage(GamePage):
    BINDINGS = [
        keys.EXPORT.does("export", hint="write file"),
        keys.OPEN.does("open", "Open a map", "open"),
        keys.NEW.does("new", "Begin a new map", hint="new"),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document

    def opened(self) -> None:
        """Called when another document has replaced the last."""

    def snapshot(self) -> Snapshot:
        return self.document.snapshot()

    def keep(self) -> None:
        """Only unsaved work has an autosave."""
        if self.document.unsaved:
            self.autosave()
        else:
            self.drop_autosave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "export" or self.session.may_use_files

    def action_export(self, then: Action = lambda: None) -> None:
        self.document.draft.level()
        suggestion = str(self.document.path or "level.json")
        ask = partial(self._export_to, then=then)
        self.app.push_screen(Prompt("Write the map to", ask, suggestion, longest=1000))

    def action_save(self) -> None:
        if not (path := self.document.path) or not self.session.may_use_files:
            self._save_draft()
            return
        rows = [Row(plain(f"Write {path.name}"), partial(self._write_carefully, path))]
        rows.append(Row("Keep the draft under Saves", self._save_draft))
        self.app.push_screen(Choice("Save", "", rows))

    def _save_draft(self, then: Action = lambda: None) -> None:
        def save(name: str) -> None:
            snapshot = self.snapshot()
            snapshot.state["unsaved"] = False
            self.shell.store.save(snapshot, name or self.document.title, datetime.now())
            self.document.mark_saved()
            self.drop_autosave()
            self.tell("Kept under Saves.")
            then()

        self.app.push_screen(
            Prompt("Keep the draft as", save, hint=self.document.title, longest=40)
        )

    def action_new(self) -> None:
        self._unless_unsaved(lambda: self._switch(Document.new(self.document.config)))

    def action_open(self) -> None:
        self._unless_unsaved(self._offer_maps)

    def action_back(self) -> None:
        self._unless_unsaved(self._leave)

    def _leave(self) -> None:
        self.drop_autosave()
        self.close()

    def _unless_unsaved(self, then: Action) -> None:
        if not self.document.unsaved:
            then()
            return
        rows = [Row("Go on editing", lambda: None)]
        if self.session.may_use_files:
            rows.append(Row("Write the map file", partial(self.action_export, then)))
        rows += [Row("Keep it under Saves", partial(self._save_draft, then))]
        rows += [Row("Discard the changes", then)]
        self.app.push_screen(Choice("This map has unsaved changes", "", rows))

    def _offer_maps(self) -> None:
        rows = [Row("A generated level", self._generate)]
        if self.session.may_use_files:
            pick = partial(pick_file, self, "Edit a map", self._open, (".json", *SUFFIXES))
            rows.insert(0, Row("A map file…", pick))
        for name in built_in():
            rows.append(Row(name, partial(self._copy, name), "a copy of the built-in level"))
        self.app.push_screen(Choice("Open", "", rows))

    def _open(self, path: Path) -> None:
        def switch(file: ConfigFile | None) -> None:
            document.test_by(file)
            self._switch(document)
            naming(self, file.source if file else None)

        def open_level(number: str) -> None:
            self._switch(Document.open(path, typed_number(number or "1")))

        if is_collection(path):
            self.app.push_screen(Prompt("Copy which level?", open_level, hint="1", longest=7))
            return
        document = Document.open(path)
        rules_for(self, path, switch)

    def _copy(self, name: str) -> None:
        self._switch(Document.copy_of(name))

    def _generate(self) -> None:
        def switch(level: Level) -> None:
            if self.document.draft is draft:  # Or the maker has gone on editing meanwhile.
                self._switch(Document(Draft.of(level.content)))

        draft, seed = self.document.draft, fresh_seed()
        self.think(lambda stop: generate(seed, stop=stop), switch)

    def _switch(self, document: Document) -> None:
        self.stop_thinking()
        self.drop_autosave()
        self.document = document
        self.opened()

    def _export_to(self, text: str, then: Action) -> None:
        if not text:
            raise Refused("The file needs a name.")
        path = typed_path(text)
        path = path if path.suffix or not path.name else path.with_suffix(".json")
        self._write_carefully(path, then)

    def _write_carefully(self, path: Path, then: Action = lambda: None) -> None:
        self.document.draft.level()
        if not (danger := self.document.danger_of_writing(path)):
            self._write(path, then)
            return
        rows = [Row("Keep that file", lambda: None)]
        rows.append(Row("Write to another file…", partial(self.action_export, then)))
        label = "Replace it, and keep a copy" if has_comments(path) else "Replace it"
        rows.append(Row(label, partial(self._write, path, then)))
        self.app.push_screen(Choice(danger, plain(str(path)), rows))

    def _write(self, path: Path, then: Action) -> None:
        copy = self.document.write(path)
        self.drop_autosave()
        self.tell(f"Written to {path}." + (f" The old file is now {copy.name}." if copy else ""))
        then()
