"""Plays steps: a few sentences and a question, beside the stepper's own panels."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.geometry import Size

from nntui.course.card import asked, told
from nntui.course.figures import boxes_of, figures
from nntui.course.lesson import Lesson, Pack, Step
from nntui.course.outcomes import Event, outcome_of
from nntui.course.turn import Turn
from nntui.errors import InputError
from nntui.text import printable
from nntui.ui.keys import Hint
from nntui.ui.screens.dialogs import Menu
from nntui.ui.screens.explorer import Explorer
from nntui.ui.screens.pictures import PictureScreen
from nntui.ui.widgets.answer import Answer
from nntui.ui.widgets.board import Board
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line
from nntui.views.panel import Panel, prose

DONE, HERE, TO_DO = ("●", "good"), ("◉", "key"), ("○", "muted")
PLACES = ("first", "second", "third")


class Player(PictureScreen):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "answer", "Answer, or go on"),
        Binding("right", "go(1)", "Skip ahead", priority=True),
        Binding("left", "go(-1)", "Go back a step", priority=True),
        Binding("down", "move(1)", "Choose an answer", key_display="↑↓"),
        Binding("up", "move(-1)", "Choose the one before", show=False),
        Binding("space", "tick", "Tick a label for a set"),
        Binding("h", "hint", "Hint, then the answer"),
        Binding("x", "explore", "Explore from here"),
    ]
    about = (
        "Type a number as 0.143, 1/7, 14.3% or inf, or a sum such as (2+1)/7. A wrong answer gets "
        "you feedback, then a hint, then the worked answer."
    )

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position
        self.turns: dict[int, Turn] = {}
        self.answer = Answer(commands="hxq?")
        self._shown: tuple[Turn, bool, bool, Size] | None = None

    def step_at(self, position: int) -> tuple[Lesson, Step]:
        raise NotImplementedError

    def title_line(self) -> tuple[Text, Text]:
        raise NotImplementedError

    def record(self, *events: Event) -> None:
        """These have happened on the current step, some of them perhaps earlier."""

    def exploring_counts(self) -> bool:
        """Whether a look at the stepper would change how this step is said to have gone."""
        return self.turn.open and self.turn.fact is not None and not self.turn.explored

    def body(self) -> ComposeResult:
        above, below = PanelView(id="asked", classes="text"), PanelView(id="told", classes="text")
        yield Container(Board(PLACES), Container(above, self.answer, below, id="card"), id="stage")

    def on_mount(self) -> None:
        self.answer.offer(self.turn)

    @property
    def turn(self) -> Turn:
        if self.position not in self.turns:
            lesson, step = self.step_at(self.position)
            try:
                turn = Turn(lesson, step, self.saved.birthday)
                turn.panels()
            except InputError as error:  # a pack that was never checked; the rest may be sound
                problem = printable(str(error)).replace("{", "{{").replace("}", "}}")
                turn = Turn(lesson, Step(step.name, "This step has a fault", problem))
            self.turns[self.position] = turn
        return self.turns[self.position]

    def hints(self) -> list[Hint]:
        turn = self.turn
        asking = [
            *[Hint("choose", "move(1)")] * bool(turn.options),
            *[Hint("tick", "tick")] * turn.wants_set,
            Hint("answer", "answer"),
            *[Hint("show me" if turn.hinted else "hint", "hint")] * bool(turn.fact),
        ]
        return [
            *(asking if turn.open else [Hint("next", "answer")]),
            Hint("back", "go(-1)"),
            *[Hint("skip", "go(1)")] * turn.open,
            Hint("glossary", "app.glossary"),
            Hint("explore", "explore", 1),
            Hint("lessons", "back", 2),
        ]

    def draw(self) -> None:
        turn = self.turn
        roomy = self.has_class("wide") or not turn.step.show
        self.set_title(*self.title_line())
        self.panel("asked").show(Panel("", lambda width, _: asked(turn, width, roomy)))
        self.panel("told").show(Panel("", lambda width, _: told(turn, width, roomy)))
        board, tall = self.query_one(Board), self.has_class("tall")
        if self._shown == (turn, turn.open, tall, board.size):
            return
        self._shown = turn, turn.open, tall, board.size
        try:
            panels = figures(turn, tall)
        except InputError as error:
            panels = {"": prose("This step has a fault", printable(str(error)))}
        board.display = bool(panels)
        if panels and all(board.size):
            boxes, names = boxes_of(panels, *board.size), dict(zip(PLACES, panels, strict=False))
            board.show(
                {at: boxes[name] for at, name in names.items()}, lambda at: panels[names[at]]
            )

    def on_board_resized(self) -> None:
        self.redraw()

    def action_answer(self) -> None:
        turn = self.turn
        if not turn.open:
            self.action_go(1)
            return
        turn.submit(self.answer.take(turn))
        if turn.asks_birthday and turn.right:
            self.saved.remember_birthday(int(turn.birthday))
            self.turns = {self.position: turn}  # the others were set up for the old birthday
            self.record("read")
        self.record(*turn.events)
        if not turn.open:
            self.answer.offer(turn)
        self.redraw()

    def action_go(self, by: int) -> None:
        turn = self.turn
        if by > 0 and turn.open and turn.fact:
            self.record("skipped")
        elif by > 0 and not turn.open and not turn.fact:
            self.record("read")
        self.go_to(max(0, self.position + by))

    def go_to(self, position: int) -> None:
        self.position = position
        self.answer.offer(self.turn)
        self.redraw()

    def action_move(self, by: int) -> None:
        options = self.answer.options
        (options.action_cursor_down if by > 0 else options.action_cursor_up)()

    def action_tick(self) -> None:
        self.answer.ticked.action_select()

    def on_input_submitted(self) -> None:
        self.action_answer()

    def on_option_list_option_selected(self) -> None:
        self.action_answer()

    def action_hint(self) -> None:
        self.turn.ask_for_help()
        self.record(*self.turn.events)
        if not self.turn.open:
            self.answer.offer(self.turn)
        self.redraw()

    def action_explore(self) -> None:
        def explore(wanted: bool) -> None:
            if wanted:
                turn = self.turn
                turn.explored |= turn.open
                self.record(*turn.events)
                self.app.push_screen(Explorer(turn.scene.request, view=turn.scene.new_view()))

        if not self.exploring_counts():
            explore(True)
            return
        text = "The stepper may show the answer, so this question will count as an answer seen."
        entries = {"Answer first": False, "Explore anyway": True}
        self.app.push_screen(Menu("Explore before you answer?", entries, explore, text=text))


class LessonScreen(Player):
    def __init__(self, pack: Pack, lesson: Lesson, done: set[str]) -> None:
        unfinished = (at for at, step in enumerate(lesson.steps) if step.name not in done)
        super().__init__(next(unfinished, 0))
        self.pack, self.lesson, self.done = pack, lesson, done
        self._recorded = set[tuple[str, Event]]()

    def step_at(self, position: int) -> tuple[Lesson, Step]:
        return self.lesson, self.lesson.steps[position]

    def title_line(self) -> tuple[Text, Text]:
        dots = [DONE if step.name in self.done else TO_DO for step in self.lesson.steps]
        dots[self.position] = HERE
        number = self.pack.lessons.index(self.lesson) + 1
        place = f" {self.position + 1} of {len(self.lesson.steps)}"
        return line((f"Lesson {number}", "key"), f" · {self.lesson.title}"), line(*dots[:20], place)

    def record(self, *events: Event) -> None:
        step = self.turn.step.name
        if self.turn.step not in self.lesson.steps:  # it stands in for one with a fault
            return
        for event in events:
            if step not in self.done and (step, event) not in self._recorded:
                self._recorded.add((step, event))
                self.saved.record(self.pack.name, self.lesson, step, event)
        if outcome_of(events).is_done:
            self.done.add(step)

    def exploring_counts(self) -> bool:
        return super().exploring_counts() and self.turn.step.name not in self.done

    def go_to(self, position: int) -> None:
        if position < len(self.lesson.steps):
            super().go_to(position)
            return
        self.app.clear_notifications()
        notice = self.saved.standing(self.pack.name, self.lesson).notice()
        self.notify(notice, markup=False, timeout=8)
        self.action_back()
