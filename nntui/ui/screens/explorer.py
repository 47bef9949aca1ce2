"""The main screen: the stepper, with everything that changes what it steps through."""

from dataclasses import replace

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from nntui import datasets
from nntui.datasets import Dataset
from nntui.errors import ChoiceNeeded, InputError, Remedy
from nntui.methods import switching
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.view import ConformalView
from nntui.methods.method import Method
from nntui.methods.registry import METHODS, method_named
from nntui.methods.request import Request
from nntui.runs import BIRTHDAYS, Run, Settings
from nntui.text import printable, shortened
from nntui.ui.keys import Hint, key_for
from nntui.ui.screens.dialogs import Menu, Notice, Question
from nntui.ui.screens.stepper import Stepper
from nntui.ui.widgets.panel import PanelView
from nntui.views.base import Place, View
from nntui.views.lines import clickable, line
from nntui.views.panel import Panel, prose


class Explorer(Stepper):
    BINDINGS = [
        Binding("k", "walk", "Walk through this sample"),
        Binding("j", "beside", "Beside another predictor"),
        Binding("s", "summary", "Summary of the results"),
        Binding("l", "app.lessons", "Lessons and practice"),
        Binding("w", "app.sandbox", "Sandbox"),
        Binding("b", "birthday", "Change the birthday"),
        Binding("d", "dataset", "Change the data set"),
        Binding("f", "open_file", "Open your own file"),
        Binding("o", "settings", "Change the settings"),
        Binding("a", "algorithm", "Change the algorithm"),
        Binding("n", "check_numbers", "Check my four numbers"),
        Binding("m", "mistakes", "Common mistakes"),
        Binding("c", "command", "Command for this view"),
    ]
    WITHOUT_A_RUN = Stepper.WITHOUT_A_RUN | {
        "swap",
        "birthday",
        "dataset",
        "open_file",
        "settings",
        "algorithm",
    }

    def __init__(
        self, request: Request, place: Place | None = None, view: View | None = None
    ) -> None:
        super().__init__()
        self.request, self.first_place, self.view = request, place or Place(), view
        self.first_method = request.method  # it may carry an assignment
        self.guest = view is not None  # opened from a lesson, on that lesson's scene
        self.runs: dict[Dataset, Run] = {}
        self.stopped = False  # whether a run has been cancelled or refused

    @property
    def dataset(self) -> Dataset:
        return self.view.dataset if self.view else self.request.datasets[0]

    def draw(self) -> None:
        super().draw()
        for each in self.query("#welcome").results(PanelView):
            each.show(each.panel)  # what it offers depends on the view
        self.set_class(self.stopped and not self.view, "stopped")
        if not self.view:
            self.set_title(
                line((shortened(self.dataset.name, 24), "key"), f" · {self.request.method.title}")
            )

    def hints(self) -> list[Hint]:
        is_held_out = isinstance(self.view, ConformalView) and bool(self.view.run.predictor.splits)
        return [
            *[Hint("walk", "walk")] * bool(self.view and self.view.has_walk),
            *super().hints(),
            *[Hint("start", "swap")] * (self.stopped and not self.view),
            *[Hint("compare", "beside", 1)] * is_held_out,
            Hint("birthday", "birthday", 3),
            Hint("data", "dataset", 2),
            Hint("settings", "settings", 1),
            Hint("algorithm", "algorithm", 4),
            Hint("summary", "summary") if self.view else Hint("quit", "app.quit"),
            Hint("back", "back") if self.guest else Hint("lessons", "app.lessons"),
        ]

    def body(self) -> ComposeResult:
        def offer(action: str, text: str) -> Text:
            return clickable(line((key_for(action, self.commands()), "key"), text), action)

        yield from super().body()
        choices = {
            "swap": "start again",
            "settings": "change the settings",
            "dataset": "choose other data",
            "app.quit": "quit",
        }
        offers = [offer(action, f"  {text}") for action, text in choices.items()]
        stopped = prose("Cancelled", "Nothing has been worked out yet.", "", *offers)
        yield PanelView(stopped, id="stopped", classes="boxed")
        if not self.guest:
            lessons = offer("app.lessons", " for lessons")
            walk = offer("walk", " to walk through this sample")
            step = offer("step(1)", " to step on")

            def welcome(width: int, height: int) -> Text:
                first = walk if self.view and self.view.has_walk else step
                return line(("New here? ", "strong"), "Press ", first, ", or ", lessons, ".")

            yield PanelView(Panel("", welcome), id="welcome")

    def on_key(self) -> None:
        self.query("#welcome").set(display=False)
        self.app.clear_notifications()

    def on_mount(self) -> None:
        if self.view:
            self._adopt(self.request, self.view)
        else:
            self.open(self.request, self.request.datasets[0])

    def open(self, request: Request, dataset: Dataset) -> None:
        """Switch once the new run is ready. If it fails, everything stays as it was."""
        known = self.runs.get(dataset) if request.settings == self.request.settings else None
        self.jobs.start(
            "Working",
            lambda: request.method.display().view(known or request.run(dataset)),
            lambda view: self._adopt(request, view),
            lambda error: self._refused(request, dataset, error),
        )

    def _refused(self, request: Request, dataset: Dataset, error: InputError) -> None:
        if isinstance(error, ChoiceNeeded):
            self._offer(request, dataset, error)
        elif self.view or self.stopped or request is not self.request:
            self.stopped = True
            self.complain(error)
            self.redraw()
        else:  # the command line itself is at fault
            self.app.exit(str(error))

    def _offer(self, request: Request, dataset: Dataset, need: ChoiceNeeded) -> None:
        def choose(remedy: Remedy) -> None:
            settings = request.settings.updated({remedy.option.removeprefix("--"): remedy.value})
            self.open(replace(request, settings=settings), dataset)

        choices = {each.value: each for each in need.remedies}
        menu = Menu("Choose", choices, choose, text=printable(str(need)))
        self.app.push_screen(menu, lambda chosen: None if chosen else self.cancelled())

    def _adopt(self, request: Request, view: View) -> None:
        old, stage = self.view, None
        if old is None:
            try:
                view.open_at(self.first_place)
            except InputError as error:
                if not self.stopped:  # or else the place was meant for another run
                    self.app.exit(str(error))
            else:
                stage = self.first_place.stage
        elif (
            old is not view
            and self.request.method is request.method
            and old.dataset is view.dataset
        ):
            view.go_to(old.position)
            view.plane = replace(view.plane, pair=old.plane.pair, principal=old.plane.principal)
            view.centred = old.centred
        if request.settings != self.request.settings:
            self.runs = {}
        self.request, self.view, self.about = request, view, view.about
        self.runs[view.dataset] = view.run
        self._most_lines = {}
        if view.dataset.notes and old is None:  # the file screen shows these itself
            self.notify(" ".join(view.dataset.notes), markup=False, timeout=5)
        if not self.guest and request.settings.seed in BIRTHDAYS:
            self.saved.remember_birthday(request.settings.seed)
        if stage:
            self.action_walk(stage - 1)
        self.redraw()

    def cancelled(self) -> None:
        if self.view:
            super().cancelled()
        else:
            self.stopped = True
            self.redraw()

    def action_swap(self) -> None:
        if self.view:
            super().action_swap()
        elif not self.jobs.job:
            self.open(self.request, self.dataset)

    def apply(self, settings: Settings) -> None:
        self.open(replace(self.request, settings=settings), self.dataset)

    def action_summary(self) -> None:
        from nntui.ui.screens.summary import SummaryScreen

        request, known = self.request, self.runs

        def show(runs: list[Run]) -> None:
            known.update((run.dataset, run) for run in runs)
            self.app.push_screen(SummaryScreen(request.method.summary.pages(runs)))

        self.jobs.start("Working", lambda: request.runs(known), show)

    def action_check_numbers(self) -> None:
        from nntui.ui.screens.check_numbers import CheckNumbersScreen

        self.app.push_screen(CheckNumbersScreen(self.request, self.view))

    def action_mistakes(self) -> None:
        from nntui.ui.screens.mistakes import MistakesScreen

        if isinstance(self.view, ConformalView):
            self.app.push_screen(MistakesScreen(self.request, self.view))
        else:
            self.say("The common mistakes are those of the conformal predictor: a switches to it.")

    def action_birthday(self) -> None:
        def accept(text: str) -> None:
            self.apply(self.request.settings.updated({"seed": text}))

        question = "Your birthday as DDMM, such as 2512. It seeds the split."
        self.app.push_screen(Question("Birthday", question, accept))

    def action_settings(self) -> None:
        from nntui.ui.screens.settings import SettingsForm

        self.app.push_screen(SettingsForm(self.request.settings, self.apply))

    def action_dataset(self) -> None:
        loaded = self.request.datasets
        offered = list(dict.fromkeys([*loaded, *map(datasets.load, datasets.BUNDLED)]))
        entries = {f"{each.name:<16} {each.description()}": each for each in offered}
        following = (offered.index(self.dataset) + 1) % len(loaded)
        self.app.push_screen(Menu("Data set", entries, self.switch_to, following))

    def action_open_file(self) -> None:
        from nntui.ui.screens.open_file import OpenFileScreen

        self.app.push_screen(OpenFileScreen(self.switch_to, self.request.method.regression))

    def switch_to(self, dataset: Dataset) -> None:
        self._switch(switching.to_dataset(self.request, dataset, self.first_method), dataset)

    def _switch(self, switch: switching.Switch, dataset: Dataset | None = None) -> None:
        if switch.notice:
            self.say(switch.notice)
        self.open(switch.request, dataset or switch.request.datasets[0])

    def action_algorithm(self) -> None:
        request, dataset = self.request, self.dataset

        def choose(method: Method) -> None:
            if method is not request.method or not self.view:
                self._switch(switching.to_method(request, dataset, method))

        offered = {each.title: each for each in (*map(method_named, METHODS), self.first_method)}
        self.app.push_screen(Menu("Algorithm", offered, choose, METHODS.index(request.method.name)))

    def action_beside(self) -> None:
        view = self.shown

        def show(other: ConformalRun | None) -> None:
            assert isinstance(view, ConformalView)
            view.beside, self.swapped, self._most_lines = other, False, {}
            self.redraw()

        if not isinstance(view, ConformalView):
            self.say("Only conformal classifiers can be set side by side.")
        elif view.beside:
            show(None)
        else:
            self.jobs.start("Working", view.other_predictor, show)

    def action_walk(self, stage: int = 0) -> None:
        from nntui.ui.screens.walk import WalkScreen

        if not self.shown.has_walk:
            self.say("Each step here is already one stage. Conformal predictors have a walk.")
            return
        self.query("#welcome").set(display=False)
        walk = WalkScreen(self.shown, stage, self.action_command)
        self.app.push_screen(walk, lambda _: self.redraw())

    def action_command(self, place: Place | None = None) -> None:
        view = self.shown
        if not view.dataset.arguments:
            self.say("These samples were made inside the app, so no command loads them.")
            return
        first = view.dataset is self.request.datasets[0]
        here = self.request if first else replace(self.request, datasets=(view.dataset,))
        self.app.copy_to_clipboard(command := here.command(*(place or view.place).arguments()))
        view_text = "This view (copied, if your terminal allows it):", line((command, "key"))
        report_text = "\nIts report:", line((self.request.command("--report"), "key"))
        self.app.push_screen(Notice("Command", *view_text, *report_text))
