"""Draw your own samples, and watch the neighbours, ratios and p-values follow."""

import os
from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from nntui.errors import InputError
from nntui.methods.conformal.settings import FAMILY, ConformalSettings
from nntui.sandbox.canvas import Canvas
from nntui.sandbox.sketch import NAMES, PRESETS, Sketch, read_sketch
from nntui.sandbox.view import SHADINGS, Sandbox
from nntui.text import printable
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Menu, Question
from nntui.ui.screens.settings import SettingsForm
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line

LEFT_BUTTON = 1
# For the changes. An automatic height would lay the screen out again at every key, which is slow.
HEIGHTS = (6, 11, 16)


class SandboxScreen(BaseScreen):
    BINDINGS = [
        Binding("right", "step(1, 0)", "Move the selected point", key_display="arrows"),
        Binding("left", "step(-1, 0)", "Move left", show=False),
        Binding("up", "step(0, 1)", "Move up", show=False),
        Binding("down", "step(0, -1)", "Move down", show=False),
        Binding("1", "paint(0)", "Add a point, or relabel", key_display="1–6"),
        *(
            Binding(str(k + 1), f"paint({k})", f"Class {k + 1}", show=False)
            for k in range(1, len(NAMES))
        ),
        Binding("g", "type_place", "Move it to typed coordinates"),
        Binding("a", "type_point", "Add at typed coordinates"),
        Binding("tab", "select(1)", "Select the next point", priority=True),
        Binding("shift+tab", "select(-1)", "Select the previous point", show=False, priority=True),
        Binding("t", "select_test", "Select the test point"),
        Binding("x,delete,backspace", "delete", "Delete it, or the nearest"),
        Binding("u,ctrl+z", "undo(False)", "Undo"),
        Binding("r,ctrl+y", "undo(True)", "Redo"),
        Binding("l", "move_focus(1)", "Suppose the next label"),
        Binding("enter", "swap", "Swap working and changes"),
        Binding("z", "fit", "Fit the view to the points"),
        Binding("v", "shade", "Shade by vote or by set"),
        Binding("o", "settings", "Settings: K, distance, ε…"),
        Binding("p", "preset", "Presets"),
        Binding("s", "save", "Save as CSV"),
        Binding("f", "open", "Open a file"),
    ]
    about = (
        "The arrows move ◎, and a digit adds a point under it. With the mouse, click to put ◎ "
        "there, drag a point to move it, and right-click to add a point or delete one. Add two "
        "classes at one place, and stand on them to see 0/0."
    )

    def __init__(self, sandbox: Sandbox | None = None) -> None:
        super().__init__()
        self.sandbox = sandbox or Sandbox(next(iter(PRESETS.values()))())
        self._dragged_from: Sketch | None = None

    def body(self) -> ComposeResult:
        def boxed(*slots: str) -> list[PanelView]:
            return [PanelView(id=slot, classes="boxed") for slot in slots]

        side = Vertical(*boxed("table", "changes", "ranking", "certainty"), id="side")
        yield Container(*boxed("plot"), side, *boxed("working", "detail"), id="board")
        yield PanelView(id="outcome")

    def on_mount(self) -> None:
        self.kept.drawing = self.sandbox

    def hints(self) -> list[Hint]:
        free = self.sandbox.selected is None
        return [
            Hint("move", "step(1, 0)"),
            Hint("add" if free else "relabel", f"paint({self.sandbox.brush})"),
            Hint("select", "select(1)") if free else Hint("back to ◎", "select_test"),
            Hint("delete", "delete"),
            Hint("undo", "undo(False)"),
            Hint("shade", "shade", 1),
            Hint("presets", "preset", 2),
            Hint("go to", "type_place", 3),
            Hint("add at", "type_point", 3),
            Hint("settings", "settings", 3),
            Hint("save", "save", 4),
            Hint("open", "open", 5),
        ]

    def draw(self) -> None:
        panels = self.sandbox.panels()
        self.set_class("ranking" in panels, "few")
        # The changes have two places, of which the terminal's size shows one.
        for slot, panel in (panels | {"changes": panels["detail"]}).items():
            self.panel(slot).show(panel)
        needed = min(self.sandbox.scores_listed + 3, HEIGHTS[-1])  # with the header and the border
        self.panel("changes").styles.height = min(each for each in HEIGHTS if each >= needed)
        self.set_title(
            line(("Sandbox", "key"), f" · {self.sandbox.heading()}"), self.sandbox.palette()
        )

    @property
    def edited(self) -> Sandbox:
        """The sandbox, for an action that is about to change it."""
        self.redraw()
        return self.sandbox

    @property
    def canvas(self) -> Canvas:
        return Canvas.of(self.sandbox.sketch, *self.panel("plot").size)

    def _cell(self, event: events.MouseEvent) -> tuple[int, int]:
        x, y = event.screen_offset - self.panel("plot").content_region.offset
        return x, y

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.panel("plot").content_region.contains_point(event.screen_offset):
            return
        sandbox, cell = self.edited, self._cell(event)
        sandbox.selected = None
        under, sketch = sandbox.point_in(cell, self.canvas), sandbox.sketch
        if event.button == LEFT_BUTTON and not event.ctrl:
            on_test = self.canvas.cells([sketch.test]) == [cell]
            sandbox.selected, self._dragged_from = None if on_test else under, sketch
            if under is None and not on_test:
                self._drag_to(cell)
        elif under is not None:
            sandbox.edit(sketch.without(under))
        else:
            with self.complaining():
                sandbox.edit(sketch.added(self.canvas.place(cell), sandbox.brush))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button != LEFT_BUTTON:
            self._dragged_from = None
        elif self._dragged_from:
            self._drag_to(self._cell(event))

    def on_mouse_up(self) -> None:
        self._dragged_from = None

    def _drag_to(self, cell: tuple[int, int]) -> None:
        sandbox, canvas = self.edited, self.canvas
        under = sandbox.point_in(cell, canvas)
        place = canvas.place(cell) if under is None else sandbox.sketch.places[under]
        moved = sandbox.sketch.moved(sandbox.selected, place)
        sandbox.edit(moved, continuing=sandbox.sketch is not self._dragged_from)

    def action_step(self, across: int, up: int) -> None:
        self.edited.step(across, up, self.canvas)

    def action_paint(self, label: int) -> None:
        with self.complaining():
            self.edited.paint(label)

    def action_type_place(self) -> None:
        selected = self.sandbox.selected
        what = "◎" if selected is None else f"row {selected}"
        text = f"Move {what} to x1, x2, such as 7.5, 4:"
        self.app.push_screen(Question("Go to", text, lambda typed: self.edited.move_to(typed)))

    def action_type_point(self) -> None:
        name = self.sandbox.sketch.names[self.sandbox.usable(self.sandbox.brush)]
        text = (
            f"Add a point at x1, x2, such as 7.5, 4. Its class is {name}, unless another follows:"
        )
        self.app.push_screen(Question("Add", text, lambda typed: self.edited.add_at(typed)))

    def action_select(self, by: int) -> None:
        self.edited.select_next(by)

    def action_select_test(self) -> None:
        self.edited.selected = None

    def action_delete(self) -> None:
        self.edited.delete()

    def action_undo(self, redo: bool) -> None:
        self.edited.undo(redo)

    def action_move_focus(self, by: int) -> None:
        if view := self.sandbox.view:
            self.edited.label = view.chosen.label + by

    def action_swap(self) -> None:
        self.toggle_class("swapped")

    def action_fit(self) -> None:
        self.edited.edit(self.sandbox.sketch.fitted())

    def action_shade(self) -> None:
        self.edited.shading = SHADINGS[(SHADINGS.index(self.sandbox.shading) + 1) % len(SHADINGS)]

    def action_settings(self) -> None:
        def apply(settings: ConformalSettings) -> None:
            self.edited.settings = settings

        unused = ("seed", "test_size", "stratify", "scale", "smoothed", *FAMILY)
        self.app.push_screen(SettingsForm(self.sandbox.settings, apply, unused))

    def action_preset(self) -> None:
        text = "u brings your own points back."
        self.app.push_screen(
            Menu("Presets", PRESETS, lambda make: self.edited.load(make()), 0, text)
        )

    def action_open(self) -> None:
        def accept(name: str) -> None:
            self.edited.load(read_sketch(typed_path(name)))

        self.app.push_screen(Question("Open", "A table with two features and a label:", accept))

    def action_save(self) -> None:
        self.app.push_screen(
            save_dialog(self.sandbox, lambda path: self.say(printable(f"Saved {path}.")))
        )


def save_dialog(sandbox: Sandbox, then: Callable[[Path], object]) -> Question:
    warned: set[Path] = set()

    def accept(name: str) -> None:
        path = typed_path(name)
        if not sandbox.sketch.places:
            raise InputError("There are no points to save.")
        if os.path.lexists(path) and path not in warned:
            warned.add(path)
            raise InputError(
                f"{path} exists. Press Enter again to replace it, or type another name."
            )
        sandbox.save(path)
        then(path)

    return Question("Save", "Save the points and ◎ as:", accept, "sandbox.csv")


def typed_path(name: str) -> Path:
    if not name:
        raise InputError("Type the name of a file.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises on an unknown user
