import shlex

import pytest

from nntui.text import shell_command
from tests.driving import request_for


def test_a_posix_shell_gets_the_same_words_back(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    words = ["nntui", "my data (1).csv", "it's $5", "", "a\\b"]
    assert shlex.split(shell_command(words)) == words


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\data\größe.csv", r"C:\data\größe.csv"),
        (r"C:\My data\a.csv", r'"C:\My data\a.csv"'),
        ("R&D(1).csv", '"R&D(1).csv"'),
        ("a,b", '"a,b"'),
        ("it's", '"it\'s"'),
        ('5" nails', '"5"" nails"'),
        ("my folder\\", r'"my folder\\"'),
        ("", '""'),
    ],
)
def test_windows_gets_double_quotes(monkeypatch, word, typed):
    request = request_for()
    monkeypatch.setattr("sys.platform", "win32")
    assert request.command("--report", word) == f"nntui --report {typed}"
