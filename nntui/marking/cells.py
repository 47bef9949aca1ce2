"""A Jupyter notebook's cells, as lines of plain text."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from nntui.errors import InputError
from nntui.marking import cell_outputs
from nntui.text import printable

MOST_CELLS, MOST_CODE = 2000, 500_000  # the code is counted in characters
MOST_LINES = 1_000_000
MOST_TEXT = 1_000_000  # characters of Markdown and output, after long outputs are cut
ENDS = 200  # lines read at each end of a long output; between them, only those that look telling
LONGEST_LINE = 2000
MOST_LISTED = 30
_ARRAY = re.compile(r"\[(?:[-+\d.e\s,]+|inf|nan|True|False)*+\]")
_TELLING = "err|acc|false|correct|misclass"


class Line(NamedTuple):
    number: int  # from 1, within the cell's Markdown or its output
    text: str
    is_value: bool = False  # of the cell's last expression


class Cell(NamedTuple):
    number: int  # from 1, counting every cell
    is_code: bool
    code: list[str]
    lines: list[Line]  # the Markdown, or the output
    never_run: bool = False  # or its output was cleared: a notebook does not say which
    errors: tuple[str, ...] = ()  # the lines of its traceback, which are never results

    def uncommented(self) -> list[str]:
        return [line.split("#")[0] for line in self.code]


def read_notebook(content: bytes, datasets: Iterable[str] = ()) -> list[Cell]:
    """Of the middle of a long output, the lines that name a result or one of `datasets` stay."""
    if not content.strip():
        raise InputError("the file is empty")
    if content.count(rb"\n") > MOST_LINES:
        raise InputError(f"it has more than {MOST_LINES:,} lines")
    try:
        return cells_of(json.loads(content)["cells"], datasets)
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("it is not a notebook, or is damaged: it is not valid JSON") from None
    except (KeyError, TypeError, AttributeError):
        raise InputError("it is not a notebook in Jupyter's format 4") from None


def cells_of(raw: list[dict[str, Any]], datasets: Iterable[str] = ()) -> list[Cell]:
    """From cells in Jupyter's format 4."""
    if len(raw) > MOST_CELLS:
        raise InputError(f"it has more than {MOST_CELLS:,} cells")
    # Students shorten the names of data sets.
    telling = re.compile("|".join([_TELLING, *(re.escape(name[:4]) for name in datasets)]), re.I)
    cells = [_cell(number, each, telling) for number, each in enumerate(raw, start=1)]
    if sum(len(line) + 1 for cell in cells for line in cell.code) > MOST_CODE:
        raise InputError(f"it has more than {MOST_CODE:,} characters of code")
    if sum(len(line.text) + 1 for cell in cells for line in cell.lines) > MOST_TEXT:
        raise InputError(f"it has more than {MOST_TEXT:,} characters of text and output")
    return cells


def _cell(number: int, raw: dict[str, Any], telling: re.Pattern[str]) -> Cell:
    source = "".join(raw.get("source") or "").splitlines()
    if raw["cell_type"] != "code":
        return Cell(number, False, [], _lines([(line, False) for line in source], telling))
    outputs = raw.get("outputs") or []
    texts = [
        (line, is_value)
        for text, is_value in cell_outputs.texts(outputs)
        for line in _without_arrays(text)
    ]
    has_code = any(line.lstrip()[:1] not in ("", "#") for line in source)
    never_run = has_code and not outputs and raw.get("execution_count", 0) is None
    errors = tuple(map(_shown, cell_outputs.traceback(outputs)[-ENDS:]))
    return Cell(number, True, source, _lines(texts, telling), never_run, errors)


def _without_arrays(text: str) -> list[str]:
    """A long array becomes `[…]`, and a short one a list on one line. Lines keep their numbers."""

    def blank(found: re.Match[str]) -> str:
        entries = found[0].replace(",", " ").strip("[] ").split(maxsplit=MOST_LISTED)
        is_list = len(entries) <= MOST_LISTED and re.fullmatch(r"\[[-\d.e\s,]+\]", found[0])
        listed = (each + "0" * each.endswith(".") for each in entries)  # numpy writes 0.0 as `0.`
        shown = f"[{', '.join(listed)}]" if is_list and re.search("[.,]", found[0]) else "[…]"
        return shown + "\n" * found[0].count("\n") if len(entries) > 2 else found[0]

    return _ARRAY.sub(blank, text).splitlines()


def _lines(texts: list[tuple[str, bool]], telling: re.Pattern[str]) -> list[Line]:
    numbered = range(len(texts))
    middle = [at for at in numbered[ENDS:-ENDS] if telling.search(texts[at][0])]
    kept = sorted({*numbered[:ENDS], *middle[:ENDS], *middle[-ENDS:], *numbered[-ENDS:]})
    return [Line(at + 1, _shown(texts[at][0]), texts[at][1]) for at in kept]


def _shown(text: str) -> str:
    return printable(text[:LONGEST_LINE].replace("\t", "  "))
