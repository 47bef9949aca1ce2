"""A submission's mark and feedback, once the marker's decisions are applied."""

from dataclasses import dataclass

from nntui.marking.feedback import feedback
from nntui.marking.verdicts import Marked
from nntui.report.blocks import Block


@dataclass(frozen=True)
class Graded:
    marked: Marked  # with the numbers and the split that the marker settled on

    @property
    def mark(self) -> float | None:
        """None while it waits for the marker."""
        return self.marked.suggested_mark

    @property
    def attention(self) -> list[str]:
        """Why the marker should look at it, in a sentence each."""
        return [flag.fact for flag in self.marked.submission.flags]

    def parts(self) -> list[tuple[str, float, float]]:
        """Each line of the mark: its name, the marks earned, and the most that it can earn."""
        marked, worth = self.marked, self.marked.submission.assignment.worth
        return [
            (number.title, worth(number) * (number in marked.having("correct")), worth(number))
            for number in marked.asked
        ]

    def feedback(self) -> list[Block]:
        """All that the student gets, and nothing that is for the marker alone."""
        return [*feedback(self.marked)]
