"""What is remembered between runs: the steps finished, and the last birthday.

SQLite makes each change atomic, and lets two open copies write without losing each other's.
"""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from nntui.course.lesson import Lesson

FORMAT_VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS finished (pack, lesson, step, PRIMARY KEY (pack, lesson, step));
CREATE TABLE IF NOT EXISTS remembered (name PRIMARY KEY, value);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)


class Saved:
    """Never raises. What cannot be stored is kept in memory, and `problems` says why."""

    def __init__(self) -> None:
        folder = os.environ.get("NNTUI_DATA_DIR") or user_data_path("nntui", appauthor=False)
        self.path = Path(folder) / "progress.sqlite"
        self.problems: dict[str, bool] = {}  # whether each has been told
        self._unsaved: set[tuple[str, str, str]] = set()
        self._birthday: int | None = None

    def news(self) -> list[str]:
        """The problems that the user has not heard of yet."""
        fresh = [problem for problem, told in self.problems.items() if not told]
        self.problems = dict.fromkeys(self.problems, True)
        return fresh

    def finished(self, pack: str, lesson: Lesson) -> set[str]:
        stored = self._read(
            "SELECT * FROM finished WHERE pack = ? AND lesson = ?", pack, lesson.name
        )
        done = {*stored, *self._unsaved}
        return {step.name for step in lesson.steps if (pack, lesson.name, step.name) in done}

    def finish(self, pack: str, lesson: Lesson, step: str) -> None:
        row = pack, lesson.name, step
        if self._execute("INSERT OR IGNORE INTO finished VALUES (?, ?, ?)", *row) is None:
            self._unsaved.add(row)

    def reset(self, pack: str) -> bool:
        return self._execute("DELETE FROM finished WHERE pack = ?", pack) is not None

    @property
    def birthday(self) -> int | None:
        if self._birthday is None:
            query = (
                "SELECT value FROM remembered WHERE name = 'birthday' AND typeof(value) = 'integer'"
            )
            self._birthday = next((value for (value,) in self._read(query)), None)
        return self._birthday

    def remember_birthday(self, birthday: int) -> None:
        if birthday != self.birthday:
            self._birthday = birthday
            self._execute("INSERT OR REPLACE INTO remembered VALUES ('birthday', ?)", birthday)

    def _read(self, query: str, *values: object) -> list[Any]:
        return (self._execute(query, *values) or []) if os.path.exists(self.path) else []  # noqa: PTH110 - never raises

    def _execute(self, query: str, *values: object, retry: bool = True) -> list[Any] | None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise OSError("a newer nntui wrote it")
                if version == 0:
                    database.executescript(SCHEMA)
                return database.execute(query, values).fetchall()
        except (OSError, sqlite3.Error) as error:
            if retry and getattr(error, "sqlite_errorcode", None) in DAMAGED and self._set_aside():
                return self._execute(query, *values, retry=False)
            self.problems.setdefault(f"Progress cannot be saved in {self.path}: {error}.", False)
            return None

    def _set_aside(self) -> bool:
        aside = self.path.with_name(f"progress.damaged-{time.time_ns()}.sqlite")
        try:
            self.path.rename(aside)
        except OSError:
            return False
        self.problems[f"The progress file was damaged, so it was set aside as {aside}."] = False
        return True
