"""Bundled data sets and users' tables."""

from nntui.datasets.bundled import BUNDLED, bundled
from nntui.datasets.dataset import Dataset
from nntui.errors import InputError
from nntui.text import listing

__all__ = ["BUNDLED", "Dataset", "load"]


def load(source: str) -> Dataset:
    if source.lower() in BUNDLED:
        return bundled(source.lower())
    raise InputError(f"there is no data set {source!r}; choose {listing([*BUNDLED], 'or')}")
