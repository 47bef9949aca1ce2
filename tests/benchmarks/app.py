"""Start-up, the report, and how fast the app answers a key."""

import compileall
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

import nntui
from tests.benchmarks.terminal import terminal
from tests.benchmarks.timing import NNTUI, best_times, duration, print_table, process

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self): yield Static("ready")
Bare().run()
"""
COMMANDS = [
    "--report --method inductive",
    "--report --method cross --label-conditional",
    "regression --report",
    "regression --report --model ridge --method full",
    "--report --plots",
    "--report --format html --samples",
    "--figures DIR",
    "lessons paper --seed 1 --answers",
]
READY = "score"
RIGHT, LEFT = "\x1b[C", "\x1b[D"


def first_frame(command, text):
    def job():
        with terminal(command) as screen:
            screen.wait_for(text)

    return job


def key_times(arguments, first_keys, size, keys=(RIGHT, RIGHT, LEFT), ready=READY):
    """The median wait for one key, and the wait after a held key is let go."""
    with terminal([*NNTUI, *arguments], *size) as screen:
        screen.wait_for(ready)
        screen.send(first_keys)
        screen.drain(0.5)
        waits = []
        for key in keys * 5:
            start = time.perf_counter()
            screen.send(key)
            waits.append(screen.drain(0.15) - start)
        for key in keys * 20:  # a fast keyboard repeats 60 times a second
            screen.send(key)
            until = time.perf_counter() + 1 / 60
            while time.perf_counter() < until:
                screen.drain(0.001)
        released = time.perf_counter()
        return median(waits), screen.drain(0.3) - released


def write_samples(path, count, width):
    random = np.random.RandomState(0)
    labels = random.randint(3, size=count)
    features = random.normal(size=(count, width)) + random.normal(size=(3, width))[labels]
    np.savetxt(path, np.column_stack([features, labels]), fmt="%.5g", delimiter=",")
    return str(path)


def main():
    compileall.compile_dir(Path(nntui.__file__).parent, quiet=1)  # as pip does when it installs
    numpy, report, key, bare, app = best_times(
        process(sys.executable, "-c", "import numpy"),
        process(*NNTUI, "--report", "--seed", "2512"),
        process(*NNTUI, "--report", "--seed", "all"),
        first_frame([sys.executable, "-c", BARE_APP], "ready"),
        first_frame([*NNTUI, "--seed", "2512"], READY),
        repeats=9,
    )
    pairs = [
        ("`nntui --report`", report, '`python -c "import numpy"`', numpy, 2),
        ("`--seed all`", key, "one report", report, 12),
        ("The first frame", app, "a bare Textual app's", bare, 2.5),
    ]
    print_table(
        ["Job", "Time", "Against", "Ratio", "Target"],
        (
            [job, duration(ours), peer, f"{ours / theirs:.1f}×", f"at most {most}×"]
            for job, ours, peer, theirs, most in pairs
        ),
    )
    with tempfile.TemporaryDirectory() as folder:
        commands = [each.replace("DIR", folder).split() for each in COMMANDS]
        times = best_times(*(process(*NNTUI, *words) for words in commands), repeats=2)
        rows = zip(COMMANDS, times, strict=True)
        print_table(
            ["Command", "Time", "× a report"],
            ([f"`{words}`", duration(time), f"{time / report:.1f}"] for words, time in rows),
        )
        large = write_samples(Path(folder, "large.csv"), 100_000, 34)
        sandbox = ["lessons", "sandbox", write_samples(Path(folder, "points.csv"), 200, 2)]
        cases = {
            "A step, ionosphere": (["--dataset", "ionosphere"], ""),
            "A step, 100,000 rows": (["--dataset", large], ""),
            "A step, digits": (["--dataset", "digits"], ""),
            "A stage of the walk, 100,000 rows": (["--dataset", large], "k"),
            "Inductive, 100,000 rows": (["--dataset", large, "--method", "inductive"], ""),
            "Cross, 100,000 rows": (["--dataset", large, "--method", "cross"], ""),
            "Regression, diabetes": (["regression"], ""),
            "Sandbox, 200 points: moving ◎": (sandbox, ""),
            "Moving a point, shaded by the sets": (sandbox, "v\t"),
        }
        print_table(
            ["Key", "Terminal", "Drawn in", "Still after a held key"],
            (
                [name, "×".join(map(str, size)), *map(duration, key_times(*case, size))]
                for name, case in cases.items()
                for size in ((80, 24), (140, 40))
            ),
        )


if __name__ == "__main__":
    main()
