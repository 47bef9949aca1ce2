"""A table of samples, each with a target: a class or a number."""

from dataclasses import dataclass
from typing import NamedTuple

from nntui.engine.arrays import Floats, Ints
from nntui.engine.splits import Split
from nntui.errors import InputError
from nntui.text import counted

TypedPoint = tuple[float | str, ...]  # a value for each column


class Column(NamedTuple):
    """A number, or text that is a feature of 0 or 1 for each of its levels."""

    name: str
    levels: tuple[str, ...] = ()


class Classes(NamedTuple):
    labels: Ints  # for each sample, a position in `values`; for a typed point, past their end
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
    split: Split | None = None  # fixed by an example on paper, a test file or typed points
    image_shape: tuple[int, int] | None = None  # height and width, if each row is a picture
    file_columns: tuple[Column, ...] = ()  # those that the features came from
    saved_point: TypedPoint | None = None  # the sandbox's ◎, which is not among its file's rows
    typed_points: tuple[TypedPoint, ...] = ()  # the last rows and the test set; they have no label

    def __len__(self) -> int:
        return len(self.features)

    @property
    def has_test_file(self) -> bool:
        return self.split is not None and bool(self.arguments) and not self.typed_points

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.file_columns or tuple(map(Column, self.feature_names))

    def require_true_labels(self) -> None:
        if self.typed_points:
            raise InputError("this needs true labels, and typed points have none")

    def require_target(self, regression: bool) -> None:
        """Refuse a method of the other kind."""
        _ = self.numbers if regression else self._as_classes()

    def _as_classes(self) -> Classes:
        if isinstance(self.target, Numbers):
            raise InputError(
                f"{self.target.name} is a quantity, and this method needs classes; "
                "predict it with nntui regression"
            )
        return self.target

    @property
    def for_regression(self) -> bool:
        return isinstance(self.target, Numbers)

    @property
    def numbers(self) -> Numbers:
        if isinstance(self.target, Classes):
            raise InputError(
                "its labels are classes, and regression predicts a number; use a classifier, such "
                "as plain nntui, or other data, such as --dataset diabetes"
            )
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
        typed = len(self.typed_points)
        rows = counted(len(self) - typed, "row") + f" + {counted(typed, 'point')}" * bool(typed)
        sizes = f"{rows}, {counted(len(self.feature_names), 'feature')}"
        if isinstance(self.target, Numbers):
            return f"{sizes}, a number to predict"
        return f"{sizes}, {counted(len(self.classes), 'class', 'classes')}"
