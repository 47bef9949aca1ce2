"""Reads a lecturer's TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from nntui.errors import InputError
from nntui.files import decoded
from nntui.text import printable

LARGEST_FILE = 1_000_000


def read_toml(path: Path, format_version: int) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError("the file is over 1 MB; split it or shorten it")
        table: dict[str, Any] = _cleaned(tomllib.loads(decoded(path.read_bytes()) or ""))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}; check the quotes and brackets there") from None
    if (version := table.get("format_version")) != format_version:
        is_newer = type(version) is int and version > format_version
        remedy = (
            "upgrade nntui"
            if is_newer
            else f"start the file with format_version = {format_version}"
        )
        raise InputError(f"format_version is {version or 'missing'}; {remedy}")
    return table


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {printable(key): _cleaned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return "\n".join(map(printable, value.split("\n"))).strip() if isinstance(value, str) else value
