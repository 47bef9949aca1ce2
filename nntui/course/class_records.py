"""The records in a folder or a zip: whose each is, and what could not be read."""

import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain, islice, takewhile
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nntui.course.record import Record, read_records
from nntui.datasets.reader.limits import MEGABYTE
from nntui.errors import InputError
from nntui.marking.entries import Entry, in_zip, on_disk, unpacked
from nntui.marking.student_files import unversioned
from nntui.progress import tracked
from nntui.text import printable

LARGEST_RECORD, MOST_FILES = 5 * MEGABYTE, 10_000
_MOODLE = re.compile(r"([^/]+?)(?:_(\d+))?_assignsubmission_")
_NOBODYS_NAME = re.compile(r"(?i)(my|nntui|lessons?|[\W_])*(record|progress)[\W\d_]*")


class Student(NamedTuple):
    """A row of the class's table: a record, or the reason why there is none."""

    name: str
    file: Entry
    record: Record | None
    problem: str = ""


class Class(NamedTuple):
    students: list[Student]
    notes: list[str]  # on the files that have no row, and on rows that may be one student's

    @property
    def records(self) -> list[Record]:
        return [each.record for each in self.students if each.record]


def files_in(path: Path) -> list[Path]:
    """The files on disk that are read for `path`."""
    found = [*islice(path.rglob("*"), MOST_FILES + 1)] if path.is_dir() else [path]
    if len(found) > MOST_FILES:
        raise InputError(f"{path} holds more than {MOST_FILES:,} files; name a smaller folder")
    return [each for each in found if each.is_file() or not each.exists()]


def read_class(path: Path) -> Class:
    with ExitStack() as opened:
        scratch = Path(opened.enter_context(TemporaryDirectory()), "record")
        files = sorted(_entries(path, opened), key=lambda each: each.name)
        if not files:
            raise InputError(f"{path} holds no files")
        named = [*zip(files, _names(files), strict=True)]
        found = [*chain.from_iterable(tracked(lambda each: _read(*each, scratch), named))]
    students, notes = _one_row_each(found)
    students.sort(key=lambda each: each.name.casefold())
    return Class(students, [*notes, *_namesakes(students)])


def _entries(path: Path, opened: ExitStack) -> list[Entry]:
    try:
        path.stat()
        if path.is_file() and path.suffix.lower() == ".zip":
            archive = opened.enter_context(zipfile.ZipFile(path))
            files = [*in_zip(lambda: archive)]
        else:
            files = [
                on_disk(each, path if path.is_dir() else path.parent) for each in files_in(path)
            ]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"{path} is not a zip, or is damaged") from None
    files = [*islice((each for file in files for each in unpacked(file)), MOST_FILES + 1)]
    if len(files) > MOST_FILES:
        raise InputError(f"{path} holds more than {MOST_FILES:,} files; give it in parts")
    return [each for each in files if each.kind != "system"]


def _names(files: Sequence[Entry]) -> list[str]:
    """Moodle's name for each file's student or else its path, without what tells nobody apart."""
    paths = []
    for file in files:
        parts = [*(each.removesuffix(".zip") for each in file.name.parts[:-1]), file.name.stem]
        paths.append(parts[:-1] if parts[:-1] and _NOBODYS_NAME.fullmatch(parts[-1]) else parts)
    levels = zip(*(each[:-1] for each in paths), strict=False)
    shared = len([*takewhile(lambda folders: len({*folders}) == 1, levels)])
    return [
        printable(found[1] if (found := _MOODLE.search(file.title)) else "/".join(path[shared:]))
        for file, path in zip(files, paths, strict=True)
    ]


def _read(file: Entry, name: str, scratch: Path) -> list[Student]:
    try:
        if file.problem:
            raise InputError(file.problem)
        scratch.write_bytes(file.content(LARGEST_RECORD))  # the reader of tables takes a path
        return [Student(each.name or name, file, each) for each in read_records(scratch)]
    except InputError as error:
        problem = str(error).replace(f"{scratch}, ", "").replace(str(scratch), "it")
        return [Student(name, file, None, printable(problem))]


def _handed_in_by(student: Student) -> tuple[str, PurePosixPath]:
    """The student as Moodle knows them, or else the folder, which may be a whole group's."""
    found = _MOODLE.search(student.file.title)
    return (found[0], PurePosixPath()) if found else ("", student.file.name.parent)


def _one_row_each(found: Sequence[Student]) -> tuple[list[Student], list[str]]:
    """A file loses its row only where it is surely a student's who has another."""
    kept: list[Student] = []
    notes, rows = [], defaultdict[object, list[Student]](list)
    for student in sorted(found, key=lambda each: -each.record.done if each.record else 1):
        source, record = _handed_in_by(student), student.record
        moodle = bool(source[0])
        others = rows[source, "" if moodle else student.name.casefold()]
        for other in others:
            if record is None:
                why = student.problem if moodle else ""
            elif other.record and other.record[1:] == record[1:] and other.file is not student.file:
                why = f"it repeats {other.file.title}"
            elif moodle and other.record and other.record[:2] == record[:2]:
                why = f"{other.file.title} has at least as many steps done"
            else:
                why = ""
            if why:
                notes.append(f"{student.file.title} is not counted: {why}.")
                break
        else:
            others.append(student)
            kept.append(student)
    return kept, sorted(notes)


def _namesakes(students: Sequence[Student]) -> list[str]:
    def key(student: Student) -> tuple[object, str]:
        assert student.record
        is_files_name = not student.record.name and student.name.endswith(student.file.name.stem)
        copied = (student.file.name.parent, unversioned(student.file))
        return copied if is_files_name else student.name.casefold(), student.record.pack

    read = [each for each in students if each.record]
    uses = Counter(map(key, read))
    return [
        f"{', '.join(each.file.title for each in read if key(each) == name)} may be one student's. "
        "Each is counted; take out any that should not be."
        for name in uses
        if uses[name] > 1
    ]
