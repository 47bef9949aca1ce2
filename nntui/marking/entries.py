"""The files in a folder or a zip, with those of any zip inside it, and what kind each is."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from nntui.datasets.reader.limits import MEGABYTE
from nntui.errors import InputError
from nntui.marking.html_notebooks import is_export
from nntui.text import printable

LARGEST_NOTEBOOK = 30 * MEGABYTE
# For a zip inside a folder or another zip, together with any zips inside it.
LARGEST_INNER, MOST_INNER_FILES, DEEPEST = 300 * MEGABYTE, 10_000, 3
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_CANNOT_OPEN = "the file cannot be opened: it is damaged, locked or gone"

Kind = Literal[
    "system", "checkpoint", "notebook", "export", "archive", "document", "script", "other"
]
_KINDS: dict[Kind, str] = {
    "system": r"(^|/)(__MACOSX|__pycache__|site-packages|\.(git|venv|idea|vscode|Trash[^/]*"
    r"|virtual_documents))/|(^|/)(\._[^/]*|~\$[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$",
    "checkpoint": r"((^|/)\.ipynb_checkpoints/.*|-checkpoint)\.ipynb$",
    "notebook": r"\.ipynb(\.txt|\.json)?$",
    "export": r"\.html?$",
    "archive": r"\.(zip|rar|7z|tar|t?gz|bz2|xz)$",
    "document": r"\.(pdf|docx?|odt|rtf|pages|pptx?)$",
    "script": r"\.py$",
}


@dataclass(frozen=True, eq=False)
class Entry:
    name: PurePosixPath  # a zip inside counts as a folder
    size: int
    saved: float  # when, in seconds
    open: Callable[[], IO[bytes]]
    crc: int | None = None  # a zip knows it already
    problem: str = ""  # why an archive was not unpacked

    @cached_property
    def kind(self) -> Kind:
        name = str(self.name)
        kind = next((kind for kind, form in _KINDS.items() if re.search(form, name, re.I)), None)
        with suppress(InputError):  # a page that cannot be opened may be an export
            if kind == "export" and not is_export(self.content(LARGEST_NOTEBOOK)):
                return "other"
        return kind or "other"

    @property
    def is_work(self) -> bool:
        """Whether it shows that somebody handed something in."""
        return self.kind not in ("system", "other")

    @property
    def title(self) -> str:
        return printable(str(self.name))

    def content(self, most: int) -> bytes:
        if self.size > most:
            raise InputError(f"it is larger than {most // MEGABYTE} MB")
        try:
            with self.open() as file:
                return file.read(self.size)
        except _UNREADABLE:
            raise InputError(_CANNOT_OPEN) from None

    def checksum(self) -> int:
        if self.crc is not None:
            return self.crc
        crc = 0
        with suppress(OSError), self.open() as file:
            while block := file.read(MEGABYTE):
                crc = zlib.crc32(block, crc)
        return crc


def on_disk(path: Path, root: Path) -> Entry:
    size, saved = (path.stat().st_size, path.stat().st_mtime) if path.exists() else (0, 0)
    name = PurePosixPath(path.relative_to(root).as_posix())
    return Entry(name, size, saved, lambda: path.open("rb"))


def in_zip(archive: Callable[[], zipfile.ZipFile], folder: str = "") -> Iterator[Entry]:
    def open(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # the other methods cannot be unpacked a little at a time
        return archive().open(info)

    for info in archive().infolist():
        name, saved = info.filename.replace("\\", "/").lstrip("/"), 0.0
        with suppress(ValueError, OverflowError, OSError):
            saved = datetime(*info.date_time).timestamp()
        if name.strip("./") and not name.endswith("/"):
            path = PurePosixPath(folder, name)
            yield Entry(path, info.file_size, saved, partial(open, info), info.CRC)


def unpacked(entry: Entry) -> list[Entry]:
    """A zip's files. Any other file stands for itself, as does a zip that cannot be unpacked."""
    files, waiting, size = [], [(entry, 0)], 0
    while waiting:
        each, depth = waiting.pop()
        try:
            inside = _inside(each, depth) if each.kind == "archive" else []
        except InputError as error:
            each, inside = replace(each, problem=str(error)), []
        waiting += [(file, depth + 1) for file in inside]
        files += [] if inside else [each]
        size += sum(file.size for file in inside)
        if size > LARGEST_INNER or len(files) + len(waiting) > MOST_INNER_FILES:
            limit = f"{LARGEST_INNER // MEGABYTE} MB or {MOST_INNER_FILES:,} files"
            return [replace(entry, problem=f"it holds more than {limit}; unpack it yourself")]
    return files


def _inside(entry: Entry, depth: int) -> list[Entry]:
    if entry.name.suffix.lower() != ".zip":
        raise InputError("only zips are unpacked; unpack it yourself")
    if depth == DEEPEST:
        raise InputError(f"it lies inside {DEEPEST} other zips; unpack it yourself")
    if inside := list(in_zip(partial(_archive, entry), str(entry.name))):
        return inside
    raise InputError("it is empty")


@lru_cache(maxsize=DEEPEST)  # so that a class's zips are not all in memory at once
def _archive(entry: Entry) -> zipfile.ZipFile:
    content = entry.content(LARGEST_INNER)
    try:
        return zipfile.ZipFile(io.BytesIO(content))
    except _UNREADABLE:
        raise InputError("it is not a zip, or is damaged") from None
