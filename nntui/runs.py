"""What every method starts from and ends with: its settings, and the record of a run."""

from dataclasses import dataclass
from typing import Any

from nntui.datasets import Dataset
from nntui.engine.distances import DISTANCES
from nntui.engine.scaling import SCALES
from nntui.errors import InputError
from nntui.numerals import read_whole
from nntui.options import Options, checked, one_of, option, whole

_MONTH_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
BIRTHDAYS = tuple(
    100 * day + month
    for month, length in enumerate(_MONTH_LENGTHS, start=1)
    for day in range(1, length + 1)
)
SEED = checked(
    read_whole,
    lambda seed: 0 <= seed < 2**32,
    "a birthday as DDMM (7 May is 0705), or 0 to 4294967295",
)


@dataclass(frozen=True)
class Settings(Options):
    seed: int = option(0, "Birthday", "Your birthday as DDMM: it seeds every random choice.", SEED)

    @property
    def unused(self) -> list[str]:
        """Those that the other settings leave with nothing to do."""
        return []


def k_option(default: int) -> Any:
    return option(default, "K", "How many nearest neighbours vote.", whole(1, 1000))


def distance_option() -> Any:
    return option("euclidean", "Distance", "How nearness is measured.", one_of(DISTANCES))


def scale_option(default: str) -> Any:
    return option(default, "Scaling", "Put the features on a common scale.", one_of(SCALES))


def require_within(amount: int, most: int, what: str, remedy: str) -> None:
    """Refuse at once what would take an algorithm too long or too much memory."""
    if amount > most:
        raise InputError(f"{what} is {amount:,}, and the limit is {most:,}; {remedy}")


@dataclass(frozen=True, eq=False)
class Run:
    """The record of one algorithm on one data set."""

    dataset: Dataset
    settings: Settings
