"""Signs that a result was attempted, so that our failure to read it costs the student nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator

from nntui.assignment.quantities import Quantity
from nntui.marking.notebook.choice import MOST_COMPARED, distinct, is_further_k, is_main
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.spelling import plain
from nntui.marking.notebook.values import Origin
from nntui.marking.notebook.vocabulary import named

_P_VALUES = r"\bp[ -]?val|conform|\bfalse[ -]?p|\bafp|\balphas\b|credib"
_VOTE = r"vot(?:e|ing)|majority|most common|bincount|\bmode\(|\bcounter\(|argpartition|\.count[(,)]"
_NUMBER = re.compile(r"\d[.,]\d|\d ?%|\d ?(?:/|of) ?(?:the )?\d")
_STUB = re.compile(r"(?m)^def .*:\s+(?:pass|\.\.\.|raise NotImplementedError.*) *$(?!\s+ \S)")
_SPELT = {3: "three", 5: "five"}


def sign_of(number: Quantity, readers: list[Reader]) -> str:
    """The first cell that seems to work on this result, if any does."""
    if not any(_uses(number.dataset, reader) for reader in readers):
        return ""
    for reader in readers:
        for cell, text in _texts(reader):
            if _is_about(number, text) or (not number.k and cell in reader.p_value_cells):
                return reader.place(cell)
    return ""


def spare_outputs(number: Quantity, readers: list[Reader], has_rival: bool) -> list[Finding]:
    """The error rates that may be for this K, if the usual K cannot take them all.

    `has_rival` says whether another result was read that earns the same marks.
    """
    by_split: dict[frozenset[Origin], list[Finding]] = defaultdict(list)
    for reader in readers if is_further_k(number) else ():
        for each in filter(is_main, reader.findings[-MOST_COMPARED:]):
            is_here = (each.computed_on or each.meaning.dataset) == number.dataset
            if is_here and each.meaning.is_error and each.label.k in ("", str(number.k)):
                by_split[each.origins].append(each)
    for found in by_split.values():
        # Two Ks often give the same rate, while prose and summaries only repeat one.
        texts = [each.claim.text for each in found if each.in_output and not each.meaning.is_final]
        if len(distinct(found)) > 1 or (len({*texts}) < len(texts) and not has_rival):
            return found
    return []


def _uses(dataset: str, reader: Reader) -> bool:
    splits = (origin.datasets for origin in reader.tracer.origins)
    return any(dataset in each or not each for each in splits) or any(
        named(word).dataset == dataset
        for _, text in _texts(reader)
        for word in {*re.findall(r"[^\W\d]{3,}", text)}
    )


def _texts(reader: Reader) -> Iterator[tuple[int, str]]:
    """A plan in a comment is no attempt, nor is an empty function, or prose with no number."""
    for cell in reader.cells:
        if cell.errors and not cell.lines:  # it stopped before it showed anything
            continue
        code = [line for line in cell.uncommented() if not re.match(r"import|from", line)]
        code = _STUB.sub("", "\n".join(code)).splitlines()
        lines = [line.text for line in cell.lines]
        has_number = any(_NUMBER.search(line) for line in lines if not line.startswith("#"))
        yield cell.number, plain(" ; ".join(code + lines * has_number))


def _is_about(number: Quantity, text: str) -> bool:
    if number.k is None:
        return bool(re.search(_P_VALUES, text))
    if not is_further_k(number):
        return bool(text)  # whatever is done with the data leads to this one
    k = rf"(?:{number.k}|{_SPELT.get(number.k, number.k)})"
    return bool(
        re.search(
            rf"{_VOTE}|\b(?:k|neighbou?rs)\W{{0,3}}{k}\b|\b{k}[ -]?(?:nn|nearest|closest|neighb)"
            rf"|\b(?:k in|ks|k values)\W+(?:range\(1,|1, ?{k}\b)|sort[^;]{{0,80}}: ?(?:k|{k})\]",
            text,
        )
    )
