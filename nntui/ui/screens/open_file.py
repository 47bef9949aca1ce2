"""Pick a file, see how it is read, and settle what the reader cannot."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input
from textual_fspicker import Icons
from textual_fspicker.parts import DirectoryNavigation
from textual_fspicker.safe_tests import is_dir

from nntui.datasets import Dataset
from nntui.datasets.columns import reference
from nntui.datasets.preview import Preview, preview_of
from nntui.datasets.reading import DECIMAL_MARKS, DETECT, SEPARATORS, ReadOptions
from nntui.datasets.tables import Table, read_table
from nntui.errors import InputError
from nntui.options import as_text
from nntui.text import printable
from nntui.ui.screens.base import BaseScreen, Hint
from nntui.ui.widgets.paged_list import PagedList
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import Panel, clickable, line, prose, wrap
from nntui.views.table_preview import table_panel, verdict_panel

# The options that a key steps through, and the values that each takes.
SWITCHES: dict[str, tuple[str, str, Sequence[Any]]] = {
    "header": ("h", "header", (None, True, False)),
    "separator": ("s", "separator", (None, *SEPARATORS)),
    "decimal": ("d", "decimal", (None, *DECIMAL_MARKS)),
    "drop_incomplete": ("m", "drop gaps", (False, True)),
}
# Messages name the command line's options. These are their keys here.
KEYS = {"label-column": "space", "ignore-column": "x", "keep-column": "k"} | {
    name.replace("_", "-"): key for name, (key, _, _) in SWITCHES.items()
}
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
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open the data set", key_display="⏎"),
        Binding("left", "move(-1)", "Previous column", key_display="←"),
        Binding("right", "move(1)", "Next column", key_display="→"),
        Binding("home", "go_to(0)", "First column"),
        Binding("end", "go_to(-1)", "Last column"),
        Binding("up", "scroll_rows(-1)", "Scroll up", key_display="↑"),
        Binding("down", "scroll_rows(1)", "Scroll down", key_display="↓"),
        Binding("pageup", f"scroll_rows(-{PAGE})", "Page up", show=False),
        Binding("pagedown", f"scroll_rows({PAGE})", "Page down", show=False),
        Binding("space", "label", "Make this column the label"),
        Binding("x", "ignore", "Leave it out, or bring it back"),
        Binding("k", "keep", "Keep it, though it looks wrong"),
        Binding("h", "switch('header')", "Is the first row a header?"),
        Binding("s", "switch('separator')", "Separator"),
        Binding("d", "switch('decimal')", "Decimal mark"),
        Binding("m", "switch('drop_incomplete')", "Drop rows with missing cells"),
        Binding("f", "browse", "Choose another file"),
    ]
    about = (
        "Open a table with one sample a row: CSV, text, xlsx or ods. Pick it from the list, press "
        "tab and type its path, or drop it on this window. Features must be numbers, and the "
        "label is the last column until you choose another."
    )

    def __init__(self, opened: Callable[[Dataset], object]) -> None:
        super().__init__()
        self.opened, self.options = opened, DETECT
        self.preview: Preview | None = None
        self.table: Table | None = None
        self.cursor = self.top = 0

    def body(self) -> ComposeResult:
        yield Folder(double_click_directories=False)
        with Horizontal(id="typed", classes="row"):
            yield PanelView(prose("", "Or a path"), classes="label")
            yield Input(placeholder="press tab, then type or paste it", compact=True)
        yield PanelView(id="table", classes="boxed")
        yield PanelView(id="options", classes="text")
        yield PanelView(id="verdict", classes="boxed")

    def hints(self) -> list[Hint]:
        if not self.preview:
            return [
                Hint("↑↓", "move", "", 2),
                Hint("⏎", "choose", "choose"),
                Hint("⌫", "folder above", "folder_above", 1),
                Hint("tab", "type a path", "app.focus_next", 1),
                Hint("esc", "back", "back"),
            ]
        return [
            Hint("←→", "column", "move(1)", 1),
            Hint("space", "label", "label"),
            Hint("x", "leave out", "ignore", 1),
            Hint("k", "keep", "keep", 3),
            Hint("f", "other file", "browse", 2),
            Hint("⏎", "open", "open"),
            Hint("esc", "back", "back", 4),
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
            self.panel("options").show(Panel("", lambda width, _: wrap(self._switches(), width)))
            self.panel("verdict").show(verdict_panel(self.preview, _keys_for(self.preview.problem)))

    def _switches(self) -> Text:
        shown = []
        for name, (key, label, _) in SWITCHES.items():
            value = getattr(self.options, name)
            state = (as_text(value) or "auto", "muted" if value == getattr(DETECT, name) else "key")
            shown.append(clickable(line((key, "key"), f" {label}: ", state), f"switch('{name}')"))
        return Text("  ").join(shown)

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
        # A file that is dropped on a terminal arrives quoted, or with its spaces escaped.
        for text in (typed, typed.strip().strip("'\"").replace("\\ ", " ")):
            path = folder.location / os.path.expanduser(text)  # noqa: PTH111 (Path's can raise)
            if os.path.lexists(path):
                break
        if os.path.isdir(path):  # noqa: PTH112
            folder.location = path.resolve()
            self.query_one(Input).clear()
            self.action_browse()
        else:
            self._read(Path(os.path.normpath(path)), DETECT, None)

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

    def _read(self, path: Path, options: ReadOptions, known: Table | None) -> None:
        """Everything changes together once the reading ends, so a cancelled one changes nothing."""

        def work() -> tuple[Table, Preview]:
            table = known or read_table(_from_here(path), options.separator_character())
            return table, preview_of(table, options)

        def show(result: tuple[Table, Preview]) -> None:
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
        values = SWITCHES[name][2]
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
            self.jobs.complain(InputError("This file cannot be used yet: see the message below."))
            return
        self.action_back()
        self.opened(self.preview.dataset)


def _from_here(path: Path) -> Path:
    """A short path, for messages and for the command that reproduces the view."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _keys_for(problem: str) -> Text:
    named = dict.fromkeys(re.findall(rf"--(?:no-)?({'|'.join(KEYS)})\b", problem))
    keys = [line((KEYS[name], "key"), (f" for --{name}", "muted")) for name in named]
    return line(("Here, press ", "muted"), Text(", ").join(keys)) if keys else line()
