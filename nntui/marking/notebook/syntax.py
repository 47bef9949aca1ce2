"""A code cell as a syntax tree, also if it has IPython's syntax or that of a newer Python."""

import ast
import re
import warnings

MOST_REPAIRS = 50
_PYTHON_CELL = re.compile(r"%%(?:time|timeit|capture|prun|python3?)\b")
_AUTOMAGIC = r"(?:pip3?|conda|ls|cd|cat|pwd|run|matplotlib|load_ext) "
# Each is tried only on a line that Python refuses, so that `% 2` may go on from the line above.
_REPAIRS = (
    (r"^(\s*(?:[\w, ]+= *)?)%?%(?:time|timeit|prun) +(?:-[nr] ?\d+ +|-[oq] +)*(?=\S)", r"\1"),
    (r"^(\s*[\w, ]+= *)[%!].*", r"\1ipython()"),
    (rf"^(\s*)(?:[%!?].*|[\w.*]+\?\??\s*(?:#.*)?$|{_AUTOMAGIC}.*)", r"\1pass"),
    (r"^(\s*(?:def|class) \w+)\[.*?\](?=[(:])", r"\1"),
    (r"^(\s*)type \w+(?:\[.*?\])? *=", r"\1_ ="),
    (r"^(\s*except\*? )([\w., ]+):", r"\1(\2):"),
    (r"^(\s*)lazy (?=import|from)", r"\1"),
    (r"\bt(?=[\"'])", "f"),
)
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| +\.\.\.:)(?: |$)")
_STRING_OR_COMMENT = re.compile(r"""#.*|(\b[rR]?[fF][rR]?)?(\"{3}|'{3}|"|')""")


def parse(code: list[str]) -> ast.Module | None:
    """None if the cell cannot be read. Lines keep their numbers."""
    first = next((line for line in code if line.strip()), "")
    if first.startswith("%%") and not _PYTHON_CELL.match(first):
        # Another language, unless it writes a file of Python.
        body = code[code.index(first) + 1 :]
        return _repaired([""] * (len(code) - len(body)) + body) or ast.Module([], [])
    indent = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(indent) for line in code]
    if _PROMPT.match(first.lstrip()):
        lines = [_PROMPT.sub("", line) for line in lines]
    return _repaired(lines) or _repaired(_with_older_f_strings("\n".join(lines)).split("\n"))


def _repaired(code: list[str]) -> ast.Module | None:
    lines = [*code]
    for _ in range(MOST_REPAIRS):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
        except (ValueError, RecursionError, MemoryError):
            return None
        line = lines[at]
        repairs = (re.sub(pattern, plain, line) for pattern, plain in _REPAIRS)
        lines[at] = next((each for each in repairs if each != line), line)
        if lines[at] == line:
            return None
        while line.endswith("\\") and not lines[at].endswith("\\") and at + 1 < len(lines):
            at += 1  # a shell command goes on
            line, lines[at] = lines[at], ""
    return None


def _with_older_f_strings(source: str) -> str:
    """Since Python 3.12 a field may hold the string's own quotes, backslashes and line breaks.

    Triple quotes have always allowed the first and the last. Backslashes are dropped from fields.
    """
    parts, at = [], 0
    while found := _STRING_OR_COMMENT.search(source, at):
        prefix, quote = found.groups()
        parts.append(source[at : found.start()])
        if not quote:
            at = found.end()
            continue
        text, at = _string(source, found.end(), quote, bool(prefix))
        parts.append(
            f"{prefix}{quote[0] * 3}{text}{quote[0] * 3}" if prefix else quote + text + quote
        )
    return "".join(parts) + source[at:]


def _string(source: str, at: int, quote: str, has_fields: bool) -> tuple[str, int]:
    """The text of the string that starts here, and where it ends."""
    text, depth = [], 0
    while at < len(source) and (depth or not source.startswith(quote, at)):
        pair = source[at : at + 2]
        piece = pair if pair[0] == "\\" or (pair == "{{" and not depth) else pair[0]
        if has_fields:
            depth = max(0, depth + (piece == "{") - (piece == "}"))
        text.append("" if depth and piece[0] == "\\" else piece)
        at += len(piece)
    return "".join(text), at + len(quote)
