"""What the reports on typed points have in common. The points have no true labels."""

from collections.abc import Iterable

from nntui.datasets import Dataset
from nntui.datasets.typed_points import written
from nntui.engine.arrays import Ints
from nntui.report.blocks import Heading, Paragraph
from nntui.report.summary import Record
from nntui.text import counted, shortened


def point_names(dataset: Dataset, width: int) -> list[str]:
    return [f"({shortened(written(point), width - 2)})" for point in dataset.typed_points]


def point_cells(dataset: Dataset) -> list[list[str]]:
    """The row number tells apart points that are too long to write out."""
    return [
        [str(row), name] for row, name in enumerate(point_names(dataset, 24), first_row(dataset))
    ]


def first_row(dataset: Dataset) -> int:
    return len(dataset) - len(dataset.typed_points)


def point_records(dataset: Dataset, predicted: Ints, flat: bool) -> list[Record]:
    """A `flat` record is a row of a table, so it has text in place of a list."""
    return [
        {
            "row": first_row(dataset) + at,
            "point": f"({written(point)})" if flat else list(point),
            "label": None,
            "predicted": dataset.classes[predicted[at]],
        }
        for at, point in enumerate(dataset.typed_points)
    ]


def sizes(dataset: Dataset) -> Record:
    return {"n_train": first_row(dataset), "n_test": len(dataset.typed_points)}


def heading(dataset: Dataset) -> Heading:
    points, rows = counted(len(dataset.typed_points), "point"), counted(first_row(dataset), "row")
    return Heading(f"{dataset.name}: {points} predicted from its {rows}")


def no_truth(figures: str) -> Paragraph:
    return Paragraph(f"A typed point has no true label, so there is no {figures}.")


def braced(names: Iterable[str]) -> str:
    return f"{{{', '.join(names)}}}"
