"""A student types their numbers, and learns which are right and what may have gone wrong."""

from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from nntui.assignment.file import assignment_of
from nntui.diagnosis.mistakes import NO_MISTAKES
from nntui.diagnosis.view import MistakesView
from nntui.errors import InputError
from nntui.marking.sheets import submission_of
from nntui.marking.verdicts import Marked, mark
from nntui.marking.view import diagnosis_panel, judgement_line
from nntui.methods.request import Request
from nntui.options import as_text
from nntui.text import printable
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.mistakes import SideBySide
from nntui.ui.widgets.fields import NumberField, form_row
from nntui.ui.widgets.panel import PanelView
from nntui.views.base import View
from nntui.views.lines import line
from nntui.views.panel import Panel, prose

# For each app, what was last typed, and the seed that the app had then.
_LEFT: WeakKeyDictionary[object, tuple[dict[str, str], int]] = WeakKeyDictionary()


class CheckNumbersScreen(BaseScreen):
    CSS_PATH = "check_numbers.tcss"
    BINDINGS = [
        Binding("enter", "check", "Check the numbers"),
        Binding("down", "move(1)", "Next number", key_display="↑↓"),
        Binding("up", "move(-1)", "Previous number", show=False),
        Binding("m", "mistakes", "Mistakes side by side"),
    ]
    about = (
        "Type your birthday and the numbers that your own program printed. A wrong number is "
        "compared with what known mistakes, alone and together, would give on your split. "
        "Leave out any that you lack."
    )

    def __init__(self, request: Request, view: View | None = None) -> None:
        super().__init__()
        self.assignment = assignment_of(view.run if view else None)
        self.seed = request.settings.seed
        # A split that was chosen in the settings counts as stated.
        self.stated = {
            name: as_text(value)
            for name in ("test_size", "stratify")
            if (value := getattr(request.settings, name, None))
            not in (None, getattr(self.assignment.settings, name))
        }
        self.marked: Marked | None = None
        self.checked: dict[str, str] = {}
        self.problem = ""

    def body(self) -> ComposeResult:
        typed, seed = _LEFT.get(self.app, ({}, self.seed))
        due = self.assignment.asked(())
        optional = [each.column for each in self.assignment.numbers if each not in due]

        def row(label: str, name: str, value: str = "", apart: bool = False) -> Horizontal:
            if name != "seed" or seed == self.seed:  # a birthday set since then wins
                value = typed.get(name, value)
            field = NumberField("m?", value, "optional" if name in optional else "…", id=name)
            verdict = PanelView(id=f"{name}_verdict", classes="judgement")
            return form_row(label, field, verdict).set_class(apart, "apart")

        form = Vertical(
            row("birthday, as DDMM", "seed", f"{self.seed:04d}" if self.seed else ""),
            *(
                row(each.title, each.column, apart=each == due[0] or [each.column] == optional[:1])
                for each in self.assignment.numbers
            ),
            id="numbers",
            classes="boxed",
        )
        form.border_title = "Your numbers"
        yield form
        yield PanelView(id="diagnosis", classes="boxed")

    def hints(self) -> list[Hint]:
        return [
            Hint("check", "check"),
            Hint("move", "move(1)"),
            Hint("mistakes side by side", "mistakes"),
            Hint("back", "back"),
        ]

    def on_mount(self) -> None:
        self.query(NumberField)[bool(self.seed)].focus()
        self.redraw()

    def draw(self) -> None:
        self.set_title(line(("Check my numbers", "key")))
        # A verdict must not stand beside a number that it was not given for.
        edited = {name for name, text in self._typed().items() if text != self.checked.get(name)}
        for number in self.assignment.numbers:
            holds = not edited & {"seed", number.column}
            shown = judgement_line(self.marked.numbers[number]) if self.marked and holds else line()
            self.panel(f"{number.column}_verdict").show(Panel("", shown))
        problem = prose("Diagnosis", line((self.problem, "bad")))
        self.panel("diagnosis").show(problem if self.problem else diagnosis_panel(self.marked))

    def on_input_changed(self) -> None:
        _LEFT[self.app] = self._typed(), self.seed
        self.redraw()

    def on_input_submitted(self) -> None:
        self.action_check()

    def _typed(self) -> dict[str, str]:
        return {str(each.id): printable(each.value).strip() for each in self.query(NumberField)}

    def action_move(self, by: int) -> None:
        if by > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_check(self) -> None:
        typed = self._typed()
        try:
            if not typed["seed"]:
                raise InputError("your birthday is needed, as it seeds the split")
            submission = submission_of(typed | self.stated, assignment=self.assignment)
        except InputError as error:
            self._show(typed, None, f"Nothing can be checked yet: {error}.")
            self.query_one("#seed").focus()
            return
        self.jobs.start("Checking", lambda: mark(submission), partial(self._show, typed))
        if self.focused is not self.query(NumberField).last():
            self.focus_next()

    def _show(self, typed: dict[str, str], marked: Marked | None, problem: str = "") -> None:
        self.checked = typed
        self.marked, self.problem = marked, problem or (marked.submission.problem if marked else "")
        self.redraw()

    def action_mistakes(self) -> None:
        assignment = self.assignment
        name, sample, stack = next(iter(assignment.datasets)), 0, NO_MISTAKES
        setup = assignment.setup(replace(assignment.settings, seed=self.seed))
        if (marked := self.marked) and marked.setups:
            for numbers, likeliest, _ in marked.causes[:1]:
                stack = likeliest
                name = next(each.dataset for each in marked.having("wrong") if each in numbers)
                examples = (found for each, found in marked.examples.items() if each in stack)
                name, sample, _ = next(examples, (name, sample, ""))
            setup = marked.setups[name]
        dataset = assignment.datasets[name]
        stack = frozenset(each for each in stack if each.concerns(dataset))
        self.app.push_screen(SideBySide(MistakesView(dataset, setup, sample, stack), assignment))
