"""Runs a program in a pseudo-terminal, to time what a user would really wait for."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import tempfile
import termios
import time
from contextlib import contextmanager


class Terminal:
    def __init__(self, fd):
        self.fd = fd

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def wait_for(self, text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.fd], [], [], 60)[0], f"{text!r} never appeared"
            seen += os.read(self.fd, 1 << 16)

    def drain(self, quiet=0.1):
        """Read until the screen is still, and return when it last changed."""
        last = time.perf_counter()
        while select.select([self.fd], [], [], quiet)[0]:
            os.read(self.fd, 1 << 16)
            last = time.perf_counter()
        return last


@contextmanager
def terminal(command, columns=80, rows=24):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
    extra = {"COLUMNS": str(columns), "LINES": str(rows), "TERM": "xterm-256color"}
    saved = tempfile.TemporaryDirectory()  # or the app would remember this birthday for its user
    extra["NNTUI_DATA_DIR"] = saved.name
    child = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | extra
    )
    try:
        yield Terminal(ours)
    finally:
        child.kill()
        child.wait()
        saved.cleanup()
        os.close(ours)
        os.close(theirs)
