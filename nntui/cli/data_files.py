"""The files that data sets came from, which no output may replace."""

from collections.abc import Iterable
from pathlib import Path

from nntui.datasets import Dataset


def data_files(datasets: Iterable[Dataset]) -> list[Path]:
    return [Path(source) for dataset in datasets for source in dataset.arguments[1:2]]
