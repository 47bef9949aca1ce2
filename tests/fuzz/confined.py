"""`python confined.py FOLDER ARGUMENTS` is `nntui ARGUMENTS`, unable to use files outside FOLDER.

Random keys climb out of any folder on the file screen, and type any name into the sandbox's save.
"""

import errno
import os
import sys
from importlib.util import find_spec
from pathlib import Path

# Python's audit events that take paths, and how many each takes.
READS = {"open": 1, "os.listdir": 1, "os.scandir": 1}
WRITES = {"os.rename": 2, "os.remove": 1, "os.mkdir": 1, "os.chmod": 1, "sqlite3.connect": 1}


def confine(folder):
    package = Path(find_spec("nntui").origin).parent
    code = [sys.prefix, sys.base_prefix, *sys.path, package.parent, "/proc/self"]
    writable = [os.path.realpath(folder), os.devnull]
    readable = [*writable, *map(os.path.realpath, code)]

    def check(event, arguments):
        if not (count := READS.get(event) or WRITES.get(event)):
            return
        writes = event in WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        allowed = tuple(each + os.sep for each in (writable if writes else readable))
        for path in arguments[:count]:
            if isinstance(path, int):  # already open
                continue
            if not (os.path.realpath(os.fsdecode(path or ".")) + os.sep).startswith(allowed):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))

    sys.addaudithook(check)


if __name__ == "__main__":
    confine(sys.argv.pop(1))
    from nntui.__main__ import main

    main()
