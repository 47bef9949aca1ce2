"""The sandbox's points. Every edit gives a new sketch, which is all that undo needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from nntui.datasets import Dataset, ReadOptions, load
from nntui.datasets.dataset import Classes
from nntui.datasets.reader.sandbox_file import HEADER, comment_for
from nntui.datasets.reader.tables import read_cells
from nntui.datasets.typed_points import with_points
from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.predictions import prediction_sets
from nntui.engine.distances import Points
from nntui.engine.neighbours import find_neighbours
from nntui.engine.voting import Vote
from nntui.errors import InputError
from nntui.methods.conformal.experiment import ConformalRun, run
from nntui.methods.conformal.predictors import Full
from nntui.methods.conformal.settings import ConformalSettings
from nntui.report.data import as_csv

Point = tuple[float, float]
NAMES = tuple("ABCDEF")
MOST_POINTS = 1000
EMPTY, MANY = -1, -2  # the shading where the set does not hold exactly one label


@dataclass(frozen=True)
class Sketch:
    places: tuple[Point, ...] = ()
    labels: tuple[int, ...] = ()
    test: Point = (10, 4)
    names: tuple[str, ...] = NAMES
    corners: tuple[Point, Point] = ((0, 0), (20, 8))  # the canvas shows at least this much

    def place(self, point: int | None) -> Point:
        """None is the test point."""
        return self.test if point is None else self.places[point]

    def moved(self, point: int | None, to: Point) -> "Sketch":
        if point is None:
            return replace(self, test=to)
        return replace(self, places=(*self.places[:point], to, *self.places[point + 1 :]))

    def added(self, place: Point, label: int) -> "Sketch":
        if len(self.places) >= MOST_POINTS:
            raise InputError(f"the sandbox holds at most {MOST_POINTS} points")
        return replace(self, places=(*self.places, place), labels=(*self.labels, label))

    def relabelled(self, point: int, label: int) -> "Sketch":
        return replace(self, labels=(*self.labels[:point], label, *self.labels[point + 1 :]))

    def without(self, point: int) -> "Sketch":
        return replace(
            self,
            places=self.places[:point] + self.places[point + 1 :],
            labels=self.labels[:point] + self.labels[point + 1 :],
        )

    def by_nearness(self) -> list[int]:
        """The points, from the nearest to the test point outwards."""
        offsets = np.reshape(self.places, (-1, 2)) - self.test
        return list(np.argsort(np.hypot(*offsets.T), kind="stable").tolist())

    def records(self) -> list[dict[str, object]]:
        rows = zip(self.places, self.labels, strict=True)
        return [dict(zip(HEADER, (*place, self.names[k]), strict=True)) for place, k in rows]

    def as_file(self) -> str:
        return as_csv(self.records()) + comment_for(self.test)

    def widened(self) -> "Sketch":
        """With corners that also take in every point."""
        places = np.array([*self.corners, *self.places, self.test])
        return self._between(places.min(axis=0), places.max(axis=0))

    def fitted(self) -> "Sketch":
        """With corners just outside the points."""
        places = np.array([*self.places, self.test])
        low, high = places.min(axis=0), places.max(axis=0)
        pad = max(0.05 * (high - low).max() or 1.0, 1e-9 * np.abs(places).max())
        return self._between(low - pad, high + pad)

    def _between(self, low: Floats, high: Floats) -> "Sketch":
        (left, bottom), (right, top) = low.tolist(), high.tolist()
        return replace(self, corners=((left, bottom), (right, top)))

    def run(self, settings: ConformalSettings) -> ConformalRun:
        names = self.names[: max(self.labels) + 1]
        places = np.array(self.places, dtype=np.float64)
        drawn = Dataset("sandbox", places, Classes(np.array(self.labels), names, names), HEADER[:2])
        k = min(settings.k, len(drawn))
        return run(with_points(drawn, [self.test]), replace(settings, k=k))


def regions(base: ConformalRun, places: Floats, sets: bool) -> Ints:
    """The label that each place would get: by the vote, or as its whole prediction set."""
    settings, training = base.settings, base.training
    # The origin has no cosine distance, so it takes the shade of a place beside it.
    test = Points.of(np.where(places.any(axis=1, keepdims=True), places, 1e-9), settings.distance)
    if not sets:
        found = find_neighbours(test, training.points, settings.k)
        return Vote.among(found, training.labels, settings.k).winners
    assert isinstance(base.predictor, Full)
    p_values = replace(base.predictor, test=test).rank(settings).ranks.p_values()
    kept = prediction_sets(p_values, settings.epsilon)
    sizes = kept.sum(axis=1)
    return np.select([sizes == 0, sizes > 1], [EMPTY, MANY], kept.argmax(axis=1))


def sketch_of(dataset: Dataset) -> Sketch:
    if (
        dataset.features.shape[1] != 2
        or len(dataset) > MOST_POINTS
        or len(dataset.classes) > len(NAMES)
    ):
        raise InputError(
            f"{dataset.name} has {dataset.description()}; the sandbox takes 2 features, and at "
            f"most {MOST_POINTS:,} rows and {len(NAMES)} classes"
        )
    names = dataset.class_names
    names = NAMES if set(names) <= set(NAMES) else (*names, *(n for n in NAMES if n not in names))
    sketch = Sketch(
        tuple(map(tuple, dataset.features.tolist())),
        tuple(names.index(dataset.class_names[label]) for label in dataset.labels),
        names=names[: len(NAMES)],
    )
    # Without a saved ◎, the points alone decide what is shown.
    x, y = map(float, dataset.saved_point or sketch.places[0])
    placed = replace(sketch, test=(x, y))
    if placed.widened() == placed and not (np.array([*placed.places, (x, y)]) * 10 % 1).any():
        return placed if dataset.saved_point else sketch
    placed = placed.fitted()
    (left, bottom), (right, top) = placed.corners
    middle = (left + right) / 2, (bottom + top) / 2
    return placed if dataset.saved_point else placed.moved(None, middle)


def read_sketch(path: Path) -> Sketch:
    names, options = [name.lower() for name in read_cells(path).body().rows[0]], ReadOptions()
    if set(HEADER) <= set(names):
        # Points drawn in a row can look like row numbers, so our own columns are vouched for.
        own = tuple(str(names.index(name)) for name in HEADER)
        others = tuple(str(at) for at, name in enumerate(names) if name not in HEADER)
        options = ReadOptions(own[-1], others, own, header=True)
    try:
        dataset = load(str(path.absolute()), options)
    except InputError as error:
        raise InputError(f"{error}. The sandbox takes no options, so edit the file") from None
    return sketch_of(dataset)


def _drawn(*classes: list[Point]) -> Sketch:
    labels = (label for label, places in enumerate(classes) for _ in places)
    return Sketch(tuple(place for places in classes for place in places), tuple(labels))


def _clusters(*centres: Point, count: int, spread: float) -> Sketch:
    random = np.random.RandomState(3)
    clouds = (random.normal(centre, (1.6 * spread, spread), (count, 2)) for centre in centres)
    return _drawn(*(list(map(tuple, each.clip(0, (20, 8)).round(1).tolist())) for each in clouds))


PRESETS: dict[str, Callable[[], Sketch]] = {
    "Two clusters": lambda: _clusters((6, 3), (15, 5), count=14, spread=1.0).moved(None, (7, 4)),
    "Three overlapping clusters": lambda: _clusters((6, 2), (10, 6), (14, 3), count=20, spread=1.2),
    "Twins: step left for 0/0": lambda: _drawn(
        [(9.5, 4), (3, 2), (4, 5), (6, 3), (5, 7)], [(9.5, 4), (14, 6), (16, 3), (13, 2), (17, 6)]
    ),
    "Two moons": lambda: sketch_of(load("moons")),
    "Empty": Sketch,
}
