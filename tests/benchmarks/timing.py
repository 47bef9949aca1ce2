"""Shared by the benchmarks: fair timings, and Markdown tables."""

import subprocess
import sys
import time

NNTUI = [sys.executable, "-m", "nntui"]


def best_times(*jobs, repeats=5):
    """The least seconds that each job took. They take turns, so a slow spell hits them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def process(*words):
    """A job that runs a whole command."""
    return lambda: subprocess.run([*map(str, words)], check=True, capture_output=True)


ALONE = """
import re, time
from tests.benchmarks import {module} as benchmark
d, start = benchmark.data({rows}, {width}), time.perf_counter()
benchmark.{job}(d)
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(time.perf_counter() - start, peak)
"""


def alone(module, job, rows, width):
    """The time of a benchmark's job, and the peak memory of its whole process, on Linux."""
    code = ALONE.format(module=module, job=job, rows=rows, width=width)
    seconds, peak = map(float, subprocess.check_output([sys.executable, "-c", code]).split())
    return duration(seconds), f"{peak / 976.6:.0f} MB"


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(header, rows):
    for row in (header, ["---"] * len(header)):
        print(f"| {' | '.join(row)} |")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
