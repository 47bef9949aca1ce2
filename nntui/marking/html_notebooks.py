"""The cells of a notebook that Jupyter exported as HTML, with its lab or classic template."""

import re
from collections.abc import Iterable
from typing import Any

from nntui.errors import InputError
from nntui.files import decoded
from nntui.marking.cell_outputs import Output
from nntui.marking.cells import Cell, cells_of
from nntui.marking.html_text import Element, parse, text_of

_CODE_CELL = re.compile(rb"<div[^<>]{0,200}class=.[\w -]{0,200}\b(jp-CodeCell|code_cell)\b")
# Each pair has the lab template's class, then the classic one's.
CODE, MARKDOWN = (".jp-CodeCell", ".code_cell"), (".jp-MarkdownCell", ".text_cell")
PROMPT, SOURCE = (".jp-InputPrompt", ".input_prompt"), (".jp-InputArea-editor", ".input_area")
OUTPUT = (".jp-OutputArea-output", ".output_subarea")
VALUE = (".jp-OutputArea-executeResult", ".output_execute_result")
TEXT, LATEX = (".jp-RenderedText", ".output_text"), (".jp-RenderedLatex", ".output_latex")


def is_export(content: bytes) -> bool:
    return bool(_CODE_CELL.search(content))


def read_export(content: bytes, datasets: Iterable[str] = ()) -> list[Cell]:
    html = decoded(content) or ""
    if "</body>" in html or "<body" not in html:
        page = parse(html[max(html.find("<body"), 0) :])  # the styles are most of the file
        if raw := [_cell(each) for each in page.find(*CODE, *MARKDOWN)]:
            return cells_of(raw, datasets)
    raise InputError("it is damaged, or cut short")


def _cell(cell: Element) -> dict[str, Any]:
    if cell.names.isdisjoint(CODE):
        return {"cell_type": "markdown", "source": text_of(cell)}
    prompt = "".join(each.verbatim() for each in cell.find(*PROMPT))
    source = "".join(pre.verbatim() for each in cell.find(*SOURCE) for pre in each.find("pre"))
    return {
        "cell_type": "code",
        "source": source.rstrip(),
        "execution_count": None if re.search(r"\[\s*\]", prompt) else 1,
        "outputs": [_output(each) for each in cell.find(*OUTPUT)],
    }


def _output(output: Element) -> Output:
    names = output.names
    text = "".join(pre.verbatim().removeprefix("\n") for pre in output.find("pre"))
    # The lab template gives a traceback the same type as stderr.
    is_stderr = ".output_stderr" in names or "stderr" in output.attributes.get("data-mime-type", "")
    is_traceback = re.match(r"-{20,}\n|Traceback\n|\s*(Cell In|File \")", text)
    if ".output_error" in names or (is_stderr and is_traceback):
        return {"output_type": "error", "traceback": [text]}
    if is_stderr:
        return {"output_type": "stream", "name": "stderr", "text": text}
    if not names.isdisjoint(TEXT):
        data = {"text/plain": text}
    elif not names.isdisjoint(LATEX):
        data = {"text/latex": output.verbatim().strip()}
    else:
        data = {"text/markdown": text_of(output)}
    kind = "display_data" if names.isdisjoint(VALUE) else "execute_result"
    return {"output_type": kind, "data": data}
