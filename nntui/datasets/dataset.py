"""A table of samples with their labels."""

from dataclasses import dataclass

from nntui.engine.arrays import Floats, Ints
from nntui.engine.splits import Split
from nntui.text import counted


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    features: Floats
    labels: Ints  # positions in `classes`
    classes: tuple[str, ...]
    class_names: tuple[str, ...]  # for people: "setosa" where the class is "0"
    feature_names: tuple[str, ...]
    arguments: tuple[str, ...] = ()  # the command-line words that load it; none if made in the app
    notes: tuple[str, ...] = ()  # what was read from a user's file
    split: Split | None = None  # an example on paper fixes its own

    def __len__(self) -> int:
        return len(self.labels)

    def description(self) -> str:
        features = counted(len(self.feature_names), "feature")
        classes = counted(len(self.classes), "class", "classes")
        return f"{counted(len(self), 'row')}, {features}, {classes}"
