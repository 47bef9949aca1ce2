"""Checks an exercise in a child process, so that nothing in a student's file can harm the app."""

import os
import subprocess
import sys
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE

from nntui import progress
from nntui.exercises.catalogue import Exercise
from nntui.exercises.folder import Folder
from nntui.exercises.result import Result, failed

TIME_LIMIT, GLANCE = 40.0, 0.05  # seconds. Most endless loops are stopped sooner, in the child.


def run(exercise: Exercise, folder: Folder) -> Result:
    if not folder.digest(exercise):
        return failed(
            f"{exercise.file} is missing, or cannot be read",
            f"If you renamed it, name it back. For a new stub: {folder.command('new')}",
        )
    # -B: a cached copy could hide a quick second save. -P: their random.py must not replace ours.
    words = [sys.executable, "-BP", "-m", "nntui.exercises.child", exercise.name, str(TIME_LIMIT)]
    paths = os.pathsep.join(str(Path(each).absolute()) for each in sys.path)
    environment, start = os.environ | {"PYTHONPATH": paths}, time.monotonic()
    with subprocess.Popen(
        words, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, cwd=folder.path, env=environment
    ) as child:
        try:
            while (spent := time.monotonic() - start) < TIME_LIMIT:
                progress.report(spent / TIME_LIMIT)  # which is where it is cancelled
                try:
                    return Result.from_json(child.communicate(timeout=GLANCE)[0])
                except subprocess.TimeoutExpired:
                    continue
                except ValueError:
                    return failed(
                        f"{exercise.file} ended Python itself (exit code {child.returncode})",
                        "Look for a call that ends the program, or for a list or an array that "
                        "grows without end.",
                    )
        finally:
            child.kill()
            child.wait()
    return failed(
        f"{exercise.file} was stopped after {TIME_LIMIT:g} seconds",
        "Look for a loop that never ends, or for something that waits, such as a plot's window.",
    )
