import sys
from typing import NamedTuple

import pytest

from nntui import cli


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the progress of whoever runs it."""
    monkeypatch.setenv("NNTUI_DATA_DIR", str(tmp_path / "saved"))


@pytest.fixture
def nntui(capsys):
    """Run the command in this process."""

    def run(*arguments):
        return Outcome(cli.run([str(word) for word in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def first_screens(monkeypatch):
    """Commands that would open the app add what makes their first screen to this list."""
    opened = []
    monkeypatch.setattr("nntui.cli.output.is_terminal", lambda stream: stream is not sys.stderr)
    monkeypatch.setattr("nntui.ui.app.run_app", lambda first, saved=None: opened.append(first))
    return opened


def pytest_addoption(parser):
    parser.addoption("--renew", action="store_true", help="Rewrite the screens' golden files.")
