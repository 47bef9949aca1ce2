"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages_with(marker):
    pages = [page for page in PAGES if marker in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with(">>>")
def test_python_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pages_with("```console")
def test_commands_succeed_and_print_what_is_shown(page, nntui, tmp_path, monkeypatch):
    """`$ cat FILE` followed by text supplies that file to the commands after it."""
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for entry in re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]:
        command, _, shown = entry.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        if program == "cat":
            Path(arguments[0]).write_text(shown, encoding="utf-8")
            continue
        code, out, err = nntui(*arguments)
        assert program == "nntui" and code in (0, 1), f"{command}: {err}"
        for line in shown.splitlines():
            assert line.rstrip("… ") in out


@pages_with("](")
def test_links(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
