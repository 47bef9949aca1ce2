import pytest

from tests.driving import request_for, using


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "working").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize(
    ("keys", "stems"),
    [
        ("ctrl+s", ["true-distances-from", "true-distances-from-2"]),
        ("6", ["p-values-so-far"]),
        ("k end", ["p-value-of-each-label"]),
        ("s right", ["iris", "ionosphere"]),
        ("3", []),
        ("s", []),
    ],
)
async def test_the_picture_on_the_screen_is_saved(folder, keys, stems):
    async with using(request_for(seed=2512)) as user:
        await user.press(*keys.split(), "ctrl+s")
        assert {each.name for each in folder.iterdir()} == {f"nntui-{stem}.svg" for stem in stems}
        assert (f"{stems[-1]}.svg in {folder}" if stems else "no picture") in user.told


async def test_a_lessons_picture_is_saved(folder):
    async with using(request_for()) as user:
        await user.press("l", "enter", "right", "ctrl+s")
        (saved,) = folder.iterdir()
        assert saved.read_text(encoding="utf-8").startswith("<svg xmlns")


async def test_a_folder_that_has_gone_is_reported(folder):
    async with using(request_for()) as user:
        folder.rmdir()
        await user.press("ctrl+s")
        assert "cannot write" in user.told
