"""The marker's report: the class at a glance, its commonest mistakes, then each submission."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean, median

import numpy as np

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.mistakes import BY_ID, ids, in_order
from nntui.diagnosis.wording import SIGNS, exactly, lesson_command
from nntui.errors import InputError
from nntui.marking import records
from nntui.marking.grades import Graded
from nntui.marking.pages import gradescope_results
from nntui.marking.submission import HandedIn
from nntui.marking.verdicts import Marked
from nntui.plots.chart import Chart, Series
from nntui.report.blocks import Block, Charts, Heading, Paragraph, Table
from nntui.report.data import as_csv, as_json
from nntui.report.html import as_html, as_page, folded
from nntui.report.summary import as_document
from nntui.text import brief, counted, listing

MARK_COVERS = (
    "A suggested mark covers the numbers alone. Credit for the code and extra marks are the "
    "marker's."
)
BARS = 10


def class_report(
    grades: Sequence[Graded], format: str, passed_over: Sequence[HandedIn] = ()
) -> str:
    left = [Paragraph(each, warning=True) for each in passed_over_lines(passed_over)]
    match format:
        case "json":
            return as_json(
                submissions=[records.record(each) for each in grades],
                commonest_mistakes=[{"id": m.id, "submissions": n} for m, n in commonest(grades)],
                passed_over=[each._asdict() for each in passed_over],
                suggested_mark_covers=MARK_COVERS,
            )
        case "csv":
            return as_csv([records.row(each) for each in grades])
        case "html":
            return _class_page(grades, left)
        case "gradescope":
            if len(grades) != 1:
                raise InputError(f"Gradescope takes one submission, and these are {len(grades)}")
            return gradescope_results(grades[0])
    if len(grades) == 1:
        return as_document([*_details(grades[0]), Paragraph(MARK_COVERS), *left], format)
    details = [block for each in grades for block in _details(each)]
    return as_document(
        [_tally(grades), *_table(grades), *left, *_mistakes(grades), *details], format
    )


def passed_over_lines(passed_over: Sequence[HandedIn]) -> list[str]:
    """What belongs to no student, a line for each reason."""
    by_reason = defaultdict(list)
    for name, why in passed_over:
        by_reason[why].append(name)
    return [f"Passed over ({why}): {listing(names)}." for why, names in by_reason.items()]


def _class_page(grades: Sequence[Graded], left: Sequence[Block]) -> str:
    """For the lecturer: the marks and what to teach again come first."""
    overview = [_tally(grades), *_spread(grades), *_mistakes(grades), Heading("Students")]
    details = (folded(_headline(each), _details(each)[1:]) for each in grades)
    body = as_html([*overview, *_table(grades), *left]) + "".join(details)
    return as_page(grades[0].assignment.title, body)


def commonest(grades: Sequence[Graded]) -> list[tuple[Mistake, int]]:
    """Only confident diagnoses are counted, and each student once for a mistake."""
    made = (
        {mistake for cause in each.marked.causes if cause.confident for mistake in cause.stack}
        for each in grades
    )
    return Counter(BY_ID[m.id] for mistakes in made for m in in_order(mistakes)).most_common()


def _cause(graded: Graded) -> str:
    marked = graded.marked
    if marked.submission.problem:
        return "(could not be read)"
    if marked.explanations:
        likeliest, *rivals = marked.explanations
        doubt = f" (or {counted(len(rivals), 'other')})" if rivals else " (perhaps)"
        return " + ".join(ids(likeliest)) + ("" if marked.confident else doubt)
    if marked.causes:
        sure = all(each.confident for each in marked.causes)
        named = " + ".join(dict.fromkeys(each.id for each in marked.mistakes))
        return named + (" (in part)" if sure else " (perhaps, in part)")
    if graded.open_flags:
        return f"({', '.join(flag.name.replace('_', ' ') for flag in graded.open_flags)})"
    return "(no known mistake fits)" if marked.having("wrong") else ""


def _tally(grades: Sequence[Graded]) -> Heading:
    marks = [each.marked for each in grades]
    right = sum(each.having("correct") == each.asked for each in marks)
    wrong = sum(bool(each.having("wrong")) for each in marks)
    unclear = sum(each.mark is None for each in grades)
    return Heading(
        f"{counted(len(marks), 'submission')}: {right} all correct, {wrong} with a wrong "
        f"number, {unclear} unclear"
    )


def _spread(grades: Sequence[Graded]) -> list[Block]:
    if not (marks := [each.mark for each in grades if each.mark is not None]):
        return []
    most = grades[0].most
    counts, edges = np.histogram(marks, BARS, (0, most))
    bars = Series("bars", edges[:-1] + most / BARS / 2, counts, bar_width=0.9 * most / BARS)
    chart = Chart("Marks", "mark", "students", [bars], (0, most), (0, counts.max()), whole_y=True)
    middle = f"mean {brief(mean(marks), 1)}, median {brief(median(marks), 1)}"
    return [Charts([chart], f"{counted(len(marks), 'mark')}: {middle}.")]


def _mistakes(grades: Sequence[Graded]) -> list[Block]:
    rows = [[m.id, lesson_command(m), str(count)] for m, count in commonest(grades)]
    table = Table(["mistake", "lesson", "students"], rows, 2)
    return [Heading("Commonest mistakes"), table] if rows else []


def _for_marker(graded: Graded) -> list[str]:
    submission = graded.marked.submission
    unread = [f"{each.name} ({each.use})" for each in submission.files if each.use != "read"]
    files = [f"Other files: {listing(unread)}."] * bool(unread)
    return [*graded.attention, *submission.notes, *files]


def _table(grades: Sequence[Graded]) -> list[Block]:
    assignment, marks = grades[0].assignment, [each.marked for each in grades]
    asked = {number.k for each in marks if not each.submission.problem for number in each.asked}
    shown = [k for k in assignment.marks if k in asked]

    def signs(marked: Marked, k: int | None) -> str:
        numbers = (number for number in assignment.numbers if number.k == k)
        return " ".join(SIGNS[marked.numbers[number].verdict] for number in numbers)

    def row(graded: Graded) -> list[str]:
        marked, seed = graded.marked, records.seed_of(graded.marked)
        return [
            marked.submission.id + " *" * bool(marked.submission.notes or graded.open_flags),
            "" if seed is None else f"{seed:04d}",
            *(signs(marked, k) for k in shown),
            "?" if graded.mark is None else f"{graded.mark:g}",
            _cause(graded),
        ]

    names = [f"{k}-NN" if k else "false p" for k in shown]
    header, rows = ["id", "seed", *names, "mark", "consistent with"], [*map(row, grades)]
    order = ", then ".join(assignment.datasets)
    key = f"The signs are for {order}: ✓ correct, ✗ wrong, ? unclear, · missing."
    key += " A * points to a note below." * any(each[0].endswith(" *") for each in rows)
    decided = any(each.decisions.entries for each in grades)
    covers = "The marks include the decisions in the book." if decided else MARK_COVERS
    return [Table(header, rows, len(header)), Paragraph(f"{key} {covers}")]


def _headline(graded: Graded) -> str:
    splits = dict.fromkeys(setup.description() for setup in graded.marked.setups.values())
    kind = "mark" if graded.decisions.entries else "suggested mark"
    mark = f"no {kind}" if graded.mark is None else f"{kind} {graded.mark:g}"
    return " · ".join(filter(None, [graded.marked.submission.id, *splits, mark]))


def _details(graded: Graded) -> list[Block]:
    marked, submission = graded.marked, graded.marked.submission

    def row(number: Quantity) -> list[str]:
        verdict, claim, expected, *_ = marked.numbers[number]
        said = [claim.text if claim else "", exactly(expected)]
        return [number.title, f"{SIGNS[verdict]} {verdict}", *said, claim.source if claim else ""]

    blocks: list[Block] = [Heading(_headline(graded))]
    if not submission.problem:
        rows = [["number", "verdict", "claimed", "expected", "found in"], *map(row, marked.asked)]
        width = 5 if any(each[4] for each in rows[1:]) else 4
        blocks.append(Table(rows[0][:width], [each[:width] for each in rows[1:]], width))
    if sources := [f"{n}, {at}" for n in marked.setups if (at := submission.split_source(n))]:
        blocks.append(Paragraph(f"Seed and split: {'; '.join(sources)}."))
    notes = [Paragraph(f"For the marker: {note}", warning=True) for note in _for_marker(graded)]
    return [*blocks, *graded.feedback(), *notes]
