"""Finding bundled files, decoding text, and writing so that a failure leaves the old file whole."""

import errno
import math
import os
import stat
from itertools import count
from pathlib import Path

from nntui.errors import InputError


def package_folder(package: str) -> Path:
    """Installing puts `data` and `lessons` inside the package. In a clone they are beside it."""
    here, name = Path(__file__).parent, package.removeprefix("nntui.")
    return here / name if (here / name).is_dir() else here.parent / name


def decoded(content: bytes) -> str | None:
    """A user's text in UTF-8, marked UTF-16 or Windows-1252; None if it is in none of them."""
    from charset_normalizer import from_bytes

    # The library prefers text that looks like prose, and so reads `°C,0.5` in UTF-8 as `Â°C,0.5`.
    # With one character to judge by, it takes the first encoding that fits the whole file.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)


def require_writable(path: Path) -> None:
    """Refuse early what writing would refuse, and a read-only file, which a swap would replace."""
    try:
        try:
            is_folder, decides = stat.S_ISDIR(path.stat().st_mode), path
        except FileNotFoundError:
            is_folder, decides = False, path.resolve().parent
            decides.stat()
        if is_folder or not os.access(decides, os.W_OK):
            code = errno.EISDIR if is_folder else errno.EACCES
            raise OSError(code, os.strerror(code))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write beside the target, then swap the finished file in."""
    require_writable(path)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(_encoded(path, content))
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _encoded(path: Path, content: str | bytes) -> bytes:
    if isinstance(content, bytes):
        return content
    # Without a byte-order mark, Excel takes a CSV to be in the system's own code page.
    marked = path.suffix.lower() == ".csv" and not content.isascii()
    return content.encode("utf-8-sig" if marked else "utf-8")


def keep_older(path: Path, content: str | bytes) -> Path | None:
    """Copy a file that differs from the content about to replace it, and say where to."""
    if not path.is_file() or (older := path.read_bytes()) in (b"", _encoded(path, content)):
        return None
    copies = (path.with_name(f"{path.stem}.old{number}{path.suffix}") for number in count(1))
    copy = next(each for each in copies if not os.path.lexists(each))
    copy.touch(path.stat().st_mode)  # marks that were private stay so
    write_atomically(copy, older)
    return copy
