"""Submissions from the paths that a marker names: tables, notebooks, folders and zips."""

import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from nntui.assignment.file import default_assignment
from nntui.datasets.reader.limits import MEGABYTE
from nntui.diagnosis.program import unchanged
from nntui.errors import InputError
from nntui.marking.submission import Submission
from nntui.text import printable

LARGEST_NOTEBOOK, LARGEST_BATCH = 30 * MEGABYTE, 2000 * MEGABYTE
MOST_NOTEBOOKS, MOST_FILES = 2000, 50_000
MOODLE = "_assignsubmission_"
_UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
Pending = Callable[[], Submission]  # read when its turn comes, so that one notebook is held at once


class Entry(NamedTuple):
    """A file in a folder or a zip."""

    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]


def gather(path: Path, opened: ExitStack) -> list[Pending]:
    """`opened` keeps a zip open until its notebooks have been read."""
    try:
        if path.is_dir():
            return _batch(path, [_on_disk(each, path) for each in _files_in(path)])
        if path.suffix.lower() == ".zip":
            archive = opened.enter_context(zipfile.ZipFile(path))
            return _batch(path, [_in_zip(archive, each) for each in archive.infolist()])
        if path.suffix.lower() == ".ipynb":
            path.stat()
            entry = _on_disk(path, path.parent)
            return [partial(_read, _student(PurePosixPath(path)) or path.stem, entry)]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"{path} is not a zip, or is damaged") from None
    from nntui.marking.sheets import read_sheet

    return [partial(unchanged, each) for each in read_sheet(path)]


def inputs(paths: Sequence[Path]) -> Iterator[Path]:
    """The files that a report must not be written over."""
    for path in paths:
        yield from filter(_is_notebook, _files_in(path)) if path.is_dir() else [path]


def _files_in(folder: Path) -> list[Path]:
    files = []
    for count, each in enumerate(folder.rglob("*")):
        if count == MOST_FILES:
            raise InputError(
                f"{folder} holds more than {MOST_FILES:,} files; name a smaller folder"
            )
        files.append(each)
    return [each for each in files if each.is_file() or (_is_notebook(each) and not each.exists())]


def _on_disk(path: Path, root: Path) -> Entry:
    size = path.stat().st_size if path.exists() else 0
    return Entry(PurePosixPath(path.relative_to(root).as_posix()), size, lambda: path.open("rb"))


def _in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    def open() -> IO[bytes]:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # the other methods cannot be unpacked a little at a time
        return archive.open(info)

    return Entry(PurePosixPath(info.filename.replace("\\", "/")), info.file_size, open)


def _is_notebook(name: Path | PurePosixPath) -> bool:
    return name.suffix.lower() == ".ipynb"


def _is_litter(name: PurePosixPath) -> bool:
    """Jupyter's checkpoints, macOS's shadow copies and other hidden files."""
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in name.parts)


def _student(name: PurePosixPath) -> str:
    """Moodle names a folder, or a file, `Participant_1234_assignsubmission_file`."""
    return next((part.split(MOODLE)[0] for part in name.parts if MOODLE in part), "")


def _batch(path: Path, entries: list[Entry]) -> list[Pending]:
    if len(entries) > MOST_FILES:
        raise InputError(f"{path} holds more than {MOST_FILES:,} files; mark it in parts")
    entries = sorted((each for each in entries if not _is_litter(each.name)), key=lambda e: e.name)
    notebooks = [each for each in entries if _is_notebook(each.name)]
    if len(notebooks) > MOST_NOTEBOOKS:
        raise InputError(f"{path} holds more than {MOST_NOTEBOOKS:,} notebooks; mark it in parts")
    if sum(each.size for each in notebooks if each.size <= LARGEST_NOTEBOOK) > LARGEST_BATCH:
        limit = f"{LARGEST_BATCH // MEGABYTE:,} MB"
        raise InputError(f"{path} holds more than {limit} of notebooks; mark it in parts")
    handed_in = Counter(_student(each.name) for each in notebooks)
    pending: list[Pending] = []
    for each in notebooks:
        student = _student(each.name)
        id = f"{student}/{each.name.stem}" if handed_in[student] > 1 else student
        pending.append(partial(_read, id if student else str(each.name.with_suffix("")), each))
    for student in dict.fromkeys(_student(each.name) for each in entries):
        if student and not handed_in[student]:
            problem = "its folder holds no .ipynb file; unpack any archive in it"
            pending.append(partial(Submission, printable(student), problem=problem))
    if not pending:
        raise InputError(f"{path} holds no notebooks (.ipynb files)")
    return pending


def _read(id: str, entry: Entry) -> Submission:
    from nntui.marking.cells import read_notebook
    from nntui.marking.notebook.reader import submission_from

    id = printable(id)
    if entry.size > LARGEST_NOTEBOOK:
        return Submission(id, problem=f"it is larger than {LARGEST_NOTEBOOK // MEGABYTE} MB")
    try:
        with entry.open() as file:
            content = file.read(LARGEST_NOTEBOOK)
    except _UNREADABLE:
        return Submission(id, problem="the file cannot be opened: it is damaged, locked or gone")
    try:
        cells = read_notebook(content)
    except InputError as error:
        return Submission(id, problem=str(error))
    return submission_from(id, {entry.name.name: cells}, default_assignment())
