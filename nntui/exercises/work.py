"""Holds a right function to how it should do its job. Steps are counted, and nothing is timed."""

import dis
import os
import sys
import tracemalloc
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from nntui.diagnosis.code.cases import Random
from nntui.diagnosis.code.running import Arguments, Function, call
from nntui.report.blocks import Block, Paragraph, Table

SORTS = {"sorted", "sort", "argsort", "lexsort", "sort_values", "unique", "rankdata", "insort"}
FEW, MANY, FURTHER = 16, 64, 4  # training rows, twice; test rows
MOST_GROWTH = 7  # four times the rows cost 4 times the work if it grows as n, and 16 if as n²
PATIENCE = 60.0  # the child's own limit comes first


class Work(NamedTuple):
    steps: int
    ran: dict[CodeType, dict[str, Any]]  # the student's functions, and their globals


def work_of(function: Function, arguments: Arguments, folder: Path) -> Work:
    """A step is a line of the student's, or a number that the line makes, as numpy does in bulk."""
    steps, held, ran, home = 0, 0, {}, str(folder)

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal steps, held
        if event == "call":
            if frame.f_code.co_filename.rpartition(os.sep)[0] != home:
                return None
            ran[frame.f_code] = frame.f_globals
        now, peak = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        steps, held = steps + 1 + (peak - held) // 8, now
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
    return Work(steps, ran)


def _growth(what: str, few: int, many: int, remedy: str) -> list[Block]:
    if many <= max(MOST_GROWTH * few, MANY**2 / 2):
        return []
    return [
        Table(["training rows", what], [[str(FEW), f"{few:,}"], [str(MANY), f"{many:,}"]], 0),
        Paragraph(f"Four times the rows should take about four times the steps. {remedy}"),
    ]


def sorting(function: Function, folder: Path) -> list[Block]:
    """Empty, unless it calls a sort or does a sort's work by hand."""
    few, many = (
        work_of(function, (Random(n).normal(size=(n, 1)), np.zeros(1), 2), folder)
        for n in (FEW, MANY)
    )
    for code, known in many.ran.items():
        for each in dis.get_instructions(code):
            if each.opname not in ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                continue
            if (name := getattr(known.get(each.argval), "__name__", each.argval)) in SORTS:
                line = each.positions and each.positions.lineno
                place = f"Line {line} of {Path(code.co_filename).name}"
                return [Paragraph(f"{place} uses {name}, which sorts.")]
    return _growth("steps", few.steps, many.steps, "Only k rows need to be picked out.")


def repeating(function: Function, folder: Path) -> list[Block]:
    """Empty, unless the work for each further test row grows as n²."""

    def steps(count: int, tests: int) -> int:
        values = Random(count + tests).normal(size=(count + tests, 1))
        arguments = values[:count], np.arange(count) % 2, values[count:]
        return work_of(function, arguments, folder).steps

    few, many = ((steps(n, 1 + FURTHER) - steps(n, 1)) // FURTHER for n in (FEW, MANY))
    remedy = "Something goes through every pair of training rows again for each test row."
    return _growth("steps for each further test row", few, many, remedy)
