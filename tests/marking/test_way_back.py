"""The worksheet, the feedback zip, Gradescope's file and the page on the class."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from nntui.assignment.file import default_assignment
from nntui.marking.book import Book
from nntui.marking.decisions import MARK, Entry
from nntui.marking.whole_class import whole_class
from tests.students import four_numbers, notebook_claiming, write_claims

ENGLISH = [
    *("Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Grade can be changed"),
    *("Last modified (submission)", "Last modified (grade)", "Feedback comments"),
]
GERMAN = [
    *("ID", "Vollständiger Name", "Status", "Bewertung", "Bestwertung", "Änderbar"),
    *("Zuletzt geändert (Abgabe)", "Zuletzt geändert (Bewertung)", "Feedback als Kommentar"),
]
NAMES = {101: "Ann Right", 102: "=Bo <i>", 103: "Cy Unclear", 104: "Di Absent"}


def folder(number):
    return f"{NAMES[number].replace(' <i>', '')}_{number}_assignsubmission_file"


@pytest.fixture(autouse=True)
def download(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = {
        101: four_numbers(2512),
        102: four_numbers(1101, ("stale_scores",)),
        103: four_numbers(2512) | {"iris_false_p": "0.01"},
    }
    with zipfile.ZipFile("class.zip", "w") as archive:
        for number, row in rows.items():
            archive.writestr(f"{folder(number)}/NN.ipynb", notebook_claiming(row))


def worksheet(header=ENGLISH, maximum="20.00", separator=",", given=None):
    rows = [header]
    for number, name in NAMES.items():
        grade, feedback = (given or {}).get(number, ("", ""))
        status = ' Submitted, "late"\n'
        rows.append(
            [f"Participant {number}", name, status, grade, maximum, "Yes", "-", "-", feedback]
        )
    with Path("sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return rows


def fill(nntui, *words):
    code, out, told = nntui("mark", *(words or ["class.zip"]), "--worksheet", "sheet.csv")
    assert code == 0, told
    return [*csv.reader(io.StringIO(out))], told


@pytest.mark.parametrize(
    ("form", "grades"),
    [
        ((ENGLISH, "20.00"), ["20.00", "13.00", "", ""]),
        ((GERMAN, "7,50", ";"), ["7,50", "4,88", "", ""]),
        (([name.upper() for name in ENGLISH], "100", "\t"), ["100.00", "65.00", "", ""]),
    ],
)
def test_only_grades_and_feedback_are_filled_in(nntui, form, grades):
    before = worksheet(*form)
    after, told = fill(nntui)
    assert [row[3] for row in after[1:]] == grades
    assert [row[:3] + row[4:8] for row in after] == [row[:3] + row[4:8] for row in before]
    assert (after[0], after[3:]) == (before[0], before[3:])
    assert after[2][8].startswith("Mark: 65 out of 100.<br>")
    assert "Did not submit (1): Participant 104 (Di Absent)." in told
    assert "Undecided, so left as they are (1): Participant 103." in told


def test_rows_around_the_header_do_not_hide_it(nntui):
    before = worksheet()
    header, rest = Path("sheet.csv").read_text("utf-8-sig").split("\n", 1)
    Path("sheet.csv").write_text(f"Term 1,,,\n\n{header}\n,,,points,points\n{rest}", "utf-8")
    after = fill(nntui)[0]
    assert (after[0], after[2][3]) == (before[0], "20.00")


def test_what_was_typed_into_moodle_is_kept_until_the_marker_decides(nntui):
    before = worksheet(given={101: ("", "See me"), 102: ("15.00", ""), 103: ("9.00", "Good")})
    after, told = fill(nntui)
    assert (after[1][3], after[1][8], after[2:]) == ("20.00", "See me", before[2:])
    assert "Had another grade" in told
    marks = whole_class([Path("class.zip")], default_assignment()).marks
    (bo,) = (each.submission for each in marks if each.submission.participant == "102")
    Book(Path("class.markbook")).record(bo.id, {MARK: Entry(80, bo.digest)}, {})
    assert fill(nntui)[0][2][3] == "16.00"  # the book beside the download is never overlooked


@pytest.mark.parametrize("id", ["101", "Participant_101", "ann right"])
def test_a_table_is_matched_by_its_ids(nntui, id):
    worksheet()
    rows = [four_numbers(2512) | {"id": each} for each in (id, "s101")]
    after, told = fill(nntui, write_claims(Path("claims.csv"), rows))
    assert [row[3] for row in after[1:]] == ["20.00", "", "", ""]
    assert "Not in the worksheet (1): s101." in told


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace("20.00", "Pass"), "no maximum grade"),
        (lambda text: text.replace("Participant 1", "Participant 9"), "none of these students"),
        (lambda text: text.replace("Cy", '"Cy'), "stray quote"),
        (lambda text: "", "not a Moodle worksheet"),
    ],
)
def test_a_worksheet_that_cannot_be_filled_in(nntui, change, message):
    worksheet()
    Path("sheet.csv").write_text(change(Path("sheet.csv").read_text("utf-8")), "utf-8")
    code, out, told = nntui("mark", "class.zip", "--worksheet", "sheet.csv")
    assert (code, out, message in told) == (2, "", True), told


def test_the_feedback_zip_has_a_page_in_each_marked_students_folder(nntui):
    assert "leaves out the 1 " in nntui("mark", "class.zip", "--feedback-zip", "back.zip").err
    with zipfile.ZipFile("back.zip") as archive:
        assert {*archive.namelist()} == {f"{folder(n)}/feedback.html" for n in (101, 102)}
        page = archive.read(f"{folder(102)}/feedback.html").decode()
    assert "Mark: 65 out of 100." in page and "scores the training samples once" in page
    assert nntui("mark", "class.zip", "--feedback-zip", "class.zip").code == 2


def test_an_id_cannot_lead_out_of_the_zip_or_into_the_markup(nntui):
    rows = [four_numbers(2512) | {"id": each} for each in ("../x", "..", "<script>")]
    words = "mark", write_claims(Path("claims.csv"), rows), "--feedback-zip", "back.zip"
    page = nntui(*words, "--format=html").out
    assert "&lt;script&gt;" in page and "<script>" not in page
    with zipfile.ZipFile("back.zip") as archive:
        assert [name.split("/")[0] for name in archive.namelist()] == [".._x", "_", "_script_"]


def test_the_class_page_has_the_marks_and_the_lessons(nntui):
    page = nntui("mark", "class.zip", "--format=html").out
    assert "2 marks: mean 82.5, median 82.5." in page
    assert page.index("nntui lessons open p-values") < page.index("<details>")


def test_gradescope_gets_one_submission_and_no_score_while_it_is_unclear(nntui):
    def results(false_p):
        words = "--seed=2512", "--iris-error=1/38", f"--iris-false-p={false_p}"
        return json.loads(nntui("mark", *words, "--format=gradescope").out)

    right = results("103/8588")
    assert right["score"] == sum(each["score"] for each in right["tests"]) == 50
    assert sum(each["max_score"] for each in right["tests"]) == 100
    assert "score" not in json.dumps(results("0.01"))
    table = write_claims(Path("claims.csv"), [four_numbers(2512), four_numbers(1101)])
    for path in (table, "class.zip"):
        assert "one submission" in nntui("mark", path, "--format=gradescope").err


def test_an_output_that_was_typed_into_is_kept(nntui):
    words = "mark", "class.zip", "--format=csv", "--output=marks.csv"
    assert nntui(*words).err == nntui(*words).err == ""
    ours = Path("marks.csv").read_bytes()
    for number in (1, 2):
        Path("marks.csv").write_bytes(typed := ours + b"typed %d" % number)
        assert f"kept as marks.old{number}.csv" in nntui(*words).err
        assert Path(f"marks.old{number}.csv").read_bytes() == typed
    assert Path("marks.csv").read_bytes() == ours
