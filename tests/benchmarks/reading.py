"""Reading a user's file, beside np.loadtxt on the clean one, and refusing files past the limits."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from nntui import datasets
from nntui.datasets import ReadOptions
from nntui.errors import InputError
from tests.benchmarks.timing import best_times, duration, print_table

ROWS, FEATURES = 100_000, 34


def forms():
    random = np.random.default_rng(0)
    numbers = np.round(random.uniform(-1, 1, (ROWS, FEATURES)), 5).tolist()
    rows = [",".join(map(str, row)) for row in numbers]
    labels = random.integers(0, 2, ROWS).tolist()
    clean = "".join(f"{row},{label}\n" for row, label in zip(rows, labels, strict=True))
    names = ",".join(f"x{column}" for column in range(FEATURES))
    pandas = [f"{n},{row},{('bad', 'good')[labels[n]]}\r\n" for n, row in enumerate(rows)]
    gaps = [f"{row},{'?' if n % 100 == 0 else labels[n]}\n" for n, row in enumerate(rows)]
    return {
        "clean CSV": clean,
        "header, index, text labels, CRLF": f",{names},class\r\n{''.join(pandas)}",
        "semicolons and decimal commas": clean.replace(",", ";").replace(".", ","),
        "runs of spaces": clean.replace(",", "  "),
        "1% of rows incomplete, dropped": "".join(gaps),
    }


def refuse(path):
    try:
        datasets.load(str(path))
    except InputError:
        return
    raise AssertionError(f"{path} was read")


def refusals(folder):
    path = folder / "large.csv"
    for name, text in {
        "250,001 rows × 34": ("0.12345," * FEATURES + "1\n") * 250_001,
        "20,000,000 rows": "0.5,1\n" * 20_000_000,
        "5,001 columns × 2,000": ("0.5," * 5000 + "1\n") * 2000,
        "501 labels in 250,000 rows": "".join(f"0.5,c{n % 501}\n" for n in range(250_000)),
    }.items():
        path.write_text(text)
        yield [name, duration(*best_times(partial(refuse, path), repeats=2))]
    with path.open("wb") as file:
        file.truncate(501_000_000)
    yield ["501 MB", duration(*best_times(partial(refuse, path), repeats=2))]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, jobs = Path(name), {}
        for index, (form, text) in enumerate(forms().items()):
            (path := folder / f"{index}.csv").write_bytes(text.encode())
            jobs[form] = partial(datasets.load, str(path), ReadOptions(drop_incomplete=True))
        peer = partial(np.loadtxt, folder / "0.csv", delimiter=",")
        base, *times = best_times(peer, *jobs.values())
        print_table(
            [f"{ROWS:,} × {FEATURES}", "nntui", "np.loadtxt, clean file", "ratio"],
            (
                [form, duration(time), duration(base), f"{time / base:.2f}×"]
                for form, time in zip(jobs, times, strict=True)
            ),
        )
        print_table(["Past a limit", "Refused in"], refusals(folder))


if __name__ == "__main__":
    main()
