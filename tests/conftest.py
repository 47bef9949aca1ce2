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
