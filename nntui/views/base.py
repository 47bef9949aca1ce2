"""What the stepper needs from an algorithm's view."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Sequence
from copy import copy
from typing import ClassVar, NamedTuple

from rich.text import Text

from nntui.engine.scaling import scaled
from nntui.errors import InputError
from nntui.plots.plane import Plane
from nntui.runs import Run
from nntui.text import shortened
from nntui.views.lines import Piece, line
from nntui.views.panel import Panel
from nntui.views.walk import Stage

SLOTS = ("plot", "table", "working", "detail", "outcome", "trend")


class Jump(NamedTuple):
    """Steps worth going straight to."""

    what: str
    steps: Sequence[int]


def next_after(position: int, steps: Sequence[int]) -> int:
    """The first of these sorted steps after `position`; past the last, the first again."""
    return steps[bisect_right(steps, position) % len(steps)]


class Place(NamedTuple):
    """Where a view opens, counted from 1 as on the command line."""

    sample: int = 1
    focus: int | None = None
    stage: int | None = None  # of the walk

    def arguments(self) -> list[str]:
        sample = ["--sample", str(self.sample)] * (self.sample > 1)
        sample += ["--walk", str(self.stage)] * (self.stage is not None)
        return sample + ["--focus", str(self.focus)] * (self.focus is not None)


class View(ABC):
    """A run at one of its steps. Each name in `SLOTS` is a method that returns that panel.

    To move, assign its attributes and change none in place: panels hold shallow copies of it.
    What they should share is remembered by a cached function.
    """

    unit: ClassVar[str]
    about: ClassVar[str]  # how to read the screen
    detail_name: ClassVar[str] = "detail"
    focus_name: str = ""  # what ↑ and ↓ choose, if anything
    more_panels: ClassVar[tuple[str, ...]] = ()  # that only lessons show
    parts: ClassVar[tuple[str, ...]] = ()  # what a lesson can hide or highlight
    text_width: ClassVar[int] = 68  # the columns that the working needs
    has_neighbourhood: ClassVar[bool] = False
    has_walk: ClassVar[bool] = False

    def __init__(self, run: Run) -> None:
        self.run, self.dataset = run, run.dataset
        self.position = 0
        features = scaled(run.dataset.features, getattr(run.settings, "scale", "none"))
        self.plane = Plane.of(run.dataset, features)
        self.zoomed = False
        self.centred = self.has_neighbourhood  # whether that picture stands in for the features
        self.hidden: Collection[str] = ()
        self.highlighted = ""

    @property
    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def jumps(self) -> tuple[Jump, Jump]:
        """The targets of the keys e and t."""

    @abstractmethod
    def plot(self) -> Panel: ...

    @abstractmethod
    def table(self) -> Panel: ...

    @abstractmethod
    def working(self) -> Panel: ...

    @abstractmethod
    def detail(self) -> Panel: ...

    @abstractmethod
    def outcome(self) -> Panel: ...

    @abstractmethod
    def trend(self) -> Panel: ...

    def walk(self) -> Sequence[Stage]:
        """This step's stages, for a view that `has_walk`."""
        return ()

    def panel(self, slot: str) -> Panel:
        """A panel is laid out again at each resize, so it gets a copy that stays at this step."""
        panel: Panel = getattr(copy(self), slot)()
        return panel

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), self.count - 1)

    @property
    def place(self) -> Place:
        return Place(self.position + 1, None if self.focus is None else self.focus + 1)

    def open_at(self, place: Place) -> None:
        if place.focus is not None:  # first, since it may decide how many steps there are
            self.focus_on(place.focus - 1)
        if place.sample > self.count:
            raise InputError(f"--sample must be from 1 to {self.count}, not {place.sample}")
        self.go_to(place.sample - 1)
        if place.stage is not None and not self.has_walk:
            raise InputError("this method has no walk; leave out --walk")
        if place.stage is not None and not 1 <= place.stage <= len(self.walk()):
            raise InputError(f"--walk must be from 1 to {len(self.walk())}, not {place.stage}")

    @property
    def focus(self) -> int | None:
        """Which of `focus_name` is chosen, unless it is the one that a step opens on."""
        return None

    def focus_on(self, index: int) -> None:
        raise InputError("--focus has nothing to choose here; leave it out")

    @staticmethod
    def _among(index: int, count: int) -> int:
        if not 0 <= index < count:
            raise InputError(f"--focus must be from 1 to {count}, not {index + 1}")
        return index

    def move_focus(self, by: int) -> None:  # noqa: B027 - most views have nothing to choose
        """Choose the next or the previous of whatever `focus_name` names."""

    def look_ahead(self) -> None:  # noqa: B027
        """Work out and remember what the next step will need, if that is slow."""

    def move_walk_focus(self, by: int) -> None:
        """A walk may start from another choice, so as to give nothing away."""
        self.move_focus(by)

    def result(self, name: str, text: str) -> Text:
        return self.part(name, (text, "strong"))

    def point_at(self, label: int | None, row: int | None) -> None:  # noqa: B027
        """Turn to the label and the training row that a lesson speaks of."""

    def part(self, name: str, *pieces: Piece) -> Text:
        """A part that a lesson may ask about before it is shown, or point at."""
        text = line(" ? ") if name in self.hidden else line(*pieces)
        if name == self.highlighted:
            text.stylize("highlight")
        return text


def title_of(view: View) -> Text:
    seed = "" if view.dataset.split else f" · seed {view.run.settings.seed}"
    return line((shortened(view.dataset.name, 24), "key"), f"{seed} · {view.heading()}")
