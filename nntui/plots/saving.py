"""Figures as files: their names, and whose a file of that name is."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from nntui.errors import InputError
from nntui.files import keep_older, write_atomically
from nntui.plots.chart import Chart
from nntui.plots.svg import as_svg_file

PNG_END = b"\0\0\0\0IEND\xaeB`\x82"


def stem_of(*parts: str) -> str:
    """Words joined by hyphens, which any file system takes."""
    words = ("-".join(re.findall(r"[^\W_]+", part.casefold()))[:40].strip("-") for part in parts)
    return "-".join(filter(None, words))


def numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def save_new(chart: Chart, folder: Path) -> Path:
    """As SVG, under a name that no file has."""
    content, stems = as_svg_file(chart), numbered(stem_of("nntui", chart.title or chart.y_label))
    while True:
        path = folder / f"{next(stems)}.svg"
        try:
            with path.open("xb") as file:
                file.write(content.encode())
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        return path


def save_over(path: Path, figure: bytes) -> Path | None:
    """Replace a figure that is still as we wrote it. Of any other file, return a kept copy."""
    body = figure.removesuffix(PNG_END)
    content = body + _checksum(body, path.suffix)
    try:
        older, size = path.read_bytes() if path.is_file() else b"", len(content) - len(body)
        is_ours = older[-size:] == _checksum(older[:-size], path.suffix)
        kept = None if is_ours else keep_older(path, content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    write_atomically(path, content)
    return kept


def _checksum(body: bytes, suffix: str) -> bytes:
    """The end of the file. A mere name in the metadata would survive the user's edits."""
    text = b"nntui " + hashlib.sha256(body).hexdigest()[:16].encode()
    if suffix == ".png":
        chunk = b"tEXtComment\0" + text
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + PNG_END
    return b"<!-- %b -->\n" % text if suffix == ".svg" else b"%% %b\n" % text
