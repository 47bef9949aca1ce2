"""Every screen's text and styles against a stored copy. `pytest -k golden --renew` rewrites them.

A golden file has the screen's text, then the same grid with a letter for each cell's style, then
what the letters stand for.
"""

from pathlib import Path
from string import ascii_letters, digits

import pytest

from tests.driving import LARGE, SMALL, request_for, using

GOLDEN = Path(__file__).with_name("golden")
TABLE = "kind,note,a,b\nx,ok,1.5,2.5\ny,ok,?,3.5\nx,ok,2.5,4.5\ny,ok,7,1.5\n"
# A method, then what the user does. A word in quotes is typed, and followed by Enter.
SCREENS = {
    "welcome": "conformal",
    "conformal": "conformal e",
    "conformal-changes": "conformal e enter",
    "conformal-light": "conformal d enter right i",
    "walk-score": "conformal e k right right right",
    "walk-rank": "conformal e k end left left left left",
    "walk-set": "conformal e k end left",
    "beside": "conformal e j",
    "glossary": "conformal f3",
    "knn": "knn right",
    "perceptron": "perceptron right right",
    "adaboost": "adaboost right right",
    "kmeans": "kmeans right right",
    "svm": "svm end",
    "regression": "regression e",
    "regression-walk": "regression k end left",
    "summary": "conformal s",
    "summary-validity": "conformal s right",
    "summary-kmeans": "kmeans s",
    "help": "conformal question_mark",
    "settings": "conformal o down down",
    "birthday": "conformal b 'May'",
    "data-sets": "conformal d",
    "command": "conformal right c",
    "check-numbers": "conformal n '1/38' '12/88' '0.0117'",
    "mistakes": "conformal m e",
    "file-list": "conformal f",
    "file-preview": "conformal f tab 'table.csv'",
    "lessons": "conformal l down",
    "lesson-typed": "conformal l enter enter '7'",
    "lesson-choice": "conformal l enter right right right down",
    "lesson-set": "conformal l down down down down down down enter right space",
    "sandbox": "conformal w v",
}


def styled_text(app):
    letters, texts, styles = {}, [], []
    for strip in app.screen._compositor.render_strips():
        texts.append(strip.text.rstrip())
        styles.append("")
        for segment in strip:
            style = str(segment.style.without_color if segment.style else "none").split()
            colours = [segment.style.color, segment.style.bgcolor] if segment.style else []
            shown = [word for word in style if word in ("bold", "dim", "reverse", "underline")]
            name = " ".join([*shown, " on ".join(each.name for each in colours if each)])
            letter = letters.setdefault(name, (ascii_letters + digits)[len(letters)])
            styles[-1] += letter * segment.cell_length
    legend = [f"{letter}  {name}" for name, letter in letters.items()]
    return "\n".join([*texts, "", *styles, "", *legend, ""])


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x40"])
@pytest.mark.parametrize("name", SCREENS)
async def test_golden(name, size, request, tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    (folder := tmp_path / "files").mkdir()
    (folder / "table.csv").write_text(TABLE)
    monkeypatch.chdir(folder)
    method, *keys = SCREENS[name].split()
    async with using(request_for(algorithm=method, seed=2512), size) as user:
        for key in keys:
            if key.startswith("'"):
                await user.write(key.strip("'"))
            await user.press("enter" if key.startswith("'") else key)
        await assert_golden(user, name, size, request)


async def assert_golden(user, name, size, request):
    await user.hold_still()
    seen = styled_text(user.app)
    path = GOLDEN / f"{name}-{size[0]}x{size[1]}.txt"
    if request.config.getoption("renew"):
        path.write_text(seen, encoding="utf-8")
    assert seen == path.read_text(encoding="utf-8")
