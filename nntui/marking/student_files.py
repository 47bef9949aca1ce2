"""One student's files as one submission, which says what became of each."""

import hashlib
import re
from itertools import permutations

from nntui.assignment.scheme import Assignment
from nntui.errors import InputError
from nntui.marking import entries
from nntui.marking.cells import Cell, read_notebook
from nntui.marking.entries import Entry
from nntui.marking.html_notebooks import read_export
from nntui.marking.notebook.reader import submission_from
from nntui.marking.submission import Flag, HandedIn, Submission
from nntui.text import listing

MOST_READ = 30  # notebooks of one student
SAME_TIME = 120  # seconds; downloading or unpacking gives all the files about the same date
NOT_READ = {
    "system": "a system file",
    "checkpoint": "a checkpoint, beside the work itself",
    "document": "not read: it is a document",
    "script": "not read: a script has no outputs",
    "other": "not read: it is no notebook",
}
_ENDING = re.compile(r"(?i)(-checkpoint)?(\.ipynb)?\.\w+$")
_VERSION = re.compile(
    r"(?i)([ _-]*(\(\d+\)|copy(?: ?\d+)?|v\d+|final|new|old|resubmission))+$|^copy of "
)


def stem(file: Entry) -> str:
    """The name that a notebook shares with its checkpoint and its exports."""
    return _ENDING.sub("", file.name.name) or file.name.name


def unversioned(file: Entry) -> str:
    """The name that `NN.ipynb` shares with `NN (1).ipynb` and `NN_v2.ipynb`."""
    return _VERSION.sub("", stem(file)).casefold()


def read_student(id: str, files: list[Entry], assignment: Assignment) -> Submission:
    read, failed = _read([f for f in files if f.kind in ("notebook", "export")], assignment)
    flags = []
    if not read:
        read, also = _read([each for each in files if each.kind == "checkpoint"], assignment)
        failed |= also
        if read:
            fact = (
                f"Only a checkpoint could be read, which may not be the last save: {_names(read)}."
            )
            flags.append(Flag("checkpoint_only", fact))
    failed |= {each: each.problem for each in files if each.problem}
    uses = {each: f"not read: {why}" for each, why in failed.items()}
    flags += _drop_copies(read, uses, assignment)
    if read:
        notebooks = {file.title: cells for file, cells in read.items()}
        submission = submission_from(id, notebooks, assignment)
    else:
        problem = next(iter(failed.values()), f"it has no notebook, only {_names(files)}")
        submission = Submission(id, problem=problem)
    submission.assignment = assignment
    for file, why in failed.items():
        flags.append(Flag("unreadable", f"{file.title} could not be read: {why}.", True))
    if not read and not failed:
        flags.append(Flag("no_notebook", f"No notebook was handed in, only {_names(files)}.", True))
    elif submission.problem and not failed:
        flags.append(Flag("unreadable", f"It could not be read: {submission.problem}.", True))
    elif read:
        flags += _results_elsewhere(submission, files, read)
    submission.flags += flags
    uses |= dict.fromkeys(read, "read")
    submission.files = [HandedIn(f.title, uses.get(f) or NOT_READ[f.kind]) for f in files]
    counted = [each for each in files if each in uses or each.kind not in ("system", "checkpoint")]
    sums = sorted({(each.size, each.checksum()) for each in counted})
    submission.digest = hashlib.sha256(repr(sums).encode()).hexdigest()
    return submission


def _names(files: list[Entry] | dict[Entry, list[Cell]]) -> str:
    shown = [each for each in files if each.kind != "system"] or files
    return listing([each.title for each in shown], most=4)


def _read(
    files: list[Entry], assignment: Assignment
) -> tuple[dict[Entry, list[Cell]], dict[Entry, str]]:
    """The cells of those that can be read, and why the others cannot."""
    read = {}
    failed = dict.fromkeys(files[MOST_READ:], f"only {MOST_READ} notebooks of a student are read")
    for file in files[:MOST_READ]:
        reader = read_export if file.kind == "export" else read_notebook
        try:
            read[file] = reader(file.content(entries.LARGEST_NOTEBOOK), assignment.datasets)
        except InputError as error:
            failed[file] = str(error)
    return read, failed


def _drop_copies(
    read: dict[Entry, list[Cell]], uses: dict[Entry, str], assignment: Assignment
) -> list[Flag]:
    """Take out of `read` each file that another stands for, and say why in `uses`."""
    flags = []
    code = {f: {line.strip() for cell in read[f] for line in cell.code} - {""} for f in read}
    shown = {
        f: [line.text for cell in read[f] if cell.is_code for line in cell.lines] for f in read
    }
    for one, other in permutations(reversed(read), 2):
        if one not in read or other not in read or (shown[one] and not shown[other]):
            continue
        if one.kind == other.kind and read[one] == read[other]:
            uses[one] = f"the same as {other.title}"
        elif one.kind != other.kind:
            if len(code[one] & code[other]) < 0.9 * len(code[one]):
                continue
            if one.kind == "export" and len(shown[other]) >= len(shown[one]) / 2:
                uses[one] = f"an export of {other.title}"
            elif shown[other] and not shown[one]:
                uses[one] = f"it has no outputs, and {other.title} has"
        elif unversioned(one) == unversioned(other) and other.saved > one.saved + SAME_TIME:
            # Two parts of the work can share a name too, but then they give different results.
            older, newer = (submission_from("", {"": read[f]}, assignment) for f in (one, other))
            if newer.claims and older.claims.keys() <= newer.claims.keys():
                uses[one] = f"an older copy of {other.title}"
                fact = f"{other.title} was read, and not {one.title}, which is an older copy."
                flags.append(Flag("resubmitted", fact))
        if one in uses:
            del read[one]
    return flags


def _results_elsewhere(
    submission: Submission, files: list[Entry], read: dict[Entry, list[Cell]]
) -> list[Flag]:
    """A result is not called missing while it may stand in a report that we cannot read."""
    exported = {stem(each) for each in read if each.kind != "checkpoint"}
    reports = [each for each in files if each.kind == "document" and stem(each) not in exported]
    if not reports or {*submission.assignment.asked(submission.claims)} <= {*submission.claims}:
        return []
    fact = f"Some results were not found, and may be in {_names(reports)}, which was not read."
    return [Flag("unread_document", fact, True)]
