"""The results that the assignment asks for, and the marks that they earn."""

from collections.abc import Iterable
from typing import NamedTuple

from nntui.methods.conformal.experiment import COURSE_DATASETS


class Quantity(NamedTuple):
    """One of the results that the assignment asks for."""

    dataset: str
    k: int | None  # None for the average false p-value

    @property
    def column(self) -> str:
        return self.dataset + {None: "_false_p", 1: "_error"}.get(self.k, f"_error_k{self.k}")

    @property
    def what(self) -> str:
        usual = {None: "average false p-value", 1: "error rate"}
        return usual.get(self.k, f"{self.k}-NN error rate")

    @property
    def title(self) -> str:
        return f"{self.dataset} {self.what}"


DATASETS = COURSE_DATASETS

NUMBERS = tuple(Quantity(dataset, k) for k in (1, None, 3) for dataset in DATASETS)
NEAREST_NEIGHBOUR, CONFORMAL, THREE_NEIGHBOURS = 65, 35, 20


def mark_for(correct: Iterable[Quantity]) -> float:
    """Each part is shared among the data sets. Of the two options, the better one counts."""
    ks = [each.k for each in correct]
    option = max(CONFORMAL * ks.count(None), THREE_NEIGHBOURS * ks.count(3))
    return (NEAREST_NEIGHBOUR * ks.count(1) + option) / len(DATASETS)
