"""d and s: the distances to the nearest sample of a different class, and of the same class."""

from dataclasses import dataclass

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points


@dataclass(frozen=True, eq=False)
class Labelled:
    points: Points
    labels: Ints
    n_classes: int


@dataclass(frozen=True, eq=False)
class TrainingSet(Labelled):
    """Training samples, with each one's nearest distances among those it is scored against."""

    different: Floats
    same: Floats

    def take(self, which: Ints | slice) -> "TrainingSet":
        nearest = self.different[which], self.same[which]
        return TrainingSet(self.points[which], self.labels[which], self.n_classes, *nearest)


def nearest_distances(distances: Floats, own: Ints, labels: Ints) -> tuple[Floats, Floats]:
    """(different, same) for samples labelled `own`, from their distances (m, n) to the others."""
    classmates = own[:, None] == labels
    return (
        np.where(classmates, np.inf, distances).min(axis=1, initial=np.inf),
        np.where(classmates, distances, np.inf).min(axis=1, initial=np.inf),
    )


def nearest_of_the_others(same: Floats) -> Floats:
    """d from s, both (m, classes): the nearest class gives d under every label but its own."""
    own = np.arange(same.shape[1]) == same.argmin(axis=1)[:, None]
    second = np.where(own, np.inf, same).min(axis=1, keepdims=True)
    return np.asarray(np.where(own, second, same.min(axis=1, keepdims=True)))


def with_test_sample(
    different: Floats, same: Floats, distances: Floats, classmates: Bools
) -> tuple[Floats, Floats]:
    """Training samples' (different, same) once a test sample joins them at these distances."""
    return (
        np.minimum(different, np.where(classmates, np.inf, distances)),
        np.minimum(same, np.where(classmates, distances, np.inf)),
    )
