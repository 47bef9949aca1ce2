"""The child process: checks one exercise in the current folder, and writes the result as JSON."""

import faulthandler
import os
import sys
from pathlib import Path

from nntui.exercises.catalogue import BY_NAME
from nntui.exercises.trial import try_exercise


def main(name: str, limit: str) -> None:
    # Should the parent be killed, this ends us in its place.
    faulthandler.dump_traceback_later(float(limit) + 1, exit=True)
    with os.fdopen(os.dup(1), "w") as answer:
        os.dup2(2, 1)  # nothing that the student prints can mix with the answer
        answer.write(try_exercise(BY_NAME[name], Path.cwd()).to_json())
    os._exit(0)  # without waiting for any thread of theirs


if __name__ == "__main__":
    main(*sys.argv[1:])
