"""However a command is cut short, it ends cleanly: no traceback, no half file, a sane terminal."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from nntui import files

termios = pytest.importorskip("termios")
resource = pytest.importorskip("resource")

NNTUI = [sys.executable, "-m", "nntui"]
REPORT = [*NNTUI, "--report", "--dataset", "iris"]
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
ENTER_APP, LEAVE_APP, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"


def finished(words, **how):
    return subprocess.run(words, **{"stdout": -1, "stderr": -1, "timeout": 60, **how})


class Terminal:
    def __init__(self, ours, process):
        self.ours, self.process, self.shown = ours, process, b""

    def read_until(self, done):
        deadline = time.monotonic() + 60
        while (waiting := select.select([self.ours], [], [], 0.02)[0]) or not done():
            assert time.monotonic() < deadline, self.shown[-500:]
            self.shown += os.read(self.ours, 65536) if waiting else b""

    def wait_for(self, text):
        self.read_until(lambda: text in self.shown or self.process.poll() is not None)
        assert text in self.shown

    def exit_code(self):
        self.read_until(lambda: self.process.poll() is not None)
        return self.process.returncode


@contextmanager
def terminal(words, size=(24, 80), **environment):
    """Runs a command on a terminal of its own, which must be left as it was found."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size)
    before = termios.tcgetattr(theirs)
    inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
    process = subprocess.Popen(
        words,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=inherited | {"TERM": "xterm-256color", **environment},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield (screen := Terminal(ours, process))
        assert termios.tcgetattr(theirs) == before
        assert b"Traceback" not in screen.shown
        if ENTER_APP in screen.shown:
            assert LEAVE_APP in screen.shown.rpartition(ENTER_APP)[2]
            assert SHOW_CURSOR in screen.shown.rpartition(ENTER_APP)[2]
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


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


def test_ctrl_c_during_a_report_keeps_the_old_file(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (old := folder / "key.txt").write_text("old")
    slow = ["knn", "--report", "--seed", "all", "--epochs", "500", "--output", old]
    with terminal([*NNTUI, *slow]) as screen:
        screen.wait_for(b"Working")
        screen.process.send_signal(signal.SIGINT)
        assert screen.exit_code() == 130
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
    with terminal(words, **ASCII) as screen:
        assert screen.exit_code() == 0
    assert screen.shown.isascii()
