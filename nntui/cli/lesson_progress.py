"""What `nntui lessons progress` prints: the student's own record, or a class's table."""

from pathlib import Path

from nntui.cli.output import deliver, progress_bar, protect_inputs, remark
from nntui.course.class_records import files_in, read_class
from nntui.course.class_table import class_blocks, file_notes, question_rows, student_rows
from nntui.course.lesson import Pack
from nntui.course.record import record_blocks, record_of
from nntui.course.saved import Saved
from nntui.errors import InputError, SeveralFaults
from nntui.report.data import as_csv
from nntui.report.text import as_text
from nntui.text import printable


def print_record(pack: Pack, name: str, csv: bool, output: Path | None) -> None:
    saved = Saved()
    protect_inputs(output, [saved.path])
    standings = saved.standings(pack.name, pack.lessons)
    if saved.unreadable:  # a record that lacked steps would be handed in as if it were whole
        raise InputError(f"no record was made. {' '.join(saved.news())}")
    record = record_of(" ".join(printable(name).split()), printable(pack.name), standings)
    deliver(as_csv(record.rows()) if csv else as_text(record_blocks(record, standings)), output)
    remark(saved.news())


def print_class(path: Path, steps: bool, csv: bool, output: Path | None) -> None:
    protect_inputs(output, files_in(path))
    with progress_bar("Reading the records"):
        records = read_class(path)
    if not records.records:
        raise SeveralFaults(f"{path} holds no record that can be read", file_notes(records)[:20])
    if not csv:
        deliver(as_text(class_blocks(records, steps)), output)
        return
    rows = question_rows(records) if steps else student_rows(records)
    if not rows:
        raise InputError(f"no record in {path} has an attempt at a question")
    deliver(as_csv(rows), output)
    remark(file_notes(records))
