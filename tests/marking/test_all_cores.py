import zipfile

import numpy as np
import pytest

from nntui.assignment.file import default_assignment
from nntui.marking import all_cores
from nntui.marking.whole_class import whole_class
from tests.students import common_mistakes, four_numbers, notebook_claiming, write_claims


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")  # pytest's own threads
def test_workers_give_what_one_process_does(tmp_path, monkeypatch):
    random = np.random.RandomState(0)
    rows = [four_numbers(seed, common_mistakes(random)) for seed in range(101, 113)]
    with zipfile.ZipFile(tmp_path / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for at, row in enumerate(rows):
            archive.writestr(f"{'group/' * (at < 2)}s{at}/NN.ipynb", notebook_claiming(row))
        archive.writestr("group/list.txt", "nobody's, which shows only once the group is read")
    table = write_claims(tmp_path / "late.csv", [rows[0] | {"id": "late", "test_size": "0.999"}])
    paths, assignment = [tmp_path / "class.zip", table], default_assignment()
    alone = whole_class(paths, assignment)
    assert len(alone.marks) == 13 and len(alone.passed_over) == 1
    assert alone.marks[-1].submission.problem and any(each.examples for each in alone.marks)

    monkeypatch.setattr(all_cores, "LEAST_EACH", 1)
    monkeypatch.setattr(all_cores.os, "sched_getaffinity", lambda _: range(3), raising=False)
    together = whole_class(paths, assignment)
    assert together == alone
    assert all(each.submission.assignment is assignment for each in together.marks)
