"""What is remembered between runs: what happened on each step, the last birthday, and the signs.

SQLite makes each change atomic, and lets two open copies write without losing each other's.
While another program has the file locked, each change waits in a small file beside it.
"""

import json
import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from platformdirs import user_data_path

from nntui.course.lesson import Lesson
from nntui.course.outcomes import Event, Standing, outcome_of
from nntui.errors import InputError
from nntui.files import write_atomically
from nntui.plots.signs import wants_plain

FORMAT_VERSION = 2
# This makes a new file, and in one transaction brings format 1 up to date. `finished` keeps the
# steps of that format, whose outcomes nobody knows.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS finished (pack, lesson, step, PRIMARY KEY (pack, lesson, step));
CREATE TABLE IF NOT EXISTS remembered (name PRIMARY KEY, value);
CREATE TABLE IF NOT EXISTS events (pack, lesson, step, event, UNIQUE (pack, lesson, step, event));
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
FIRST_FORMAT = {"finished": 1, "remembered": 1, "events": 2}  # that has each table
DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
PATIENCE = 0.2  # seconds; enough for another copy of nntui to finish a write
INSERTS = {
    "finished": "INSERT OR IGNORE INTO finished VALUES (?, ?, ?)",
    "events": "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?)",
    "remembered": "INSERT OR REPLACE INTO remembered VALUES (?, ?)",
}
# What a waiting file may hold.
CHANGES = [["finished", str, str, str], ["events", str, str, str, str], ["remembered", str, int]]
Row = tuple[Any, ...]
Work = Callable[[sqlite3.Connection, int], list[Row]]  # on an open file, given its format


def data_folder() -> Path:
    return Path(os.environ.get("NNTUI_DATA_DIR") or user_data_path("nntui", appauthor=False))


class Saved:
    """Never raises. What cannot be stored is kept in memory, and `problems` says why."""

    def __init__(self) -> None:
        self.path = data_folder() / "progress.sqlite"
        self.problems: dict[str, bool] = {}  # whether each has been told
        self._stored: dict[str, list[Row]] = {table: [] for table in INSERTS}  # as last seen
        self._unsaved: list[tuple[str, Row]] = []
        self.unreadable = False  # whether a read has failed, so that steps may be missing
        self._locked = False
        self._birthday: int | None = None

    def news(self) -> list[str]:
        """The problems that the user has not heard of yet."""
        fresh = [problem for problem, told in self.problems.items() if not told]
        self.problems = dict.fromkeys(self.problems, True)
        return fresh

    def standings(self, pack: str, lessons: Sequence[Lesson]) -> list[Standing]:
        events = defaultdict[Row, list[str]](list)
        for row in (*((*row, "finished") for row in self._rows("finished")), *self._rows("events")):
            events[row[:3]].append(row[-1])
        return [
            Standing(
                each, {s.name: outcome_of(events[pack, each.name, s.name]) for s in each.steps}
            )
            for each in lessons
        ]

    def standing(self, pack: str, lesson: Lesson) -> Standing:
        return self.standings(pack, [lesson])[0]

    def finished(self, pack: str, lesson: Lesson) -> set[str]:
        return self.standing(pack, lesson).done

    def record(self, pack: str, lesson: Lesson, step: str, event: Event) -> None:
        self._store("events", (pack, lesson.name, step, event))

    def reset(self, pack: str, lesson: Lesson | None = None) -> bool:
        """Forget one lesson, or the whole pack."""
        key = (pack, lesson.name) if lesson else (pack,)
        where = "pack = ? AND lesson = ?" if lesson else "pack = ?"
        deletions = [f"DELETE FROM {table} WHERE {where}" for table in ("finished", "events")]
        if self.catch_up() or not self._write(deletions, key):
            self._note_lock()
            return False
        self._unsaved = [
            (table, row)
            for table, row in self._unsaved
            if table == "remembered" or row[: len(key)] != key
        ]
        return True

    @property
    def birthday(self) -> int | None:
        if self._birthday is None:
            self._birthday = self._remembered("birthday")
        return self._birthday

    @property
    def plain(self) -> bool:
        """Whether to draw with plain signs. NNTUI_PLAIN asks for them too."""
        return wants_plain() or bool(self._remembered("plain"))

    def remember_plain(self, plain: bool) -> None:
        self._store("remembered", ("plain", int(plain)))

    def _remembered(self, name: str) -> int | None:
        value = {row[0]: row[-1] for row in self._rows("remembered")}.get(name)
        return value if isinstance(value, int) else None

    def remember_birthday(self, birthday: int) -> None:
        if birthday != self.birthday:
            self._birthday = birthday
            self._store("remembered", ("birthday", birthday))

    def catch_up(self) -> list[tuple[str, Row]]:
        """Store the changes that are waiting, oldest first. Returns those that must wait on."""
        waiting: list[tuple[str, Row]] = []
        with suppress(OSError):
            for file in sorted(self.path.parent.glob("progress.waiting-*.json")):
                match _read_json(file):
                    case [str(table), *row] if [table, *map(type, row)] in CHANGES:
                        if waiting or not self._write([INSERTS[table]], row):
                            waiting.append((table, tuple(row)))
                        else:
                            file.unlink(missing_ok=True)
        return waiting

    def _store(self, table: str, row: Row) -> None:
        if not self.catch_up() and self._write([INSERTS[table]], row):
            self._stored[table].append(row)
            return
        try:
            if self._locked:
                name = f"progress.waiting-{time.time_ns()}-{uuid4().hex}.json"
                write_atomically(self.path.with_name(name), json.dumps([table, *row]))
                return
        except InputError as error:
            self.problems.setdefault(f"Progress cannot be saved: {error}.", False)
        self._unsaved.append((table, row))

    def _rows(self, table: str) -> list[Row]:
        changes = [*self.catch_up(), *self._unsaved]
        if os.path.exists(self.path):  # noqa: PTH110 - never raises
            if (stored := self._using(partial(_select, table))) is not None:
                self._stored[table] = stored
            else:
                self.unreadable = True
                self._note_lock()
        return [*self._stored[table], *(row for name, row in changes if name == table)]

    def _note_lock(self) -> None:
        if self._locked:
            problem = f"Another program has locked {self.path}. Nothing is lost, but until it "
            self.problems.setdefault(f"{problem}lets go, progress cannot be read or reset.", False)

    def _write(self, changes: Sequence[str], values: Sequence[object]) -> bool:
        if self._using(partial(_change, changes, values)) is None:
            return False
        self._locked = False  # a read proves nothing, since some locks let readers through
        return True

    def _using(self, work: Work, retry: bool = True) -> list[Row] | None:
        patience = 0 if self._locked else PATIENCE  # one lock is waited for only once
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=patience, isolation_level=None)
            ) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise OSError("a newer nntui wrote it")
                return work(database, version)
        except (OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorcode", None)
            if retry and code in DAMAGED and self._set_aside():
                return self._using(work, retry=False)
            self._locked = code == sqlite3.SQLITE_BUSY
            if not self._locked:
                problem = f"Progress cannot be saved in {self.path}: {error}."
                self.problems.setdefault(problem, False)
            return None

    def _set_aside(self) -> bool:
        aside = self.path.with_name(f"progress.damaged-{time.time_ns()}.sqlite")
        try:
            self.path.rename(aside)
        except OSError:
            return False
        self.problems[f"The progress file was damaged, so it was set aside as {aside}."] = False
        return True


def _select(table: str, database: sqlite3.Connection, version: int) -> list[Row]:
    """Reading migrates nothing, so an older file opens even if it is read-only or locked."""
    if version < FIRST_FORMAT[table]:
        return []
    return database.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()


def _change(
    changes: Sequence[str], values: Sequence[object], database: sqlite3.Connection, version: int
) -> list[Row]:
    if version < FORMAT_VERSION:
        database.executescript(SCHEMA)
    database.execute("BEGIN IMMEDIATE")
    for change in changes:
        database.execute(change, values)
    database.execute("COMMIT")
    return []


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError):  # another copy has just stored it, or it is damaged
        return None
