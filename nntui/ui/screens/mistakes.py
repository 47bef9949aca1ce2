"""Steps through the test samples with the right working beside a mistaken one."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from nntui import datasets
from nntui.algorithms import MAIN
from nntui.errors import InputError
from nntui.experiments.base import Request
from nntui.experiments.conformal import MOST_TABULATED
from nntui.marking.setups import Setup
from nntui.text import shortened
from nntui.ui.screens.base import AdaptiveScreen, Hint
from nntui.ui.screens.dialogs import Menu
from nntui.ui.widgets.panel import PanelView
from nntui.views.base import next_after
from nntui.views.conformal import ConformalView
from nntui.views.lines import clickable, line
from nntui.views.mistakes import MistakesView

MOST_CLASSES = 6


class SideBySide(AdaptiveScreen):
    CSS_PATH = "mistakes.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", "Next test sample", key_display="→"),
        Binding("left", "step(-1)", "Previous test sample", key_display="←"),
        Binding("down", "choose(1)", "Next mistake", key_display="↑↓"),
        Binding("up", "choose(-1)", "Previous mistake", show=False),
        Binding("enter", "list", "List the mistakes", key_display="⏎"),
        Binding("e", "jump", "Next difference"),
        Binding("d", "dataset", "The other data set"),
        Binding("pagedown", "turn_page(1)", "Scroll down", show=False),
        Binding("pageup", "turn_page(-1)", "Scroll up", show=False),
    ]
    about = (
        "On the left is the right working for a test sample; on the right, what a program with one "
        "mistake makes of it. Figures that differ are highlighted. d is the distance to the "
        "nearest sample of a different class, and s to the nearest of the same class. Both sides "
        "use the assignment's method, 1-NN and d/s, on your split."
    )

    def __init__(self, view: MistakesView) -> None:
        super().__init__()
        self.view = view

    def body(self) -> ComposeResult:
        with Horizontal(id="comparison"):
            yield PanelView(id="catalogue", classes="boxed")
            with Vertical():
                yield PanelView(id="description", classes="boxed")
                with Horizontal(id="sides"):
                    yield PanelView(id="right", classes="boxed")
                    yield PanelView(id="mistaken", classes="boxed")
                yield PanelView(id="effect", classes="boxed")
                yield PanelView(id="chart", classes="boxed")

    def hints(self) -> list[Hint]:
        return [
            Hint("←→", "sample", "step(1)"),
            Hint("↑↓", "mistake", "choose(1)"),
            Hint("⏎", "list", "list", 2),
            Hint("e", "next difference", "jump"),
            Hint("d", "data", "dataset", 1),
            Hint("esc", "back", "back"),
        ]

    def draw(self) -> None:
        view = self.view
        self.panel("catalogue").show(view.catalogue())
        self.panel("description").show(view.description())
        self.panel("right").show(view.side(mistaken=False))
        self.panel("mistaken").show(view.side(mistaken=True))
        self.panel("effect").show(view.effect())
        if self.has_class("tall"):
            self.panel("chart").show(view.chart())
        self.set_title(
            line(
                (shortened(view.dataset.name, 24), "key"), f" · {view.working.setup.description()}"
            ),
            line(
                clickable(line(("◂ ", "key")), "step(-1)"),
                f"test sample {view.position + 1} of {view.differences.count}",
                clickable(line((" ▸", "key")), "step(1)"),
            ),
        )

    def action_step(self, by: int) -> None:
        self.view.go_to(self.view.position + by)
        self.redraw()

    def action_choose(self, by: int) -> None:
        try:
            self.view.choose(self.view.index + by)
        except InputError as error:  # an extreme test size may not split one row fewer
            self.say(str(error))
        self.redraw()

    def action_list(self) -> None:
        def choose(index: int | None) -> None:
            if index is not None:
                self.action_choose(index - self.view.index)

        self.app.push_screen(Menu("Mistake", self.view.titles(), self.view.index), choose)

    def action_jump(self) -> None:
        if steps := self.view.differences.anywhere:
            self.view.go_to(next_after(self.view.position, steps))
            self.redraw()
        else:
            self.say("On this split, this mistake changes nothing.")

    def action_dataset(self) -> None:
        old, (first, second) = self.view, map(datasets.load, MAIN.datasets)
        dataset = second if old.dataset is first else first
        stack = frozenset(each for each in old.stacks[old.index] if each.concerns(dataset))
        try:
            self.view = MistakesView(dataset, old.working.setup, 0, stack)
        except InputError as error:
            self.say(str(error))
        self.redraw()

    def action_turn_page(self, direction: int) -> None:
        self.panel("effect").turn_page(direction)


class MistakesScreen(SideBySide):
    """Opens at the stepper's test sample. Data that do not fit side by side give way to iris."""

    def __init__(self, request: Request, view: ConformalView) -> None:
        dataset, settings = view.dataset, view.run.settings
        self.fits = len(dataset) <= MOST_TABULATED and 1 < len(dataset.classes) <= MOST_CLASSES
        if self.fits:
            setup = Setup(settings.seed, settings.test_size, settings.stratify)
            super().__init__(MistakesView(dataset, setup, view.position, None))
        else:
            iris = datasets.load(MAIN.datasets[0])
            super().__init__(MistakesView(iris, Setup(request.settings.seed), 0, None))

    def on_mount(self) -> None:
        if not self.fits:
            limits = f"up to {MOST_TABULATED} rows and 2 to {MOST_CLASSES} classes"
            self.say(f"Mistakes are shown on data of {limits}, so this is iris.")
