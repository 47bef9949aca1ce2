"""ARFF, workbooks, quotes and thousands."""

import openpyxl
import pytest

from nntui import datasets
from nntui.datasets.reader.tables import read_cells
from nntui.errors import InputError
from tests.datasets.test_data_files import load
from tests.datasets.test_label_column import FILES

ARFF = (
    "@relation r\n@attribute 1 real\n@attribute 'b c' real\n@attribute k {no,'it\\'s, so'}\n@data\n"
)


def test_arff():
    dataset = datasets.load(str(FILES / "small.arff"))
    assert (len(dataset), dataset.classes) == (24, ("oak", "wild ash"))
    assert dataset.feature_names == ("length", "leaf width")


def test_sparse_rows_escapes_and_comments_in_arff():
    dataset = load(ARFF + "1.5, 2 ,'it\\'s, so' % odd\n% none\n{1 7}\n{0 3, 2 \"it's, so\"}\n")
    assert dataset.features.tolist() == [[1.5, 2], [0, 7], [3, 0]]
    assert (dataset.classes, dataset.labels.tolist()) == (("it's, so", "no"), [0, 1, 0])


@pytest.mark.parametrize("row", ["1,?,no", "1,no", "{9 1}"])
def test_a_problem_in_arff_has_its_line(row):
    with pytest.raises(InputError, match="line 7"):
        load(f"{ARFF}1,2,no\n{row}\n3,4,no\n")


def test_far_off_formatting_does_not_count():
    assert len(read_cells(FILES / "formatted-far.xlsx").rows) == 13


def test_error_cells_read_as_their_text(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(row := ["a", "#DIV/0!", "#NAME?", "#N/A"])
    book.save(tmp_path / "a.xlsx")
    assert read_cells(tmp_path / "a.xlsx").rows == [row]


@pytest.mark.parametrize(
    "rows",
    [
        '1,2,"a\n3,4,b\n5,6,"a\n',
        '1,2,"a\n3,4,b\n5,6,a"\n',
        '1,2,"\n3,4,"\n',
        '1,2,"a\n' + "3,4,b\n" * 200,
    ],
    ids=["two open", "open and close", "ditto", "one"],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_a_stray_quote_never_swallows_rows(rows, separator):
    with pytest.raises(InputError, match="line 3: a quote"):
        load(f"x,y,label\n7,8,b\n{rows}".replace(",", separator))


def test_stray_quotes_far_apart():
    with pytest.raises(InputError, match="line 5: a quote"):
        datasets.load(str(FILES / "stray-quotes.csv"))


def test_real_cells_of_many_lines_and_inch_marks(tmp_path):
    feedback = 'Good, clear, and short.\n\n# 2, ""iris"", 3\n' + "More.\n" * 150
    (path := tmp_path / "a.csv").write_text(f'id,mark,feedback\n1,65,"{feedback}"\n2,70,5" wide\n')
    read = read_cells(path)
    assert (read.lines, read.rows[2]) == ([1, 2, 156], ["2", "70", '5" wide'])


def test_one_number_shows_what_sets_off_thousands():
    assert datasets.load(str(FILES / "thousands.csv")).features[:3, 0].tolist() == [
        950,
        1200,
        1250000,
    ]
    assert load("1,200;a\n1,250,000;b\n").features.tolist() == [[1200], [1250000]]
    late = load("1.200\ta\n" * 2001 + "1.250.000\tb\n" + "1.200\ta\n" * 2000)
    assert set(late.features[:, 0]) == {1200, 1250000}


def test_dates_with_spaces_are_not_cut():
    rows = "".join(f"{'AB'[n % 2]},Jan 1 200{n},{39 + n % 3 / 2:g}\n" for n in range(9))
    assert load(f"firm,date,price\n{rows}", ignore_columns=("date",)).classes == ("A", "B")
