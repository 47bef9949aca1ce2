"""`nntui check`, and the screens that check numbers and show mistakes."""

import numpy as np
import pandas as pd
import pytest

from nntui import ConformalPredictor
from nntui.assignment.setups import Setup
from nntui.datasets import load
from nntui.diagnosis.mistakes import MISTAKES
from nntui.diagnosis.program import RANK
from nntui.diagnosis.view import shown_mistakes
from nntui.ui.screens.check_numbers import CheckNumbersScreen
from nntui.ui.screens.explorer import Explorer
from nntui.ui.screens.mistakes import MistakesScreen
from tests.driving import LARGE, SMALL, request_for, using
from tests.students import Student, four_numbers


@pytest.fixture
def check(nntui, tmp_path):
    def run(table, *options, dataset="iris", seed=1101):
        path = tmp_path / ("p.txt" if isinstance(table, str) else "p.npy")
        path.write_text(table) if isinstance(table, str) else np.save(path, table)
        code, out, err = nntui("check", path, "--dataset", dataset, "--seed", seed, *options)
        return code, " ".join((out + err).split())

    return run


def p_values(*mistakes, name="iris", **split):
    return Student(name, 1101, mistakes, **split).p_values()


@pytest.mark.parametrize(
    "save",
    [
        lambda p: p,
        lambda p: p.astype(np.float32),
        lambda p: p.round(4),
        str,
        repr,
        lambda p: str(p.T),
        lambda p: str(p.tolist()),
        lambda p: "\n".join(" ".join(f"{value:.18e}" for value in row) for row in p),
        lambda p: "\n".join(" ".join(f"{value:.3g}" for value in row) for row in p),
        lambda p: pd.DataFrame(p).to_csv(),
        lambda p: pd.DataFrame(p).to_csv(index=False),
        lambda p: pd.DataFrame(p).to_string(),
        lambda p: pd.DataFrame(p).assign(true=np.arange(38) % 3).to_csv(index=False),
        lambda p: pd.DataFrame(p, columns=["p[0]", "p[1]", "p[2]"]).to_csv(index=False),
        lambda p: p.ravel(),
        lambda p: "\n".join(map(str, p.flat)),
        lambda p: "\n".join(f"Sample {at}: {row}" for at, row in enumerate(p)),
        lambda p: "\n".join(str(dict(enumerate(row))) for row in p),
        lambda p: str([dict(zip(np.arange(3), row, strict=True)) for row in p]),
        lambda p: pd.DataFrame(p, columns=["a", "b", "c"]).to_csv(sep=";", decimal=","),
    ],
)
def test_right_p_values_in_any_form(check, save):
    code, said = check(save(p_values()))
    assert (code, said[:25]) == (0, "✓ All 114 p-values agree ")


@pytest.mark.parametrize(
    "mistake", [each.id for each in MISTAKES if each.rule in RANK and not each.needs_sign]
)
def test_a_matrix_names_its_mistake(check, mistake):
    code, said = check(
        Student("ionosphere", 2901, [mistake]).p_values(), dataset="ionosphere", seed=2901
    )
    assert code == 1
    assert f"({mistake})" in said


def test_the_first_difference_comes_with_its_working_and_its_command(check):
    right, stale = p_values(), p_values("stale_scores")
    sample, label = np.argwhere(right != stale)[0]
    _, said = check(stale)
    assert f"The first difference: test sample {sample + 1} " in said
    assert f"{round(right[sample, label] * 113)}/113 {stale[sample, label]:.6f} ✗" in said
    assert f"nntui --dataset iris --seed 1101 --sample {sample + 1}" in said


@pytest.mark.parametrize(
    ("table", "note"),
    [
        (lambda: p_values().T, "transposed"),
        (lambda: p_values()[:, [2, 0, 1]], "another order: 2, 0, 1"),
        (lambda: p_values(test_size=0.3), "another split: seed 1101, test size 0.3"),
        (lambda: p_values(stratify=True), "stratified"),
        (lambda: p_values(name="old_iris"), "the older iris"),
        (lambda: p_values().round(1), "too few digits"),
    ],
)
def test_another_layout_or_split_is_recognised(check, table, note):
    code, said = check(table())
    assert code == 0
    assert note in said


def test_a_split_other_than_the_stated_one_is_a_difference(check):
    code, said = check(p_values(test_size=0.3), "--test-size", "0.25")
    assert code == 1
    assert "not the one you stated" in said


def test_mistakes_are_found_through_another_layout(check):
    _, said = check(p_values("stale_scores", "divided_by_n", test_size=0.2)[:, ::-1].T)
    assert "(stale_scores + divided_by_n)" in said


def test_no_cause_is_invented(check):
    table = p_values()
    table[4, 1] = 0.123456
    code, said = check(table)
    assert code == 1
    assert "1 of 114 p-values" in said
    assert "No known mistake" in said
    assert "the seed or the order" in check(p_values(), seed=1102)[1]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (np.zeros((5, 3)), "5 × 3, but iris needs 38 × 3"),
        (np.zeros((38, 2)), "38 × 2"),
        (np.zeros(38), "1 × 38"),
        (np.zeros((38, 3, 1)), "shape (38, 3, 1)"),
        (np.zeros((0, 3)), "0 values"),
        (np.zeros((10_000, 3)), "30,000 values"),
        (np.full((38, 3), np.nan), "'nan'"),
        (np.array([[{}]]), "not an array of numbers"),
        ("0.1 0.2 0.3\n0.1 0.2\n0.1 0.2 0.3\n", "line 2"),
        ("0.1 0.2 0.3\n0.1 x 0.3\n", "'x'"),
        ("", "empty"),
    ],
)
def test_a_bad_table_gets_a_reason(check, table, message):
    code, said = check(table)
    assert code == 2
    assert message in said


def test_the_average_and_the_error_rate_come_with_the_table(check):
    student = Student("iris", 1101)
    right = "--average", student.false_p(), "--error", student.error_rate(7), "--k", 7
    assert check(p_values(), *right)[0] == 0
    code, said = check(p_values(), "--average", Student("iris", 1101, ["all_p_values"]).false_p())
    assert code == 1
    assert "the bug is in the averaging" in said and "(all_p_values)" in said
    assert check(p_values(), "--error", "30/38")[0] == 1
    assert check(p_values(), "--average", "soon")[0] == 2


def test_another_method_is_checked_when_stated_and_recognised_when_not(check):
    iris, student = load("iris"), Student("iris", 1101)
    predictor = ConformalPredictor(measure="same").fit(
        iris.features[student.train], student.y_train
    )
    table = predictor.p_values(iris.features[student.test])
    assert check(table, "--measure", "same")[0] == 0
    code, said = check(table)
    assert code == 1
    assert "fits another method: seed 1101, test size 0.25, measure same" in said


async def test_the_numbers_are_still_there_when_the_screen_is_opened_again():
    async with using(lambda: Explorer(request_for(seed=1101))) as user:
        await user.press("n")
        await user.type("0.0777")
        await user.press("escape")
        assert "0.0777" not in user.sees
        await user.press("n")
        assert "0.0777" in user.sees and "1101" in user.sees


async def test_checking_numbers_leads_to_the_mistake_side_by_side():
    row = four_numbers(1101, ["stale_scores"])
    async with using(lambda: CheckNumbersScreen(request_for())) as user:
        await user.type("soon")
        assert "the seed must be" in user.sees
        await user.type("1101")
        for column in ("iris_error", "ionosphere_error", "iris_false_p", "ionosphere_false_p"):
            await user.type(row[column])
        assert user.sees.count("✓ correct") == 2
        assert f"× should be {Student('iris', 1101).false_p():.6f}" in user.sees
        assert "scores the training samples once" in user.sees
        await user.press("m")
        assert "stale scores" in user.sees
        assert "96/8588" in user.sees and "94/8588" in user.sees
        assert "should be, but is not" in user.sees
        await user.press("escape")
        assert "Your numbers" in user.sees


def mistakes_screen(source):
    request = request_for(source, seed=1101)
    view = request.method.display().view(request.run(request.datasets[0]))
    return lambda: MistakesScreen(request, view)


@pytest.mark.parametrize(("name", "size"), [("ionosphere", LARGE), ("twins", SMALL)])
async def test_every_mistake_can_be_shown(name, size):
    async with using(mistakes_screen(name), size) as user:
        for mistake in shown_mistakes(load(name), Setup(0)):
            await user.press("e")
            assert f": {mistake.id.replace('_', ' ')}" in user.sees
            assert "nan" not in user.sees
            await user.press("down")


async def test_data_that_floats_would_rank_wrongly_give_way_to_iris(tmp_path):
    tenths = np.random.RandomState(0).randint(0, 60, 40)
    rows = [f"{1_700_000_000 + each / 10},{'ab'[row % 2]}" for row, each in enumerate(tenths)]
    (path := tmp_path / "times.csv").write_text("\n".join(["x,kind", *rows]))
    async with using(mistakes_screen(str(path))) as user:
        assert "without changing a rank, so this is iris" in user.told


async def test_the_next_difference_is_one():
    right, stale = p_values(), p_values("stale_scores")
    sample, label = np.argwhere(right != stale)[0]
    async with using(mistakes_screen("iris")) as user:
        await user.press("e")
        assert f"test sample {sample + 1} of 38" in user.sees
        for table in (right, stale):
            assert f"{round(table[sample, label] * 113)}/113" in user.sees
        await user.press("d")
        assert "ionosphere · seed 1101" in user.sees
