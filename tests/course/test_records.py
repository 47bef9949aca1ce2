"""Records to hand in, and the class's table."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing

import pytest

from nntui.course.pack import load_pack
from nntui.course.saved import Saved

LESSONS = load_pack().lessons
FIRST, SHOWN, HINT = "right first time", "answer shown", "right with the hint"


def record(*outcomes, name=""):
    rows = (f"{name},bundled,ratio,s{at},{each}\n" for at, each in enumerate(outcomes, start=1))
    return "name,pack,lesson,step,outcome\n" + "".join(rows)


def rows_of(text):
    return [*csv.DictReader(io.StringIO(text))]


@pytest.fixture
def table(nntui, tmp_path):
    def read(files, *options, zipped=False):
        folder = tmp_path / "class"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        source = shutil.make_archive(tmp_path / "all", "zip", folder) if zipped else folder
        code, out, err = nntui("lessons", "progress", source, "--format", "csv", *options)
        assert code == 0, err
        return rows_of(out), err

    return read


def test_a_record_has_every_step_and_no_name_unasked(nntui):
    Saved().record("", LESSONS[0], "distance", "shown")
    rows = rows_of(nntui("lessons", "progress", "--format", "csv").out)
    assert len(rows) == sum(len(each.steps) for each in LESSONS)
    assert [[*row.values()] for row in rows if row["outcome"] != "not started"] == [
        ["", "bundled", "distance", "distance", SHOWN]
    ]
    assert "distance distance answer shown" in " ".join(nntui("lessons", "progress").out.split())


@pytest.mark.parametrize("name", ["=1+1", "#1 fan", 'Ünal, "Bo"; 12', "Student 12"])
def test_a_name_comes_back_and_stays_text(nntui, table, tmp_path, name):
    Saved().record("", LESSONS[0], "distance", "right")
    path, safe = tmp_path / "mine.csv", f"'{name}" if name[0] == "=" else name
    assert nntui("lessons", "progress", "--name", name, "--output", path).code == 0
    assert rows_of(path.read_text(encoding="utf-8-sig"))[0]["name"] == safe
    (row,), _ = table({"a.csv": path.read_bytes()})
    assert (row["student"], row["done"], row["right_first_time"]) == (safe, "1", "1")


@pytest.mark.parametrize("statement", ["BEGIN EXCLUSIVE", "PRAGMA user_version = 99"])
def test_progress_that_cannot_be_read_gives_no_empty_record(nntui, statement):
    Saved().record("", LESSONS[0], "distance", "right")
    with closing(sqlite3.connect(Saved().path, isolation_level=None)) as database:
        database.execute(statement)
        code, out, err = nntui("lessons", "progress")
    assert (code, out) == (2, "") and "no record was made" in err


CLEAN = record(FIRST, SHOWN, HINT, name="Zoë 2")
SAVED_AS = {
    "semicolons and a mark": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "reordered": "".join(",".join(each.split(",")[::-1]) + "\n" for each in CLEAN.splitlines()),
    "titled and padded": "sep=,\nMy record\n\n" + CLEAN.replace("\n", ",,\n") + ",,,,\nTotal,,,3\n",
    "capitals": CLEAN.replace("outcome", " Outcome ").replace(SHOWN, "Answer Shown"),
    "one name retyped": CLEAN.replace("Zoë 2", "zoe", 1),
    "twice": CLEAN * 2,
    "named once": record(FIRST, SHOWN, HINT).replace("\n,", "\nZoë 2,", 1),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_records_as_people_save_them(table, form):
    (row,), notes = table({"a.csv": SAVED_AS[form]})
    wanted = ("student", "steps", "right_first_time", "answer_shown", "right_with_the_hint")
    assert ([row[each] for each in wanted], notes) == (["Zoë 2", "3", "1", "1", "1"], "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        (b"%PDF\x00\x01", "not text"),
        ("a,b\n1,2\n", "lacks the columns"),
        (record(), "no steps"),
        (record(FIRST, "rihgt first time"), "line 3: there is no outcome"),
        (record(FIRST, ""), "line 3 has no outcome"),
        (record(FIRST) + record(SHOWN), "line 4 gives step s1 a second"),
        ("Lesson record\n-------------\n", "--format csv"),
    ],
)
def test_a_file_that_cannot_be_read_keeps_its_row(table, content, cause):
    rows, notes = table({"a.csv": CLEAN, "b.csv": content, ".DS_Store": "x"})
    assert [row["student"] for row in rows] == ["b", "Zoë 2"]
    assert cause in rows[0]["problem"] and notes.startswith("b.csv was not read") and cause in notes


@pytest.mark.parametrize("zipped", [False, True])
def test_moodles_download(table, zipped):
    rows, notes = table(
        {
            "A B_1_assignsubmission_file/old.csv": record(FIRST, "not started"),
            "A B_1_assignsubmission_file/record.csv": record(FIRST, FIRST),
            "A B_1_assignsubmission_file/notes.txt": "hello",
            "A B_2_assignsubmission_file_record.csv": record(FIRST, FIRST),
            "C D_3_assignsubmission_file/essay.pdf": "%PDF",
        },
        zipped=zipped,
    )
    assert [(row["student"], row["done"]) for row in rows] == [("A B", "2")] * 2 + [("C D", "")]
    for words in ("old.csv is not counted", "notes.txt is not counted", "may be one student's"):
        assert words in notes


def test_names_from_files_and_folders_and_copies(table):
    same, named = record(FIRST), record(FIRST, name="N")
    files = {"s1/record.csv": same, "s2/record.csv": same, "s3.csv": same, "s3 (1).csv": same}
    files |= {"x.csv": named, "y.csv": named, "z.csv": record(SHOWN, name="N")}
    rows, notes = table({f"week/{name}": content for name, content in files.items()})
    assert [row["student"] for row in rows] == ["N", "N", "s1", "s2", "s3", "s3 (1)"]
    assert "y.csv is not counted: it repeats week/x.csv" in notes
    assert notes.count("may be one student's") == 2


def test_records_pasted_into_one_file(table):
    rows, _ = table({"all.csv": record(FIRST, name="A") + record(FIRST, name="B") + record(SHOWN)})
    found = [(row["student"], row["right_first_time"]) for row in rows]
    assert found == [("A", "1"), ("all", "0"), ("B", "1")]


def test_the_hardest_steps(nntui, table, tmp_path):
    files = {
        "a.csv": record(FIRST, SHOWN, SHOWN, "read"),
        "b.csv": record(HINT, "skipped", "not started", "read"),
        "c.csv": record(FIRST, FIRST, "outcome unknown", "read"),
    }
    rows, _ = table(files, "--steps")
    ranked = [(row["step"], row["tried"], row["missed"]) for row in rows]
    assert ranked == [("s2", "3", "2"), ("s1", "3", "1"), ("s3", "1", "1")]
    text = " ".join(nntui("lessons", "progress", tmp_path / "class").out.split())
    assert "b 2/4 - - 1 - - 1" in text and "ratio s2 3 2 (67%) 1" in text


def test_bad_requests(nntui, tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    (tmp_path / "bad.zip").write_text("no zip")
    for words, cause in {
        (tmp_path, "--output", tmp_path / "a.csv"): "would overwrite an input",
        (tmp_path / "nothing",): "cannot read",
        (tmp_path / "bad.zip",): "not a zip",
        (__file__,): "no record that can be read",
        (tmp_path, "--name", "N"): "your own record",
        ("--steps",): "for a class",
    }.items():
        code, _, err = nntui("lessons", "progress", *words)
        assert code == 2 and cause in err
