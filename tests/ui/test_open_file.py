"""The open-a-file screen."""

import pytest
from textual import events

from nntui import datasets
from nntui.datasets import ReadOptions
from nntui.ui.screens.open_file import OpenFileScreen
from tests.datasets.test_label_column import FILES
from tests.driving import using

TABLE = "kind,note,a,b\nx,ok,1.5,2\ny,ok,?,3\nx,ok,2.5,2\ny,ok,7,3\n"


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[b]folder").mkdir()
    (tmp_path / "[b]folder" / "my data.csv").write_text(TABLE)
    (tmp_path / "[red].csv").write_text("[/b],\x1b[2Jb,c\n1.5,2,[red]\n2,3,山\n")
    (tmp_path / "\x1b[2J.csv").write_text(TABLE)
    return []


def choosing(opened):
    return using(lambda: OpenFileScreen(opened.append))


async def listed(user):
    await user.app.workers.wait_for_complete()
    await user.settle()


async def test_pick_from_the_list_and_open(opened):
    async with choosing(opened) as user:
        await listed(user)
        assert "[b]folder" in user.sees
        assert "\x1b" not in user.sees
        await user.press("down", "down", "enter")
        assert "[/b] �[2Jb c" in user.sees
        assert "2 rows, 2 features, 2 classes" in user.sees
        await user.press("question_mark", "escape", "enter")
    assert [each.classes for each in opened] == [("[red]", "山")]
    assert opened[0].arguments == ("--dataset", "[red].csv")


async def test_each_problem_is_shown_and_settled_with_keys(opened):
    async with choosing(opened) as user:
        await user.press("tab")
        await user.type("'[b]folder/my data.csv' ")
        assert "column 0 (kind) and column 1 (note) hold text" in user.sees
        assert "line 3, column 2 (a)" in user.sees
        assert "x for --ignore-column, k for --keep-column, space for" in user.sees
        await user.press("enter")
        assert opened == []
        await user.press("space", "x")  # the cursor follows each problem
        assert "line 3, column 2 (a)" in user.sees
        await user.press("m")
        assert "label left out feature feature" in user.sees
        await user.press("enter")
    options = ReadOptions("kind", ("note",), drop_incomplete=True)
    assert opened[0].arguments == datasets.load("[b]folder/my data.csv", options).arguments
    assert opened[0].features.tolist() == [[1.5, 2], [2.5, 2], [7, 3]]


async def test_a_dropped_file_with_a_doubtful_first_row(opened, tmp_path):
    (tmp_path / "a b.csv").write_text("0,1,2\n5,3,0\n2,7,1\n")
    async with choosing(opened) as user:
        user.app.post_message(events.Paste(f"{tmp_path}/a\\ b.csv "))
        await user.settle()
        assert "press h for --header" in user.sees
        await user.press("h")
        assert "a b.csv: 2 rows" in user.sees
        await user.press("h")
        assert "a b.csv: 3 rows" in user.sees


async def test_a_path_that_cannot_be_read_leaves_the_list_in_place(opened):
    async with choosing(opened) as user:
        await user.press("tab")
        for path in ["lost[/b].csv", "~nobody-at-all/a", "a" * 5000]:
            user.app.clear_notifications()
            await user.type(path)
            assert "cannot read" in user.told
        await user.type("[b]folder")
        await listed(user)
        assert "my data.csv" in user.sees


async def test_the_label_stays_in_view_in_a_wide_table(opened, tmp_path):
    (tmp_path / "wide.csv").write_text("".join(f"{f'{n}.5,' * 999}last\n" for n in range(99)))
    async with choosing(opened) as user:
        await user.press("tab")
        await user.type("wide.csv")
        await user.press("home", "pagedown")
        assert "line column 0 column 1" in user.sees
        assert "… column 999" in user.sees
        assert "11 10.5" in user.sees


@pytest.mark.parametrize(
    "dropped",
    [
        r"{}/it\'s\ \(1\)\&.csv ",
        "'{}/it'\\''s (1)&.csv'",
        '"{}/it\'s (1)&.csv"',
        "& '{}/it''s (1)&.csv'",
        "file://{}/it's%20(1)%26.csv",
    ],
)
async def test_a_dropped_path_as_each_terminal_writes_it(opened, tmp_path, dropped):
    (tmp_path / "it's (1)&.csv").write_text("5,3,0\n2,7,1\n")
    async with choosing(opened) as user:
        user.app.post_message(events.Paste(dropped.format(tmp_path)))
        await user.settle()
        assert "it's (1)&.csv: 2 rows" in user.sees


async def test_one_key_fixes_all_and_text_can_be_kept(opened):
    async with choosing(opened) as user:
        await user.press("tab")
        await user.type(str(FILES / "several-problems.csv"))
        assert "label text feature feature text" in user.sees
        await user.press("a", "k")
        assert "label one-hot feature feature left out" in user.sees
        assert "because of its name" in user.sees
        await user.press("enter")
    assert opened[0].features.shape == (23, 5)
