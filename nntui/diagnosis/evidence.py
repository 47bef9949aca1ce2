"""What a student's code says for and against each mistake. It is read as text, and never run."""

import re
import sys
from collections.abc import Iterable
from functools import cached_property

from nntui.diagnosis.catalogue import signs
from nntui.diagnosis.catalogue.data import FIRST_FEATURES
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.mistakes import ALL_FORMS, NO_MISTAKES, Stack

LONGEST_LINE = 400  # beyond it lies pasted data, on which patterns would be slow
LIBRARIES = {"numpy", "scipy", "sklearn", "pandas", "matplotlib", "seaborn", "tqdm", "IPython"}
_STRING_OR_COMMENT = re.compile(r"""(?s:\"\"\".*?\"\"\"|'''.*?''')|("[^"\n]*"|'[^'\n]*')|#.*""")
_LOADS = r"loadtxt|genfromtxt|read_csv|read_table|open\("


def _squeezed(code: str) -> str:
    return re.sub(r"[ \t]", "", code.lower())


def _counts_on(cell: str) -> bool:
    """Whether it adds to a counter that it does not set itself."""
    code = cell.lower()
    return any(
        not re.search(rf"\b{name}\b[\w, ]*=(?! *{name}\b|=)", code)
        for name in re.findall(signs.COUNTED_UP, re.sub(r" *([+=]) *", r"\1", code))
    )


class Evidence:
    """With no code, as for a row of a table, it says nothing either way."""

    def __init__(self, cells: Iterable[Iterable[str]] = ()) -> None:
        """Each cell is given as its lines of code."""
        self._lines = cells

    @cached_property
    def _cells(self) -> list[str]:
        texts = ("\n".join(line[:LONGEST_LINE] for line in cell) for cell in self._lines)
        return [_STRING_OR_COMMENT.sub(lambda found: found[1] or "", text) for text in texts]

    @cached_property
    def _source(self) -> str:
        return "\n".join(self._cells)

    @cached_property
    def _code(self) -> str:
        return _squeezed(self._source)

    def _has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._code, re.MULTILINE))

    @cached_property
    def supported(self) -> Stack:
        if not self._code:
            return NO_MISTAKES
        shown = {id for id, sign in signs.SIGNS.items() if self._has(sign)}
        if any(map(_counts_on, self._cells)):
            shown.add("counter_not_reset")
        if re.search(signs.RETURNS_IN_LOOP, self._source):
            shown.add("one_feature_measured")
        counts = [*map(int, re.findall(signs.COUNT, self._code))]
        counts += [int(last) + 1 for last in re.findall(signs.LISTED, self._code)]
        counts += [int(count) for _, count in re.findall(signs.LOOPED, self._code)]
        firsts = {FIRST_FEATURES[count] for count in counts if count in FIRST_FEATURES}
        return frozenset(each for each in ALL_FORMS if each.id in shown) | firsts

    @cached_property
    def contradicted(self) -> Stack:
        if not self._is_whole():
            return NO_MISTAKES
        lacking = {id for id, need in signs.NEEDS.items() if not self._has(need)}
        found: set[Mistake] = {each for each in ALL_FORMS if each.id in lacking}
        if not self._has(signs.SOME_FEATURES):
            found |= {*FIRST_FEATURES.values()}
        return frozenset(found) - self.supported

    def _is_whole(self) -> bool:
        """Whether the loading and the method are here, and not in a file that we have not seen."""
        imported = re.findall(r"(?m)^[ \t]*(?:from|import)[ \t]+(\w+)", self._source)
        return (
            {*imported} <= LIBRARIES | sys.stdlib_module_names
            and not self._has(r"^%(?:run|load)|exec\(")
            and self._has(_LOADS)
            and self._has(r"^(?:def|for)")
        )
