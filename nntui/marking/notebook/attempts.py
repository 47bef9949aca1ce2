"""Signs that a result was attempted, so that our failure to read it costs the student nothing."""

import re
from collections.abc import Iterator

from nntui.assignment.quantities import Quantity
from nntui.marking.notebook.choice import MOST_COMPARED, distinct, is_further_k, is_main
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.vocabulary import named, plain

_P_VALUES = r"\bp[ -]?val|conform|\bfalse[ -]?p|\bafp|\balphas\b|credib"
_VOTE = r"vot(?:e|ing)|majority|most common|bincount|\bmode\(|\bcounter\(|argpartition|\.count\b"
_NUMBER = re.compile(r"\d[.,]\d|\d ?%|\d ?(?:/|of) ?(?:the )?\d")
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
    """The computed error rates that may be for this K, if the usual K cannot take them all.

    `has_rival` says whether another result was read that earns the same marks.
    """
    found = [
        each
        for reader in readers
        for each in reader.findings[-MOST_COMPARED:]
        if each.in_output and each.meaning.is_error and is_main(each)
        if each.meaning.dataset in ("", number.dataset)
        if each.label.k in ("", str(number.k))
    ]
    found = [each for each in found if each.origins == found[0].origins or not each.origins]
    # Two Ks often give the same rate. A summary only repeats one.
    forms = [(e.meaning.quantity, e.claim.text) for e in found if not e.meaning.is_final]
    is_twice = not has_rival and len({*forms}) < len(forms)
    return found if is_further_k(number) and (is_twice or len(distinct(found)) > 1) else []


def _uses(dataset: str, reader: Reader) -> bool:
    splits = (origin.datasets for origin in reader.tracer.origins)
    return any(dataset in each or not each for each in splits) or any(
        named(word).dataset == dataset
        for _, text in _texts(reader)
        for word in {*re.findall(r"[^\W\d]{3,}", text)}
    )


def _texts(reader: Reader) -> Iterator[tuple[int, str]]:
    """A plan in a comment is no attempt, and nor is a title, or prose with no number in it."""
    for cell in reader.cells:
        if cell.errors and not cell.lines:  # it stopped before it showed anything
            continue
        code = [line.split("#")[0] for line in cell.code if not re.match(r"import|from", line)]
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
            rf"|\b(?:k in|ks|k values)\W+(?:range|1, ?{k}\b)|sort[^;]{{0,80}}: ?(?:k|{k})\]",
            text,
        )
    )
