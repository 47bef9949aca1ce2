"""A code cell's outputs as text: what was printed or logged, and plain, HTML or LaTeX displays."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from nntui.marking import html_text

Output = dict[str, Any]  # in Jupyter's format 4

_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_PROGRESS = re.compile(r"\d%\||\[\d[\d:]{3,9}(<|, )|\dit/s|\ds/it|^\[Parallel\(")
_WARNING = re.compile(r"(^|:\d+: )(\w*Warning): ")
_LOG_PREFIX = re.compile(
    r"^(\[?(\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d([.,]\d+)?\]?[ |:-]*)?"
    r"(([\w.]+ - )?\[?(DEBUG|INFO|WARNING|ERROR|CRITICAL)\b\]?(:[\w.]+:(?! ))?[ |:-]*)?"
)
_OBJECT = re.compile(r"<[^\n]*>\s*")  # as in <IPython.core.display.HTML object>
_LATEX = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
        (r"(?<=\d) ?\\(?:times|cdot) ?10\^\{?([-+]?\d+)\}?", r"e\1"),
        (r"\\(begin|end)\{\w+\*?\}(\{[lcr| ]*\})?", ""),
        (r"\\\\\s*", "\n"),
        (r"&? ?(=|\\approx) ?&?", " = "),
        (r"(?<!\\)&", " | "),
        (r"\\(?:var)?(epsilon)", r" \1 "),
        (r"\\[A-Za-z]+|\\[ ,;:!()\[\]]|~", " "),
        (r"[${}\\]", ""),
        (r" +", " "),
        (r"(?m)^ | $", ""),
    )
]


def texts(outputs: list[Output]) -> Iterator[tuple[str, bool]]:
    """Each stretch of text, and whether it is the value of the cell's last expression."""
    for is_stream, group in groupby(outputs, lambda each: each.get("output_type") == "stream"):
        if is_stream:  # the two interrupt each other, even within a line
            parts = [(each.get("name", "stdout"), "".join(each["text"])) for each in group]
            for stream in ("stdout", "stderr"):
                text = _plain("".join(text for name, text in parts if name == stream))
                yield _logged(text) if stream == "stderr" else _without_progress(text), False
        else:
            for each in group:
                text = _without_progress(_plain(_displayed(each.get("data", {}))))
                yield text, each.get("output_type") == "execute_result"


def traceback(outputs: list[Output]) -> list[str]:
    lines = []
    for each in outputs:
        if each.get("output_type") == "error":
            told = each.get("traceback") or [f"{each.get('ename')}: {each.get('evalue')}"]
            lines += _plain("\n".join(told)).strip().splitlines()
    return lines


def _plain(text: str) -> str:
    return _TERMINAL_CODE.sub("", text)


def _displayed(data: dict[str, Any]) -> str:
    plain = "".join(data.get("text/markdown") or data.get("text/plain") or "")
    is_object = not plain or _OBJECT.fullmatch(plain)
    # pandas leaves columns out of a wide table's plain text.
    if "text/html" in data and (is_object or " ... " in plain):
        return html_text.text_of(html_text.parse("".join(data["text/html"])))
    if "text/latex" in data and is_object:
        plain = "".join(data["text/latex"])
        for pattern, replacement in _LATEX:
            plain = pattern.sub(replacement, plain)
    return plain


def _without_progress(text: str) -> str:
    if "%|" not in text and "it/s" not in text and "s/it" not in text:
        return text
    # What is printed while a bar is drawn follows it on the same line.
    lines = (
        re.sub(r"^.*(it/s|s/it)[^\]]*\]|^.*%\|.*", "", line) if _PROGRESS.search(line) else line
        for line in text.splitlines()
    )
    return "\n".join(line for line in lines if line.strip())


def _logged(text: str) -> str:
    """The lines of stderr that may be results: not warnings, tracebacks or progress bars."""
    kept, in_warning = [], False
    for line in _without_progress(text).splitlines():
        if _WARNING.search(line) or line.startswith("Traceback ("):
            in_warning = True
        elif in_warning and line.startswith("  "):
            in_warning = line.startswith("  File ")  # else it is the source line, which ends it
        elif (message := _LOG_PREFIX.sub("", line)) != line or not in_warning:
            in_warning = False
            if not _PROGRESS.search(line) and not re.match(r"\w+Error: ", line):
                kept.append(message)
    return "\n".join(kept)
