"""The glossary: its lessons, its screen, its sheet, and the warning of a term used too early."""

import pytest

from nntui.course.glossary import load_glossary, search, teacher, used_too_early
from nntui.course.pack import load_pack
from nntui.ui.screens.course import CourseScreen
from tests.driving import request_for, using

PACK, GLOSSARY = load_pack(), load_glossary()


def test_each_term_is_taught_in_its_lesson_and_used_in_none_before():
    terms = [term for term in GLOSSARY.terms if term.words]
    taught = {term.name: teacher(term, PACK.lessons) for term in terms}
    assert taught == {term.name: PACK.lessons[term.lesson - 1] for term in terms}
    assert used_too_early(PACK) == []


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("It is Valid.", "This is **validity**.", True),
        ("Two dot\\nproducts.", "The **dot product**.", True),
        ("It is **valid**.", "This is **validity**.", False),
        ("It is valid.", "This is validity.", False),  # known from elsewhere
        ("It is invalid, and {seed} is `--seed`.", "A **seed**, and **valid**.", False),
        ("It is so.", "It is **so**.", False),  # only emphasis
    ],
)
def test_check_warns_of_a_term_that_the_pack_teaches_later(nntui, tmp_path, first, second, warned):
    for name, text in (("1-early", first), ("2-late", second)):
        step = f'[[steps]]\nname = "one"\ntitle = "One"\ntext = "{text}"\n'
        (tmp_path / f"{name}.toml").write_text(f'format_version = 1\ntitle = "A"\n{step}')
    code, out, _ = nntui("lessons", "check", tmp_path)
    assert code == 0
    assert ("1-early.toml: step one: warning" in out and "2-late.toml" in out) == warned
    assert out.endswith("0 faults, 1 warning.\n" if warned else "0 faults.\n")


def test_a_search_puts_the_term_itself_first():
    found = [each.name for each in search(GLOSSARY.terms, " P-Value")]
    assert found[:2] == ["p-value", "false p-value"] and "credibility" in found
    assert search(GLOSSARY.terms, "postulated")[0].name == "supposed label"
    assert [each.name for each in search(GLOSSARY.terms, "lesson 5")] == ["p-value", "rank"]


@pytest.mark.parametrize("kind", ["text", "markdown", "html"])
def test_the_sheet_has_every_entry(nntui, kind):
    code, out, _ = nntui("lessons", "glossary", "--format", kind)
    assert code == 0 and "2/‖w‖" in out
    assert all(term.name in out for term in GLOSSARY.terms)
    if kind != "text":
        rows = out.count("<tr ") if kind == "html" else out.count("\n|") - 2
        assert rows == len(GLOSSARY.terms) + len(GLOSSARY.formulas) + 2


async def test_it_opens_while_typing_an_answer_and_keeps_the_answer():
    async with using(lambda: CourseScreen(PACK, 0)) as user:
        await user.press("enter")
        assert "f3 glossary" in user.sees
        await user.write("5")
        await user.press("f3")
        await user.write("iid")
        assert "Independent and identically" in user.sees and "accuracy" not in user.sees
        await user.press("f3", "enter")
        assert "✓ 5" in user.sees


async def test_it_opens_over_a_dialog_and_turns_to_the_formulas():
    async with using(request_for()) as user:
        await user.press("question_mark", "f3", "pagedown")
        assert "accuracy" not in user.sees
        await user.press("tab")
        assert "{y : p(y) > ε}" in user.sees
        await user.write("quiq[/]")
        assert "Nothing here matches" in user.sees
        await user.press(*["backspace"] * 7)
        await user.resize(12, 4)
        await user.press("pagedown", "tab")
        await user.resize(80, 24)
        await user.press("escape")
        assert "Glossary and formulas" in user.sees
