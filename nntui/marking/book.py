"""The mark book: every decision that was ever made, in order. The last on each matter stands.

SQLite makes each change atomic, and lets two markers write without losing each other's.
"""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from nntui.errors import InputError
from nntui.marking.decisions import Decisions, Entry, Key, is_valid
from nntui.marking.grades import Graded
from nntui.marking.verdicts import Marked

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"nnMB")
SUFFIX = ".markbook"
PATIENCE = 2  # seconds; enough for another marker's write on a shared drive
COLUMNS = "student, kind, name, value, digest, time"
SCHEMA = (
    f"CREATE TABLE decisions (id INTEGER PRIMARY KEY, {COLUMNS})",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
Row = tuple[str, str, str, str, str, str]
Changes = Mapping[Key, Entry | None]  # None withdraws a decision


def graded(marks: Sequence[Marked], path: Path | None) -> list[Graded]:
    """Apply a book's decisions, without writing to it."""
    if path is None:
        return [Graded(each) for each in marks]
    if not os.path.exists(path):  # noqa: PTH110 - never raises
        raise InputError(f"there is no mark book {path}; `nntui review` makes one")
    book = Book(path)
    return [Graded.of(each, book.decisions(each.submission.id)) for each in marks]


def default_path(paths: Sequence[Path]) -> Path:
    """Beside the input, and outside any student's folder. A zip and its folder share a book."""
    first, *others = dict.fromkeys(path.resolve() for path in paths)
    folder, name = first.parent, first.name if first.is_dir() else first.stem
    if others:
        shared = (each for each in first.parents if all(o.is_relative_to(each) for o in others))
        folder, name = next(shared, folder), "class"
    for each in (folder, *folder.parents):
        if "_assignsubmission_" in each.name:
            folder = each.parent
    path = folder / f"{name}{SUFFIX}"
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


class Book:
    """The file is made at the first decision. Every failure is an InputError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows: list[Row] = []
        self._students: dict[str, dict[Key, Entry]] = {}
        if os.path.exists(path):  # noqa: PTH110 - never raises
            with self._opened("read") as database:
                database.execute("BEGIN")
                if self._is_started(database):
                    self._take(self._read(database))

    @property
    def students(self) -> list[str]:
        return [student for student, entries in self._students.items() if entries]

    def decisions(self, student: str) -> Decisions:
        return Decisions(self._students.get(student, {}))

    def comments(self) -> list[str]:
        """Those that any student has, oldest first, so that each keeps its place in the list."""
        used = {key for entries in self._students.values() for key in entries}
        written = dict.fromkeys(Key(*row[1:3]) for row in self._rows if row[1] == "comment")
        return [key.name for key in written if key in used]

    def record(self, student: str, changes: Changes, expected: Changes) -> None:
        """Save all the changes or none. None, if what they replace is not as `expected`."""
        now = datetime.now(UTC).isoformat()
        new = [
            (student, *key, json.dumps(each and each.value), each.digest if each else "", now)
            for key, each in changes.items()
        ]
        with self._opened("save to") as database:
            database.execute("BEGIN IMMEDIATE")
            if not self._is_started(database):
                for statement in SCHEMA:
                    database.execute(statement)
            rows = self._read(database)
            present = set(rows)  # if the file was deleted, or swapped for an older copy, refill it
            lost = [row for row in self._rows if row not in present]
            self._take(rows + lost)
            entries = self.decisions(student).entries
            if any(entries.get(key) != entry for key, entry in expected.items()):
                raise InputError("another marker has changed this; look at what they decided")
            insert = f"INSERT INTO decisions ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"
            database.executemany(insert, lost + new)
            database.execute("COMMIT")
        self._take(self._rows + new)

    @contextmanager
    def _opened(self, verb: str) -> Iterator[sqlite3.Connection]:
        try:
            path = self.path.absolute()
            with closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as database:
                yield database
        except (sqlite3.Error, OSError, UnicodeError) as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise self._refusal() from None
            raise InputError(f"cannot {verb} the mark book {self.path}: {error}") from None

    def _refusal(self) -> InputError:
        return InputError(
            f"{self.path} is damaged, or is not a mark book. It was left as it is; "
            "restore a copy, or name another with --book"
        )

    def _is_started(self, database: sqlite3.Connection) -> bool:
        (application,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if application == APPLICATION_ID and version > FORMAT_VERSION:
            raise InputError(f"a newer nntui wrote the mark book {self.path}; upgrade to open it")
        if application != APPLICATION_ID and self.path.stat().st_size:
            raise self._refusal()
        return bool(application)

    def _read(self, database: sqlite3.Connection) -> list[Row]:
        if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise self._refusal()
        return database.execute(f"SELECT {COLUMNS} FROM decisions ORDER BY id").fetchall()

    def _take(self, rows: list[Row]) -> None:
        students: dict[str, dict[Key, Entry]] = {}
        for row in rows:
            student, kind, name, text, digest, _ = row
            try:
                key, value = Key(kind, name), json.loads(text)
            except (ValueError, TypeError):
                raise self._refusal() from None
            if {*map(type, row)} != {str} or not (value is None or is_valid(key, value)):
                raise self._refusal()
            entries = students.setdefault(student, {})
            entries.pop(key, None)
            if value is not None:
                entries[key] = Entry(value, digest)
        self._rows, self._students = rows, students
