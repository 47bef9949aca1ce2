"""The marker's screen: the class, one student's numbers, and their notebook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from nntui.errors import InputError
from nntui.marking import review_view
from nntui.marking.decisions import Key, stored
from nntui.marking.listing import Listing, Position
from nntui.marking.review import EVERYONE, Review, Stop
from nntui.plots.palette import DARK, LIGHT
from nntui.text import printable, shortened
from nntui.ui.keys import Hint
from nntui.ui.screens import review_dialogs as dialogs
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Dialog, Notice
from nntui.ui.widgets.class_table import ClassTable
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line
from nntui.views.panel import Body, Panel

TABLE_WIDTHS = {False: 26, True: 34}  # inside its box, by whether the screen is wide
WHEEL = 3  # lines
QUESTIONS: dict[str, Callable[[Review], Dialog[None]]] = {
    "number": dialogs.settle_number,
    "type": dialogs.type_number,
    "split": dialogs.correct_split,
    "credit": dialogs.give_credit,
    "extras": dialogs.tick_extras,
    "comment": dialogs.comment,
    "flag": dialogs.choose_flag,
    "mark": dialogs.set_mark,
    "filter": dialogs.choose_filter,
    "search": dialogs.search,
}


def _key(key: str, action: str, description: str, sign: str | None = None) -> Binding:
    """With priority, a key acts before the next is read, so typing ahead reaches its dialog."""
    return Binding(key, action, description, show=sign != "", key_display=sign, priority=True)


class ReviewScreen(BaseScreen):
    CSS_PATH = "review.tcss"
    BINDINGS = [
        _key("down", "step(1)", "Next student", "↑↓"),
        _key("up", "step(-1)", "Previous student", ""),
        _key("home", "go_to_row(0)", "First student", ""),
        _key("end", "last", "Last student", ""),
        _key("right", "turn(1)", "Next number or candidate", "←→"),
        _key("left", "turn(-1)", "Previous number or candidate", ""),
        _key("enter", "proceed", "Decide, or accept and go on"),
        _key("n", "next", "Next that needs attention"),
        _key("1", "pick(1)", "Pick that candidate", "1-9"),
        *(_key(str(at), f"pick({at})", f"Pick candidate {at}", "") for at in range(2, 10)),
        _key("t", "ask('type')", "Type the number"),
        _key("r", "ask('number')", "Rule on the number"),
        _key("s", "ask('split')", "Correct the seed or split"),
        _key("g", "find_split", "Go to the seed or split"),
        _key("c", "ask('credit')", "Give credit for code"),
        _key("x", "ask('extras')", "Tick the extras"),
        _key("b", "ask('comment')", "Comment, from the bank"),
        _key("f", "ask('flag')", "Confirm or lift a flag"),
        _key("m", "ask('mark')", "Set the mark outright"),
        _key("u", "undo", "Undo"),
        _key("v", "ask('filter')", "Filter the class"),
        _key("slash", "ask('search')", "Search the class", "/"),
        _key("tab", "swap", "Notebook, feedback, details"),
        _key("z", "zoom", "Fill the screen with it"),
        _key("pagedown,space", "turn_page(1)", "Scroll it; PgUp goes back", "space"),
        _key("j", "scroll(1)", "Scroll it by a line", "j k"),
        _key("k", "scroll(-1)", "Scroll it back by a line", ""),
    ]
    about = (
        "⏎ asks what is still open about a student; when nothing is, it accepts them and goes on. "
        "Every decision is saved at once, and a * shows yours. A number is ✓ correct, ✗ wrong, "
        "? unclear or · missing."
    )
    PAGES = ("notebook", "feedback", "details")

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review, self.page = review, self.PAGES[0]
        self._listing = Listing({}, DARK)
        self._opened_at: tuple[int, Stop] | None = None
        self._top: Position | None = None  # None until the marker scrolls
        self._split_row = 0  # the last that was gone to

    def body(self) -> ComposeResult:
        with Horizontal(id="review"):
            yield ClassTable()
            with Vertical():
                with Horizontal(id="verdicts"):
                    yield PanelView(id="student", classes="boxed")
                    yield PanelView(id="beside", classes="boxed")
                yield PanelView(id="reading", classes="boxed")

    def hints(self) -> list[Hint]:
        graded, stop = self.review.graded, self.review.stop
        waits = graded.is_open or graded.open_flags
        following = self.PAGES[(self.PAGES.index(self.page) + 1) % len(self.PAGES)]
        return [
            Hint("decide" if waits else "accept", "proceed"),
            *[Hint("pick", "pick(1)")] * bool(stop.candidate),
            Hint("next", "next"),
            Hint("number", "turn(1)", 2),
            Hint("type", "ask('type')", 3),
            Hint("seed", "ask('split')", 3),
            Hint("credit", "ask('credit')", 1),
            Hint("extras", "ask('extras')", 1),
            Hint("comment", "ask('comment')", 1),
            Hint("mark", "ask('mark')", 4),
            Hint("undo", "undo", 2),
            Hint("search", "ask('search')", 5),
            Hint(following, "swap"),
        ]

    def draw(self) -> None:
        review, graded = self.review, self.review.graded
        table = self.query_one(ClassTable)
        grades = [review.grades[student] for student in review.listed]
        table.show(grades, review.row, TABLE_WIDTHS[self.has_class("wide")])
        table.border_title = "Class" if review.filter == EVERYONE else review.filter.capitalize()
        table.border_subtitle = f"{review.row + 1} of {len(grades)}"
        student = review_view.student_panel(graded, review.read.submission.flags, review.stop)
        feedback = review_view.feedback_panel(graded)
        self.panel("student").show(student)
        self.panel("beside").show(feedback)
        pages = {"feedback": feedback, "details": student}
        self.set_class(self.page == "details", "details")
        self.panel("reading").show(pages.get(self.page) or self._notebook())
        where = f"“{review.search}”" if review.search else review.book.path.name
        title = line(("Review", "key"), f" · {printable(where)}")
        self.set_title(title, review_view.tally(review.grades))

    def _follow(self) -> None:
        """Bring the notebook to the student and the number that are chosen."""
        notebooks = self.review.read.submission.notebooks
        palette = DARK if self.app.current_theme.dark else LIGHT
        if self._listing.notebooks is not notebooks or self._listing.palette is not palette:
            self._listing = Listing(notebooks, palette)
        if (place := (self.review.student, self.review.stop)) != self._opened_at:
            self._opened_at, self._top, self._split_row = place, None, 0

    def _notebook(self) -> Panel:
        self._follow()
        listing, top, claim = self._listing, self._top, self.review.stop.claim
        if not listing.rows:
            return review_view.files_panel(self.review.read.submission)

        def body(width: int, height: int) -> Body:
            start = top or listing.opening(claim, width, height)
            return listing.window(start, claim, width, height)

        return Panel(shortened(printable(", ".join(listing.notebooks)), 44), body)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if event.widget is self.panel("reading"):
            self.action_scroll(WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if event.widget is self.panel("reading"):
            self.action_scroll(-WHEEL)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A failure to save must be dismissed, so that it cannot be missed."""
        try:
            yield
        except InputError as error:
            reason = line((printable(str(error)), "bad"))
            self.app.bell()
            self.app.push_screen(NotSaved("NOT SAVED", reason, "", "That decision was not made."))
        self.redraw()

    def action_step(self, by: int) -> None:
        self.action_go_to_row(self.review.row + by)

    def action_last(self) -> None:
        self.action_go_to_row(len(self.review.listed))

    def action_go_to_row(self, row: int) -> None:
        self.review.go_to_row(row)
        self.redraw()

    def action_turn(self, by: int) -> None:
        self.review.stop_at += by
        self.redraw()

    def action_choose_number(self, index: int) -> None:
        self.review.choose_number(index)
        self.redraw()

    def action_next(self) -> None:
        if not self.review.go_to_next():
            self.say("No one in this list needs attention. Press q for the way on.")
            self.review.go_to_next(lambda each: each.state != "done")
        self.redraw()

    def action_proceed(self) -> None:
        if question := dialogs.first_open(self.review):
            self.app.push_screen(question)
            return
        with self.saving():
            self.review.accept()
            self.action_next()

    def action_pick(self, at: int) -> None:
        number = self.review.stop.number
        if at > len(candidates := self.review.candidates(number)):
            self.say(f"The {number.title} has no candidate {at}. Press t to type it.")
            return
        with self.saving():
            self.review.decide({Key("number", number.column): stored(candidates[at - 1])})

    def action_ask(self, question: str) -> None:
        if question == "flag" and not self.review.read.submission.flags:
            self.say("This student has no flag.")
        elif question == "extras" and not self.review.graded.assignment.extras:
            self.say("This assignment has no extras.")
        else:
            self.app.push_screen(QUESTIONS[question](self.review))

    def action_undo(self) -> None:
        with self.saving():
            key = self.review.undo()
            what = key and printable(" ".join(key).strip())
            self.say(f"Undone: {what}." if key else "There is nothing to undo.")

    def action_swap(self) -> None:
        self.page = self.PAGES[(self.PAGES.index(self.page) + 1) % len(self.PAGES)]
        self.redraw()

    def action_find_split(self) -> None:
        self._follow()
        if not (rows := self._listing.splits()):
            self.say("No line of code names a seed or a split.")
            return
        self._split_row = next((row for row in rows if row > self._split_row), rows[0])
        self._top, self.page = Position(self._split_row - 1), "notebook"
        self.redraw()

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")

    def action_back(self) -> None:
        student = self.review.student
        if self.has_class("zoomed"):
            self.action_zoom()
        elif self.review.search or self.review.filter != EVERYONE:
            self.review.show(EVERYONE, "")
            self.review.go_to(student)
            self.redraw()

    def action_turn_page(self, direction: int) -> None:
        self.action_scroll(direction * max(self.panel("reading").size.height - 2, 1))

    def action_scroll(self, by: int) -> None:
        self._follow()
        panel, listing = self.panel("reading"), self._listing
        if self.page != "notebook" or not listing.rows:
            panel.scroll_relative(y=by, animate=False)
            return
        width, height = panel.scrollable_size
        top = self._top or listing.opening(self.review.stop.claim, width, height)
        self._top = listing.scrolled(top, by, width, height)
        self.redraw()


class NotSaved(Notice, inherit_bindings=False):
    """Enter leaves it open, since a marker presses that again and again."""

    BINDINGS = [Binding("escape", "close", "Close")]
