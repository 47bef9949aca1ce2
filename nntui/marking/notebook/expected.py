"""The right results on a notebook's own splits, against which a reading of it is checked."""

from collections.abc import Mapping

from nntui.assignment.quantities import Quantity
from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.mistakes import NO_MISTAKES
from nntui.diagnosis.program import Span
from nntui.diagnosis.working import Working
from nntui.marking.submission import Doubt


class Expected:
    """Only for the data sets whose split is known."""

    def __init__(self, assignment: Assignment, splits: Mapping[str, Stated | Doubt]) -> None:
        self._workings = {
            name: Working(assignment.datasets[name], split.setups()[0])
            for name, split in splits.items()
            if isinstance(split, Stated)
        }
        self.datasets = [*self._workings]
        self.numbers = [each for each in assignment.numbers if each.dataset in self._workings]

    def span(self, number: Quantity) -> Span:
        return self._workings[number.dataset].result(NO_MISTAKES, number.k)

    def sizes(self, dataset: str) -> tuple[int, int]:
        """Of the test set and the training set."""
        working = self._workings[dataset]
        train, test = working.setup.sizes(working.dataset)
        return test, train

    def is_count(self, claim: Claim, dataset: str) -> bool:
        """Whether it is a whole count of the test samples, as every error rate is."""
        return bool(claim.numerators(self.sizes(dataset)[0]))

    def agrees(self, claim: Claim, number: Quantity) -> bool:
        return claim.agrees(self.span(number))

    def is_right(self, claim: Claim, number: Quantity) -> bool:
        """It agrees, and has the digits for that to mean something."""
        return claim.verdict(number, self.span(number)) == "correct"
