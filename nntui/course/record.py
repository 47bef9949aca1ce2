"""A student's record: a row for each step, written to be handed in and read back."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from nntui.course.outcomes import Outcome, Standing
from nntui.datasets.read_options import SEPARATORS
from nntui.datasets.reader.contents import plain_name
from nntui.datasets.reader.separators import split
from nntui.datasets.reader.tables import RawTable, read_table
from nntui.errors import InputError, unknown
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.text import counted, shortened

BUNDLED_PACK = "bundled"
NEEDED = ("lesson", "step", "outcome")
TITLE = "Lesson record"
# The columns of a table that counts outcomes.
TALLIED = {
    "first": Outcome.FIRST_TIME,
    "later": Outcome.AFTER_WRONG,
    "hint": Outcome.WITH_HINT,
    "explored": Outcome.EXPLORED,
    "shown": Outcome.SHOWN,
    "skipped": Outcome.SKIPPED,
}
LEGEND = (
    "Questions are counted by the first attempt: right the first time, later (after wrong "
    "answers), with the hint or after exploring, or else shown or skipped."
)


class Record(NamedTuple):
    name: str  # empty unless the student gave one
    pack: str
    outcomes: dict[tuple[str, str], Outcome]  # by lesson and step

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(self.outcomes.values())

    @property
    def done(self) -> int:
        return sum(each.is_done for each in self.outcomes.values())

    def rows(self) -> list[dict[str, str]]:
        return [
            {"name": self.name, "pack": self.pack, "lesson": lesson, "step": step, "outcome": how}
            for (lesson, step), how in self.outcomes.items()
        ]


def record_of(name: str, pack: str, standings: Sequence[Standing]) -> Record:
    outcomes = {
        (each.lesson.name, step): how for each in standings for step, how in each.outcomes.items()
    }
    return Record(name, pack or BUNDLED_PACK, outcomes)


def tally(counts: Counter[Outcome]) -> list[str]:
    return [str(counts[each] or "-") for each in TALLIED.values()]


def unknown_note(counts: Counter[Outcome]) -> list[Block]:
    steps = counted(counts[Outcome.UNKNOWN], "step")
    text = f"The outcome is unknown for {steps} done with nntui 0.1.0, which kept none."
    return [Paragraph(text)] if counts[Outcome.UNKNOWN] else []


def record_blocks(record: Record, standings: Sequence[Standing]) -> list[Block]:
    rows = [
        [each.lesson.name, f"{len(each.done)}/{len(each.outcomes)}", *tally(each.counts)]
        for each in standings
    ]
    total = ["all", f"{record.done}/{len(record.outcomes)}", *tally(record.counts)]
    finished = sum(each.is_finished for each in standings)
    missed = [
        [lesson, step, how]
        for (lesson, step), how in record.outcomes.items()
        if how.is_attempt and how != Outcome.FIRST_TIME
    ]
    to_revise: list[Block] = [Heading("To revise"), Table(("lesson", "step", "outcome"), missed, 3)]
    return [
        Heading(f"{TITLE}: {record.name}" if record.name else TITLE),
        Paragraph(f"{finished} of {counted(len(standings), 'lesson')} finished ({record.pack})."),
        Table(("lesson", "steps", *TALLIED), [*rows, total]),
        Paragraph(LEGEND),
        *unknown_note(record.counts),
        *(to_revise if missed else []),
    ]


def read_records(path: Path) -> list[Record]:
    """Usually one. Where steps recur, several have been pasted together: one for each name."""
    rows = _named_rows(read_table(path, ","))
    is_one = len({(row["lesson"], row["step"]) for row in rows.values()}) == len(rows)
    usual = [mode([*filter(None, (r[c] for r in rows.values()))] or [""]) for c in ("name", "pack")]
    records: dict[tuple[str, ...], Record] = {}
    for line, row in rows.items():
        name, pack = usual if is_one else (row["name"], row["pack"])
        key, step = (plain_name(name), plain_name(pack)), (row["lesson"], row["step"])
        if empty := [column for column in NEEDED if not row[column]]:
            raise InputError(f"line {line} has no {empty[0]}")
        if (words := plain_name(row["outcome"])) not in [*Outcome]:
            problem = unknown("outcome", shortened(row["outcome"]), map(str, Outcome))
            raise InputError(f"line {line}: {problem}")
        outcomes = records.setdefault(key, Record(name, pack, {})).outcomes
        if outcomes.setdefault(step, Outcome(words)) != words:
            raise InputError(f"line {line} gives step {row['step']} a second, different outcome")
    if not records:
        raise InputError("it has a header, but no steps")
    return [*records.values()]


def _named_rows(table: RawTable) -> dict[int, dict[str, str]]:
    """By line. A row that starts with # is among them, since a name may."""
    texts = dict(zip(table.lines, table.records, strict=True)) | table.comments
    start, separator = _header(table)
    header, rows = [*map(plain_name, split(texts[start], separator))], {}
    if twice := [each for each in ("name", "pack", *NEEDED) if header.count(each) > 1]:
        raise InputError(f"it has more than one column named {twice[0]}")
    for line in sorted(at for at in texts if at > start):
        # The apostrophe is the one that keeps a spreadsheet from running the text.
        cells = [re.sub(r"^'(?=\s*[-+=@])", "", each) for each in split(texts[line], separator)]
        row = dict.fromkeys(("name", "pack", *NEEDED), "") | dict(zip(header, cells, strict=False))
        is_step = row["step"] and row["outcome"] if line in table.comments else row["step"]
        is_total = plain_name(cells[0]) in ("total", "totals") and not row["outcome"]
        if (is_step or row["outcome"]) and not is_total and [*map(plain_name, cells)] != header:
            rows[line] = row
    return rows


def _header(table: RawTable) -> tuple[int, str]:
    """Its line and its separator. The rows cannot settle that, since they hold no numbers."""
    if table.records[0].startswith(TITLE) and "-----" in "".join(table.records[1:2]):
        raise InputError("it is a record as text; ask for one made with --format csv")
    for line, text in zip(table.lines, table.records, strict=True):
        for separator in SEPARATORS.values():
            if {*NEEDED} <= {*map(plain_name, split(text, separator))}:
                return line, separator
    raise InputError("it is not a record: it lacks the columns lesson, step and outcome")
