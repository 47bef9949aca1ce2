"""A Jupyter notebook's cells, as lines of plain text."""

import json
import re
from typing import Any, NamedTuple

from nntui.errors import InputError
from nntui.text import printable

MOST_CELLS, MOST_CODE = 2000, 500_000  # the code is counted in characters
MOST_LINES = 1_000_000
MOST_TEXT = 1_000_000  # characters of Markdown and output, after long outputs are cut
ENDS = 200  # lines read at each end of a long output; between them, only those that look telling
LONGEST_LINE = 2000
_ARRAY = re.compile(r"\[(?:[-+\d.e\s,]+|inf|nan|True|False)*+\]")
_TELLING = re.compile(r"(?i)err|acc|false|correct|misclass|iris|iono")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Line(NamedTuple):
    number: int  # from 1, within the cell's Markdown or its output
    text: str
    is_value: bool = False  # of the cell's last expression


class Cell(NamedTuple):
    number: int  # from 1, counting every cell
    is_code: bool
    code: list[str]
    lines: list[Line]  # the Markdown, or the output


def read_notebook(content: bytes) -> list[Cell]:
    if not content.strip():
        raise InputError("the file is empty")
    if content.count(rb"\n") > MOST_LINES:
        raise InputError(f"it has more than {MOST_LINES:,} lines")
    try:
        raw = json.loads(content)["cells"]
        if len(raw) > MOST_CELLS:
            raise InputError(f"it has more than {MOST_CELLS:,} cells")
        cells = [_cell(number, each) for number, each in enumerate(raw, start=1)]
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("it is not a notebook, or is damaged: it is not valid JSON") from None
    except (KeyError, TypeError, AttributeError):
        raise InputError("it is not a notebook in Jupyter's format 4") from None
    if sum(len(line) + 1 for cell in cells for line in cell.code) > MOST_CODE:
        raise InputError(f"it has more than {MOST_CODE:,} characters of code")
    if sum(len(line.text) + 1 for cell in cells for line in cell.lines) > MOST_TEXT:
        raise InputError(f"it has more than {MOST_TEXT:,} characters of text and output")
    return cells


def _cell(number: int, raw: dict[str, Any]) -> Cell:
    source = "".join(raw.get("source") or "").splitlines()
    if raw["cell_type"] != "code":
        return Cell(number, False, [], _lines([(line, False) for line in source]))
    texts: list[tuple[str, bool]] = []
    printed = ""
    for output in raw.get("outputs") or ():
        if output.get("output_type") == "stream" and output.get("name") != "stderr":
            printed += "".join(output["text"])
        elif "data" in output:
            data = output["data"]
            shown = "".join(data.get("text/markdown") or data.get("text/plain") or "")
            texts += [(line, False) for line in _without_arrays(printed)]
            is_value, printed = output.get("output_type") == "execute_result", ""
            texts += [(line, is_value) for line in _without_arrays(shown)]
    texts += [(line, False) for line in _without_arrays(printed)]
    return Cell(number, True, source, _lines(texts))


def _without_arrays(text: str) -> list[str]:
    """An array of three or more numbers becomes `[…]`. The lines keep their numbers."""

    def blank(found: re.Match[str]) -> str:
        is_long = len(found[0].replace(",", " ").strip("[] ").split(maxsplit=2)) > 2
        return "[…]" + "\n" * found[0].count("\n") if is_long else found[0]

    return _ARRAY.sub(blank, _COLOUR.sub("", text)).splitlines()


def _lines(texts: list[tuple[str, bool]]) -> list[Line]:
    numbered = range(len(texts))
    middle = [at for at in numbered[ENDS:-ENDS] if _TELLING.search(texts[at][0])]
    kept = sorted({*numbered[:ENDS], *middle[:ENDS], *middle[-ENDS:], *numbered[-ENDS:]})
    return [
        Line(at + 1, printable(texts[at][0][:LONGEST_LINE].replace("\t", "  ")), texts[at][1])
        for at in kept
    ]
