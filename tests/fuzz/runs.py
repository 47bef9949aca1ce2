"""Random keys, clicks, pastes and resizes, sent to the real command faster than it can draw.

Pilot waits for the app after each key, which hides every race. A seed fixes what is sent, but not
how far the app has got when it arrives, so a failure may need several tries to come again.
"""

import random
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from string import ascii_lowercase

from nntui.files import package_folder
from nntui.methods.method import MAIN
from nntui.methods.registry import METHODS
from tests.marking.classes import NOTEBOOK
from tests.terminal import DEADLINE, terminal

ENTER, ESCAPE, QUIT = "\r", "\x1b[27u", "\x03"  # a bare escape would join the key after it
ARROWS = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"]
OTHERS = ["\t", "\x1b[Z", "\x7f", "\x1b[3~", "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~", "\x10"]
OTHERS += ["\x13", "\x1bOQ", "\x1bOR"]  # ctrl+s, F2 and F3
CHARACTERS = [*ascii_lowercase.replace("q", ""), *"0123456 +-.?[é山"]
KEYS = [*[ENTER, ESCAPE] * 8, *ARROWS * 5, *OTHERS * 2, *CHARACTERS, "\x1b"]
PASTES = ["iris.csv", "gaps.csv", "inner", "2512", "1/7", "-1", "1e999", "[b]山\n\t", "", "9" * 300]
SIZES = [(1, 1), (4, 9), (8, 30), (3, 200), (50, 12), (18, 60), *[(24, 80), (40, 140)] * 3]

# A command, and the keys that lead from its first screen to the one that is to be tried.
STARTS = {
    **{name: ([name], "") for name in METHODS if name != MAIN},
    "stepper": (["--seed", "2512"], ""),
    "walk": (["--seed", "2512", "--walk"], ""),
    "inductive": (["--method", "inductive", "--dataset", "twins"], "j"),
    "cross": (["--method", "cross", "--label-conditional", "--walk"], ""),
    "typed point": (["--dataset", "iris", "--test-point", "6,3,5,2"], ""),
    "intervals": (["regression", "--model", "ridge", "--method", "full", "--walk"], ""),
    "folds": (["perceptron", "--mode", "kfold"], "s"),
    "choice of classes": (["svm", "--dataset", "iris"], ""),
    "summary": (["--dataset", "twins"], "s"),
    "settings": ([], "o"),
    "palette": ([], "\x10"),
    "numbers": (["--seed", "2512"], "n"),
    "mistakes": ([], "m"),
    "file list": ([], "f"),
    "file preview": ([], "f\x1b[200~gaps.csv\x1b[201~"),
    "course": (["lessons"], ""),
    "lesson": (["lessons", "open", "{lesson}"], ""),
    "practice": (["lessons", "practice", "--seed", "{lesson}"], ""),
    "sandbox": (["lessons", "sandbox"], ""),
    "exercises": (["lessons"], f"e{ENTER}"),
    "review": (["review", "claims.csv", "inner/work.ipynb"], ""),
}


@contextmanager
def confined(arguments):
    """The command, in a scratch folder that it cannot leave. Its stderr must show no traceback."""
    with tempfile.TemporaryDirectory() as scratch:
        (work := Path(scratch, "work")).joinpath("inner").mkdir(parents=True)
        shutil.copy(package_folder("nntui.data") / "iris.csv", work)
        (work / "gaps.csv").write_text("id;x;y;kind\n1;0,5;2;a\n2;;3;b\n3;1,5;4;a\n4;2;1;b\n")
        shutil.copy(Path(__file__).parents[1] / "marking" / "claims.csv", work)
        (work / "inner" / "work.ipynb").write_text(NOTEBOOK)
        words = [sys.executable, Path(__file__).with_name("confined.py"), scratch, *arguments]
        folders = dict.fromkeys(("HOME", "TMPDIR", "NNTUI_DATA_DIR"), scratch)
        with (
            (log := Path(scratch, ".stderr")).open("wb") as stderr,
            terminal(words, cwd=work, stderr=stderr, **folders) as screen,
        ):
            yield screen
            said = log.read_text(errors="replace")
            assert screen.exit_code() == 0 and "Traceback" not in said, said


def _mouse(pick, size):
    def report(button, end="M"):
        return f"\x1b[<{button};{column};{row}{end}"

    row, column = (pick.choice([1, most, *[pick.randint(1, most)] * 4]) for most in size)
    button = pick.choice([0, 0, 0, 0, 2, 64, 65])  # left, right and the wheel
    sent = report(button)
    if button == 0 and pick.random() < 0.2:
        row, column = (pick.randint(1, most) for most in size)
        sent += report(32)  # a drag
    return sent + report(button, "m") * (button < 64)


def _let_it_draw(screen, quiet, most):
    until = time.monotonic() + most
    while screen.read(quiet) and time.monotonic() < until:
        pass


def _burst(screen, pick, size, count):
    for _ in range(count):
        kind = pick.random()
        if kind < 0.06:
            screen.resize(size := pick.choice(SIZES))
        elif kind < 0.09:
            screen.send(f"\x1b[200~{pick.choice(PASTES)}\x1b[201~".encode())
        elif kind < 0.22:
            screen.send(_mouse(pick, size).encode())
        else:
            screen.send(pick.choice(KEYS).encode() * pick.choice([1, 1, 1, 1, 2, 3]))
    return size


def _quit(screen):
    """Ctrl-C comes again, since the first may only ask about a drawing."""
    deadline = time.monotonic() + DEADLINE
    while not screen.ended:
        assert time.monotonic() < deadline, "it hangs"
        screen.send(QUIT.encode())
        _let_it_draw(screen, 0.3, 1)


def run(seed, events):
    """Raises AssertionError on a traceback, a hang or a broken terminal."""
    pick = random.Random(seed)
    arguments, way_in = [*STARTS.values()][seed % len(STARTS)]
    while events:  # a click can quit, and then the rest goes to a fresh copy
        with confined([each.format(lesson=pick.randint(1, 17)) for each in arguments]) as screen:
            screen.wait_for(b"help")
            _let_it_draw(screen, 0.2, 1)
            screen.send(way_in.encode())
            size = 24, 80
            while events and not screen.ended:
                # Without rests, every resize would be over before the first key was read.
                _let_it_draw(screen, pick.choice([0.005, 0.05, 0.15]), 1)
                count = min(events, pick.choice([2, 5, 10, 30]))
                size, events = _burst(screen, pick, size, count), events - count
            _let_it_draw(screen, 0.3, 10)  # Ctrl-C would overtake the keys that are waiting
            _quit(screen)
