"""Pick a file, see how it is read, and settle what the reader cannot."""

import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input
from textual_fspicker import Icons
from textual_fspicker.parts import DirectoryNavigation
from textual_fspicker.safe_tests import is_dir

from nntui.datasets import Dataset
from nntui.datasets.read_options import (
    CLASSIFY,
    DECIMAL_MARKS,
    DETECT,
    REGRESS,
    SEPARATORS,
    ReadOptions,
)
from nntui.datasets.reader.columns import reference
from nntui.datasets.reader.preview import Preview, preview_of
from nntui.datasets.reader.tables import RawTable, read_table
from nntui.errors import InputError, Remedy
from nntui.options import as_text, flag
from nntui.text import printable
from nntui.ui.keys import Hint, key_for
from nntui.ui.screens.base import BaseScreen
from nntui.ui.widgets.fields import PagedList, form_row
from nntui.ui.widgets.panel import PanelView
from nntui.ui.widgets.table_preview import table_panel, verdict_panel
from nntui.views.lines import clickable, line
from nntui.views.panel import prose

# The options that a key steps through, and the values that each takes.
SWITCHES: dict[str, tuple[str, Sequence[Any]]] = {
    "header": ("header", (None, True, False)),
    "separator": ("separator", (None, *SEPARATORS)),
    "decimal": ("decimal", (None, *DECIMAL_MARKS)),
    "drop_incomplete": ("drop gaps", (False, True)),
}
# Messages name the command line's options. These actions set them here.
ACTIONS = {"--label-column": "label", "--ignore-column": "ignore", "--keep-column": "keep"} | {
    flag(name): f"switch('{name}')" for name in SWITCHES
}
ACTIONS |= {each.option: "regression" for each in (REGRESS, CLASSIFY)}
PAGE = 10

# Not every terminal has emoji.
Icons.set_picker(lambda path: Text("▸" if is_dir(Path(path)) else ""))


class Folder(DirectoryNavigation, PagedList):
    def hide(self, path: Path) -> bool:
        """The list would send a name's control codes to the terminal."""
        return super().hide(path) or printable(path.name) != path.name


class OpenFileScreen(BaseScreen):
    CSS_PATH = "open_file.tcss"
    AUTO_FOCUS = ""  # after a dialog, it would go to the hidden list
    BINDINGS = [
        Binding("enter", "open", "Open the data set"),
        Binding("left", "move(-1)", "Previous column"),
        Binding("right", "move(1)", "Next column"),
        Binding("home", "go_to(0)", "First column"),
        Binding("end", "go_to(-1)", "Last column"),
        Binding("up", "scroll_rows(-1)", "Scroll up"),
        Binding("down", "scroll_rows(1)", "Scroll down"),
        Binding("pageup", f"scroll_rows(-{PAGE})", "Page up", show=False),
        Binding("pagedown", f"scroll_rows({PAGE})", "Page down", show=False),
        Binding("space", "label", "Make this column the label"),
        Binding("x", "ignore", "Leave it out, or bring it back"),
        Binding("k", "keep", "Keep it: text goes one-hot"),
        Binding("a", "fix_all", "Fix all the problems as suggested"),
        Binding("h", "switch('header')", "Is the first row a header?"),
        Binding("s", "switch('separator')", "Separator"),
        Binding("d", "switch('decimal')", "Decimal mark"),
        Binding("m", "switch('drop_incomplete')", "Drop rows with missing cells"),
        Binding("r", "regression", "Is the label classes or a number?"),
        Binding("f", "browse", "Choose another file"),
    ]
    about = (
        "Open a table with one sample a row: CSV, text, ARFF, xlsx or ods. Pick it from the list, "
        "press tab and type its path, or drop it on this window. The label is the last column, "
        "unless the file shows otherwise or you choose another."
    )

    def __init__(self, opened: Callable[[Dataset], object], regression: bool = False) -> None:
        super().__init__()
        self.opened, self.options = opened, ReadOptions(regression=regression)
        self.first_options = self.options
        self.preview: Preview | None = None
        self.table: RawTable | None = None
        self.cursor = self.top = 0

    def body(self) -> ComposeResult:
        yield Folder(double_click_directories=False)
        path = Input(placeholder="press tab, then type or paste it", compact=True)
        yield form_row("Or a path", path, id="typed")
        yield PanelView(id="table", classes="boxed")
        yield PanelView(id="options", classes="text")
        yield PanelView(id="verdict", classes="boxed")

    def hints(self) -> list[Hint]:
        if not self.preview:
            return [
                Hint("move", "", 2, key="↑↓"),
                Hint("choose", "choose", key="⏎"),
                Hint("folder above", "folder_above", 1, key="⌫"),
                Hint("type a path", "app.focus_next", 1, key="tab"),
                Hint("back", "back"),
            ]
        return [
            Hint("column", "move(1)", 1, reverse="move(-1)"),
            Hint("label", "label"),
            Hint("leave out", "ignore", 1),
            Hint("keep", "keep", 3),
            Hint("other file", "browse", 2),
            Hint("open", "open"),
            Hint("back", "back", 4),
        ]

    def on_mount(self) -> None:
        self.action_browse()

    def draw(self) -> None:
        self.set_class(bool(self.preview), "previewing")
        name = f" · {printable(str(self.table.path))}" if self.table else ""
        self.set_title(line(("Open a file", "strong"), name))
        folder = self.query_one(Folder)
        folder.border_title = Content(printable(str(folder.location)))
        if self.preview:
            self.panel("table").show(table_panel(self.preview, self.cursor, self.top))
            self.panel("options").show(prose("", self._switches()))
            self.panel("verdict").show(
                verdict_panel(self.preview, self._keys_for(self.preview.remedies), self._fix())
            )

    def _key(self, option: str) -> tuple[str, str]:
        return key_for(ACTIONS[option], self.commands()), "key"

    def _switches(self) -> Text:
        shown = []
        for name, (label, _) in SWITCHES.items():
            value, option = getattr(self.options, name), flag(name)
            state = (as_text(value) or "auto", "muted" if value == getattr(DETECT, name) else "key")
            shown.append(clickable(line(self._key(option), f" {label}: ", state), ACTIONS[option]))
        return Text("  ").join(shown)

    def _keys_for(self, remedies: Sequence[Remedy]) -> Text:
        options = dict.fromkeys(each.option.replace("--no-", "--") for each in remedies)
        keys = [line(self._key(each), (f" for {each}", "muted")) for each in options]
        return line(("Here, press ", "muted"), Text(", ").join(keys)) if keys else line()

    def _fix(self) -> Text:
        if not (self.preview and self.preview.working):
            return line()
        key = key_for("fix_all", self.commands()), "key"
        words = " ".join(self.preview.working.arguments())
        return clickable(line(("Or press ", "muted"), key, (f" for {words}", "muted")), "fix_all")

    # Choosing the file

    def on_directory_navigation_changed(self) -> None:
        self.redraw()

    def on_directory_navigation_permission_error(self) -> None:
        self.say("You may not look in this folder.")

    def on_directory_navigation_selected(self, event: DirectoryNavigation.Selected) -> None:
        self.choose(str(event.path))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.choose(event.value)

    def on_paste(self, event: events.Paste) -> None:
        self.choose(event.text)

    def choose(self, typed: str) -> None:
        folder = self.query_one(Folder)
        for text in _readings(typed):
            path = folder.location / os.path.expanduser(text)  # noqa: PTH111 (Path's can raise)
            if os.path.lexists(path):
                break
        if os.path.isdir(path):  # noqa: PTH112
            folder.location = path.resolve()
            self.query_one(Input).clear()
            self.action_browse()
        else:
            self._read(Path(os.path.normpath(path)), self.first_options, None)

    def action_choose(self) -> None:
        self.query_one(Folder).action_select()

    def action_folder_above(self) -> None:
        self.query_one(Folder).action_navigate_up()

    def action_browse(self) -> None:
        self.jobs.cancel()
        self.preview = self.table = None
        self.remove_class("previewing")
        self.query_one(Folder).focus()
        self.redraw()

    # Reading it

    def _read(self, path: Path, options: ReadOptions, known: RawTable | None) -> None:
        """Everything changes together once the reading ends, so a cancelled one changes nothing."""

        def work() -> tuple[RawTable, Preview]:
            table = known or read_table(_from_here(path), options.separator_character())
            return table, preview_of(table, options)

        def show(result: tuple[RawTable, Preview]) -> None:
            table, preview = result
            if not known:
                self.cursor, self.top = preview.roles.label if preview.roles else 0, 0
            if preview.row is not None:
                self.top = max(preview.row - 2, 0)
            if preview.column is not None:
                self.cursor = preview.column
            self.table, self.preview, self.options = table, preview, options
            self.cursor = min(self.cursor, preview.outline.width - 1)
            self.app.clear_notifications()
            self.set_focus(None)
            self.action_scroll_rows(0)

        self.jobs.start("Reading", work, show)

    def _change(self, **changes: Any) -> None:
        if self.table:
            known = None if "separator" in changes else self.table
            self._read(self.table.path, replace(self.options, **changes), known)

    def action_switch(self, name: str) -> None:
        values = SWITCHES[name][1]
        value = values[(values.index(getattr(self.options, name)) + 1) % len(values)]
        if name in ("header", "separator"):  # the columns that were chosen may no longer exist
            self._change(**{name: value}, label_column=None, ignore_columns=(), keep_columns=())
        else:
            self._change(**{name: value})

    @property
    def _column(self) -> str:
        return reference(self.preview.outline, self.cursor) if self.preview else ""

    def _others(self, columns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in columns if each != self._column)

    def action_label(self) -> None:
        self._change(
            label_column=self._column, ignore_columns=self._others(self.options.ignore_columns)
        )

    def action_ignore(self) -> None:
        options, roles = self.options, self.preview and self.preview.roles
        if self._column in options.ignore_columns:
            self._change(ignore_columns=self._others(options.ignore_columns))
        elif roles and self.cursor in roles.left_out:
            self.action_keep()
        else:
            self._change(
                label_column=None if options.label_column == self._column else options.label_column,
                ignore_columns=(*options.ignore_columns, self._column),
                keep_columns=self._others(options.keep_columns),
            )

    def action_keep(self) -> None:
        kept = self.options.keep_columns
        self._change(
            keep_columns=self._others(kept) if self._column in kept else (*kept, self._column),
            ignore_columns=self._others(self.options.ignore_columns),
        )

    def action_regression(self) -> None:
        self._change(regression=not self.options.regression)

    def action_fix_all(self) -> None:
        if self.table and self.preview and self.preview.working:
            self._read(self.table.path, self.preview.working, self.table)

    def action_move(self, by: int) -> None:
        self.action_go_to(self.cursor + by)

    def action_go_to(self, column: int) -> None:
        if self.preview:
            self.cursor = column % self.preview.outline.width
            self.redraw()

    def action_scroll_rows(self, by: int) -> None:
        if self.preview:
            self.top = min(max(self.top + by, 0), len(self.preview.outline.samples) - 1)
            self.redraw()

    def action_open(self) -> None:
        if not self.preview or self.jobs.job or not self.is_active:
            return
        if not self.preview.dataset:
            self.complain(InputError("This file cannot be used yet: see the message below."))
            return
        self.action_back()
        self.opened(self.preview.dataset)


def _readings(typed: str) -> list[str]:
    """A file that is dropped on a terminal arrives as its shell would need it, or as a URL."""
    text = typed.strip().removeprefix("& ")  # PowerShell's
    plain = text.strip("'\"")
    readings = [typed, plain.replace("''", "'")]
    with suppress(ValueError):
        readings += [" ".join(shlex.split(text))]
    if plain.startswith("file://"):
        readings += [unquote(plain.removeprefix("file://"))]
    return [*readings, plain]  # the last is named if none exists


def _from_here(path: Path) -> Path:
    """A short path, for messages and for the command that reproduces the view."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
