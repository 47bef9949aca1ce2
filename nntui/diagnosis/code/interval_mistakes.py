"""The known ways to get an inductive interval wrong."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.engine.arrays import Floats
from nntui.engine.conformal.intervals import rank_of

Place = Callable[[float, int], float]  # from ε and c; 1 is the smallest score, and 1.5 is between
ASSIGNMENT_ROWS, ASSIGNMENT_EPSILONS = 99, (0.05, 0.2)


class IntervalRules(NamedTuple):
    """A program for intervals. The defaults are right."""

    score: Callable[[Floats], Floats] = np.abs  # of y − ŷ
    order: Callable[[Floats], Floats] = np.sort
    level: Callable[[float], float] = float  # what it takes for ε
    place: Place = rank_of
    shift: int = 0
    past_the_end: Callable[[Floats], float] = lambda scores: math.inf  # nan stands for an error

    def half_width(self, residuals: Floats, epsilon: float) -> float:
        scores = self.order(self.score(residuals))
        place = self.place(self.level(epsilon), len(scores)) + self.shift
        if place > len(scores):
            return self.past_the_end(scores)
        below, above = scores[math.floor(place) - 1], scores[math.ceil(place) - 1]
        return float(below + place % 1 * (above - below))


def _quantile(level: Place, method: Callable[[float], float] = float) -> Place:
    """As np.quantile, which spreads the levels 0 to 1 over the c − 1 gaps between the scores."""
    return lambda epsilon, c: method(level(epsilon, c) * (c - 1)) + 1


def _uncorrected(epsilon: float, c: int) -> float:
    return 1 - epsilon


def _k_over_c(epsilon: float, c: int) -> float:
    return rank_of(epsilon, c) / c


def _corrected(epsilon: float, c: int) -> float:
    return (1 - epsilon) * (c + 1) / c


def _tipped_at(*epsilons: float) -> Place:
    return lambda epsilon, c: rank_of(epsilon, c) + (c == ASSIGNMENT_ROWS and epsilon in epsilons)


def _mistake(name: str, does: str, remedy: str, **swap: object) -> Mistake:
    return Mistake(name, 0, "intervals", does, remedy, swap)


ROUND_FIRST = "Round away the error before you round up or down, as with round(x, 9)."
# fmt: off
_NO_PLUS_ONE = _mistake(
    "k_without_plus_one", "takes k = ⌈(1 − ε)c⌉",
    "The test sample is ranked with the c calibration samples, so k = ⌈(1 − ε)(c + 1)⌉. With a "
    "smaller k, the intervals miss more often than ε.",
    place=lambda epsilon, c: math.ceil((1 - epsilon) * c),
)
_INTERPOLATED = _mistake(
    "interpolated_quantile", "takes np.quantile or np.percentile of the scores at 1 − ε",
    "Those interpolate between two scores, and know nothing of the test sample. Sort the scores "
    "and take the k-th smallest, with k = ⌈(1 − ε)(c + 1)⌉.",
    place=_quantile(_uncorrected),
)
_OFF_BY_ONE = _mistake(
    "quantile_off_by_one",
    'takes the score after the k-th, as the index k does, or np.quantile at k/c with '
    'method="higher"',
    "np.quantile spreads its levels over the c − 1 gaps between the scores, so it can land one "
    "place from the k-th smallest. Sort the scores and take the index k − 1, with "
    "k = ⌈(1 − ε)(c + 1)⌉.",
    place=_quantile(_k_over_c, math.ceil),
)
_FLOOR = _mistake(
    "k_rounded_down", "rounds (1 − ε)(c + 1) down",
    "Round up: k = ⌈(1 − ε)(c + 1)⌉. int() and // round down, and then the intervals miss more "
    "often than ε.",
    place=lambda epsilon, c: math.floor((1 - epsilon) * (c + 1)),
)
_TIPPED = _mistake(
    "k_tipped_by_floats", "lets a rounding error in floats add 1 to k",
    "With 99 calibration rows, (1 − ε)(c + 1) is a whole number, so the least error tips it: "
    f"1 - 0.8 is 0.19999999999999996. {ROUND_FIRST}",
    place=_tipped_at(*ASSIGNMENT_EPSILONS),
)
_SIGNED = _mistake(
    "signed_residuals", "scores with y − ŷ, sign and all",
    "A prediction that is too high is as bad as one that is too low. The score is |y − ŷ|.",
    score=np.positive,
)
_WHOLE_LINE = (
    "With k > c, even the least p-value, 1/(c + 1), is above ε, so no y can be ruled out. Return "
    "the whole line, from -np.inf to np.inf."
)
MISTAKES = (
    _NO_PLUS_ONE,
    _INTERPOLATED,
    _INTERPOLATED.form(_quantile(_k_over_c), "interpolates a quantile of the scores at k/c"),
    _INTERPOLATED.form(
        _quantile(_corrected), "interpolates a quantile of the scores at (1 − ε)(c + 1)/c"
    ),
    _OFF_BY_ONE,
    _OFF_BY_ONE.form(
        _quantile(_corrected, math.ceil),
        'takes np.quantile at (1 − ε)(c + 1)/c with method="higher"',
    ),
    _OFF_BY_ONE.form(
        _quantile(_uncorrected, math.ceil), 'takes np.quantile at 1 − ε with method="higher"'
    ),
    _OFF_BY_ONE.form(
        _quantile(_uncorrected, math.floor), 'takes np.quantile at 1 − ε with method="lower"'
    ),
    _FLOOR,
    _FLOOR.form(
        lambda epsilon, c: math.floor((1 - epsilon) * c), "rounds (1 − ε)c down, with no + 1"
    ),
    _FLOOR.form(
        lambda epsilon, c: math.floor((1 - epsilon) * (c + 1)) + 1,
        "rounds (1 − ε)(c + 1) down and goes one further, as scores[int(…)] does",
        remedy="That is one too far when (1 − ε)(c + 1) is a whole number. Round it up to get k, "
        "and take the index k − 1.",
    ),
    _FLOOR.form(
        lambda epsilon, c: math.floor((1 - epsilon) * c) + 1,
        "takes the score at the index int((1 − ε)c)",
        remedy=_NO_PLUS_ONE.remedy,
    ),
    _mistake(
        "k_rounded_to_nearest", "rounds (1 − ε)(c + 1) to the nearest whole number",
        "Always round up: k = ⌈(1 − ε)(c + 1)⌉.",
        place=lambda epsilon, c: round((1 - epsilon) * (c + 1)),
    ),
    _TIPPED,
    *(_TIPPED.form(_tipped_at(each), _TIPPED.does) for each in ASSIGNMENT_EPSILONS),
    _mistake(
        "index_k", "takes the sorted score at the index k",
        "Python counts from 0, so the k-th smallest is at the index k − 1.",
        shift=1,
    ),
    _SIGNED,
    _SIGNED.form(np.negative, "scores with ŷ − y, sign and all"),
    _mistake(
        "squared_residuals", "scores with (y − ŷ)², and takes that as the half-width",
        "The half-width is in the units of y. The score is |y − ŷ|.",
        score=np.square,
    ),
    _mistake(
        "scores_not_sorted", "takes the k-th score without sorting",
        "Sort the scores from the smallest. np.sort and sorted return a new array or list, and "
        "leave the old one as it was.",
        order=np.asarray,
    ),
    _mistake(
        "epsilon_swapped", "has ε where 1 − ε belongs",
        "ε is the share of misses that is allowed, so a smaller ε gives a wider interval. If your "
        "function takes the confidence, check lambda y, p, t, epsilon: f(y, p, t, 1 - epsilon).",
        level=lambda epsilon: 1 - epsilon,
    ),
    _mistake(
        "epsilon_halved", "has ε/2 where ε belongs",
        "|y − ŷ| already covers both sides, so ε is not shared between them.",
        level=lambda epsilon: epsilon / 2,
    ),
    _mistake(
        "k_clamped", "takes the largest score when the rank is past the last one",
        f"{_WHOLE_LINE} The largest score is exceeded more often than ε.",
        past_the_end=lambda scores: float(scores[-1]),
    ),
    _mistake(
        "no_whole_line", "stops with an error when the rank is past the last score", _WHOLE_LINE,
        past_the_end=lambda scores: math.nan,
    ),
)
# fmt: on
