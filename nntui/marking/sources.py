"""Whose files are whose, in the paths that a marker names: tables, notebooks, folders and zips."""

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nntui.assignment.scheme import Assignment
from nntui.datasets.reader.limits import MEGABYTE
from nntui.errors import InputError
from nntui.marking.entries import LARGEST_NOTEBOOK, Entry, in_zip, on_disk, unpacked
from nntui.marking.resubmissions import Version, seeds
from nntui.marking.sheets import read_sheet
from nntui.marking.student_files import read_student, stem, unversioned
from nntui.marking.submission import HandedIn
from nntui.text import printable

LARGEST_BATCH, MOST_NOTEBOOKS, MOST_FILES = 2000 * MEGABYTE, 2000, 50_000
# It names a folder, or stands before a file's own name.
_MOODLE = re.compile(r"(?s)((.+?)_assignsubmission_[a-z]*)_?(.*)")
Groups = dict[tuple[bool, str], list[Entry]]  # by whether it is a folder, and its name
Pending = Callable[[], list[Version]]  # read in its turn, so that one file is held at a time


class _MoodleStudent(NamedTuple):
    download: Path
    id: str


class Sources:
    """`opened` keeps each zip open until all that is `pending` has been read."""

    def __init__(self, assignment: Assignment, opened: ExitStack) -> None:
        self.pending: list[Pending] = []
        self.passed_over: list[HandedIn] = []  # the files and rows that belong to no student
        self._assignment, self._opened = assignment, opened
        self._moodle: dict[_MoodleStudent, list[tuple[str, Entry]]] = {}

    def add(self, path: Path) -> None:
        if is_table(path):
            self._add_table(path)
            return
        root, files = self._files(path)
        if not any(each.is_work or _MOODLE.match(str(root / each.name)) for each in files):
            raise InputError(f"{path} holds no notebooks (.ipynb files)")
        others = [each for each in files if not self._add_to_moodle(root, each)]
        self.pending += self._students(root, others, 0)

    def add_as_one(self, paths: Sequence[Path]) -> None:
        """All that they hold is one student's."""
        files = [each for path in paths for each in self._files(path)[1]]
        if not files:
            raise InputError(f"{paths[0]} holds no files")
        named = {found[2] for each in files if (found := _MOODLE.match(str(each.name)))}
        if len(named) > 1:
            raise InputError(f"one submission is needed, and Moodle has named {len(named)} here")
        self.pending.append(lambda: [self._version(paths[0].stem, paths[0], files)])

    def read(self, pending: Pending) -> tuple[list[Version], list[HandedIn]]:
        """With the files that turn out to be nobody's. Another process may do the reading."""
        known = len(self.passed_over)
        versions, found = pending(), self.passed_over[known:]
        del self.passed_over[known:]
        return versions, found

    def _add_table(self, path: Path) -> None:
        rows, passed_over = read_sheet(path, self._assignment)
        self.passed_over += passed_over
        where, saved = printable(str(path)), path.stat().st_mtime
        versions = [Version(row, where, saved, not row.id.startswith("line ")) for row in rows]
        self.pending.append(lambda: versions)

    def _files(self, path: Path) -> tuple[Path, list[Entry]]:
        """The files, and the path that their names start from."""
        root = path
        try:
            if path.is_dir():
                files = [on_disk(each, path) for each in _files_in(path)]
            elif path.suffix.lower() == ".zip":
                # Processes that shared one open file would move each other's place in it.
                archive = cache(lambda _: self._opened.enter_context(zipfile.ZipFile(path)))
                files = list(in_zip(lambda: archive(os.getpid())))
            else:
                path.stat()
                root, files = path.parent, [on_disk(path, path.parent)]
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
            if not _MOODLE.match(str(path)):
                raise InputError(f"{path} is not a zip, or is damaged") from None
            root, files = path.parent, [on_disk(path, path.parent)]  # it stops only its student
        return root, sorted(_within_limits(path, files), key=lambda each: each.name)

    def _add_to_moodle(self, root: Path, file: Entry) -> bool:
        """False if Moodle did not name it, nor any folder that it lies in."""
        parts, depth = (*root.parts, *file.name.parts), len(root.parts)
        order = [*range(depth, len(parts)), *reversed(range(depth))]
        at = next((at for at in order if _MOODLE.match(parts[at])), None)
        if at is None or "__MACOSX" in parts[:at] or re.match(r"\._.+_\d+_assign", parts[at]):
            return False
        found = _MOODLE.match(parts[at])
        assert found
        folder, id, own_name = found.groups()
        above = [part for part in parts[:at] if part != ".ipynb_checkpoints"]
        student = _MoodleStudent(Path(*above), id)
        if student not in self._moodle:
            self._moodle[student] = []
            self.pending.append(partial(self._moodle_student, student))
        file = replace(file, name=PurePosixPath(own_name, *parts[at + 1 :]))
        self._moodle[student].append((folder if own_name else parts[at], file))
        return True

    def _moodle_student(self, student: _MoodleStudent) -> list[Version]:
        folders, files = zip(*self._moodle[student], strict=True)
        version = self._version(student.id, student.download, list(files))
        number = re.search(r"_([0-9]+)$", student.id)
        version.submission.participant = number[1] if number else ""
        version.submission.folder = min(folders, key=lambda each: "submission_file" not in each)
        return [version]

    def _version(self, id: str, root: Path, files: list[Entry], named: bool = True) -> Version:
        submission = read_student(printable(id), files, self._assignment)
        saved = max((each.saved for each in files if each.is_work), default=None)
        return Version(submission, printable(str(root)), saved, named)

    def _students(self, root: Path, files: list[Entry], depth: int) -> list[Pending]:
        """Without Moodle's names, each folder at this depth is a student, as is each file."""
        groups: Groups = defaultdict(list)
        for each in files:
            folders = [part for part in each.name.parts[depth:-1] if part != ".ipynb_checkpoints"]
            groups[bool(folders), folders[0] if folders else stem(each)].append(each)
        students = _with_work(
            groups, among_moodle=any(each.download.is_relative_to(root) for each in self._moodle)
        )
        for key, group in groups.items():
            for each in group if key not in students else ():
                why = "a system file" if each.kind == "system" else "it is in no student's folder"
                self.passed_over.append(HandedIn(printable(str(root / each.name)), why))
        pending: list[Pending] = []
        for (is_folder, name), group in students.items():
            if is_folder and len(students) == 1:  # it only wraps the class
                return self._students(root, group, depth + 1)
            name = "/".join([*group[0].name.parts[:depth], name])
            named = depth > 0 or len(students) > 1
            pending.append(partial(self._student, name, root, group, depth, is_folder, named))
        return pending

    def _student(
        self, name: str, root: Path, files: list[Entry], depth: int, is_folder: bool, named: bool
    ) -> list[Version]:
        notebooks = [each for each in files if each.kind == "notebook"]
        if is_folder and len(notebooks) > 1 and self._are_of_several(notebooks):
            return [each for read in self._students(root, files, depth + 1) for each in read()]
        if name.lower().endswith(".zip"):
            name = name[: -len(".zip")]
        elif len(notebooks) == 1 and is_folder:
            name = str(notebooks[0].name.with_suffix(""))
        return [self._version(name, root, files, named)]

    def _are_of_several(self, notebooks: list[Entry]) -> bool:
        """Whether they differ in seed, or give the same results under unrelated names."""
        seen_seeds, names = set[int](), dict[object, str]()
        for each in notebooks:
            alone = read_student("", [each], self._assignment)
            if alone.claims:
                seen_seeds |= {min(seeds(alone))} if seeds(alone) else set()
                name = names.setdefault(frozenset(alone.claims), unversioned(each))
                if len(seen_seeds) > 1 or name != unversioned(each):
                    return True
        return False


def inputs(paths: Sequence[Path]) -> Iterator[Path]:
    """The files that a report must not be written over."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for each in _files_in(path):
            kind = on_disk(each, path).kind  # a zip may be the feedback of an earlier run
            if _MOODLE.match(str(each)) or kind not in ("system", "other", "archive"):
                yield each


def _with_work(groups: Groups, among_moodle: bool) -> Groups:
    """A loose PDF or script is a student's among loose notebooks, but not among folders."""
    found = {key: files for key, files in groups.items() if any(each.is_work for each in files)}
    sure = {
        key: files
        for key, files in found.items()
        if key[0] or any(each.is_work and each.kind not in ("document", "script") for each in files)
    }
    in_folders = all(is_folder and not name.lower().endswith(".zip") for is_folder, name in sure)
    return sure if in_folders and (sure or among_moodle) else found


def is_table(path: Path) -> bool:
    return not path.is_dir() and not _is_students_file(path)


def _is_students_file(path: Path) -> bool:
    kind = Entry(PurePosixPath(path.name), 0, 0, lambda: path.open("rb")).kind
    is_page = path.suffix.lower() in (".html", ".htm")
    return kind not in ("system", "other") or is_page or bool(_MOODLE.match(path.name))


def _files_in(folder: Path) -> list[Path]:
    files = []
    for count, each in enumerate(folder.rglob("*")):
        if count == MOST_FILES:
            raise InputError(
                f"{folder} holds more than {MOST_FILES:,} files; name a smaller folder"
            )
        files.append(each)
    return [each for each in files if each.is_file() or not each.exists()]


def _within_limits(path: Path, files: list[Entry]) -> Iterator[Entry]:
    """The files, with those of each zip in its place."""

    def check(amount: int, most: int, limit: str) -> None:
        if amount > most:
            raise InputError(f"{path} holds more than {limit}; mark it in parts")

    check(len(files), MOST_FILES, f"{MOST_FILES:,} files")
    notebooks = sum(each.name.suffix == ".ipynb" and each.kind == "notebook" for each in files)
    check(notebooks, MOST_NOTEBOOKS, f"{MOST_NOTEBOOKS:,} notebooks")
    size, count = 0, 0
    for each in (inner for file in files for inner in unpacked(file)):
        is_read = each.name.suffix.lower() in (".ipynb", ".html", ".htm")
        size, count = size + each.size * (is_read and each.size <= LARGEST_NOTEBOOK), count + 1
        check(size, LARGEST_BATCH, f"{LARGEST_BATCH // MEGABYTE:,} MB of notebooks")
        check(count, MOST_FILES, f"{MOST_FILES:,} files")
        yield each
