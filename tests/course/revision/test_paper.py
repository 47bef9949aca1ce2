"""Papers, sat from the page by a candidate who works in exact arithmetic."""

import re
from fractions import Fraction

import pytest

from nntui.course.revision.generators import GENERATORS
from nntui.course.revision.paper import chosen, paper_text
from nntui.course.revision.templates import topics
from tests.course.revision.candidate import METHODS, Question, value


def sit(seed, topic=None):
    """Returns the questions, once their printed answers have been found to be right."""
    pages = paper_text(seed, topic, True, False).replace("### ", "").split("\n## Question ")[1:]
    for page in pages:
        # Without its answers, a question is its data and then the line of each part.
        stem, _, _ = page.partition("\n(a) ")
        question = Question(stem + "\n" + "\n".join(re.findall(r"^\([a-h]\) .*", page, re.M)))
        printed = re.findall(r"> \*\*Answer: (?!\(i)(.*)\*\*", page.replace("−", "-"))
        answers = [*map(value, printed)]
        assert answers == METHODS[question.title](question), f"seed {seed}: {page}"
        assert all(each.denominator <= 100 for each in answers if isinstance(each, Fraction))
        assert not re.search(r"\d\.\d{3}|\d{4}|\d/\d{3}|nan", page), page
        for table in Question(page).tables:
            if "counts" in table and "fold" not in table:
                assert_ticks_follow_the_scores(table)
    return pages


def assert_ticks_follow_the_scores(table):
    name, scores = [*table.items()][-2]
    counted = [each >= scores[-1] if "α" in name else each <= scores[-1] for each in scores]
    assert [tick == "✓" for tick in table["counts"]] == counted


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_each_seed_gives_another_paper_whose_answers_are_right(first):
    papers = {tuple(sit(seed)) for seed in range(first, first + 50)}
    assert len(papers) == 50


@pytest.mark.parametrize("name", topics())
def test_a_paper_on_one_topic(name):
    pages = sit(2**32 - 1, topics()[name])
    titles = {each.title for each in topics()[name].templates}
    assert len(pages) == 4 and {Question(page).title for page in pages} == titles


def test_whole_papers_draw_on_every_question_and_always_on_the_whole_calculation():
    papers = [[each.name for each in chosen(seed, None)] for seed in range(200)]
    assert {name for names in papers for name in names} == set(GENERATORS)
    assert all(names[3].startswith("transductive") for names in papers)


def test_the_answers_are_to_the_same_paper_and_the_marks_add_up(nntui):
    plain, again, worked = (
        nntui("lessons", "paper", "--seed", 7, *more).out for more in ([], [], ["--answers"])
    )
    assert plain == again and "Answer:" not in plain and "✓" not in plain
    rest = iter(worked.replace("### ", "").splitlines())
    assert all(line in rest for line in plain.splitlines()[1:])
    total = int(re.search(r"(\d+) marks in all", plain)[1])
    for start in ("## ", r"\(\w\) "):
        assert sum(map(int, re.findall(rf"^{start}.*\((\d+) marks?\)$", plain, re.M))) == total


@pytest.mark.parametrize(
    ("name", "more", "start"),
    [
        ("a.html", [], "<!DOCTYPE"),
        ("a.md", [], "# Paper 3"),
        ("a.txt", ["--format", "HTML"], "<!DOCTYPE"),
    ],
)
def test_writing_a_file(nntui, tmp_path, name, more, start):
    assert nntui("lessons", "paper", "--seed", 3, "--output", tmp_path / name, *more) == (0, "", "")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["paper"], "--seed"),
        (["paper", "--seed", "-1"], "--seed"),
        (["paper", "--seed", "1", "--topic", "k-means"], "did you mean 'kmeans'?"),
        (["paper", "--seed", "1", "--output", "no/such/folder.md"], "no/such"),
        (["practice", "--topic", "zzz"], "use one of: distances, knn"),
        (["practice"], "`nntui lessons paper --seed 1`"),
    ],
)
def test_bad_input(nntui, words, said):
    code, out, err = nntui("lessons", *words)
    assert (code, out) == (2, "") and said in err
