"""However a command is cut short, it ends cleanly: no traceback, no half file, a sane terminal."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from nntui import files
from nntui.course.saved import data_folder
from nntui.sandbox.sketch import read_sketch
from tests.terminal import HIDE_CURSOR, terminal

resource = pytest.importorskip("resource")

NNTUI = [sys.executable, "-m", "nntui"]
REPORT = [*NNTUI, "--report", "--dataset", "iris"]
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
# The command, with a progress bar however quick the work is
WITH_A_BAR = [sys.executable, "-c", "from nntui import cli; cli.output.PATIENCE = 0; cli.main()"]
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def finished(words, **how):
    return subprocess.run(words, **{"stdout": -1, "stderr": -1, "timeout": 60, **how})


@pytest.mark.parametrize(
    ("size", "environment", "key"),
    [((24, 80), {}, b"\x03"), ((2, 5), {}, b"q"), ((24, 80), ASCII, b"q")],
    ids=["Ctrl-C", "a tiny terminal", "an ASCII locale"],
)
def test_the_app_quits_and_restores_the_terminal(size, environment, key):
    with terminal(NNTUI, size, **environment) as screen:
        screen.wait_for(b"virginica" if size[0] > 2 else b"\x1b[2;1H")
        os.write(screen.ours, b"\x1b[C" + key)
        assert screen.exit_code() == 0


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_ends_the_app_and_restores_the_terminal(number):
    with terminal(NNTUI) as screen:
        screen.wait_for(b"virginica")
        screen.process.send_signal(number)
        assert screen.exit_code() == 128 + number


@pytest.mark.parametrize("ending", ["the window closes", "SIGTERM", "Ctrl-C twice"])
def test_a_drawing_is_kept_if_nobody_says_what_to_do_with_it(ending):
    with terminal([*NNTUI, "lessons", "sandbox"]) as screen:
        screen.wait_for(b"28 points")
        screen.send(b"1")
        screen.wait_for(b"29 points")
        if ending == "the window closes":
            screen.hang_up()
        else:
            screen.process.terminate() if ending == "SIGTERM" else screen.send(b"\x03\x03")
            screen.exit_code()
            assert b"nntui lessons sandbox " in screen.shown
    (kept,) = data_folder().glob("drawing-*.csv")
    assert len(read_sketch(kept).places) == 29


def test_the_app_is_on_the_screen_when_stderr_goes_to_a_log(tmp_path):
    with (log := tmp_path / "log").open("w") as stderr, terminal(NNTUI, stderr=stderr) as screen:
        screen.wait_for(b"virginica")
        screen.send(b"q")
        assert screen.exit_code() == 0
    assert log.read_text() == ""


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_during_a_report_keeps_the_old_file(tmp_path, number):
    (folder := tmp_path / "out").mkdir()
    (old := folder / "key.txt").write_text("old")
    slow = ["knn", "--report", "--seed", "all", "--epochs", "500", "--output", old]
    with terminal([*NNTUI, *slow]) as screen:
        screen.wait_for(b"Working")
        screen.process.send_signal(number)
        assert screen.exit_code() == 128 + number
    assert ([*folder.iterdir()], old.read_text()) == ([old], "old")


def test_ctrl_c_while_writing_leaves_no_draft(nntui, tmp_path, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(files.os, "fsync", interrupt)
    assert nntui("--report", "--output", tmp_path / "new.txt").code == 130
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize("words", [REPORT, [*NNTUI, "lessons", "list"]])
def test_a_closed_pipe_is_silent(words):
    reader, writer = os.pipe()
    os.close(reader)
    result = finished(words, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_no_stdout_at_all():
    result = finished(REPORT, preexec_fn=lambda: os.close(1))
    assert result.returncode == 2
    assert result.stderr.startswith(b"nntui: cannot write")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", [REPORT, [*NNTUI, "--help"]])
def test_stdout_on_a_full_disk(words):
    with Path("/dev/full").open("w") as full:
        result = finished(words, stdout=full)
    assert result.returncode == 2
    assert result.stderr == b"nntui: cannot write the output: No space left on device\n"


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_report_that_is_cut_short_fails(tmp_path, unbuffered):
    with (tmp_path / "report.txt").open("w") as file:
        result = finished(
            REPORT,
            stdout=file,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert result.returncode == 2
    assert result.stderr == b"nntui: cannot write the output: File too large\n"


def test_a_disk_that_fills_halfway_keeps_the_old_file(tmp_path):
    (old := tmp_path / "report.txt").write_text("old")
    result = finished(
        [*REPORT, "--output", old],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert result.returncode == 2
    assert result.stderr.startswith(f"nntui: cannot write {old}".encode())
    assert ([*tmp_path.iterdir()], old.read_text()) == ([old], "old")


@pytest.mark.parametrize("target", ["no/such/folder.txt", ".", "file/below", "x" * 300, "loop"])
def test_an_output_that_cannot_be_written(nntui, tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    code, out, err = nntui("--report", "--dataset", "iris", "--output", target)
    assert (code, out) == (2, "")
    assert err.startswith(f"nntui: cannot write {target}")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["file", "loop"]


def test_a_read_only_output_is_not_replaced(nntui, tmp_path, monkeypatch):
    (old := tmp_path / "final.txt").write_text("old")
    monkeypatch.setattr(files.os, "access", lambda path, mode: False)  # root may write anything
    assert "Permission denied" in nntui("--report", "--output", old).err
    assert old.read_text() == "old"


def test_a_report_is_the_same_bytes_in_an_ascii_locale(tmp_path):
    rows = "".join(f"{n % 5}.5,{'é山'[n % 2]}\n" for n in range(12))
    (path := tmp_path / "data.csv").write_text(f"größe,kind\n{rows}", encoding="utf-8")
    words = [*NNTUI, "--report", "--plots", "--dataset", path]
    expected = finished(words, env=os.environ | {"PYTHONUTF8": "1"}).stdout
    assert "山".encode() in expected
    assert finished(words, env=os.environ | ASCII).stdout == expected
    with terminal([*WITH_A_BAR, *words[len(NNTUI) :]], **ASCII) as screen:
        assert screen.exit_code() == 0
    assert HIDE_CURSOR in screen.shown and screen.shown.isascii()


@pytest.mark.parametrize("words", [[], ["svm"]])
def test_help_is_short_and_leads_to_every_option(nntui, words):
    short, every = (nntui(*words, flag).out for flag in ("--help", "--help-all"))
    assert len(short.splitlines()) <= 40 and "--help-all" in short
    assert "--label-column" in every and "--label-column" not in short


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        ("svm --report", "a.HTML", "<!DOCTYPE"),
        ("svm --report", "a.json", "{"),
        ("svm --report --format csv", "a.json", "dataset,"),
        ("mark --seed 2512 --iris-error 1/38", "a.csv", "id,"),
    ],
)
def test_a_files_name_chooses_the_format_unless_one_is_given(nntui, tmp_path, words, name, start):
    assert nntui(*words.split(), "--output", tmp_path / name).code == 0
    assert (tmp_path / name).read_text(encoding="utf-8-sig").startswith(start)
