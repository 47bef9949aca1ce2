"""Steps through the test samples with the right working beside a mistaken one."""

from copy import copy
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from nntui.assignment.file import assignment_of
from nntui.assignment.scheme import Assignment
from nntui.diagnosis.view import MistakesView
from nntui.diagnosis.working import Working
from nntui.methods.conformal.predictors import MOST_TABULATED
from nntui.methods.conformal.view import ConformalView
from nntui.methods.request import Request
from nntui.text import shortened
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Menu
from nntui.ui.widgets.fields import SteeredList
from nntui.ui.widgets.panel import PanelView
from nntui.views.base import next_after
from nntui.views.lines import counter, line

MOST_CLASSES = 6


class SideBySide(BaseScreen):
    CSS_PATH = "mistakes.tcss"
    BINDINGS = [
        Binding("right", "step(1)", "Next test sample"),
        Binding("left", "step(-1)", "Previous test sample"),
        Binding("down", "choose(1)", "Next mistake", key_display="↑↓"),
        Binding("up", "choose(-1)", "Previous mistake", show=False),
        Binding("enter", "list", "List the mistakes"),
        Binding("e", "jump", "Next difference"),
        Binding("d", "dataset", "The other data set"),
    ]
    about = (
        "On the left is the right working for a test sample; on the right, what a program with one "
        "mistake makes of it. Figures that differ are highlighted. d is the distance to the "
        "nearest sample of a different class, and s to the nearest of the same class. Both sides "
        "use the assignment's method, on your split."
    )

    def __init__(self, view: MistakesView, assignment: Assignment) -> None:
        super().__init__()
        self.view, self.datasets = view, [*assignment.datasets.values()]

    def body(self) -> ComposeResult:
        with Horizontal(id="comparison"):
            catalogue = SteeredList(id="catalogue", classes="boxed")
            catalogue.border_title = "Mistakes"
            yield catalogue
            with Vertical():
                yield PanelView(id="description", classes="boxed")
                with Horizontal(id="sides"):
                    yield PanelView(id="right", classes="boxed")
                    yield PanelView(id="mistaken", classes="boxed")
                yield PanelView(id="effect", classes="boxed")
                yield PanelView(id="chart", classes="boxed")

    def hints(self) -> list[Hint]:
        return [
            Hint("sample", "step(1)", reverse="step(-1)"),
            Hint("mistake", "choose(1)"),
            Hint("list", "list", 2),
            Hint("next difference", "jump"),
            Hint("data", "dataset", 1),
            Hint("back", "back"),
        ]

    def draw(self) -> None:
        view = copy(self.view)  # a panel is laid out later, when the view may have moved
        self.query_one(SteeredList).fill(map(line, view.titles()), view.index)
        self.panel("description").show(view.description())
        self.panel("right").show(view.side(mistaken=False))
        self.panel("mistaken").show(view.side(mistaken=True))
        self.panel("effect").show(view.effect())
        if self.has_class("tall"):
            self.panel("chart").show(view.chart())
        name, setup = shortened(view.dataset.name, 24), view.working.setup.description()
        place = counter(f"test sample {view.position + 1} of {view.differences.count}")
        self.set_title(line((name, "key"), f" · {setup}"), place)

    def action_step(self, by: int) -> None:
        self.view.go_to(self.view.position + by)
        self.redraw()

    def action_choose(self, by: int) -> None:
        with self.complaining():  # an extreme test size may not split one row fewer
            self.view.choose(self.view.index + by)

    def on_option_list_option_selected(self, event: SteeredList.OptionSelected) -> None:
        self.action_choose(event.option_index - self.view.index)

    def action_list(self) -> None:
        moves = {title: at - self.view.index for at, title in enumerate(self.view.titles())}
        self.app.push_screen(Menu("Mistake", moves, self.action_choose, self.view.index))

    def action_jump(self) -> None:
        if steps := self.view.differences.anywhere:
            self.view.go_to(next_after(self.view.position, steps))
            self.redraw()
        else:
            self.say("On this split, this mistake changes nothing.")

    def action_dataset(self) -> None:
        old, offered = self.view, self.datasets
        following = offered.index(old.dataset) + 1 if old.dataset in offered else 0
        dataset = offered[following % len(offered)]
        stack = frozenset(each for each in old.stacks[old.index] if each.concerns(dataset))
        with self.complaining():
            self.view = MistakesView(dataset, old.working.setup, 0, stack)


class MistakesScreen(SideBySide):
    """Opens at the stepper's test sample. Data that cannot be shown give way to others."""

    def __init__(self, request: Request, view: ConformalView) -> None:
        assignment = assignment_of(view.run)
        dataset, setup = view.dataset, assignment.setup(view.run.settings)
        self.limits = ""
        if dataset.typed_points:
            self.limits = "whose test samples have true labels"
        elif len(dataset) > MOST_TABULATED or not 1 < len(dataset.classes) <= MOST_CLASSES:
            self.limits = f"of up to {MOST_TABULATED} rows and 2 to {MOST_CLASSES} classes"
        elif not Working(dataset, setup).is_exact():
            self.limits = "that a program's floats can hold without changing a rank"
        if self.limits:
            dataset = next(iter(assignment.datasets.values()))
            setup = assignment.setup(replace(assignment.settings, seed=request.settings.seed))
        position = 0 if self.limits else view.position
        super().__init__(MistakesView(dataset, setup, position, None), assignment)

    def on_mount(self) -> None:
        if self.limits:
            self.say(
                f"Mistakes are shown on data {self.limits}, so this is {self.view.dataset.name}."
            )
