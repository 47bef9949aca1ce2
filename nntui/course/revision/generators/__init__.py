"""Each generator draws the numbers for the question of its name, or raises `UnfitError`."""

from collections.abc import Callable

from nntui.course.revision.example import Example, Random
from nntui.course.revision.generators import (
    by_hand,
    given_p_values,
    learners,
    neighbours,
    regression,
)

GENERATORS: dict[str, Callable[[Random], Example]] = {
    each.__name__: each
    for module in (neighbours, by_hand, given_p_values, learners, regression)
    for each in module.GENERATORS
}
