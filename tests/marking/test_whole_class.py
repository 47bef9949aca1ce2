"""One student is one row, whatever they sent, and every file is accounted for."""

import io
import json
import random
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from nntui.assignment.file import default_assignment
from nntui.marking import entries
from nntui.marking.similarity import near_identical
from nntui.marking.whole_class import whole_class
from tests.students import SOLUTION, four_numbers, notebook, notebook_claiming

CASES = Path(__file__).with_name("cases")
GOOD, OTHER = (notebook_claiming(four_numbers(seed)) for seed in (2512, 1101))
WRONG = notebook_claiming(four_numbers(2512) | {"iris_error": "0.5000"})
TITLE, CODE, IRIS, IONOSPHERE = json.loads(GOOD)["cells"]
PARTS = notebook(TITLE, CODE, IRIS), notebook(CODE, IONOSPHERE)
EXPORT = (CASES / "export-lab.html").read_bytes()
ANN = "Ann Lee_1_assignsubmission_file"


def zipped(files, day=1):
    """A file's content may come with its own day."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            data, saved = each if isinstance(each, tuple) else (each, day)
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, saved, 0, 0, 0)), data)
    return content.getvalue()


@pytest.fixture
def download(tmp_path):
    def write(files, name="all.zip", day=1):
        (tmp_path / name).write_bytes(zipped(files, day))
        return tmp_path / name

    return write


@pytest.fixture
def ann(download):
    def mark(files):
        path = download({f"{ANN}/{name}": each for name, each in files.items()})
        (marked,) = marked_class(path)
        return marked.suggested_mark, flags(marked), dict(marked.submission.files)

    return mark


def marked_class(*paths, **options):
    return whole_class(paths, default_assignment(), **options).marks


def marks(*paths):
    return {each.submission.id: each.suggested_mark for each in marked_class(*paths)}


def flags(marked):
    return [each.name for each in marked.submission.flags]


@pytest.mark.parametrize(
    ("name", "students"), [("lost-students", 4), ("two-notebooks", 1), ("nested", 1)]
)
def test_nobody_is_lost_or_split(name, students):
    assert [*marks(CASES / f"{name}.zip").values()] == [100] * students


@pytest.mark.parametrize(
    ("layout", "folder"), [("{}/{}", ""), ("{}_/{}", "_"), ("{}_{}", ""), ("A1/{}/work/{}", "")]
)
def test_moodles_layouts(download, layout, folder):
    twin = ANN.replace("_1_", "_22_")
    files = {(ANN, "a.ipynb"): PARTS[0], (ANN, "b.ipynb"): PARTS[1], (twin, "a.ipynb"): OTHER}
    found = marked_class(download({layout.format(*name): each for name, each in files.items()}))
    assert [(m.submission.id, m.submission.participant, m.submission.folder) for m in found] == [
        ("Ann Lee_1", "1", ANN + folder),
        ("Ann Lee_22", "22", twin + folder),
    ]
    assert [each.suggested_mark for each in found] == [100, 100]


def test_a_students_files_named_one_by_one(download, tmp_path):
    path = download({f"{ANN}/a.ipynb": PARTS[0], f"{ANN}/b.ipynb": PARTS[1]})
    zipfile.ZipFile(path).extractall(tmp_path)
    assert marks(*(tmp_path / ANN).iterdir()) == marks(tmp_path / ANN) == {"Ann Lee_1": 100}


def test_a_checkpoint_counts_only_when_nothing_else_is_there(ann):
    checkpoint = ".ipynb_checkpoints/NN-checkpoint.ipynb"
    assert ann({"NN.ipynb": GOOD, checkpoint: WRONG})[:2] == (100, [])
    assert ann({checkpoint: GOOD}) == (100, ["checkpoint_only"], {checkpoint: "read"})
    assert ann({"NN.ipynb": b"{", checkpoint: GOOD})[0] is None


@pytest.mark.parametrize("name", ["NN.pdf", "NN.py", "photo.jpg", "page.html", ".DS_Store"])
def test_no_notebook_gives_a_row_and_no_mark(ann, name):
    mark, names, files = ann({name: b"text"})
    assert (mark, names, [*files]) == (None, ["no_notebook"], [name])


@pytest.mark.parametrize("name", ["b.ipynb", "b.zip", "b.rar"])
def test_a_damaged_file_beside_a_good_one_withholds_the_mark(ann, name):
    mark, names, files = ann({"a.ipynb": GOOD, name: b"{"})
    assert (mark, names, files["a.ipynb"]) == (None, ["unreadable"], "read")
    assert files[name].startswith("not read: ")


def test_a_result_may_be_in_a_report(ann):
    assert ann({"NN.ipynb": PARTS[0], "report.pdf": b""})[:2] == (None, ["unread_document"])
    assert ann({"NN.ipynb": PARTS[0], "NN.pdf": b""})[0] == 50
    assert ann({"NN.ipynb": GOOD, "report.pdf": b""})[0] == 100


def test_an_export_is_read_unless_its_notebook_says_as_much(ann):
    source = (CASES / "export.json").read_bytes()
    cleared = notebook(*(cell | {"outputs": []} for cell in json.loads(source)["cells"]))
    assert ann({"a.html": EXPORT})[2] == {"a.html": "read"}
    assert ann({"a.html": EXPORT, "a.ipynb": source})[2]["a.html"] == "an export of a.ipynb"
    assert ann({"a.html": EXPORT, "a.ipynb": cleared})[2] == {
        "a.html": "read",
        "a.ipynb": "it has no outputs, and a.html has",
    }


def test_zips_inside_zips_are_bounded(ann, monkeypatch):
    content = zipped({"NN.ipynb": GOOD})
    for _ in range(entries.DEEPEST - 1):
        content = zipped({"in.zip": content})
    assert ann({"in.zip": content})[0] == 100
    assert ann({"in.zip": zipped({"in.zip": content})})[:2] == (None, ["unreadable"])
    monkeypatch.setattr(entries, "MOST_INNER_FILES", 2)
    assert "holds more" in ann({"in.zip": zipped(dict.fromkeys("abc", b""))})[2]["in.zip"]


def test_a_newer_copy_replaces_an_older(ann):
    mark, names, files = ann({"NN.ipynb": (WRONG, 1), "NN (1).ipynb": (GOOD, 2)})
    assert (mark, names) == (100, ["resubmitted"])
    assert files["NN.ipynb"] == "an older copy of NN (1).ipynb"
    assert ann({"NN.ipynb": WRONG, "NN (1).ipynb": GOOD})[0] is None
    assert ann({"NN.ipynb": (PARTS[0], 1), "NN (1).ipynb": (PARTS[1], 2)})[0] == 100


@pytest.mark.parametrize("folder", [ANN, "ann"])
def test_a_student_in_two_downloads(download, folder):
    bob = {"Bob_2_assignsubmission_file/NN.ipynb" if folder == ANN else "bob/NN.ipynb": OTHER}
    early = download({f"{folder}/NN.ipynb": WRONG} | bob, "early.zip", day=1)
    late = download({f"{folder}/NN.ipynb": GOOD} | bob, "late.zip", day=2)
    for paths in ((early, late), (late, early)):
        first, second = marked_class(*paths)
        assert (first.suggested_mark, second.suggested_mark) == (100, 100)
        assert f"{late} was marked" in first.submission.flags[0].fact
        assert "resubmitted" not in flags(second)
        assert len(first.submission.files) == 2


def test_lone_notebooks_with_one_name_are_different_students(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "NN.ipynb").write_bytes(GOOD)
    assert [*marks(tmp_path / "a/NN.ipynb", tmp_path / "b")] == ["NN", "NN (2)"]


def test_folders_without_moodles_names(download):
    files = {
        "ann/one.ipynb": PARTS[0],
        "ann/two.ipynb": PARTS[1],
        "bob/NN.ipynb": OTHER,
        "cy/NN.pdf": b"",
        "di.ipynb": GOOD,
        "di.pdf": b"",
        "ed.zip": zipped({"one.ipynb": PARTS[0], "two.ipynb": PARTS[1]}),
        "late/fay.ipynb": GOOD,
        "late/gus.ipynb": OTHER,
        "twins/hal.ipynb": GOOD,
        "twins/ida.ipynb": GOOD,
        "data/ionosphere.txt": b"",
    }
    path = download({f"A1/{name}": each for name, each in files.items()} | {"notes.txt": b""})
    ids = ["ann", "bob/NN", "di", "ed", "late/fay", "late/gus", "twins/hal", "twins/ida"]
    assert marks(path) == {f"A1/{id}": 100 for id in ids} | {"A1/cy": None}
    found, passed_over = whole_class([path], default_assignment())
    assert [Path(each.name).name for each in passed_over] == ["notes.txt", "ionosphere.txt"]
    assert sum(len(each.submission.files) for each in found) == 12


@pytest.mark.parametrize(
    ("name", "rows"), [("ann.ipynb", 2), ("ann/NN.ipynb", 1), (f"{ANN}/NN.ipynb", 1)]
)
def test_a_loose_pdf_is_a_student_only_among_loose_files(download, name, rows):
    path = download({name: GOOD, "bob.pdf": b""})
    found, passed_over = whole_class([path], default_assignment())
    assert (len(found), len(passed_over)) == (rows, 2 - rows)


def test_a_folder_can_be_one_students(download):
    path = download({"one.ipynb": PARTS[0], "two.ipynb": PARTS[1]})
    assert [each.suggested_mark for each in marked_class(path, one_student=True)] == [100]


def test_the_digest_follows_the_contents_alone(download, tmp_path):
    def digest(path):
        return marked_class(path)[0].submission.digest

    files = {f"{ANN}/NN.ipynb": GOOD, f"{ANN}/NN.pdf": b"1"}
    first = digest(download(files))
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path / "all")
    (tmp_path / "all" / ANN / ".DS_Store").write_text("x")
    assert digest(tmp_path / "all") == digest(download(files, day=9)) == first
    assert digest(download({f"{ANN}_w.zip": zipped({"NN.ipynb": GOOD, "NN.pdf": b"1"})})) == first
    assert digest(download(files | {f"{ANN}/NN.ipynb": WRONG})) != first
    assert digest(download(files | {f"{ANN}/NN.pdf": b"2"})) != first


def test_a_seed_that_is_no_birthday_keeps_its_mark(download):
    path = download({"a.ipynb": notebook_claiming(four_numbers(42))})
    (marked,) = marked_class(path)
    assert (marked.suggested_mark, flags(marked)) == (100, ["seed_not_birthday"])
    (marked,) = whole_class([path], replace(default_assignment(), birthdays=False)).marks
    assert flags(marked) == []


def test_near_identical_notebooks_keep_their_marks(download):
    renamed = OTHER.replace(b"distances", b"d").replace(b"found", b"alphas")
    first, second = marked_class(download({"a.ipynb": GOOD, "b.ipynb": renamed}))
    assert (first.suggested_mark, flags(second)) == (100, ["near_identical"])
    assert "that of b (100%)" in first.submission.flags[0].fact


def program(seed, lines=25):
    choose = random.Random(seed).choice
    terms = ["a", "a[i]", "f(a)", "len(a)", "a.sum()", "a[:, 1]", "np.min(a)", "(a, b)", "-1"]
    return "".join(
        f"a = {choose(terms)} {choose('+-*/<')} {choose(terms)} {choose('+-*/<')} {choose(terms)}\n"
        for _ in range(lines)
    )


@pytest.mark.parametrize("size", [10, 300])
def test_copies_are_found_and_starter_code_is_not(size):
    codes = [SOLUTION * 3 + program(seed) for seed in range(size)] + [SOLUTION * 3] * 2
    codes[7] = re.sub(r"\ba\b", "mine", codes[2]).replace("\n", "  # mine\n\n") + program(-1, 1)
    assert {at: [*others] for at, others in near_identical(codes).items()} == {2: [7], 7: [2]}


def test_each_of_many_copies_is_found():
    codes = [program(0)] * 30 + [program(seed) for seed in range(1, 100)]
    assert sorted(near_identical(codes)) == [*range(30)]
