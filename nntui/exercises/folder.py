"""A student's folder: their files, and the progress that is kept beside them."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from nntui.errors import InputError
from nntui.exercises.catalogue import EXERCISES, Exercise, stub
from nntui.files import write_atomically
from nntui.text import shell_command

PROGRESS, FORMAT_VERSION = ".nntui-progress.json", 1


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - never raises


def write_stubs(path: Path) -> list[Exercise]:
    """Only those that are missing, which it returns."""
    written, path = [], _expanded(path)
    try:
        path.mkdir(parents=True, exist_ok=True)
        for each in EXERCISES:
            with suppress(FileExistsError), (path / each.file).open("x", encoding="utf-8") as file:
                file.write(stub(each))
                written.append(each)
    except (OSError, ValueError) as error:
        why = "it is a file" if isinstance(error, FileExistsError) else ""
        why = why or getattr(error, "strerror", str(error))
        raise InputError(f"cannot write the exercises in {path}: {why}") from None
    return written


class Folder:
    """An exercise counts as done for as long as its file is the one that passed."""

    def __init__(self, path: Path) -> None:
        self.path = _expanded(path)
        if not any(map(self.digest, EXERCISES)):
            raise InputError(f"there are no exercises in {path}; to start: {self.command('new')}")
        self.passed: dict[str, str] = {}
        self.hints: dict[str, int] = {}
        self._is_newer = False
        # A damaged file loses nothing that checking again does not bring back.
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            stored = json.loads((self.path / PROGRESS).read_bytes())
            self._is_newer = stored["format_version"] > FORMAT_VERSION
            self.passed = {name: str(each) for name, each in stored["passed"].items()}
            self.hints = {name: int(each) for name, each in stored["hints"].items()}

    def command(self, *words: str) -> str:
        return shell_command(["nntui", "exercises", *words, str(self.path)])

    def digest(self, exercise: Exercise) -> str:
        """Empty for a file that cannot be read."""
        try:
            return hashlib.sha256((self.path / exercise.file).read_bytes()).hexdigest()
        except OSError:
            return ""

    def stamps(self) -> dict[str, tuple[int, int]]:
        """They change when any Python file is saved, since an exercise may import any other."""
        found = {}
        with suppress(OSError):
            for file in self.path.glob("*.py"):
                with suppress(OSError):  # some editors save by replacing the file
                    found[file.name] = (status := file.stat()).st_mtime_ns, status.st_size
        return found

    def is_done(self, exercise: Exercise) -> bool:
        return self.passed.get(exercise.name) == self.digest(exercise)

    def to_do(self) -> list[Exercise]:
        return [each for each in EXERCISES if not self.is_done(each)]

    def record(self, exercise: Exercise, digest: str, passed: bool) -> None:
        """`digest` is that of the file as it was when the check began."""
        others = {name: each for name, each in self.passed.items() if name != exercise.name}
        if (now := others | ({exercise.name: digest} if passed else {})) != self.passed:
            self.passed = now
            self._save()

    def hints_given(self, exercise: Exercise) -> list[str]:
        return [*exercise.hints[: self.hints.get(exercise.name, 0)]]

    def give_hint(self, exercise: Exercise) -> None:
        self.hints[exercise.name] = len(self.hints_given(exercise)) + 1
        self._save()

    def _save(self) -> None:
        if self._is_newer:
            raise InputError(f"cannot write {self.path / PROGRESS}: a newer nntui wrote it")
        stored = {"format_version": FORMAT_VERSION, "passed": self.passed, "hints": self.hints}
        write_atomically(self.path / PROGRESS, json.dumps(stored, indent=2) + "\n")
