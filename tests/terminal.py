"""Runs a command on a pseudo-terminal of its own, and checks how it leaves it."""

import os
import re
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

termios = pytest.importorskip("termios")

DEADLINE = 120  # seconds, after which a program has hung
HIDE_CURSOR = b"\x1b[?25l"
# The alternate screen, the cursor, the mouse and pasting, each as a shell expects it.
USUAL_MODES = {b"1049": b"l", b"25": b"h", b"1000": b"l", b"1003": b"l", b"2004": b"l"}


class Terminal:
    def __init__(self, ours, process):
        self.ours, self.process, self.shown = ours, process, bytearray()

    @property
    def ended(self):
        return self.process.poll() is not None

    def read(self, wait=0.0):
        """Whether anything came."""
        if waiting := select.select([self.ours], [], [], wait)[0]:
            self.shown += os.read(self.ours, 65536)
        return bool(waiting)

    def read_until(self, done):
        deadline = time.monotonic() + DEADLINE
        while not done():
            assert time.monotonic() < deadline, f"it hangs: {self.shown[-500:]}"
            self.read(0.02)
        while self.ended and self.read():
            pass

    def wait_for(self, text):
        start = len(self.shown)
        self.read_until(lambda: text in self.shown[start:] or self.ended)
        assert text in self.shown[start:], self.shown[-2000:]

    def send(self, keys):
        self.read_until(lambda: select.select([], [self.ours], [], 0)[1] or self.ended)
        if not self.ended:
            os.write(self.ours, keys)

    def resize(self, size):
        termios.tcsetwinsize(self.ours, size)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        """As when the window is closed: from now on, every read and write of the program fails."""
        os.close(self.ours)
        self.ours = None
        self.process.send_signal(signal.SIGHUP)
        return self.process.wait(DEADLINE)

    def exit_code(self):
        self.read_until(lambda: self.ended)
        return self.process.returncode


def _usual_signals():
    for each in (signal.SIGINT, signal.SIGHUP):  # the tests may run under nohup
        signal.signal(each, signal.SIG_DFL)


@contextmanager
def terminal(words, size=(24, 80), cwd=None, stderr=None, **environment):
    """Runs a command on a terminal of its own, which must be left as it was found."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size)
    before = termios.tcgetattr(theirs)
    inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
    process = subprocess.Popen(
        words,
        stdin=theirs,
        stdout=theirs,
        stderr=stderr or theirs,
        cwd=cwd,
        env=inherited | {"TERM": "xterm-256color", **environment},
        start_new_session=True,
        preexec_fn=_usual_signals,
    )
    screen = Terminal(ours, process)
    try:
        yield screen
        if screen.ours is not None:
            assert b"Traceback" not in screen.shown, screen.shown[-2000:]
            assert termios.tcgetattr(theirs) == before, "the terminal is left raw"
            modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(screen.shown)))
            left = [mode for mode, usual in USUAL_MODES.items() if modes.get(mode, usual) != usual]
            assert not left, f"the terminal is left in modes {left}"
    finally:
        process.kill()
        process.wait()
        for end in {screen.ours, theirs} - {None}:
            os.close(end)
