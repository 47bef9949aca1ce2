"""The results in a notebook's outputs and Markdown, each told by its context, not its value."""

import ast
import re
from typing import NamedTuple

from nntui.assignment.scheme import Assignment
from nntui.diagnosis.claims import Claim
from nntui.marking.cells import Cell, Line
from nntui.marking.notebook.digits import Digits
from nntui.marking.notebook.literals import Literals
from nntui.marking.notebook.own_method import is_measuring_used, measuring
from nntui.marking.notebook.prints import unknowns, values_behind
from nntui.marking.notebook.rows import RULE, read_lines
from nntui.marking.notebook.samples import (
    counts_of_errors,
    is_nameless,
    prints_of_samples,
    without_samples,
)
from nntui.marking.notebook.sentences import Reading, like_before
from nntui.marking.notebook.syntax import parse
from nntui.marking.notebook.tracing import Tracer
from nntui.marking.notebook.values import TRAINING, WHOLE, Origin, Value, merged, only
from nntui.marking.notebook.vocabulary import (
    BOTH,
    CHANGED,
    EXTRA,
    FALSE_P,
    FINAL,
    OTHER,
    RESULTS,
    Meaning,
    named,
    names_a_result,
)

_HEADING = re.compile(r" {0,3}(#{1,6})(.*)|<h([1-6])>(.*)|\*\*([^*]+)\*\*:? *$")
_NUMBERING = re.compile(r"^([#* ]*)[1-9]\d?(?:\.\d\d?)+[.):]? (?=[A-Z])")
_CODE = re.compile(r"\w[(\[]|^assert ")
_LEADING_ZERO = re.compile(r"SyntaxError: (?:leading zeros|invalid token)")
_CORRECTION = re.compile(
    r"(?i)\b(?:ignore|disregard) (?:the |that |cells? )*(?:above|previous)|"
    r"\b(?:corrected|fixed|proper|correct) version\b(?! (?:is )?above)|\bsecond attempt:"
)


class Finding(NamedTuple):
    claim: Claim
    meaning: Meaning
    in_output: bool  # and computed, not typed into the code
    origins: frozenset[Origin]
    notebook: str
    is_training_error: bool  # no test row went into it
    is_false_p: bool  # by its label, or else by the code
    avoids_split: bool  # the code computes it from the data set, and not from a split of it
    is_by_place: bool  # only its place among the printed values tells its quantity
    position: int  # among the notebook's numbers
    label: Meaning  # what its own line or column says, without the headings and the code
    printed_by: int  # the line of code, if that is known

    @property
    def computed_on(self) -> str:
        """The data set whose split the code takes it from, whatever its label says."""
        return only(frozenset(only(origin.datasets) for origin in self.origins))


class Reader:
    """Reads the cells in order, keeping track of the headings above each."""

    def __init__(
        self, name: str, cells: list[Cell], assignment: Assignment, is_alone: bool
    ) -> None:
        self.name, self._prefix = name, "" if is_alone else f"{name}, "
        self.cells, self.tracer = cells, Tracer(self.place)
        self.p_value_cells: set[int] = set()  # those that show what was computed from p-values
        self.findings: list[Finding] = []
        self.unlabelled: list[Finding] = []  # numbers that nothing says the quantity of
        self.in_passing: list[Finding] = []  # in prose whose words do not lead up to them
        self.shown: list[Claim] = []  # every number in an output, whatever it means
        self.counts: set[int] = set()  # the whole numbers shown where errors are counted
        self.typed: list[Claim] = []  # those that the code only spells out
        self.unparsed: list[Cell] = []
        self.unshown: list[tuple[Meaning, str]] = []  # results that cells with no output would show
        code = [cell for cell in cells if cell.is_code and cell.code]
        self.is_cleared = bool(code) and not any(cell.lines for cell in code)
        self._trees: list[tuple[Cell, ast.Module | None]] = []
        self._literals = Literals()
        self._digits = Digits([line for cell in code for line in cell.code])
        # The shares of the marks, as they stand in a pasted brief.
        weights = "|".join(f"{each:g}" for each in assignment.marks.values())
        self._weight = re.compile(rf"[(\[](?:{weights}) ?%[)\]]")
        self._introduction = Meaning()  # what the text just above says of the next cell
        self._headings: dict[int, Meaning] = {}  # by level
        for cell in map(_as_prose, cells):
            if cell.is_code:
                self._code(cell)
                self._introduction = Meaning()
            else:
                self._markdown(cell)
        self.tracer.read_uncalled()
        self.measuring = measuring(code)
        # Where a library gives the results, the student may have given their own method up.
        self.has_own_method = bool(self.measuring) and (
            not self.tracer.library_uses or is_measuring_used(self._trees)
        )

    def place(self, cell: int) -> str:
        return f"{self._prefix}cell {cell}"

    @property
    def _section(self) -> Meaning:
        return Meaning().otherwise(*reversed(self._headings.values()))

    def _enter(self, level: int, meaning: Meaning) -> None:
        is_title = not self._headings and level == 1  # it names the topic, not a result's method
        meaning = meaning._replace(method="") if is_title or meaning.method == BOTH else meaning
        if is_title and meaning.variant:  # "Does scaling matter?" has the plain results below too
            meaning = meaning._replace(variant="", part=EXTRA)
        self._headings = {at: each for at, each in self._headings.items() if at < level}
        self._headings[level] = meaning

    def _markdown(self, cell: Cell) -> None:
        label = earlier = said = Meaning()
        before: list[Reading] = []
        lines = [
            line._replace(text=self._weight.sub("", _NUMBERING.sub(r"\1", line.text)))
            for line in cell.lines
        ]
        for line, found in read_lines(lines):
            said = named(line.text) if line.text.strip() else said
            if heading := _HEADING.match(line.text):
                self._enter(len(heading[1] or "") or int(heading[3] or 7), said)
                label = earlier = Meaning()
            for reading in like_before(found, before):
                around = label.otherwise(earlier, self._section)
                meaning = reading.meaning.otherwise(_offered(around, reading))
                self._add(reading, meaning, cell, f"Markdown line {line.number}")
            if line.text.strip() and not found:
                is_label = line.text.rstrip("* ").endswith(":") or len(line.text) < 40
                label = said if is_label else Meaning()
            earlier = Meaning(said.dataset or earlier.dataset)
            before = found if line.text.strip() else before
        # The last words before a code cell introduce it, as a heading would.
        self._enter(8, earlier)
        is_experiment = said.variant == CHANGED or said.part == EXTRA
        quantity = label.quantity if label.quantity in RESULTS else ""
        is_correction = any(_CORRECTION.search(line.text) for line in lines)
        part = FINAL if is_correction else EXTRA * is_experiment
        self._introduction = Meaning(quantity=quantity, k=label.k, part=part)

    def _code(self, cell: Cell) -> None:
        tree = parse(cell.code)
        if tree is None and any(map(_LEADING_ZERO.match, cell.errors)):
            return  # Python refused a birthday such as 0607 too, so none of it ran
        printed, last = self.tracer.read(tree, cell.number) if tree else ([], Value())
        if tree is None:
            self.unparsed.append(cell)
        self._literals.read(tree or ast.Module([], []))
        self._trees.append((cell, tree))
        if any(each.from_p_values for each in (*printed, last)):
            self.p_value_cells.add(cell.number)
        if not cell.lines:
            self._note_unshown(cell, printed)
        names = {*re.findall(r"\w+", "\n".join(cell.code))}
        mentioned = {named(name).dataset for name in names} - {""}
        of_cell = Meaning(mentioned.pop() if len(mentioned) == 1 else "")
        around = of_cell.otherwise(self._introduction, self._section._replace(library=""))
        above = previous = Meaning()  # what the lines so far announced, and the last of them alone
        rows = [*read_lines(without_samples(cell.lines, [last, *printed]))]
        behind = values_behind(rows, printed, last)
        of_samples = prints_of_samples(rows, behind)
        self.counts |= counts_of_errors(cell.lines, [last, *printed])
        for (line, found), values in zip(rows, behind, strict=True):
            for index, value in enumerate(values):
                reading = _without_stale_k(index, found, values)
                if value.printed_by in of_samples and is_nameless(reading, value):
                    continue
                far = above.otherwise(around)
                meaning = reading.meaning.otherwise(
                    _offered(previous, reading), value.meaning, _offered(far, reading)
                )
                if value.origins:
                    claims = [self._digits.restored(e, value, meaning) for e in reading.claims]
                    reading = reading._replace(claims=claims)
                is_typed = all(self._literals.spell_out(each, value) for each in reading.claims)
                (self.typed if is_typed else self.shown).extend(reading.claims)
                computed = None if is_typed else value
                self._add(reading, meaning, cell, f"output line {line.number}", computed)
            if not RULE.fullmatch(line.text):
                said = named(line.text)
                is_label = not found and not re.search(r"\(\d+,|: *\d|\[", line.text)
                if len(re.split(" {2,}", line.text.rstrip())) > 2:  # each column has its own
                    said = said if said.quantity == OTHER else Meaning(said.dataset)
                previous = said if is_label else Meaning()
                if is_label and any(said):
                    above = said._replace(library="").otherwise(above._replace(quantity=""))
                if said.dataset:
                    above = above._replace(dataset=said.dataset, variant=said.variant * is_label)
                # "Significance level: 0.05" holds for the lines below, unless it has its result.
                if said.is_setting and not (found and names_a_result(line.text)):
                    above = above._replace(variant=said.variant)

    def _note_unshown(self, cell: Cell, printed: list[Value]) -> None:
        for pieces in ([*each.pieces()] for each in printed):
            label = " ".join(each.constant for each in pieces if isinstance(each.constant, str))
            meaning = named(label).otherwise(merged(unknowns(pieces)).meaning)
            if meaning.quantity in RESULTS:
                self.unshown.append((meaning, self.place(cell.number)))

    def _add(
        self, reading: Reading, meaning: Meaning, cell: Cell, line: str, value: Value | None = None
    ) -> None:
        origins = value.origins if value else frozenset()
        source, at = f"{self.place(cell.number)}, {line}", (self.name, cell.number)

        found = [
            Finding(
                claim._replace(source=source, cell=at),
                meaning,
                value is not None,
                origins,
                self.name,
                meaning.quantity != FALSE_P
                and value is not None
                and value.rows - WHOLE == TRAINING,
                meaning.quantity == FALSE_P or bool(value and value.quantity == FALSE_P),
                bool(value and value.rows == WHOLE and not origins),
                bool(value and value.quantity) and not reading.meaning.quantity,
                len(self.findings) + len(self.unlabelled) + len(self.in_passing),
                reading.meaning,
                value.printed_by if value else 0,
            )
            for claim in reading.claims
            if claim.value <= 1
            or (origins and meaning.quantity == FALSE_P and claim.text[-1] != "%")
        ]
        if not cell.is_code and not reading.announced:
            self.in_passing += found if meaning.quantity in ("", *RESULTS) else []
        elif meaning.quantity in RESULTS:
            self.findings += found
        elif not meaning.quantity or (value and value.quantity == FALSE_P):
            self.unlabelled += found


def _as_prose(cell: Cell) -> Cell:
    """A cell of nothing but comments is read as Markdown, less any code that is put aside."""
    if not cell.code or cell.lines or any(line.strip()[:1] not in ("", "#") for line in cell.code):
        return cell
    texts = [line.strip().lstrip("# ") for line in cell.code]
    lines = [Line(at, text) for at, text in enumerate(texts, 1) if not _CODE.search(text)]
    return Cell(cell.number, False, [], lines)


def _without_stale_k(at: int, found: list[Reading], values: list[Value]) -> Reading:
    """A K that is named once does not hold for a value computed with another than its neighbour."""
    reading, own = found[at], values[at].meaning
    k = reading.meaning.k
    if not k or own.k == k:
        return reading
    before, after = (
        values[each].meaning if 0 <= each < len(found) and found[each].meaning.k == k else None
        for each in (at - 1, at + 1)
    )
    is_stale = before and own.k not in ("", before.k)
    is_early = after and after.k == k and own.is_error and own._replace(k=k) == after
    return reading._replace(meaning=reading.meaning._replace(k="" if is_stale or is_early else k))


def _offered(context: Meaning, reading: Reading) -> Meaning:
    """A number with an unknown label of its own does not take the quantity named further up."""
    return context if reading.bare else context._replace(quantity="")
