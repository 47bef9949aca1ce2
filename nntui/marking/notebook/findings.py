"""The results in a notebook's outputs and Markdown, each told by its context, not its value."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nntui.diagnosis.claims import Claim
from nntui.marking.cells import Cell, Line
from nntui.marking.notebook.rows import RULE, read_lines
from nntui.marking.notebook.sentences import Reading
from nntui.marking.notebook.tracing import Tracer, parse
from nntui.marking.notebook.values import UNKNOWN, Origin, Value, merged
from nntui.marking.notebook.vocabulary import RESULTS, Meaning, named

_HEADING = re.compile(r" {0,3}(#{1,6})(.*)|<h([1-6])>(.*)|\*\*([^*]+)\*\*:? *$")
_NUMBERING = re.compile(r"^([#* ]*)[1-9]\d?(?:\.\d\d?)+[.):]? (?=[A-Z])")
_WORDS = re.compile(r"[^\W\d_]{2,}")
# The shares of the marks, as they stand in a pasted brief.
_WEIGHT = re.compile(r"[(\[](?:65|35|20) ?%[)\]]")


class Finding(NamedTuple):
    claim: Claim
    meaning: Meaning
    in_output: bool
    origins: frozenset[Origin]


class Template(NamedTuple):
    """One line that the code prints: its fixed words, and the values between them."""

    words: frozenset[str]
    values: list[Value]


class Reader:
    """Reads the cells in order, keeping track of the headings above each."""

    def __init__(self, cells: list[Cell]) -> None:
        self.tracer = Tracer()
        self.findings: list[Finding] = []
        self.unlabelled: list[Finding] = []  # numbers that nothing says the quantity of
        self.shown: list[Claim] = []  # every number in an output, whatever it means
        self._headings: dict[int, Meaning] = {}  # by level
        for cell in cells:
            if cell.is_code:
                self._code(cell)
            else:
                self._markdown(cell)
        self.tracer.read_uncalled()

    @property
    def _section(self) -> Meaning:
        return Meaning().otherwise(*reversed(self._headings.values()))

    def _enter(self, level: int, meaning: Meaning) -> None:
        self._headings = {at: each for at, each in self._headings.items() if at < level}
        self._headings[level] = meaning

    def _markdown(self, cell: Cell) -> None:
        label = earlier = Meaning()
        lines = [
            line._replace(text=_WEIGHT.sub("", _NUMBERING.sub(r"\1", line.text)))
            for line in cell.lines
        ]
        for line, found in read_lines(lines):
            said = named(line.text)
            if heading := _HEADING.match(line.text):
                self._enter(len(heading[1] or "") or int(heading[3] or 7), said)
                label = earlier = Meaning()
            for reading in (each for each in found if each.announced):
                around = label.otherwise(earlier, self._section)
                meaning = reading.meaning.otherwise(_offered(around, reading))
                self._add(reading, meaning, f"cell {cell.number}, Markdown line {line.number}")
            if line.text.strip() and not found:
                is_label = line.text.rstrip("* ").endswith(":") or len(line.text) < 40
                label = said if is_label else Meaning()
            earlier = Meaning(said.dataset or earlier.dataset)
        # The last words before a code cell introduce it, as a heading would.
        self._enter(8, earlier)

    def _code(self, cell: Cell) -> None:
        tree = parse(cell.code)
        printed, last = self.tracer.read(tree, cell.number) if tree else ([], Value())
        behind = _values_behind([line for line in cell.lines if not line.is_value], printed)
        names = {*re.findall(r"\w+", "\n".join(cell.code))}
        mentioned = {named(name).dataset for name in names} - {""}
        of_cell = Meaning(mentioned.pop() if len(mentioned) == 1 else "")
        around = of_cell.otherwise(self._section._replace(library=""))
        above = previous = Meaning()  # what the lines so far announced, and the last of them alone
        for line, found in read_lines(cell.lines):
            values = _unknowns(last.pieces()) if line.is_value else behind.get(line.number, [])
            for index, reading in enumerate(found):
                value = values[index] if len(values) == len(found) else merged(values)
                far = above.otherwise(around)
                meaning = reading.meaning.otherwise(
                    _offered(previous, reading), value.meaning, _offered(far, reading)
                )
                self.shown += reading.claims
                self._add(reading, meaning, f"cell {cell.number}, output line {line.number}", value)
            if not RULE.fullmatch(line.text):
                said = named(line.text)
                is_label = not found and not re.search(r"\(\d+,|: *\d|\[", line.text)
                previous = said if is_label else Meaning()
                if is_label and any(said):
                    above = said._replace(library="").otherwise(above._replace(quantity=""))
                if said.dataset:
                    above = above._replace(dataset=said.dataset, variant=said.variant * is_label)
                if said.is_setting:  # "Significance level: 0.05" holds for the lines below
                    above = above._replace(variant=said.variant)

    def _add(
        self, reading: Reading, meaning: Meaning, source: str, value: Value | None = None
    ) -> None:
        origins = value.origins if value else frozenset()
        found = [
            Finding(claim._replace(source=source), meaning, value is not None, origins)
            for claim in reading.claims
            if claim.value <= 1
        ]
        if meaning.quantity in RESULTS:
            self.findings += found
        elif not meaning.quantity:
            self.unlabelled += found


def _offered(context: Meaning, reading: Reading) -> Meaning:
    """A number with an unknown label of its own does not take the quantity named further up."""
    return context if reading.bare else context._replace(quantity="")


def _unknowns(pieces: list[Value]) -> list[Value]:
    return [
        piece for piece in pieces if piece.constant is UNKNOWN or isinstance(piece.constant, float)
    ]


def _templates(printed: Value) -> Iterator[Template]:
    words: set[str] = set()
    values: list[Value] = []
    for piece in printed.pieces():
        if not isinstance(piece.constant, str):
            values += _unknowns([piece])
            continue
        *ended, rest = piece.constant.split("\n")
        for text in ended:
            yield Template(frozenset(words | {*_WORDS.findall(text)}), values)
            words, values = set(), []
        words |= {*_WORDS.findall(rest)}
    yield Template(frozenset(words), values)


def _values_behind(lines: list[Line], printed: list[Value]) -> dict[int, list[Value]]:
    """By line number, the values that each line shows. Lines and `print` calls pair up by words."""
    templates: dict[frozenset[str], list[list[Value]]] = defaultdict(list)
    for each in printed[:200]:
        for words, values in _templates(each):
            if values:
                templates[words].append(values)
    alike: dict[frozenset[str], list[int]] = defaultdict(list)
    for line in lines:
        present = {*_WORDS.findall(line.text)}
        fitting = [words for words in templates if words <= present and (words or not present)]
        if fitting and re.search(r"[\d…]", line.text):
            alike[max(fitting, key=len)].append(line.number)
    behind: dict[int, list[Value]] = {}
    for words, numbers in alike.items():
        calls = templates[words]
        if len(calls) == 1:
            calls = calls * len(numbers)
        elif len(calls) != len(numbers):  # a loop printed some, so only what all share holds
            every = [value for values in calls for value in values]
            agreed = len({value.quantity for value in every}) == 1
            shared = merged(every) if agreed else merged(every)._replace(quantity="")
            calls = [[shared]] * len(numbers)
        behind |= dict(zip(numbers, calls, strict=True))
    return behind
