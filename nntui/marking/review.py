"""A marker's way through a class: who is listed, who is shown, and what can be undone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.claims import Claim
from nntui.errors import InputError
from nntui.marking.book import Book, Changes
from nntui.marking.decisions import DONE, Entry, Key
from nntui.marking.grades import Graded
from nntui.marking.submission import Doubt
from nntui.marking.verdicts import Marked

STATES = ("decide", "look", "ready", "done")  # in the order of the list
EVERYONE = "everyone"
FILTERS: dict[str, Callable[[Graded], object]] = {
    EVERYONE: lambda each: True,
    "no mark yet": lambda each: each.mark is None,
    "needing attention": lambda each: needs_attention(each),
    "flagged": lambda each: each.marked.submission.flags or each.decisions.of("flag"),
    "a wrong number": lambda each: each.marked.having("wrong"),
    "not done": lambda each: each.state != "done",
    "done": lambda each: each.state == "done",
}
CHANGING_VERDICTS = ("number", "split", "flag")


class Stop(NamedTuple):
    """A number, or one of its candidates, at which the notebook can be opened."""

    number: Quantity
    claim: Claim | None
    candidate: int = 0  # from 1


class Step(NamedTuple):
    student: int
    before: Changes
    after: Changes


def needs_attention(graded: Graded) -> bool:
    return graded.state in ("decide", "look")


class Review:
    """Students are known by their place in `marks`."""

    def __init__(self, marks: Sequence[Marked], book: Book) -> None:
        self.marks, self.book = marks, book
        self.grades = [Graded.of(each, book.decisions(each.submission.id)) for each in marks]
        self.filter, self.search = EVERYONE, ""
        self.steps: list[Step] = []
        self.listed: list[int] = []
        self.student = self.stop_at = 0
        self.show(EVERYONE, "")

    @property
    def graded(self) -> Graded:
        return self.grades[self.student]

    @property
    def read(self) -> Marked:
        """The student as they were read, before any decision."""
        return self.marks[self.student]

    @property
    def absent(self) -> int:
        """How many students have decisions in the book, but are not in this run."""
        return len({*self.book.students} - {each.submission.id for each in self.marks})

    def show(self, filter: str, search: str) -> None:
        """List those who match. The order then holds still, whatever is decided."""
        found = [
            student
            for student, each in enumerate(self.grades)
            if FILTERS[filter](each) and search.casefold() in _words(each).casefold()
        ]
        if not found:
            raise InputError("No student matches.")
        self.filter, self.search = filter, search
        self.listed = sorted(found, key=lambda student: STATES.index(self.grades[student].state))
        self.go_to(self.listed[0])

    def go_to(self, student: int) -> None:
        if student not in self.listed:
            self.show(EVERYONE, "")
        self.student = student
        self._stop_at_first_problem()

    def go_to_row(self, row: int) -> None:
        self.go_to(self.listed[min(max(row, 0), len(self.listed) - 1)])

    @property
    def row(self) -> int:
        return self.listed.index(self.student)

    def go_to_next(self, wanted: Callable[[Graded], bool] = needs_attention) -> bool:
        onward = self.listed[self.row + 1 :] + self.listed[: self.row + 1]
        found = next((student for student in onward if wanted(self.grades[student])), None)
        if found is not None:
            self.go_to(found)
        return found is not None

    def stops(self) -> list[Stop]:
        marked, stops = self.graded.marked, []
        for number in marked.asked:
            each = marked.numbers[number]
            options = [Stop(number, claim, at) for at, claim in enumerate(each.candidates, 1)]
            stops += options or [Stop(number, each.claim)]
        return stops

    @property
    def stop(self) -> Stop:
        stops = self.stops()
        return stops[self.stop_at % len(stops)]

    def choose_number(self, index: int) -> None:
        asked = self.graded.marked.asked
        self.stop_at = [stop.number for stop in self.stops()].index(asked[index % len(asked)])

    def candidates(self, number: Quantity) -> tuple[Claim, ...]:
        read = self.read.submission.claims.get(number)
        return read.candidates if isinstance(read, Doubt) else ()

    def _stop_at_first_problem(self) -> None:
        graded, numbers = self.graded, [stop.number for stop in self.stops()]
        problems = [*graded.unclear, *graded.marked.having("wrong", "missing")]
        self.stop_at = next((numbers.index(each) for each in problems if each in numbers), 0)

    def decide(self, values: Mapping[Key, Any]) -> None:
        """Save first, so that the screen never shows what the book lacks. None withdraws."""
        graded, digest = self.graded, self.read.submission.digest
        after = {key: None if v is None else Entry(v, digest) for key, v in values.items()}
        before = {key: graded.decisions.entries.get(key) for key in after}
        if before == after:
            return
        number = self.stop.number
        self._record(self.student, after, before)
        self.steps.append(Step(self.student, before, after))
        numbers = [stop.number for stop in self.stops()]
        if self.graded.unclear or number not in numbers:
            self._stop_at_first_problem()
        else:
            self.stop_at = numbers.index(number)

    def toggle(self, key: Key) -> None:
        self.decide({key: None if self.graded.decisions.get(key) else True})

    def accept(self) -> None:
        self.decide({DONE: True})

    def undo(self) -> Key | None:
        """Take back the last decision, and go to its student."""
        if not self.steps:
            return None
        student, before, after = self.steps[-1]
        try:
            self._record(student, before, after)
        finally:  # a step that another marker has overridden would block all those before it
            entries = self.grades[student].decisions.entries
            if any(entries.get(key) != entry for key, entry in after.items()):
                self.steps.pop()
            self.go_to(student)
        return next(iter(after))

    def _record(self, student: int, changes: Changes, expected: Changes) -> None:
        try:
            self.book.record(self.marks[student].submission.id, changes, expected)
        finally:
            self._catch_up()

    def _catch_up(self) -> None:
        """Apply the book, which by now may hold another marker's decisions too."""
        for student, (read, old) in enumerate(zip(self.marks, self.grades, strict=True)):
            if (new := self.book.decisions(read.submission.id)) == old.decisions:
                continue
            alike = all(new.of(kind) == old.decisions.of(kind) for kind in CHANGING_VERDICTS)
            self.grades[student] = replace(old, decisions=new) if alike else Graded.of(read, new)


def _words(graded: Graded) -> str:
    """What a search looks through."""
    submission = graded.marked.submission
    return "\n".join(
        [
            submission.id,
            submission.folder,
            *(each.name for each in submission.files),
            *(str(setup.seed).zfill(4) for setup in graded.marked.setups.values()),
            *(f"{flag.name} {flag.fact}" for flag in submission.flags),
            *(mistake.id for stack in graded.marked.explanations for mistake in stack),
            *graded.comments,
        ]
    )
