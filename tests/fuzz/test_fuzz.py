import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzz.runs import STARTS, run


@pytest.mark.parametrize("start", ["kmeans", "palette", "lesson", "sandbox"])
def test_nothing_crashes(start):
    run([*STARTS].index(start), events=60)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--output", "new.txt"], 0),
        (["--output", "../outside/new.txt"], 2),
        (["--dataset", "../outside/data.csv"], 2),
    ],
)
def test_the_fuzzed_command_stays_in_its_folder(tmp_path, arguments, code):
    (inside := tmp_path / "inside").mkdir()
    (outside := tmp_path / "outside").mkdir()
    (data := outside / "data.csv").write_text("x,kind\n" + "1.5,a\n2.5,b\n" * 6)
    words = [sys.executable, Path(__file__).with_name("confined.py"), inside, "--report"]
    result = subprocess.run([*words, *arguments], cwd=inside, capture_output=True)
    assert result.returncode == code, result.stderr
    assert (b"Permission denied" in result.stderr) == bool(code)
    assert [*outside.iterdir()] == [data]
