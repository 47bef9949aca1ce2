"""The list of lessons, with the way to practice, the exercises and the sandbox."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from nntui.course.lesson import Pack
from nntui.course.outcomes import Standing
from nntui.text import shortened
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Menu, Question
from nntui.ui.screens.player import LessonScreen
from nntui.ui.screens.practice import PracticeScreen
from nntui.ui.widgets.fields import SteeredList
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import Piece, line
from nntui.views.panel import Grid, lines_of, prose

BAR, NEXT = 8, "  ← next"
AROUND = 6  # the lines that the title, the border, the blurb and the keys take
EXERCISES = "nntui-exercises"


class CourseScreen(BaseScreen):
    BINDINGS = [
        Binding("down", "move(1)", "Next lesson", key_display="↑↓"),
        Binding("up", "move(-1)", "Previous lesson", show=False),
        Binding("enter", "open", "Open the lesson"),
        Binding("r", "reset", "Reset the lesson"),
        Binding("p", "practice", "Practice questions"),
        Binding("e", "exercises", "Python exercises"),
        Binding("w", "app.sandbox", "Sandbox"),
    ]
    about = (
        "Each lesson takes a few minutes, and opens where you left it. It is finished when you "
        "have answered every question yourself. To hand in a record, run: nntui lessons progress"
    )

    def __init__(self, pack: Pack, first: int | None = None) -> None:
        super().__init__()
        self.pack, self.first = pack, first
        self.current = self.next = first or 0
        self.standings: list[Standing] = []
        self.targets: list[tuple[int, bool]] = []  # each line's lesson, and whether it is a heading

    def body(self) -> ComposeResult:
        yield SteeredList(id="lessons", classes="boxed")
        yield PanelView(id="blurb")

    def hints(self) -> list[Hint]:
        return [
            Hint("choose", "move(1)"),
            Hint("open", "open"),
            *[Hint("reset", "reset", 1)] * self._is_started(self.current),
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
        """Read the progress again, and move on to the first lesson from here with steps left."""
        self.standings = self.saved.standings(self.pack.name, self.pack.lessons)
        ahead = [*range(self.current, len(self.standings)), *range(self.current)]
        self.current = next((at for at in ahead if self.standings[at].left), self.current)
        self.next = self.current
        self.redraw()

    def _is_started(self, at: int) -> bool:
        return bool(self.standings) and self.standings[at].is_started

    def draw(self) -> None:
        lessons, width = self.pack.lessons, self.size.width - 4
        if not self.standings:
            return
        name = f" · {self.pack.name}" if self.pack.name else ""
        self.set_title(line(("Lessons", "key"), name), line(self._finished(range(len(lessons)))))
        entries = [self._entry(at, width) for at in range(len(lessons))]
        rows, lines = lines_of(Grid((), entries, "><><<"), width), list[Text]()
        self.targets, opened = [], self._open_parts()
        for part, positions in self.pack.parts:
            if part:
                lines.append(self._heading(part, positions, positions in opened))
                unfinished = (at for at in positions if self.standings[at].left)
                self.targets.append((next(unfinished, positions[0]), True))
            for at in positions if positions in opened else ():
                lines.append(line("  " * bool(lessons[-1].part), rows[at]))
                self.targets.append((at, False))
        self.query_one(SteeredList).fill(lines, self.targets.index((self.current, False)))
        self.panel("blurb").show(prose("", lessons[self.current].about))

    def _open_parts(self) -> list[list[int]]:
        """The lessons of the part that holds the cursor, and of as many others as fit."""
        parts = self.pack.parts
        opened = [each for part, each in parts if self.current in each or not part]
        room = self.size.height - AROUND - sum(bool(part) for part, _ in parts)
        for _, each in parts:
            if each not in opened and sum(map(len, [*opened, each])) <= room:
                opened.append(each)
        return opened

    def _finished(self, positions: Sequence[int]) -> str:
        finished = sum(self.standings[at].is_finished for at in positions)
        return f"{finished} of {len(positions)} finished"

    def _heading(self, part: str, positions: list[int], is_open: bool) -> Text:
        if is_open:
            return line(("▼ ", "muted"), (shortened(part, 60), "strong"))
        return line(
            ("► ", "muted"),
            (shortened(part, 48), "strong"),
            (f" · {self._finished(positions)}", "muted"),
            (NEXT if self.next in positions and self.standings[self.next].left else "", "key"),
        )

    def _entry(self, at: int, width: int) -> list[Piece]:
        standing, lesson = self.standings[at], self.pack.lessons[at]
        done, steps = len(standing.done), len(lesson.steps)
        filled = BAR * done // steps
        how = line(("━" * filled, "good"), ("─" * (BAR - filled), "faint"))
        if standing.left and at == self.next:
            how = line(how, (NEXT, "key"))
        elif score := standing.score():
            how = line((score, "muted" if standing.is_finished else "callout"))
        return [
            (str(at + 1), "muted"),
            shortened(lesson.title, max(10, min(48, width - 30))),
            ("✓", "good") if standing.is_finished else (f"{done}/{steps}", "muted"),
            how,
            (lesson.about if width > 110 else "", "muted"),
        ]

    def on_option_list_option_selected(self, event: SteeredList.OptionSelected) -> None:
        if event.option_index >= len(self.targets):  # a part has folded since the click
            return
        self.current, is_heading = self.targets[event.option_index]
        self.redraw()
        if not is_heading:
            self.action_open()

    def action_move(self, by: int) -> None:
        self.current = (self.current + by) % len(self.pack.lessons)
        self.redraw()

    def action_open(self, at: int | None = None) -> None:
        self.current = self.current if at is None else at
        lesson, done = self.pack.lessons[self.current], self.standings[self.current].done
        self.app.push_screen(LessonScreen(self.pack, lesson, done), self._catch_up)

    def action_reset(self) -> None:
        lesson = self.pack.lessons[self.current]

        def reset(wanted: bool) -> None:
            if wanted:
                was_reset = self.saved.reset(self.pack.name, lesson)
                self.say(f"{'Reset' if was_reset else 'Could not reset'}: {lesson.title}.")
                self._catch_up()

        entries = {"Keep my progress": False, "Reset the lesson": True}
        text = f"This forgets how each step of “{lesson.title}” went, and cannot be undone."
        self.app.push_screen(Menu("Reset this lesson?", entries, reset, text=text))

    def action_practice(self) -> None:
        self.app.push_screen(PracticeScreen(asks_topic=True))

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
