"""A pack's own data files, plain answers and parts."""

import pytest

from nntui.course.pack import load_pack
from nntui.course.turn import Turn

LESSON = """format_version = 2
title = "Flowers"
data = "flowers.csv"
{top}
[[steps]]
name = "ask"
title = "Ask"
text = "{{n_rows}} rows, {{n_features}} features."
show = ["table"]
question = "How much?"
hint = "Think."
worked = "So."
{step}
"""
FLOWERS = "a,b,kind\n" + "".join(f"{n / 4},{n * n / 8},{'xy'[n % 2]}\n" for n in range(10))


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "pack").mkdir()
    (folder / "flowers.csv").write_text(FLOWERS)
    return folder


def write(pack, top="", step="answer = 0.25", change=("", "")):
    (pack / "01-a.toml").write_text(LESSON.format(top=top, step=step).replace(*change))


def turn_of(pack):
    lesson = load_pack(pack).lessons[0]
    return Turn(lesson, lesson.steps[0])


def test_a_file_beside_the_lesson_is_read_with_its_options(nntui, pack):
    write(pack)
    assert nntui("lessons", "check", pack).code == 0
    assert turn_of(pack).text == "10 rows, 2 features."
    write(pack, '[files."flowers.csv"]\nignore_columns = ["a"]')
    assert turn_of(pack).text == "10 rows, 1 features."


def test_regression_reads_a_number_to_predict(pack):
    (pack / "flowers.csv").write_text("x,y\n" + "".join(f"{n % 7},{n * 1.37}\n" for n in range(30)))
    write(pack, 'algorithm = "regression"')
    assert turn_of(pack).scene.view.dataset.for_regression


def test_check_says_what_to_write_for_a_file_that_needs_an_option(nntui, pack):
    (pack / "flowers.csv").write_text(FLOWERS + "1,,x\n")
    write(pack)
    out = nntui("lessons", "check", pack).out
    assert 'drop_incomplete = true under [files."flowers.csv"]' in out and str(pack) not in out
    write(pack, '[files."flowers.csv"]\ndrop_incomplete = true')
    assert nntui("lessons", "check", pack).code == 0


@pytest.mark.parametrize("name", ["../outside.csv", "link.csv", "{}/outside.csv"])
@pytest.mark.parametrize("as_test_set", [False, True])
def test_nothing_outside_the_pack_is_read(nntui, pack, name, as_test_set):
    (pack.parent / "outside.csv").write_text(FLOWERS)
    (pack / "link.csv").symlink_to(pack.parent / "outside.csv")
    name = name.format(pack.parent.as_posix())
    if as_test_set:
        write(pack, f'[files."flowers.csv"]\ntest_dataset = "{name}"')
    else:
        write(pack, change=("flowers.csv", name))
    code, out, _ = nntui("lessons", "check", pack)
    assert code == 1 and "is not inside the pack" in out


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"change": ("flowers.csv", "flours.csv")}, "has no file flours.csv"),
        ({"change": ("version = 2", "version = 1")}, "needs format_version = 2"),
        ({"top": "[files.flowers.csv]"}, "whole name in quotes"),
        ({"top": '[files."flowers.csv"]\nlabel_colum = "a"'}, "did you mean 'label_column'"),
        ({"top": '[files."flowers.csv"]\ndecimal = ","'}, "point, comma"),
        ({"step": 'answer = "a quarter"'}, "is no number"),
        ({"step": "answer = nan"}, "is no number"),
        ({"step": "answer = true"}, "must be a number"),
        ({"step": 'answer = "1,500"'}, "two ways"),
        ({"step": 'answer = 1\nask = "rank"'}, "one of them"),
        ({"step": "answer = 1\ntolerance = -1"}, "0 or more"),
        ({"step": 'ask = "rank"\ntolerance = 1'}, "goes with `answer`"),
    ],
)
def test_faults(nntui, pack, given, fault):
    write(pack, **given)
    code, out, _ = nntui("lessons", "check", pack)
    assert code == 1 and fault in out


@pytest.mark.parametrize(
    ("step", "right", "wrong"),
    [
        ("answer = 0.25", ["1/4", "25%", ".25"], ["0.26", "4"]),
        ('answer = "1/3"', ["0.33", "2/6"], ["0.35"]),
        ("answer = 0", ["0", "1-1"], ["0.001"]),
        ("answer = 1000", ["1,000", "10^3"], ["1001"]),
        ("answer = 0.3\ntolerance = 0.1", ["0.2", "0.4"], ["0.41", "0.19"]),
        ('answer = "1/3"\ntolerance = 0', ["1/3"], ["0.334"]),
    ],
)
def test_plain_answers(nntui, pack, step, right, wrong):
    write(pack, step=step)
    assert nntui("lessons", "check", pack).code == 0
    for typed in (*right, *wrong):
        (turn := turn_of(pack)).submit(typed)
        assert (turn.right, turn.missed) == (typed in right, typed in wrong), typed


def test_a_plain_answer_is_shown_as_written_and_knows_its_mistakes(pack):
    write(pack, step='answer = "1/4"\nmistakes = [{ answer = 0, say = "Count again." }]')
    (turn := turn_of(pack)).submit("0")
    assert (turn.answer, turn.feedback) == ("1/4", "Not 0. Count again.")


def test_a_lesson_without_a_part_stays_in_the_one_before(nntui, pack, monkeypatch):
    for name, top in {"a": "", "b": 'part = "One"', "c": "", "d": 'part = "Two"'}.items():
        (pack / f"{name}.toml").write_text(LESSON.format(top=top, step="answer = 1"))
    assert load_pack(pack).parts == [("", [0]), ("One", [1, 2]), ("Two", [3])]
    monkeypatch.setattr("nntui.cli.lessons.is_terminal", lambda stream: True)
    lines = nntui("lessons", "list", "--pack", pack).out.splitlines()
    assert [each.split()[0] for each in lines] == ["a", "One", "b", "c", "Two", "d"]
