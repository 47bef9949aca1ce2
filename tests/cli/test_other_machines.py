import codecs
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from nntui import datasets, files


@pytest.mark.parametrize("words", [["--report"], ["lessons", "list"]])
def test_the_source_runs_from_inside_a_clone(words):
    """-S leaves out an editable install's finder, which would supply the data and the lessons."""
    result = subprocess.run(
        [sys.executable, "-S", "-m", "nntui", *words],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")


def test_hidden_files_are_no_part_of_a_pack(nntui, tmp_path):
    (pack := tmp_path / "pack").mkdir()
    (pack / "._01-first-lesson.toml").write_bytes(b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X")
    assert nntui("lessons", "new", pack).code == 0
    shutil.copy(pack / "01-first-lesson.toml", pack / ".backup.toml")
    code, out, _ = nntui("lessons", "check", pack)
    assert code == 0 and out.startswith("1 lesson,")


@pytest.mark.parametrize(
    ("name", "file", "marked"),
    [("Zoë", "a.csv", True), ("山", "A.CSV", True), ("Zoe", "a.csv", False), ("Zoë", "a", False)],
)
def test_only_a_csv_file_that_excel_would_garble_is_marked(nntui, tmp_path, name, file, marked):
    words = "mark", "--id", name, "--seed", 2512, "--iris-error", 0, "--format", "csv"
    printed = nntui(*words).out
    assert name in printed and printed[0].isascii()
    nntui(*words, "--output", tmp_path / file)
    assert (tmp_path / file).read_bytes() == codecs.BOM_UTF8 * marked + printed.encode()


def test_our_own_marked_file_reads_back(tmp_path):
    files.write_atomically(path := tmp_path / "a.csv", "x,y,label\n" + "1.5,2,é\n2.5,1,山\n" * 4)
    assert datasets.load(str(path)).feature_names == ("x", "y")
