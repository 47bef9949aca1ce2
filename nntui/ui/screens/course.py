"""The list of lessons, with the way to practice, the exercises and the sandbox."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from nntui.course.lesson import Pack
from nntui.text import shortened
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Question
from nntui.ui.screens.player import LessonScreen, PracticeScreen
from nntui.ui.widgets.fields import SteeredList
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import Piece, line
from nntui.views.panel import Grid, lines_of, prose

BAR = 8
EXERCISES = "nntui-exercises"


class CourseScreen(BaseScreen):
    BINDINGS = [
        Binding("down", "move(1)", "Next lesson", key_display="↑↓"),
        Binding("up", "move(-1)", "Previous lesson", show=False),
        Binding("enter", "open", "Open the lesson"),
        Binding("p", "practice", "Practice questions"),
        Binding("e", "exercises", "Python exercises"),
        Binding("w", "app.sandbox", "Sandbox"),
    ]
    about = "Each lesson takes a few minutes, and opens where you left it."

    def __init__(self, pack: Pack, first: int | None = None) -> None:
        super().__init__()
        self.pack, self.first = pack, first
        self.current = first or 0
        self.done: list[set[str]] = []

    def body(self) -> ComposeResult:
        yield SteeredList(id="lessons", classes="boxed")
        yield PanelView(id="blurb")

    def hints(self) -> list[Hint]:
        return [
            Hint("choose", "move(1)"),
            Hint("open", "open"),
            Hint("practice", "practice"),
            Hint("exercises", "exercises"),
            Hint("sandbox", "app.sandbox"),
            Hint("quit", "app.quit") if self.is_first else Hint("back", "back"),
        ]

    def on_mount(self) -> None:
        self._catch_up()
        if self.first is not None:
            self.action_open(self.first)

    def _catch_up(self, _: object = None) -> None:
        """Read the progress again, and move on to the first lesson from here that is unfinished."""
        lessons = self.pack.lessons
        self.done = [self.saved.finished(self.pack.name, lesson) for lesson in lessons]
        ahead = range(self.current, len(lessons))
        self.current = next((at for at in ahead if not self._complete(at)), self.current)
        self.redraw()

    def _complete(self, at: int) -> bool:
        return len(self.done[at]) == len(self.pack.lessons[at].steps)

    def draw(self) -> None:
        lessons = self.pack.lessons
        complete = sum(map(self._complete, range(len(lessons))))
        name = f" · {self.pack.name}" if self.pack.name else ""
        self.set_title(
            line(("Lessons", "key"), name), line(f"{complete} of {len(lessons)} finished")
        )
        width = self.size.width - 4
        table = Grid((), [self._entry(at, width) for at in range(len(lessons))], "><<><")
        self.query_one(SteeredList).fill(lines_of(table, width), self.current)
        self.panel("blurb").show(prose("", lessons[self.current].about))

    def _entry(self, at: int, width: int) -> list[Piece]:
        lesson = self.pack.lessons[at]
        done, steps = len(self.done[at]), len(lesson.steps)
        filled = BAR * done // steps
        return [
            (str(at + 1), "muted"),
            shortened(lesson.title, max(10, min(48, width - 28))),
            line(("━" * filled, "good"), ("─" * (BAR - filled), "faint")),
            ("✓", "good") if done == steps else (f"{done}/{steps}", "muted"),
            (lesson.about if width > 110 else "", "muted"),
        ]

    def on_option_list_option_selected(self, event: SteeredList.OptionSelected) -> None:
        self.action_open(event.option_index)

    def action_move(self, by: int) -> None:
        self.current = (self.current + by) % len(self.pack.lessons)
        self.redraw()

    def action_open(self, at: int | None = None) -> None:
        self.current = self.current if at is None else at
        screen = LessonScreen(self.pack, self.pack.lessons[self.current], self.done[self.current])
        self.app.push_screen(screen, self._catch_up)

    def action_practice(self) -> None:
        self.app.push_screen(PracticeScreen())

    def action_exercises(self) -> None:
        from nntui.exercises.folder import Folder, write_stubs
        from nntui.ui.screens.exercises import ExercisesScreen

        def start(name: str) -> None:
            write_stubs(path := Path(name or EXERCISES))
            self.app.call_later(self.app.push_screen, ExercisesScreen(Folder(path)))

        text = (
            "Write the predictor yourself, one small function at a time. Which folder should "
            "hold your files? Any that are there already stay as they are."
        )
        self.app.push_screen(Question("Python exercises", text, start, EXERCISES))
