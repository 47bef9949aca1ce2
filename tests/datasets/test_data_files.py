"""Files as people save them give what the clean file gives."""

import codecs
import csv
import io
import json
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from nntui import datasets
from nntui.datasets import ReadOptions

IRIS = datasets.load("iris")
X, CODES = IRIS.features[::5], IRIS.labels[::5]
NAMES = [*IRIS.feature_names, "species"]
SPECIES = ["bläue", "Iris versicolor", "virginica"]
ROWS = [[*map(str, row), str(code)] for row, code in zip(X.tolist(), CODES, strict=True)]
WORDS = [[*row[:-1], SPECIES[int(row[-1])]] for row in ROWS]
FRAME = pd.DataFrame(X, columns=NAMES[:-1]).assign(species=CODES)


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def commas(rows):
    return each_cell(rows, lambda cell: cell.replace(".", ","))


def quoted(rows, **style):
    csv.writer(text := io.StringIO(), **style).writerows(rows)
    return text.getvalue()


def saved(**style):
    np.savetxt(text := io.StringIO(), np.column_stack([X, CODES]), **style)
    return text.getvalue()


def load(content, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.csv")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return datasets.load(str(path), ReadOptions(**options))


def assert_is_iris(dataset, classes=("0", "1", "2")):
    np.testing.assert_array_equal(dataset.features, X)
    assert [dataset.classes[label] for label in dataset.labels] == [classes[c] for c in CODES]


FORMS = {
    "commas": joined,
    "semicolons": lambda rows: joined(rows, ";"),
    "tabs": lambda rows: joined(rows, "\t"),
    "bars": lambda rows: joined(rows, "|"),
    "aligned with spaces": lambda rows: joined(each_cell(rows, "{:>18}".format), ""),
    "quoted, with spaces between": lambda rows: quoted(rows, delimiter=" "),
    "decimal commas and semicolons": lambda rows: joined(commas(rows), ";"),
    "decimal commas and tabs": lambda rows: joined(commas(rows), "\t"),
    "decimal commas and spaces": lambda rows: joined(commas(rows), "   "),
    "decimal commas in quotes": lambda rows: quoted(commas(rows)),
    "all quoted": lambda rows: quoted(rows, quoting=csv.QUOTE_ALL),
    "quotes after spaces": lambda rows: joined(each_cell(rows, '"{}"'.format), ", "),
    "UTF-8 mark": lambda rows: joined(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: joined(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda rows: codecs.BOM_UTF16_BE + joined(rows).encode("utf-16-be"),
    "Windows-1252": lambda rows: joined(rows).encode("cp1252"),
    "CRLF": lambda rows: joined(rows, end="\r\n"),
    "CR": lambda rows: joined(rows, end="\r"),
    "CR CR LF": lambda rows: joined(rows, end="\r\r\n"),
    "no last line end": lambda rows: joined(rows).rstrip(),
    "title": lambda rows: "Iris, measured in 1936\n\n" + joined(rows),
    "padded titles": lambda rows: "Iris;;;;\nExported;2027-01-02;;;\n;;;;\n" + joined(rows, ";"),
    "title over tabs": lambda rows: "Iris, 3 kinds; in cm\n" + joined(rows, "\t"),
    "Excel's sep line": lambda rows: "sep=;\n" + joined(rows, ";"),
    "comments": lambda rows: f"# 1, 2\n{joined(rows[:9])}  # 3,4,5,6,7\n{joined(rows[9:])}",
    "source below": lambda rows: joined(rows) + "\nSource: Fisher 1936\n",
    "empty rows": lambda rows: "\n" + joined(rows, end="\n,,,,\n \n"),
    "empty first column": lambda rows: joined([["", *row] for row in rows]),
    "trailing separator": lambda rows: joined(rows, end=",\n"),
    "trailing separator on some": lambda rows: joined(rows[:9]) + joined(rows[9:], end=",\n"),
    "spaces around": lambda rows: joined(each_cell(rows, " {}\xa0".format)),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_clean_result(form):
    for rows, classes in [(ROWS, ("0", "1", "2")), (WORDS, SPECIES)]:
        assert_is_iris(load(FORMS[form](rows)), classes)
        assert_is_iris(named := load(FORMS[form]([NAMES, *rows])), classes)
        assert named.feature_names == IRIS.feature_names


PROGRAMS = {
    "savetxt": saved,
    "savetxt with commas": lambda: saved(delimiter=",", fmt="%g"),
    "savetxt, aligned": lambda: saved(fmt="%8.3f", footer="end"),
    "pandas": FRAME.to_csv,
    "pandas without an index": lambda: FRAME.to_csv(index=False),
    "pandas, shuffled index": lambda: FRAME.set_axis(np.arange(30) * 7 % 31).to_csv(),
    "pandas, saved twice": lambda: pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "pandas, numbered columns": lambda: FRAME.set_axis(range(5), axis=1).to_csv(),
    "pandas, German": lambda: FRAME.to_csv(sep=";", decimal=","),
    "pandas, printed": FRAME.to_string,
    "pandas, named index": lambda: FRAME.reset_index().to_csv(index=False),
    "R": lambda: FRAME.to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
    "Kaggle": lambda: FRAME.to_csv(index_label="Id"),
    "text ids": lambda: FRAME.rename(index="p{}".format).to_csv(index_label="plant_id"),
    "a column named #": lambda: FRAME.to_csv(index_label="#"),
}


@pytest.mark.parametrize("program", PROGRAMS)
def test_what_programs_write(program):
    assert_is_iris(load(PROGRAMS[program]()))


def test_savetxt_names_its_columns_in_a_comment():
    assert load(saved(header="a b c d kind")).feature_names == ("a", "b", "c", "d")


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_spreadsheets(tmp_path, suffix):
    with pd.ExcelWriter(path := tmp_path / f"iris.{suffix}") as book:
        pd.DataFrame(["Read me"]).to_excel(book, sheet_name="Cover", header=False, index=False)
        FRAME.to_excel(book, sheet_name="Flowers", startrow=2, startcol=1)
    assert_is_iris(dataset := datasets.load(str(path)))
    assert "sheet 'Flowers'" in dataset.notes[0]
    assert "Line 3 names the columns" in dataset.notes[0]


def test_spellings_of_a_number_are_one_label_and_sort_as_numbers():
    dataset = load("5;+1\n7;1.0\n3;1\n2;10\n8;-1\n1;−1,0\n4;2e0\n6;-0\n9;0\n")
    assert dataset.classes == ("-1", "0", "1", "2", "10")
    assert dataset.labels.tolist() == [2, 2, 2, 4, 0, 0, 3, 1, 1]


def test_long_codes_stay_apart():
    assert len(load("5,9007199254740993\n7,9007199254740992\n").classes) == 2


@pytest.mark.parametrize(
    "labels",
    [
        ["山鸢尾", "变色鸢尾", "🌸"],
        ["ирис", "سوسن", "ίρις"],
        ["class 1", "class 2", "class 3"],
        ["+", "-", "None"],
        ["a,b", 'say "a"', "a;b"],
        ["v1.0", "v1,0", "#3"],
    ],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_text_labels(labels, separator):
    numbers = commas(ROWS) if separator == ";" else ROWS
    rows = [[*row[:-1], labels[int(row[-1])]] for row in numbers]
    assert_is_iris(load(quoted(rows, delimiter=separator)), labels)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("label", ["°C", "½", "é", "×", "“a”", "5 €"])
def test_text_that_is_not_like_prose_is_decoded_right(label, encoding):
    assert load((f"{label},0.25\n" * 9).encode(encoding), label_column="0").classes == (label,)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_large_file(encoding):
    text = f"0.{'5' * 200},a\n" * 60_000 + "0.5,a\n0.5,é\n"
    assert load(text.encode(encoding)).classes == ("a", "é")


def test_an_accent_is_one_label_however_it_is_stored():
    assert load("5,e\u0301\n7,é\n").classes == ("é",)


def test_true_and_false_are_features():
    assert load("a,b,c\nTrue,2.5,x\nFALSE,1,y\n").features.tolist() == [[1, 2.5], [0, 1]]


def test_thousands():
    assert load('"1,234.5",a\n7.25,b\n').features.tolist() == [[1234.5], [7.25]]
    assert load("1.234,5;a\n7,25;b\n").features.tolist() == [[1234.5], [7.25]]
    assert load("1,234;a\n7,125;b\n").features.tolist() == [[1.234], [7.125]]
    assert load('"1,234",a\n7,b\n', decimal="point").features.tolist() == [[1234], [7]]
    assert load("1.234;a\n7,5;b\n", decimal="comma").features.tolist() == [[1234], [7.5]]


@pytest.mark.parametrize("column", ["species", "SPECIES", "0", "-5"])
def test_the_label_column_by_name_or_position(column):
    text = joined([[row[-1], *row[:-1]] for row in [NAMES, *ROWS]])
    assert_is_iris(load(text, label_column=column))


def test_the_label_is_the_last_column_that_is_not_ignored():
    assert_is_iris(load(FRAME.assign(note="fine").to_csv(), ignore_columns=("note",)))


def test_a_kept_index_is_a_feature():
    assert load(FRAME.to_csv(), keep_columns=("0",)).features[:3, 0].tolist() == [0, 1, 2]


def test_the_notes_say_what_was_read_and_left_out():
    text = "Title\n# remark\nId,a,b,kind\n1,.5,2,x\n2,?,3,z\n3,1,4,y\n4,2,1,\n5,2,2,x\n"
    assert load(text, drop_incomplete=True).notes == (
        "Read mine.csv: 3 rows, 2 features, 2 classes. Line 3 names the columns. "
        "The label is column 3 (kind): x (2) and y (1).",
        "Left out of mine.csv: line 1 above the table; column 0 (Id), an id; "
        "2 incomplete rows (lines 5 and 7); 1 comment (line 2).",
    )


def test_a_likely_label_column_is_pointed_out():
    assert "give --label-column category" in load("category,a,b\n1,3,x\n2,5,y\n").notes[-1]
    assert "has the same label" in load("a,b,c\n1,3,ok\n2,5,ok\n").notes[-1]


@pytest.mark.parametrize("seed", range(150))
def test_any_table_in_any_mixture_of_forms(seed):
    pick = random.Random(seed)
    count, width = pick.choice([3, 8, 40, 300]), pick.choice([1, 2, 5, 30])
    scale = 10.0 ** pick.choice([-30, -2, 0, 2, 9])
    features = np.random.default_rng(seed).normal(size=(count, width)) * scale
    classes = pick.choice([["0", "1"], ["-1", "1", "7"], ["süß", "very sour", "5 €"]])
    labels = [*classes[:1] * 2, *pick.choices(classes, k=count - 2)]
    numbers = each_cell(features.tolist(), pick.choice([repr, "{:+.17e}".format]))
    numbers = pick.choice([list, commas])(numbers)
    rows = [[*row, label] for row, label in zip(numbers, labels, strict=True)]
    separator = pick.choice(",;\t |")
    if pick.random() < 0.6:
        rows.insert(0, [*(f"größe {column}" for column in range(width)), "kind"])
        if pick.random() < 0.3:
            rows = [[str(index - 1) if index else "", *row] for index, row in enumerate(rows)]
    quoting = pick.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL] if separator != " " else [1])
    lines = quoted(rows, delimiter=separator, quoting=quoting).splitlines()
    ending = pick.choice(["", "", separator])
    lines = [line + ending for line in lines]
    for _ in range(pick.randrange(4)):
        lines.insert(pick.randrange(len(lines)), pick.choice(["", " ", "# 1;2, 3", separator * 2]))
    title = pick.choice([[], ["Measurements"]])
    text = pick.choice(["\n", "\r\n", "\r"]).join([*title, *lines])
    dataset = load(text.encode(pick.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    np.testing.assert_array_equal(dataset.features, features)
    assert [dataset.classes[label] for label in dataset.labels] == labels


def test_a_long_file_with_gaps_and_odd_cells():
    values = np.random.default_rng(0).integers(1, 99, (5000, 20)) / 4
    rows = [[*map(str, row), "ab"[n % 2]] for n, row in enumerate(values.tolist())]
    gaps = list(range(7, 5000, 331))
    for gap in gaps:
        rows[gap][gap % 21], rows[gap + 1][0] = "NA", f"\xa0{rows[gap + 1][0]}\u200b"
    dataset = load(joined(rows), drop_incomplete=True)
    np.testing.assert_array_equal(dataset.features, np.delete(values, gaps, axis=0))
    np.testing.assert_array_equal(dataset.labels, np.delete(np.arange(5000) % 2, gaps))


def test_the_command_gives_the_bundled_result_and_says_what_it_read(nntui, tmp_path):
    path = tmp_path / "my iris.csv"
    frame = pd.DataFrame(IRIS.features).add_prefix("x").assign(kind=IRIS.labels, note="ok")
    frame.to_csv(path, sep=";", decimal=",")
    options = ReadOptions("kind", ("note",), ("x1",), True, ";", "comma", True)
    words = ["--report", *datasets.load(str(path), options).arguments]
    assert shlex.join(words[3:]) == (
        "--label-column kind --ignore-column note --keep-column x1 --separator ';' "
        "--decimal comma --header --drop-incomplete"
    )
    mine, bundled = json.loads(nntui(*words, "--dataset", "iris", "--format", "json").out)["runs"]
    assert mine["average_false_p_value"] == bundled["average_false_p_value"]
    assert mine["notes"][0].startswith(said := "Read my iris.csv: 150 rows, 4 features, 3 classes")
    assert said in nntui(*words).out
    assert said in nntui(*words, "--format", "markdown").out
    as_csv = nntui(*words, "--format", "csv")
    assert said in as_csv.err
    assert said not in as_csv.out


def test_files_of_one_name_are_told_apart(nntui, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources = ["a/data.csv", "b/data.csv", "./iris"]
    for source in sources:
        (tmp_path / source).parent.mkdir(exist_ok=True)
        (tmp_path / source).write_text(joined(ROWS))
    report = nntui("--report", "--format=json", *(f"--dataset={each}" for each in sources))
    assert [run["dataset"] for run in json.loads(report.out)["runs"]] == sources


def test_a_report_on_bundled_data_does_not_import_the_reader():
    code = "import sys; from nntui.cli import run; run(['--report']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "nntui.datasets.bundled" in loaded
    assert not {"nntui.datasets.tables", "charset_normalizer"} & set(loaded.split())
