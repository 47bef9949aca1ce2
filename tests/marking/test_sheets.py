"""Every row of a table of claims is a student, or is listed with the reason why not."""

from pathlib import Path

import pytest

from nntui.assignment.file import default_assignment, load_assignment
from nntui.errors import InputError
from nntui.marking.sheets import read_sheet
from nntui.marking.whole_class import whole_class

CASES = Path(__file__).with_name("cases")
HEADER, RIGHT = "id,seed,iris_error,ionosphere_error\n", ",2512,1/38,12/88\n"


def marks(*paths):
    found = whole_class(paths, default_assignment()).marks
    return {each.submission.id: each.suggested_mark for each in found}


@pytest.fixture
def table(tmp_path):
    def write(text, name="t.csv"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_odd_ids(table):
    assert marks(CASES / "odd-ids.csv") == dict.fromkeys(["Lee", "Sum", "#1042", "Mean"], 100)
    ids = ["total", "-", "# 7", "seed", "NA", "#N/A", "average"]
    assert marks(table(HEADER + RIGHT.join([*ids, ""]))) == dict.fromkeys(ids, 65)


def test_rows_with_one_id_are_kept_apart(table):
    path = table(HEADER + RIGHT.join(["a", "a", "A", "a (2)", ""]))
    assert [*marks(path)] == ["a", "a (3)", "A (4)", "a (2)"]
    flags = whole_class([path], default_assignment()).marks[1].submission.flags
    assert [(each.name, "line 3" in each.fact) for each in flags] == [("same_id", True)]


def test_one_participant_twice_in_a_table_gets_no_mark(table):
    assert [*marks(table(HEADER + f"Participant 7{RIGHT}" * 2)).values()] == [None, None]


def test_all_that_is_no_student_is_listed(table):
    text = f"Marks\n{HEADER[:-1]},iono_p\n,,%,%\na{RIGHT}# late, but excused\nb{RIGHT}"
    path = table(text + "Total,5024,0.05,0.27\nMean,,0.03,0.14\n")
    rows, others = read_sheet(path, default_assignment())
    assert [each.id for each in rows] == ["a", "b"]
    assert {each.name.removeprefix(f"{path}, "): each.use for each in others} == {
        "column iono_p": "not a column of this assignment",
        "line 1": "above the header",
        "line 3": "it has no id and no number",
        "line 5": "a comment",
        "line 7": "a row of totals",
        "line 8": "a row of totals",
    }


def test_a_stray_quote_is_refused_with_its_line(table):
    with pytest.raises(InputError, match="line 2: a quote"):
        marks(CASES / "stray-quotes.csv")
    with pytest.raises(InputError, match="line 3: a quote"):
        marks(table(f'{HEADER}a{RIGHT}"b{RIGHT}c{RIGHT}d"{RIGHT}'))


def test_error_cells_and_empty_rows_get_no_mark(table):
    assert marks(CASES / "error-cells.xlsx")["d"] is None
    path = table(f"{HEADER}a,2512,1/38,#N/A\nb,2512,1/38,#REF!\nc,2512,,\nd,#VALUE!,1/38,\n")
    assert marks(path) == dict.fromkeys("abcd")


def test_the_columns_and_the_method_follow_the_assignment(table):
    text = 'format_version = 1\ntitle = "A"\ndatasets = ["wine"]\n[marks]\nfalse_p = 40\n'
    assignment = load_assignment(table(text + '[settings]\nmeasure = "difference"\n', "a.toml"))
    assert assignment.columns == ("wine_false_p",)
    (row,), _ = read_sheet(table("ID,Seed,Wine false p\na,7,0.1234\n"), assignment)
    assert [number.column for number in row.claims] == ["wine_false_p"]
    assert (row.assignment, row.splits["wine"].method) == (assignment, assignment.method)


def test_a_rows_digest_follows_its_values_and_not_its_place(table):
    def digest(text):
        return read_sheet(table(HEADER + text), default_assignment())[0][-1].digest

    assert digest(f"a{RIGHT}") == digest(f"b{RIGHT}a{RIGHT}") != digest("a,2512,2/38,12/88\n")
