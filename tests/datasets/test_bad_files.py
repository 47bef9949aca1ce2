"""A file that cannot be used gets a message with the place, the cause and the remedy."""

import random
import zipfile

import numpy as np
import openpyxl
import pytest

from nntui import datasets
from nntui.datasets import ReadOptions
from nntui.datasets.reader import limits
from nntui.errors import InputError
from tests.datasets.test_data_files import FORMS, NAMES, ROWS, WORDS, joined, load

GOOD = "a,b,kind\n1.5,2,x\n2.5,1,y\n"
MORE = "3.5,2,x\n0.5,7,y\n"


def numbered(ids, name=None):
    rows = [[str(id), *row] for id, row in zip(ids, ROWS, strict=False)]
    return joined([[name, *NAMES], *rows] if name else rows)


def labelled(labels):
    return joined([[f"{n * 7 % 5}.5", str(label)] for n, label in enumerate(labels)])


B4, KIND4 = "line 4, column 1 (b)", "line 4, column 2 (kind)"
REFUSED = {
    "?": (f"{GOOD}1,?,x\n", B4, "'?'", "--drop-incomplete"),
    "NA": (f"{GOOD}1,NA,x\n", B4, "--drop-incomplete", "--ignore-column b"),
    "NaN": (f"{GOOD}1,nan,x\n", B4, "--drop-incomplete"),
    "empty cell": (f"{GOOD}1,,x\n", B4, "is empty", "--drop-incomplete"),
    "empty between tabs": (f"{GOOD}1,,x\n{MORE}".replace(",", "\t"), B4, "is empty"),
    "no label": (f"{GOOD}1,2,\n", KIND4, "--drop-incomplete"),
    "NA label": (f"{GOOD}1,2,NA\n", KIND4, "--drop-incomplete", "--keep-column kind"),
    "a gap in the first row": (f"?,2,x\n{MORE}", "line 1, column 0", "--drop-incomplete"),
    "infinite": (f"{GOOD}1,-inf,x\n", B4, "must be finite"),
    "huge": (f"{GOOD}1,1e200,x\n", B4, "1e200", "rescale"),
    "tiny": (f"{GOOD}1,1e-200,x\n", B4, "1e-200", "rescale"),
    "past a float": (f"{GOOD}1,1e999,x\n", B4, "rescale"),
    "would round to 0": (f"{GOOD}1,1E-400,x\n", B4, "rescale"),
    "a typo": (f"{GOOD}1,2.o,x\n", B4, "'2.o' is not a number", "correct it"),
    "text": ("a,b,c\n1,red,x\n2,tan,y\n", "line 2, column 1 (b)", "--ignore-column b"),
    "label first": ("x,1,2\ny,4,3\nx,7,3\ny,2,2\n", "line 1, column 0", "--label-column 0"),
    "3.1 and 3.10": (labelled(["3.1", "3.10"] * 9), "line 2", "'3.10'", "--keep-column 1"),
    "padded thousands": ("a,b\n950,x\n1.200,y\n", "line 3", "1.2 or 1200", "--decimal comma"),
    "thousands by semicolons": ("a;b\n2.345;x\n1.234;y\n", "line 2", "2.345 or 2345"),
    "both marks": ("a;b\n1.250.000;x\n1.200;y\n0.5;x\n", "line 3", "1.2 or 1200"),
    "two files joined": (GOOD + GOOD, "line 4, column 0 (a)", "names are repeated"),
    "short row": (f"{GOOD}1,2\n{MORE}", "line 4", "2 cells", "column 2 is missing"),
    "long row": (f"{GOOD}1,2,x,y\n{MORE}", "line 4", "4 cells", "column 3 is extra"),
    "short first row": (f"1.5,2\n{MORE}", "line 1", "2 cells"),
    "cut off": (f"{GOOD}{MORE}1.", "line 6", "1 cell"),
    "unquoted decimal commas": ("a,b,c\n1,5,2,5,x\n3,5,1,5,y\n", "line 1", "decimal comma"),
    "open quote": (f'{GOOD}1,"2,x\n{MORE}', "line 4", "quote"),
    "continuous": (labelled(np.arange(90) % 30 / 7), "column 1", "continuous", "--label-column"),
    "prices": (labelled(range(500, 9000, 170)), "column 1", "continuous", "--label-column"),
    "case": (f"{GOOD}1,2,X\n", KIND4, "only in case", "'x' on line 2", "--keep-column kind"),
    "full stop": (f"{GOOD}1,2,x.\n", KIND4, "how it is typed"),
    "a comment after a label": (f"{GOOD}1,2,x # odd\n", KIND4, "how it is typed"),
    "1,5 a": ("1,5 a\n2,5 b\n3,5 a\n", "line 3", "--separator space"),
    "a first row of gaps": (f"?,?,?\n{MORE}", "line 1, column 0", "--drop-incomplete"),
    "0,1,2,3,4": ("0,1,2,3,4\n" + joined(ROWS), "line 1", "--header", "--no-header"),
    "0,1,2,3,name": ("0,1,2,3,kind\n" + joined(WORDS), "line 1", "--header"),
    "years": ("2019,2020,2021,2022,2023\n" + joined(ROWS), "line 1", "--header"),
    "a typo in the first row": (f"1.o,2,x\n{MORE}", "line 1", "--no-header"),
    "a first row of typos": (f"1.o,2.o,x\n{MORE}", "line 1", "--no-header"),
    "row numbers": (numbered(range(30)), "column 0", "--ignore-column 0", "--keep-column 0"),
    "a few row numbers": (numbered(range(1, 9), "n"), "column 0 (n)", "--ignore-column n"),
    "with gaps": (numbered(range(100, 999, 7), "plant"), "column 0 (plant)", "row numbers"),
    "shuffled": (numbered(np.arange(30) * 7 % 30), "column 0", "row numbers"),
    "long ids": (numbered(842302 + np.arange(30) * 7919 % 5003), "column 0", "ids"),
    "1,234": ('a,b\n"1,234",x\n7,y\n', "line 2, column 0 (a)", "1.234 or 1234", "--decimal"),
    "1.234": ("a;b\n1.234;x\n7,5;y\n", "line 2, column 0 (a)", "--decimal comma"),
    "only an id": ("id,kind\n1,x\n2,y\n", "no column is left", "--keep-column"),
    "one column": ("1\n2\n3\n", "line 1", "only one column", "--separator"),
    "only names": ("a,b,c\n", "no rows"),
    "empty": (b"", "is empty"),
    "only comments": ("# a\n\n", "is empty", "#"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "is not text", "CSV"),
    "damaged workbook": (b"PK\x03\x04" + bytes(99), "damaged"),
    "damaged old workbook": (b"\xd0\xcf\x11\xe0" + bytes(999), "damaged"),
    "rows": ("1,a\n" * 250_001, "more than 250,000 rows"),
    "many more rows": ("1,a\r" * 1_000_001, "more than 250,000 rows"),
    "columns": (("1," * 5000 + "a\n") * 3, "more than 5,000 columns"),
    "labels": (labelled(f"c{n % 501}" for n in range(2000)), "limit of 500 labels"),
    "one endless line": ("1," * 600_000, "characters in a line"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_message(nntui, tmp_path, case):
    content, *parts = REFUSED[case]
    path = tmp_path / "mine.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    code, out, err = nntui("--report", "--dataset", path)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert [part for part in [str(path), *parts] if part not in err] == [], err


@pytest.mark.parametrize(
    ("case", "options", "shape", "classes"),
    [
        ("?", {"drop_incomplete": True}, (2, 2), 2),
        ("NA", {"ignore_columns": ("b",)}, (3, 1), 2),
        ("NA label", {"keep_columns": ("kind",)}, (3, 2), 3),
        ("1,5 a", {"separator": "space"}, (3, 1), 2),
        ("label first", {"label_column": "0"}, (4, 2), 2),
        ("3.1 and 3.10", {"keep_columns": ("1",)}, (18, 1), 2),
        ("case", {"keep_columns": ("kind",)}, (3, 2), 3),
        ("continuous", {"keep_columns": ("1",)}, (90, 1), 30),
        ("0,1,2,3,4", {"header": True}, (30, 4), 3),
        ("0,1,2,3,4", {"header": False}, (31, 4), 4),
        ("row numbers", {"ignore_columns": ("0",)}, (30, 4), 3),
        ("row numbers", {"keep_columns": ("0",)}, (30, 5), 3),
    ],
)
def test_the_remedy_works(case, options, shape, classes):
    dataset = load(REFUSED[case][0], **options)
    assert (dataset.features.shape, len(dataset.classes)) == (shape, classes)


def test_tables_at_the_limits_are_read():
    assert len(load("x,y\n" + "1,a\n" * limits.MOST_ROWS)) == limits.MOST_ROWS
    assert load(("1," * 4999 + "a\n") * 3).features.shape == (3, 4999)
    assert len(load(labelled(n % 500 for n in range(1000))).classes) == limits.MOST_LABELS


def test_a_file_too_large_is_refused_unread(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="more than 500 MB"):
        datasets.load(str(path))


@pytest.mark.parametrize(
    ("cell", "limit"), [("XFD9", "columns"), ("B900000", "rows"), ("ZZ200000", "cells")]
)
def test_a_stray_cell_far_out_in_a_sheet(tmp_path, cell, limit):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = 1
    book.save(path := tmp_path / "stray.xlsx")
    with pytest.raises(InputError, match=f"{limit}.* the limit"):
        datasets.load(str(path))


def test_a_zip_is_not_a_spreadsheet(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "iris.zip", "w") as archive:
        archive.writestr("iris.csv", GOOD)
    with pytest.raises(InputError, match="not a spreadsheet"):
        datasets.load(str(path))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--dataset irsi", "the bundled ones are iris"),
        ("--dataset lost.csv", "cannot read lost.csv: No such file"),
        ("--dataset .", "cannot read .: Is a directory"),
        ("--label-column 2", "--label-column is for your own file"),
        ("--dataset a.csv --label-column 3", "a position from 0 to 2, or one of a, b or kind"),
        ("--dataset a.csv --label-column b --ignore-column b", "cannot be ignored"),
        ("--dataset a.csv --keep-column b --ignore-column 1", "not both"),
        ("--dataset a.csv --separator ab", "--separator must be tab"),
        ("--dataset a.csv --output ./a.csv", "would overwrite an input"),
        ("--dataset a.csv --output link.csv", "would overwrite an input"),
    ],
)
def test_bad_options(nntui, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(GOOD)
    (tmp_path / "link.csv").symlink_to("a.csv")
    code, _, err = nntui("--report", *words.split())
    assert (code, (tmp_path / "a.csv").read_text()) == (2, GOOD)
    assert message in err


def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path):
    pick, path, outcomes = random.Random(0), tmp_path / "damaged.csv", set()
    pieces = [bytes([code]) for code in b',;\t"\n\r #?.-e09\0\x1b\xff|'] + [b"", b"nan"]
    for _ in range(600):
        rows = [NAMES, *WORDS[::4]][pick.randrange(2) : pick.choice([2, 3, 9])]
        content = FORMS[pick.choice(list(FORMS))](rows)
        content = bytearray(content if isinstance(content, bytes) else content.encode())
        for _ in range(pick.randrange(1, 6)):
            start = pick.randrange(len(content) + 1)
            content[start : start + pick.choice([0, 1, 1, 30])] = pick.choice(pieces)
        path.write_bytes(content)
        options = ReadOptions(
            header=pick.choice([None, None, True, False]),
            separator=pick.choice([None, None, None, ",", "space"]),
            drop_incomplete=pick.random() < 0.5,
        )
        try:
            dataset = datasets.load(str(path), options)
        except InputError as error:
            outcomes.add("refused")
            assert str(path) in str(error)
        else:
            outcomes.add("read")
            assert np.isfinite(dataset.features).all()
            assert dataset.features.shape == (len(dataset), len(dataset.feature_names))
            assert "\x1b" not in "".join(dataset.notes + dataset.classes + dataset.feature_names)
    assert outcomes == {"read", "refused"}
