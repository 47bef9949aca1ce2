"""The sandbox's state, and its panels: the canvas beside the stepper's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.text import Text

from nntui.datasets.dataset import Column, TypedPoint
from nntui.datasets.reader.sandbox_file import HEADER
from nntui.datasets.typed_points import cells_of, read_point
from nntui.errors import InputError
from nntui.files import write_atomically
from nntui.methods.conformal.postulates import ALL_SCORES
from nntui.methods.conformal.settings import SETTINGS
from nntui.methods.conformal.view import ConformalView
from nntui.plots.chart import class_role, class_shape
from nntui.sandbox.canvas import Canvas, Cell
from nntui.sandbox.panels import MOST_RANKED, certainty, ranking
from nntui.sandbox.sketch import Point, Sketch, regions
from nntui.text import brief, counted, shortened
from nntui.views.lines import clickable, line
from nntui.views.panel import Panel, prose

SHADINGS = ("prediction", "set", "nothing")
MOST_UNDONE = 1000
COORDINATES = tuple(map(Column, HEADER[:2]))


class Sandbox:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.settings = replace(SETTINGS, epsilon=0.1)
        self.selected: int | None = None  # None is the test point
        self.brush, self.shading = 0, SHADINGS[0]
        self.label: int | None = None
        self.past: list[Sketch] = []
        self.undone: list[Sketch] = []
        self.view: ConformalView | None = None
        self._shaded: tuple[object, list[int]] = (None, [])
        self._safe = [sketch]  # those that a file or a preset can give again

    @property
    def unsaved(self) -> bool:
        """◎ is saved too, but moving it is not work that anyone would miss."""
        points = self.sketch.records()
        return bool(points) and all(points != each.records() for each in self._safe)

    def load(self, sketch: Sketch) -> None:
        self.edit(sketch)
        self.selected = None
        self._safe.append(sketch)

    def save(self, path: Path) -> None:
        write_atomically(path, self.sketch.as_file())
        self._safe.append(self.sketch)

    def edit(self, sketch: Sketch, continuing: bool = False) -> None:
        """A drag is one edit, however many cells it passes through."""
        if sketch == self.sketch:
            return
        if not continuing:
            self.past = [*self.past[-MOST_UNDONE:], self.sketch]
        if len(sketch.places) != len(self.sketch.places):
            self.selected = None
        self.sketch, self.undone = sketch, []

    def undo(self, redo: bool = False) -> None:
        source, other = (self.undone, self.past) if redo else (self.past, self.undone)
        if source:
            other.append(self.sketch)
            self.sketch, self.selected = source.pop(), None

    def point_in(self, cell: Cell, canvas: Canvas) -> int | None:
        """The last point drawn in this cell, other than the selected one."""
        cells = canvas.cells(list(self.sketch.places))
        here = [at for at, each in enumerate(cells) if each == cell and at != self.selected]
        return here[-1] if here else None

    def snapped(self, place: Point, canvas: Canvas) -> Point:
        """What looks to be on top of a point is exactly on it, so that twins can be made."""
        under = self.point_in(canvas.cells([place])[0], canvas)
        return place if under is None else self.sketch.places[under]

    def step(self, across: int, up: int, canvas: Canvas) -> None:
        start = place = self.sketch.place(self.selected)
        for _ in range(2):  # from between two stops, the next may lie in the same cell
            if canvas.cells([place]) == canvas.cells([start]):
                place = canvas.stepped(place, across, up)
        self.edit(self.sketch.moved(self.selected, self.snapped(place, canvas)))

    def paint(self, label: int) -> None:
        """Relabel the selected point, or add one under the test point."""
        label = self.usable(label)
        self.brush, sketch = label, self.sketch
        if self.selected is None:
            self.edit(sketch.added(sketch.test, label))
        else:
            self.edit(sketch.relabelled(self.selected, label))

    def move_to(self, text: str) -> None:
        """Put the selected point exactly at typed coordinates."""
        x, y = map(float, _read(text, COORDINATES))
        self.edit(self.sketch.moved(self.selected, (x, y)).widened())

    def add_at(self, text: str) -> None:
        """Coordinates, and then a class unless it is the last one used."""
        classes = [Column("the class", self._offered())] * (len(cells_of(text)) > 2)
        x, y, *name = _read(text, [*COORDINATES, *classes])
        label = self._offered().index(str(name[0])) if name else self.usable(self.brush)
        self.edit(self.sketch.added((float(x), float(y)), label).widened())
        self.brush = label

    def usable(self, label: int) -> int:
        """A gap would make classes with no points."""
        return min(label, len(self._offered()) - 1)

    def delete(self) -> None:
        if self.sketch.places:
            point = self.sketch.by_nearness()[0] if self.selected is None else self.selected
            self.edit(self.sketch.without(point))

    def select_next(self, by: int) -> None:
        order: list[int | None] = [None, *self.sketch.by_nearness()]
        self.selected = order[(order.index(self.selected) + by) % len(order)]

    def panels(self) -> dict[str, Panel]:
        self.view, problem = None, "There are no points yet. Press 1 or 2 to add one under ◎."
        try:
            if self.sketch.places:
                self.view = ConformalView(self.sketch.run(self.settings))
        except InputError as error:
            problem = str(error)
        shaded = f"sets at ε {brief(self.settings.epsilon)}: ░ many, blank empty"
        note = {"prediction": "shaded by the prediction", "set": shaded}.get(self.shading, "")
        canvas = Panel(
            self._selection(), partial(self._canvas_lines, self.sketch, self.selected), note
        )
        if not (view := self.view):
            blank = dict.fromkeys(("table", "certainty", "outcome"), prose(""))
            why = prose("", problem)
            return blank | {"plot": canvas, "working": why, "detail": why}
        chosen = int(view.run.predicted[0]) if self.label is None else self.label
        view.label = chosen % len(view.dataset.classes)
        panels = {slot: view.panel(slot) for slot in ("table", "working", "detail")}
        if len(self.sketch.places) <= MOST_RANKED:
            panels["ranking"] = ranking(view)
        outcome = Panel("", view.prediction_set())
        return panels | {"plot": canvas, "certainty": certainty(view), "outcome": outcome}

    @property
    def scores_listed(self) -> int:
        """In the panel of changes."""
        count = len(self.sketch.places)
        if self.view and count > ALL_SCORES:
            return len(self.view.chosen.rescoring.changed)
        return count + 1

    def palette(self) -> Text:
        def entry(label: int, name: str) -> Text:
            role = class_role(label)
            text = (
                f"{class_shape(label)} {shortened(name, 5)}",
                f"on_{role}" if label == self.brush else role,
            )
            return clickable(line((f"{label + 1} ", "key"), text), f"paint({label})")

        return Text("  ").join(entry(label, name) for label, name in enumerate(self._offered()))

    def _offered(self) -> tuple[str, ...]:
        return self.sketch.names[: max(self.sketch.labels, default=0) + 2]

    def heading(self) -> str:
        return f"{counted(len(self.sketch.places), 'point')} · {self.settings.k}-NN"

    def _selection(self) -> str:
        x, y = self.sketch.place(self.selected)
        what = "◎ test point" if self.selected is None else f"Row {self.selected}"
        return f"{what} at ({brief(x)}, {brief(y)})"

    def _canvas_lines(
        self, sketch: Sketch, selected: int | None, width: int, height: int
    ) -> list[Text]:
        """Draws the sketch that `self.view` was made from: a resize can come before a redraw."""
        canvas, marks = Canvas.of(sketch, width, height), {}
        if self.view:
            chosen = self.view.chosen
            nearest = {"d": chosen.nearest_different, "s": chosen.nearest_same}
            marks = {point: glyph for glyph, point in nearest.items() if point is not None}
        return canvas.lines(sketch, self._shades(sketch, canvas), marks, selected)

    def _shades(self, sketch: Sketch, canvas: Canvas) -> list[int]:
        """The regions do not depend on the test point, so moving it costs nothing here."""
        if not self.view or self.shading == "nothing":
            return []
        key = sketch.places, sketch.labels, self.view.run.settings, self.shading, canvas
        if self._shaded[0] != key:
            shades = regions(self.view.run, canvas.centres(), self.shading == "set")
            self._shaded = key, shades.tolist()
        return self._shaded[1]


def _read(text: str, columns: Sequence[Column]) -> TypedPoint:
    try:
        return read_point(text, columns)
    except InputError as error:
        raise InputError(f"That is not a point: {error}.") from None
