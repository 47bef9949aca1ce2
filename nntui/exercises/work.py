"""Holds a right function to how it should do its job. Steps are counted, and nothing is timed."""

import dis
import os
import sys
import tracemalloc
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from nntui.diagnosis.code.cases import Random
from nntui.diagnosis.code.running import Arguments, Function, call
from nntui.report.blocks import Block, Paragraph, Table

SORTS = {"sorted", "sort", "argsort", "lexsort", "sort_values", "unique", "rankdata", "insort"}
SIZES, FURTHER = (16, 64, 256, 1024), 2  # training rows; test rows
ENOUGH_LINES = 10_000  # the next size could run 16 times as many
MOST_GROWTH = 7  # four times the rows cost 4 times the work if it grows as n, and 16 if as n²
PATIENCE = 60.0  # the child's own limit comes first


class Work(NamedTuple):
    steps: int
    lines: int
    ran: dict[CodeType, dict[str, Any]]  # the student's functions, and their globals


def work_of(function: Function, arguments: Arguments, folder: Path) -> Work:
    """A step is a line of the student's, or a number that the line makes, as numpy does in bulk."""
    lines, made, held, ran, home = 0, 0, 0, {}, str(folder)

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines, made, held
        if event == "call":
            if frame.f_code.co_filename.rpartition(os.sep)[0] != home:
                return None
            ran[frame.f_code] = frame.f_globals
        now, peak = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        lines, made, held = lines + 1, made + peak - held, now
        return trace

    def traced(*given: object) -> None:
        tracemalloc.start()
        sys.settrace(trace)
        try:
            function(*given)
        finally:
            sys.settrace(None)
            tracemalloc.stop()

    call(traced, arguments, PATIENCE)
    return Work(lines + made // 8, lines, ran)


def _growth(what: str, measure: Callable[[int], Work], remedy: str) -> list[Block]:
    """Each numpy call has a fixed cost that hides n² at first, so short code gets more rows."""
    before = measure(SIZES[0])
    for few, many in pairwise(SIZES):
        now = measure(many)
        if now.steps > max(MOST_GROWTH * before.steps, many**2 / 2):
            rows = [[f"{few:,}", f"{before.steps:,}"], [f"{many:,}", f"{now.steps:,}"]]
            expected = "Four times the rows should take about four times the steps."
            return [Table(["training rows", what], rows, 0), Paragraph(f"{expected} {remedy}")]
        if now.lines > ENOUGH_LINES:
            break
        before = now
    return []


def sorting(function: Function, folder: Path) -> list[Block]:
    """Empty, unless it calls a sort or does a sort's work by hand."""

    def measure(count: int) -> Work:
        return work_of(function, (Random(count).normal(size=(count, 1)), np.zeros(1), 2), folder)

    for code, known in measure(SIZES[1]).ran.items():
        for each in dis.get_instructions(code):
            if each.opname not in ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                continue
            if (name := getattr(known.get(each.argval), "__name__", each.argval)) in SORTS:
                line = each.positions and each.positions.lineno
                place = f"Line {line} of {Path(code.co_filename).name}"
                return [Paragraph(f"{place} uses {name}, which sorts.")]
    return _growth("steps", measure, "Only k rows need to be picked out.")


def repeating(function: Function, folder: Path) -> list[Block]:
    """Empty, unless the work for each further test row grows as n²."""

    def whole(count: int, tests: int) -> Work:
        values = Random(count + tests).normal(size=(count + tests, 1))
        return work_of(function, (values[:count], np.arange(count) % 2, values[count:]), folder)

    def measure(count: int) -> Work:
        one, several = whole(count, 1), whole(count, 1 + FURTHER)
        return several._replace(steps=(several.steps - one.steps) // FURTHER)

    whole(SIZES[0], 1)  # a first call may import something
    remedy = "Something goes through every pair of training rows again for each test row."
    return _growth("steps for each further test row", measure, remedy)
