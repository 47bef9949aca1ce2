"""A result that was attempted and could not be read is never `missing`."""

import pytest

from nntui.marking.verdicts import mark
from tests.marking.notebook.test_choice import ERROR_CELL, P_CELL
from tests.marking.notebook.test_notebooks import FALSE_P, K3, START, read, verdicts
from tests.students import code, markdown


@pytest.mark.parametrize(
    ("cell", "numbers"),
    [
        (code("def conformity(x): return f(x)"), FALSE_P),
        (code("print('size', np.mean(s <= s[-1]))", "size 0.012"), FALSE_P),
        (code("g()", "the p-value that a lie gets is 1.2% for the flowers"), FALSE_P),
        (markdown("My p-values came to 0.012 and 0.064."), FALSE_P),
        (code("g()", "Ergebnis 0.012"), FALSE_P),
        (code("def f(x): return Counter(x).most_common(1)"), K3),
        (code("near = np.argsort(d)[:3]"), K3),
        (markdown("With three neighbours the flowers gave 5.3%."), K3),
    ],
)
def test_any_sign_of_an_attempt_leaves_it_to_the_marker(cell, numbers):
    given = verdicts(START, ERROR_CELL, cell)
    assert {given[each] for each in numbers} == {"unclear"}


def test_a_data_set_that_is_used_may_have_an_error_rate():
    assert verdicts(START, code("f()", "iris error 0.0263"))["ionosphere_error"] == "unclear"


def test_plans_and_titles_are_no_attempts():
    title = markdown("# 1.1 Conformal prediction\nI had no time for p-values or K=3.")
    todo = code("# TODO: k=3, by a vote")
    assert mark(read(title, START, ERROR_CELL, todo)).suggested_mark == 65


def test_a_vote_beside_p_values_that_were_read_withholds_nothing():
    vote = code("def vote(x): return np.bincount(x).argmax()")
    assert mark(read(START, vote, ERROR_CELL, P_CELL)).suggested_mark == 100
