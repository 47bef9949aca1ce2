"""A table of samples, each with a target: a class or a number."""

from dataclasses import dataclass
from typing import NamedTuple

from nntui.engine.arrays import Floats, Ints
from nntui.engine.splits import Split
from nntui.errors import InputError
from nntui.text import counted


class Classes(NamedTuple):
    labels: Ints  # for each sample, a position in `values`
    values: tuple[str, ...]  # as in the file
    names: tuple[str, ...]  # for people: "setosa" where the value is "0"


class Numbers(NamedTuple):
    values: Floats
    name: str


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    features: Floats
    target: Classes | Numbers
    feature_names: tuple[str, ...]
    arguments: tuple[str, ...] = ()  # the command-line words that load it; none if made in the app
    notes: tuple[str, ...] = ()  # what was read from a user's file
    split: Split | None = None  # fixed by an example on paper, or by a test file
    image_shape: tuple[int, int] | None = None  # height and width, if each row is a picture

    def __len__(self) -> int:
        return len(self.features)

    @property
    def has_test_file(self) -> bool:
        return self.split is not None and bool(self.arguments)

    def _as_classes(self) -> Classes:
        if isinstance(self.target, Numbers):
            raise InputError(f"{self.target.name} is a quantity, and this method needs classes")
        return self.target

    @property
    def labels(self) -> Ints:
        return self._as_classes().labels

    @property
    def classes(self) -> tuple[str, ...]:
        return self._as_classes().values

    @property
    def class_names(self) -> tuple[str, ...]:
        return self._as_classes().names

    def description(self) -> str:
        sizes = f"{counted(len(self), 'row')}, {counted(len(self.feature_names), 'feature')}"
        if isinstance(self.target, Numbers):
            return f"{sizes}, a number to predict"
        return f"{sizes}, {counted(len(self.classes), 'class', 'classes')}"
