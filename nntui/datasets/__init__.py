"""Bundled data sets and users' tables."""

import os
from pathlib import Path

from nntui.datasets.bundled import BUNDLED, bundled
from nntui.datasets.dataset import Dataset
from nntui.datasets.read_options import DETECT, ReadOptions
from nntui.errors import InputError
from nntui.text import listing

__all__ = ["BUNDLED", "Dataset", "ReadOptions", "load"]


def load(source: str, options: ReadOptions = DETECT) -> Dataset:
    """A bundled data set by its name, or a user's file. The options apply only to files."""
    if source.lower() in BUNDLED:
        return bundled(source.lower())
    if not os.path.lexists(source) and not Path(source).suffix:
        raise InputError(
            f"there is no file or data set {source!r}; the bundled ones are {listing([*BUNDLED])}"
        )
    # A report on bundled data should not wait for the reader's imports.
    from nntui.datasets.reader.problems import read_or_explain
    from nntui.datasets.reader.tables import read_table

    return read_or_explain(read_table(Path(source), options.separator_character()), options).dataset
