"""The exercises: the list, the brief, and the result of the last save."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.content import Content

from nntui.exercises.catalogue import EXERCISES, Exercise
from nntui.exercises.folder import Folder
from nntui.exercises.result import Result
from nntui.exercises.runner import run
from nntui.text import printable
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.widgets.blocks import block_widgets
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import clickable, line, verdict
from nntui.views.panel import Grid, Panel, prose

WATCH_EVERY, COLUMNS = 0.25, 5  # seconds; of the list


class ExercisesScreen(BaseScreen):
    CSS_PATH = "exercises.tcss"
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "go_on", "Go on, or check again"),
        Binding("right", "move(1)", "Next exercise"),
        Binding("left", "move(-1)", "Previous exercise"),
        Binding("down", "scroll(1)", "Scroll the result", key_display="↑↓"),
        Binding("up", "scroll(-1)", "Scroll the result up", show=False),
        Binding("h", "hint", "Another hint"),
        Binding("b", "brief", "Brief or result, if both do not fit"),
        Binding("l", "lesson", "Open its lesson"),
    ]
    about = (
        "Edit each file in your own editor, beside this window. Every save is checked, and a "
        "failure is shown on the smallest case that has it."
    )

    def __init__(self, folder: Folder) -> None:
        super().__init__()
        self.folder, self.stamps = folder, folder.stamps()
        self.exercise = (folder.to_do() or EXERCISES[-1:])[0]
        self.results: dict[str, Result] = {}  # since the last save
        self.result: Result | None = None  # it stays in view while the next check runs
        self.wants_brief = False
        self._shown: Result | None = None

    def body(self) -> ComposeResult:
        yield PanelView(id="list")
        result = VerticalScroll(id="result", classes="boxed", can_focus=False)
        yield Container(PanelView(id="brief", classes="boxed"), result, id="work")
        yield PanelView(id="next")

    def hints(self) -> list[Hint]:
        is_cramped = self._is_failing and self.has_class("narrow", "short")
        return [
            Hint("exercise", "move(1)", reverse="move(-1)"),
            Hint("hint", "hint"),
            *[Hint("result" if self.wants_brief else "brief", "brief")] * is_cramped,
            Hint("lesson", "lesson", 1),
            *[Hint("scroll", "scroll(1)")] * self._is_failing,
            Hint("quit", "app.quit") if self.is_first else Hint("back", "back"),
        ]

    @property
    def _is_failing(self) -> bool:
        return self.result is not None and self.result.state == "failed"

    def on_mount(self) -> None:
        self.set_interval(WATCH_EVERY, self._look_for_saves)
        self._check()

    def _look_for_saves(self) -> None:
        if self.is_active and (stamps := self.folder.stamps()) != self.stamps:
            self.stamps, self.results = stamps, {}
            self._check()

    def _check(self) -> None:
        exercise = self.exercise
        finish = partial(self._finish, exercise, self.folder.digest(exercise))
        self.jobs.start(f"Checking {exercise.file}", partial(run, exercise, self.folder), finish)
        self.redraw()

    def _finish(self, exercise: Exercise, digest: str, result: Result) -> None:
        self.result = self.results[exercise.name] = result
        self.wants_brief = False
        with self.complaining():
            self.folder.record(exercise, digest, result.passed)

    def cancelled(self) -> None:
        self.result = None
        self.redraw()

    def draw(self) -> None:
        to_do, done = self.folder.to_do(), f"of {len(EXERCISES)} done"
        self.set_title(
            line(("Exercises", "key"), f" · {printable(str(self.folder.path))}"),
            line(f"{len(EXERCISES) - len(to_do)} {done}"),
        )
        entries = [self._entry(each, each not in to_do) for each in EXERCISES]
        rows = [entries[at : at + COLUMNS] for at in range(0, len(entries), COLUMNS)]
        self.panel("list").show(Panel("", Grid((), rows, "<" * COLUMNS, None)))
        self.panel("brief").show(self._brief())
        self.panel("next").show(Panel("", self._next_step(to_do)))
        self.set_class(self._is_failing and not self.wants_brief, "failing")
        box = self.query_one("#result")
        box.border_title = Content("Result")
        if self._shown is not self.result:
            self._shown = result = self.result
            with self.app.batch_update():
                box.remove_children()
                if result:
                    headline = PanelView(prose("", _headline(result)), classes="text")
                    box.mount(headline, *block_widgets(result.blocks))
            box.scroll_home(animate=False)

    def _entry(self, exercise: Exercise, is_done: bool) -> Text:
        sign = ("✓", "good") if is_done else ("○", "muted")
        title = (exercise.title, "selected" if exercise is self.exercise else "")
        return clickable(line(sign, " ", title), f"open({exercise.number - 1})")

    def _brief(self) -> Panel:
        exercise, hints = self.exercise, self.folder.hints_given(self.exercise)
        gap = [""] * (self.has_class("wide") or self.has_class("tall"))
        call = f"{exercise.name}({exercise.example})"
        paragraphs: list[Text | str] = [exercise.brief, *gap, line((call, "accent"))]
        paragraphs.append(
            line("gives ", (exercise.gives, "accent"), f", since {exercise.because}.")
        )
        for number, hint in enumerate(hints, 1):
            paragraphs += [
                *gap,
                line((f"Hint {number} of {len(exercise.hints)}: ", "callout"), hint),
            ]
        panel = prose(f"{exercise.number}. {exercise.signature}", *paragraphs)
        return panel._replace(note=f"lesson: {exercise.lesson}")

    def _next_step(self, to_do: list[Exercise]) -> Text:
        result, enter = self.result, ("⏎", "key")
        if self.jobs.job:
            return line("Checking…")
        if result is None:
            return clickable(line("Press ", enter, " to check it."), "go_on")
        if not result.passed:
            file = (result.file or self.exercise.file, "strong")
            verb = "Open " if result.state == "unwritten" else "Change "
            return line(verb, file, " in your editor. Each save is checked.")
        if to_do:
            return clickable(line("Press ", enter, f" for {self._following().file}."), "go_on")
        return line(
            "All done. For the numbers that your code should give: ", ("nntui --report", "key")
        )

    def _following(self) -> Exercise:
        to_do = self.folder.to_do()
        later = [each for each in to_do if each.number > self.exercise.number]
        return (later or to_do or [self.exercise])[0]

    def action_open(self, at: int) -> None:
        self.jobs.cancel()
        self.exercise = EXERCISES[at % len(EXERCISES)]
        self.result, self.wants_brief = self.results.get(self.exercise.name), False
        if self.result is None:
            self._check()
        self.redraw()

    def action_move(self, by: int) -> None:
        self.action_open(self.exercise.number - 1 + by)

    def action_go_on(self) -> None:
        if self.jobs.job:
            return
        if self.result and self.result.passed:
            self.action_open(self._following().number - 1)
        else:
            self._check()

    def action_scroll(self, by: int) -> None:
        self.query_one("#result").scroll_relative(y=by, animate=False)

    def action_turn_page(self, direction: int) -> None:
        self.panel("brief").scroll_relative(y=direction * 4, animate=False)
        self.action_scroll(direction * (self.query_one("#result").size.height - 2))

    def action_brief(self) -> None:
        self.wants_brief = not self.wants_brief
        self.redraw()

    def action_hint(self) -> None:
        self.wants_brief = True
        with self.complaining():
            if len(self.folder.hints_given(self.exercise)) < len(self.exercise.hints):
                self.folder.give_hint(self.exercise)
            else:
                self.say("There are no more hints. Press l for the lesson.")

    def action_lesson(self) -> None:
        from nntui.course.pack import load_pack
        from nntui.ui.screens.player import LessonScreen

        pack = load_pack()
        lesson = next(each for each in pack.lessons if each.name == self.exercise.lesson)
        self.app.push_screen(LessonScreen(pack, lesson, self.saved.finished(pack.name, lesson)))


def _headline(result: Result) -> Text:
    if result.state == "unwritten":
        return line((f"○ {result.headline}", "strong"))
    return verdict(result.passed, result.headline)
