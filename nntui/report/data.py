"""Records as JSON and as CSV."""

import csv
import io
import json
import math
import re
from collections.abc import Mapping, Sequence

FORMAT_VERSION = 1


def as_json(**content: object) -> str:
    return (
        json.dumps(_strict({"format_version": FORMAT_VERSION, **content}), allow_nan=False) + "\n"
    )


def _strict(value: object) -> object:
    """JSON has no infinity, so it is written as a string."""
    if isinstance(value, float):
        return str(value) if math.isinf(value) else value
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return value


def scalars(record: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in record.items() if not isinstance(value, dict | list)}


def as_csv(records: Sequence[Mapping[str, object]]) -> str:
    columns = list(dict.fromkeys(key for record in records for key in record))
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(record.get(key)) for key in columns] for record in records)
    return output.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and re.match(r"\s*[-+=@](?!(?<=[-+])[\d.]+(e[-+]?\d+)?$)", value):
        return f"'{value}"
    return value
