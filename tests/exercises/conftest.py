import subprocess

import pytest

from nntui.exercises.folder import write_stubs
from tests.exercises.solutions import SOLUTIONS, write


@pytest.fixture
def stubs(tmp_path):
    write_stubs(path := tmp_path / "my work")
    return path


@pytest.fixture
def solved(stubs):
    for name in SOLUTIONS:
        write(stubs, name)
    return stubs


@pytest.fixture
def children(monkeypatch):
    """Every process that is started."""
    started = []

    class Noted(subprocess.Popen):
        def __init__(self, *given, **named):
            super().__init__(*given, **named)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return started
