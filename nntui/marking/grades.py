"""A submission's mark and feedback, once the marker's decisions are applied."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from nntui.assignment.quantities import Quantity
from nntui.assignment.scheme import Assignment
from nntui.marking.decisions import CREDIT, DONE, MARK, NO_MARKS, Decisions, Key, settled
from nntui.marking.feedback import feedback
from nntui.marking.submission import LIBRARY_ONLY, Flag
from nntui.marking.verdicts import Marked
from nntui.report.blocks import Block, Paragraph
from nntui.text import brief, listing, printable

State = Literal["decide", "look", "ready", "done"]
OUTDATED = "The files have changed since decisions were made, so these need another look."


@dataclass(frozen=True)
class Graded:
    marked: Marked  # with the numbers and the split that the marker settled on
    decisions: Decisions = field(default_factory=Decisions)

    @staticmethod
    def of(marked: Marked, decisions: Decisions) -> "Graded":
        return Graded(settled(marked, decisions), decisions)

    @property
    def assignment(self) -> Assignment:
        return self.marked.submission.assignment

    @cached_property
    def mark(self) -> float | None:
        """None while it waits for the marker."""
        return None if self.is_outdated or self.is_open else self.total

    @property
    def total(self) -> float:
        """The marks so far."""
        return round(sum(earned for _, earned, _ in self.parts()), 2)

    @property
    def is_outdated(self) -> bool:
        return self.decisions.are_outdated(self.marked.submission.digest)

    @property
    def is_outright(self) -> bool:
        return MARK in self.decisions.entries

    @property
    def is_open(self) -> bool:
        """Whether a number or a flag stands in the way of a mark."""
        return not self.is_outright and bool(self.unclear or self.withholding)

    @property
    def unclear(self) -> list[Quantity]:
        return self.marked.undecided([*filter(self.is_refused, self.marked.numbers)])

    def is_refused(self, number: Quantity) -> bool:
        return bool(self.decisions.get(Key("number", number.column)) == NO_MARKS)

    @property
    def withholding(self) -> list[Flag]:
        return [flag for flag in self.marked.submission.flags if flag.withholds]

    @property
    def open_flags(self) -> list[Flag]:
        """Those without a ruling. A mark that is set outright answers them all."""
        if self.is_outright:
            return []
        ruled = self.decisions.of("flag")
        return [flag for flag in self.marked.submission.flags if flag.name not in ruled]

    @cached_property
    def state(self) -> State:
        if self.mark is None:
            return "decide"
        if self.open_flags:  # a late submission can raise one on a student who was done
            return "look"
        if DONE in self.decisions.entries:
            return "done"
        lost = set(self.marked.asked) - set(self.marked.having("correct"))
        return "look" if lost else "ready"

    @property
    def attention(self) -> list[str]:
        """Why the marker should look at it, in a sentence each."""
        reasons = [OUTDATED] * self.is_outdated
        if not self.is_open:
            return reasons + [flag.fact for flag in self.open_flags]
        if problem := self.marked.submission.problem:  # a withholding flag says so already
            reasons += [] if self.withholding else [f"It could not be read: {problem}."]
        elif unclear := [number.title for number in self.unclear]:
            reasons.append(f"The {listing(unclear)} {'are' if unclear[1:] else 'is'} unclear.")
        flags = dict.fromkeys([*self.withholding, *self.open_flags])
        return reasons + [flag.fact for flag in flags]

    @property
    def extras(self) -> list[str]:
        return [name for name in self.assignment.extras if name in self.decisions.of("extra")]

    @property
    def comments(self) -> list[str]:
        return [printable(text) for text in self.decisions.of("comment")]

    @property
    def most_credit(self) -> float:
        """Credit for code makes up for marks that the numbers lost."""
        return max(round(self.assignment.full_marks - sum(self._earned().values()), 2), 0)

    @property
    def most(self) -> float:
        """The highest mark that the assignment allows."""
        return min(self.assignment.full_marks + self._most_extras, self.assignment.cap("total"))

    @property
    def _most_extras(self) -> float:
        return min(sum(self.assignment.extras.values()), self.assignment.cap("extras"))

    def _earned(self) -> dict[Quantity, float]:
        correct = [each for each in self.marked.having("correct") if not self.is_refused(each)]
        return self.assignment.counted({each: self.assignment.worth(each) for each in correct})

    def parts(self) -> list[tuple[str, float, float]]:
        """Each line of the mark: its name, the marks earned, and the most that it can earn.

        They add up to the mark. A cap is a line that takes marks away.
        """
        parts = self._uncapped_parts()
        caps = {"the cap on the total": self.assignment.cap("total")}
        if any(flag.name == LIBRARY_ONLY for flag in self.marked.submission.flags):
            caps["the cap on work that only calls a library"] = self.assignment.cap(LIBRARY_ONLY)
        name = min(caps, key=caps.__getitem__)
        excess = round(sum(earned for _, earned, _ in parts) - caps[name], 6)
        return [*parts, (name, -excess, 0)] if excess > 0 else parts

    def _uncapped_parts(self) -> list[tuple[str, float, float]]:
        assignment, earned = self.assignment, self._earned()
        if self.is_outright:
            return [("the marker's mark", self.decisions.get(MARK), self.most)]
        parts = [(n.title, earned.get(n, 0), assignment.worth(n)) for n in self.marked.asked]
        if credit := min(self.decisions.get(CREDIT) or 0, self.most_credit):
            parts.append(("credit for code", credit, self.most_credit))
        if extras := sum(assignment.extras[name] for name in self.extras):
            parts.append(("extras", min(extras, self._most_extras), self._most_extras))
        return parts

    def feedback(self) -> list[Block]:
        """All that the student gets, and nothing that is for the marker alone."""
        # Verdicts on what could not be read, or trusted, would contradict a mark given by hand.
        by_hand = self.is_outright and (self.marked.submission.problem or self.withholding)
        blocks: list[Block] = [] if by_hand else [*feedback(self.marked)]
        sentences = ["Your marker read your work and set the mark."] * self.is_outright
        refused = [number.title for number in self.marked.asked if self.is_refused(number)]
        if refused and not self.is_outright:
            sentences.append(f"Your marker gave no marks for the {listing(refused)}.")
        for name, earned, _ in self.parts():
            if name == "credit for code":
                sentences.append(f"Your code earns {brief(earned, 2)} in credit.")
            elif name == "extras":
                sentences.append(f"The extras earn {brief(earned, 2)}: {listing(self.extras)}.")
            elif earned < 0:
                sentences.append(f"The mark stops at {brief(self.total, 2)}, {name}.")
        return blocks + [Paragraph(text) for text in (" ".join(sentences), *self.comments) if text]
