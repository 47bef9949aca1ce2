"""How a step went, worked out from what happened on it, and how far a lesson has come."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple

from nntui.course.lesson import Lesson
from nntui.text import counted

# Progress files hold these words. `finished` is all that format 1 knew of a step.
Event = Literal["wrong", "hint", "explored", "skipped", "read", "right", "shown", "finished"]


class Outcome(StrEnum):
    """Records hold these words."""

    FIRST_TIME = "right first time"
    AFTER_WRONG = "right after wrong answers"
    WITH_HINT = "right with the hint"
    EXPLORED = "right after exploring"
    SHOWN = "answer shown"
    READ = "read"
    UNKNOWN = "outcome unknown"
    SKIPPED = "skipped"
    LEFT_OPEN = "left open"
    NOT_STARTED = "not started"

    @property
    def is_done(self) -> bool:
        return self not in (Outcome.SKIPPED, Outcome.LEFT_OPEN, Outcome.NOT_STARTED)

    @property
    def is_attempt(self) -> bool:
        """Whether it says anything about how hard a question is."""
        return self not in (Outcome.READ, Outcome.UNKNOWN, Outcome.NOT_STARTED)


_ENDINGS = {"read": Outcome.READ, "shown": Outcome.SHOWN, "finished": Outcome.UNKNOWN}
_HELP = {"explored": Outcome.EXPLORED, "hint": Outcome.WITH_HINT, "wrong": Outcome.AFTER_WRONG}


def outcome_of(events: Iterable[str]) -> Outcome:
    """The first event that ends the step settles it, so a second go changes nothing."""
    before = set[str]()
    for event in events:
        if event == "right":
            return next((_HELP[each] for each in _HELP if each in before), Outcome.FIRST_TIME)
        if event in _ENDINGS:
            return _ENDINGS[event]
        before.add(event)
    if "skipped" in before:
        return Outcome.SKIPPED
    return Outcome.LEFT_OPEN if before else Outcome.NOT_STARTED


class Standing(NamedTuple):
    """Where a student stands in one lesson."""

    lesson: Lesson
    outcomes: dict[str, Outcome]  # for each step, by its name

    @property
    def done(self) -> set[str]:
        return {step for step, outcome in self.outcomes.items() if outcome.is_done}

    @property
    def left(self) -> int:
        """Steps that were added later do not reopen a lesson that was finished without them."""
        undone = [step for step in self.lesson.steps if not self.outcomes[step.name].is_done]
        unmet = (each.added and self.outcomes[each.name] == Outcome.NOT_STARTED for each in undone)
        return 0 if all(unmet) else len(undone)

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(self.outcomes.values())

    @property
    def answers_seen(self) -> int:
        return self.counts[Outcome.SHOWN] + self.counts[Outcome.EXPLORED]

    @property
    def is_started(self) -> bool:
        return self.counts[Outcome.NOT_STARTED] < len(self.outcomes)

    @property
    def is_finished(self) -> bool:
        """Every step is done, and every answer was the student's own."""
        return not self.left and not self.answers_seen

    def score(self) -> str:
        """A few words for the list of lessons."""
        counts = self.counts
        if self.answers_seen:
            return f"{counted(self.answers_seen, 'answer')} seen"
        if counts[Outcome.SKIPPED]:
            return f"{counts[Outcome.SKIPPED]} skipped"
        if answered := sum(counts[each] for each in counts if each.is_attempt and each.is_done):
            return f"{counts[Outcome.FIRST_TIME]} of {answered} first time"
        return Outcome.UNKNOWN if counts[Outcome.UNKNOWN] else ""

    def notice(self) -> str:
        """What the student is told after the last step."""
        counts = self.counts
        tally = ", ".join(
            f"{each}: {counts[each]}" for each in Outcome if counts[each] and each != Outcome.READ
        )
        state = "Finished" if self.is_finished else "Not finished"
        again = " To start it afresh, choose it and press r." * bool(self.answers_seen)
        title = self.lesson.title.rstrip(".")
        return f"{state}: {title}.{f' {tally.capitalize()}.' * bool(tally)}{again}"
