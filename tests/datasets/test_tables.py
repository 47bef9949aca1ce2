"""The table reader that data sets, claims and p-value files share."""

import openpyxl
import pytest

from nntui.datasets.reader.tables import read_cells
from nntui.errors import InputError
from nntui.numerals import to_float

CLAIMS = [["id", "seed", "error"], ["Jane Doe", "0705", "0.0260"], ["Zoë", "2512", "1/38"]]


@pytest.fixture
def cells(tmp_path):
    def read(text, encoding="utf-8", **options):
        (path := tmp_path / "table.csv").write_bytes(text.encode(encoding))
        return read_cells(path, **options)

    return read


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", "   "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_cells_come_digit_for_digit(cells, separator, encoding):
    assert cells("\r\n".join(map(separator.join, CLAIMS)), encoding).rows == CLAIMS


def test_lines_are_those_of_the_file(cells):
    read = cells('Marks, 2027\n# note\n\nid,seed,a,b,\n,,,,\n"two\nlines",1,2,3,\nx,1,,,\n')
    assert read.rows[0] == ["Marks", "2027"]
    assert read.lines == [1, 4, 6, 8]
    assert read.body().lines == [4, 6, 8]
    assert read.body().rows[1:] == [["two lines", "1", "2", "3"], ["x", "1", "", ""]]


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n1,2,3,4\n5,6,7,8\n",
        "a,1\na,2,3,4\nb,6,7,8\n",
        "id,seed,a,b,c\nx,1\ny,2\n",
        "id,seed,error\nx,none,lost\ny,1,2\nz,1,2\n",
        "p\n0.5\n0.25\n",
    ],
)
def test_neither_names_nor_data_are_taken_for_a_title(cells, text):
    assert cells(text).body().lines[0] == 1


def test_a_given_separator_is_used(cells):
    assert cells("0,5\n0,25\n", separator=";").rows == [["0,5"], ["0,25"]]


def test_control_codes_never_come_through(cells):
    assert cells("1,\x1b[31mred\n2,b\x07\n").rows == [["1", "�[31mred"], ["2", "b�"]]


def test_a_sheet_keeps_its_row_numbers(tmp_path):
    book = openpyxl.Workbook()
    for place, value in {"B3": "id", "C3": "error", "B5": 7, "C5": 0.0263}.items():
        book.active[place] = value
    book.save(tmp_path / "claims.xlsx")
    read = read_cells(tmp_path / "claims.xlsx")
    assert (read.rows, read.lines) == ([["id", "error"], ["7", "0.0263"]], [3, 5])


def test_an_empty_file_is_refused(cells):
    with pytest.raises(InputError, match=r"table\.csv is empty"):
        cells("\n,,\n")


@pytest.mark.parametrize(
    ("cell", "value"),
    {
        "0,0263": 0.0263,
        "+1": 1,
        "−2,5e-1": -0.25,
        "1,234": 1.234,
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1 234 567": 1234567,
        "1,2,3": None,
        "1_0": None,
        "": None,
        "five": None,
    }.items(),
)
def test_to_float(cell, value):
    assert to_float(cell) == value
