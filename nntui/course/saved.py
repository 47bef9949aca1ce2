"""What is remembered between runs: the steps finished, the last birthday, and the signs.

SQLite makes each change atomic, and lets two open copies write without losing each other's.
While another program has the file locked, each change waits in a small file beside it.
"""

import json
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from platformdirs import user_data_path

from nntui.course.lesson import Lesson
from nntui.errors import InputError
from nntui.files import write_atomically
from nntui.plots.signs import wants_plain

FORMAT_VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS finished (pack, lesson, step, PRIMARY KEY (pack, lesson, step));
CREATE TABLE IF NOT EXISTS remembered (name PRIMARY KEY, value);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
PATIENCE = 0.2  # seconds; enough for another copy of nntui to finish a write
INSERTS = {
    "finished": "INSERT OR IGNORE INTO finished VALUES (?, ?, ?)",
    "remembered": "INSERT OR REPLACE INTO remembered VALUES (?, ?)",
}
CHANGES = [["finished", str, str, str], ["remembered", str, int]]  # what a waiting file may hold
Row = tuple[Any, ...]


def data_folder() -> Path:
    return Path(os.environ.get("NNTUI_DATA_DIR") or user_data_path("nntui", appauthor=False))


class Saved:
    """Never raises. What cannot be stored is kept in memory, and `problems` says why."""

    def __init__(self) -> None:
        self.path = data_folder() / "progress.sqlite"
        self.problems: dict[str, bool] = {}  # whether each has been told
        self._stored: dict[str, list[Row]] = {table: [] for table in INSERTS}  # as last seen
        self._unsaved: list[tuple[str, Row]] = []
        self._locked = False
        self._birthday: int | None = None

    def news(self) -> list[str]:
        """The problems that the user has not heard of yet."""
        fresh = [problem for problem, told in self.problems.items() if not told]
        self.problems = dict.fromkeys(self.problems, True)
        return fresh

    def finished(self, pack: str, lesson: Lesson) -> set[str]:
        done = set(self._rows("finished"))
        return {step.name for step in lesson.steps if (pack, lesson.name, step.name) in done}

    def finish(self, pack: str, lesson: Lesson, step: str) -> None:
        self._store("finished", (pack, lesson.name, step))

    def reset(self, pack: str) -> bool:
        if self.catch_up() or self._execute("DELETE FROM finished WHERE pack = ?", pack) is None:
            self._note_lock()
            return False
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
                        if waiting or self._execute(INSERTS[table], *row) is None:
                            waiting.append((table, tuple(row)))
                        else:
                            file.unlink(missing_ok=True)
        return waiting

    def _store(self, table: str, row: Row) -> None:
        if not self.catch_up() and self._execute(INSERTS[table], *row) is not None:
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
            if (stored := self._execute(f"SELECT * FROM {table}")) is not None:
                self._stored[table] = stored
            else:
                self._note_lock()
        return [*self._stored[table], *(row for name, row in changes if name == table)]

    def _note_lock(self) -> None:
        if self._locked:
            problem = f"Another program has locked {self.path}. Nothing is lost, but until it "
            self.problems.setdefault(f"{problem}lets go, progress cannot be read or reset.", False)

    def _execute(self, query: str, *values: object, retry: bool = True) -> list[Row] | None:
        patience = 0 if self._locked else PATIENCE  # one lock is waited for only once
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=patience, isolation_level=None)
            ) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise OSError("a newer nntui wrote it")
                if version == 0:
                    database.executescript(SCHEMA)
                rows = database.execute(query, values).fetchall()
                self._locked &= query.startswith("SELECT")  # some locks let readers through
                return rows
        except (OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorcode", None)
            if retry and code in DAMAGED and self._set_aside():
                return self._execute(query, *values, retry=False)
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


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError):  # another copy has just stored it, or it is damaged
        return None
