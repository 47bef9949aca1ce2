import numpy as np
import pytest

from nntui.marking.all_cores import LEAST_EACH, mark_all
from nntui.marking.sheets import submission_of
from nntui.marking.verdicts import mark
from tests.students import common_mistakes, four_numbers


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")  # pytest's own threads
def test_workers_give_what_one_process_does():
    random = np.random.RandomState(0)
    rows = [four_numbers(2512, common_mistakes(random)) for _ in range(LEAST_EACH // 2)]
    rows[0] |= {"test_size": "0.999"}  # which cannot be split
    submissions = [submission_of(row) for row in rows]
    alone = [*map(mark, submissions)]
    assert alone[0].submission.problem and any(each.examples for each in alone)
    assert mark_all(submissions * 4) == alone * 4
