"""Finding bundled files, and writing files so that a failure leaves the old one whole."""

import os
from importlib import import_module
from pathlib import Path

from nntui.errors import InputError


def package_folder(package: str) -> Path:
    # importlib.resources would add a tenth to the time of a whole report.
    return Path(str(import_module(package).__file__)).parent


def write_atomically(path: Path, text: str) -> None:
    """Write beside the target, then swap the finished file in."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
