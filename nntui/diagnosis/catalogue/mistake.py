"""One mistake: the rule of a `Program` that it swaps, and what to tell the student."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from nntui.datasets import Dataset
from nntui.methods.conformal.settings import ConformalSettings


@dataclass(frozen=True, eq=False)
class Mistake:
    id: str
    seen: int  # in how many public solutions; it orders explanations that fit equally well
    lesson: str
    does: str  # finishes "The code …"
    remedy: str
    swap: dict[str, Any]  # by rule; two mistakes with the same first rule exclude each other
    slip: str = ""  # what a lesson says to an answer that this mistake gives
    most: int = 5  # the most mistakes, with it, that a search tries together
    needs_vote: bool = False
    concerns: Callable[[Dataset], bool] = lambda dataset: True
    # Each mistake tried is one more chance of a match by luck, so some wait for a sign in the code.
    needs_sign: bool = False

    @property
    def rule(self) -> str:
        return next(iter(self.swap))

    def suits(self, method: ConformalSettings) -> bool:
        """Whether a program with these settings has the step that it spoils."""
        if self.needs_vote:
            return method.k > 1
        return {
            "operands": method.measure == "ratio",
            "edge_cases": method.measure in ("ratio", "same"),
            "own_distance": method.measure != "different",
            "distances": method.distance == "euclidean",
            "from_test": method.distance == "euclidean",
        }.get(self.rule, True)

    def form(self, rule: object, does: str, **changes: Any) -> "Mistake":
        """Another way to make the same mistake."""
        return replace(self, **{"swap": {self.rule: rule}, "does": does, **changes})


def has_signed_labels(dataset: Dataset) -> bool:
    return dataset.classes == ("-1", "1")
