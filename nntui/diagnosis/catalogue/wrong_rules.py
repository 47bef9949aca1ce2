"""The wrong rules that mistakes swap into a `Program`."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nntui.datasets import Dataset
from nntui.datasets.dataset import Classes
from nntui.diagnosis.program import Span, Voters
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import ROUNDOFF, Points
from nntui.engine.splits import Split
from nntui.engine.ties import TOLERANCE
from nntui.numerals import to_float


def with_features(data: Dataset, features: Floats) -> Dataset:
    return replace(data, features=features)


def as_numbers(classes: tuple[str, ...]) -> Floats:
    """Labels that are words are taken to have been numbered."""
    values = [to_float(each) for each in classes]
    return np.array(range(len(values)) if None in values else values, dtype=float)


def with_label(data: Dataset) -> Dataset:
    return with_features(data, np.c_[data.features, as_numbers(data.classes)[data.labels]])


def without_first_row(data: Dataset) -> Dataset:
    target = Classes(data.labels[1:], data.classes, data.class_names)
    return replace(data, features=data.features[1:], target=target)


def as_columns(data: Dataset, truth: Ints) -> Ints:
    return np.array([*map(int, data.classes)])[truth]


def labelled_by_column(data: Dataset) -> Ints:
    names = map(str, range(len(data.classes)))
    return np.array([data.classes.index(each) if each in data.classes else -1 for each in names])


def by_summed_differences(points: Points) -> Points:
    """In floats, as a student's are: they leave dust where the differences cancel."""
    table = np.array([np.abs((points.rows - row).sum(axis=1)) for row in points.rows])
    return replace(points, table=table, ids=np.arange(len(points)), error=ROUNDOFF)


def by_manhattan(points: Points) -> Points:
    return replace(points, distance="manhattan").tabulated()


def by_features(columns: slice, points: Points) -> Points:
    return replace(points, rows=points.rows[:, columns]).tabulated()


def trained_on_all_rows(split: Split) -> Split:
    return Split(np.concatenate(split), split.test)


def all_rows(split: Split) -> Split:
    rows = np.arange(len(split.train) + len(split.test))
    return Split(rows, rows)


def largest(ranks: Ints) -> Bools:
    return np.asarray(ranks.argmax(axis=-1)[..., None] == np.arange(ranks.shape[-1]))


def first_features(count: int, data: Dataset) -> Dataset:
    return with_features(data, data.features[:, :count])


def without_first_feature(data: Dataset) -> Dataset:
    return with_features(data, data.features[:, 1:])


def as_integers(data: Dataset) -> Dataset:
    return with_features(data, np.where(data.features % 1, -1.0, data.features))


def truncated(data: Dataset) -> Dataset:
    return with_features(data, np.trunc(data.features))


def largest_false(ranks: Ints, true: Bools) -> Bools:
    return largest(np.where(true, -1, ranks))


def all_cells(ranks: Ints, true: Bools) -> Bools:
    return np.ones_like(true)


def true_cells_only(ranks: Ints, true: Bools) -> Bools:
    return true


def other_test_scores(scores: Floats, true: Bools, column: int) -> Floats:
    others = ~np.eye(len(scores), dtype=bool)
    return all_test_scores(scores, true, column)[others].reshape(len(scores), -1)


def all_test_scores(scores: Floats, true: Bools, column: int) -> Floats:
    return np.tile(scores[:, column], (len(scores), 1))


def true_test_scores(scores: Floats, true: Bools, column: int) -> Floats:
    return np.tile(scores[true], (len(scores), 1))


def without_nearest(voters: Voters) -> Voters:
    distances = voters.distances.copy()
    rows = np.arange(len(distances))
    if voters.k == 1:  # of several that are equally near, any may come second
        nearest = distances <= distances.min(axis=1, keepdims=True) * (1 + TOLERANCE)
        rows = rows[nearest.sum(axis=1) == 1]
    distances[rows, distances.argmin(axis=1)[rows]] = np.inf
    return voters._replace(distances=distances)


def kth_only(voters: Voters) -> Voters:
    distances, k = voters.distances, voters.k
    kth = np.partition(distances, k - 1)[:, k - 1, None]
    return voters._replace(distances=np.where(distances < kth, np.inf, distances), k=1)


def removed_in_turn(voters: Voters) -> Voters:
    """Each neighbour's position is that in a list from which the nearer ones have gone."""
    nearest = np.argsort(voters.distances, kind="stable")[:, : voters.k]
    gone_before = np.tril(nearest[:, None] < nearest[..., None], -1).sum(axis=2)
    # Two may land on one sample, so each voter gets a column of its own for every label.
    labels = np.unique(voters.labels)
    is_cast = voters.labels[nearest - gone_before][..., None] == labels
    distances = np.where(is_cast, 0.0, np.inf).reshape(len(nearest), -1)
    return voters._replace(distances=distances, labels=np.tile(labels, voters.k))


def largest_label(voters: Voters) -> Voters:
    nearest = np.argpartition(voters.distances, voters.k - 1)[:, : voters.k]
    winners = voters.labels[nearest].max(axis=1, keepdims=True)
    return voters._replace(distances=np.where(voters.labels == winners, 0.0, np.inf), k=1)


def mean_label(made_whole: Callable[[Floats], Floats], voters: Voters) -> Voters:
    nearest = np.argpartition(voters.distances, voters.k - 1)[:, : voters.k]
    values = as_numbers(voters.classes)
    is_winner = made_whole(values[voters.labels[nearest]].mean(axis=1, keepdims=True)) == values
    distances = np.where(np.c_[is_winner, ~is_winner.any(axis=1)], 0.0, np.inf)
    return voters._replace(distances=distances, labels=np.arange(len(values) + 1), k=1)


def farthest(voters: Voters) -> Voters:
    return voters._replace(distances=voters.distances.max() - voters.distances)


def nearest_so_far(voters: Voters) -> Voters:
    """A test sample with no nearer neighbour than an earlier one's gets that one's prediction."""
    nearest = voters.distances.min(axis=1)
    is_record = nearest < np.minimum.accumulate(np.r_[np.inf, nearest[:-1]])
    holders = np.maximum.accumulate(np.arange(len(nearest)) * is_record)
    return voters._replace(distances=voters.distances[holders]) if voters.k == 1 else voters


def _in_common(own: Span, earlier: Span) -> tuple[Span, Span]:
    """With terms that have one denominator, so that their sums can be added."""
    return own.in_parts(earlier.whole // earlier.terms), earlier.in_parts(own.whole // own.terms)


def added_to_earlier(own: Span, earlier: Span) -> Span:
    own, earlier = _in_common(own, earlier)
    low, exact, high = own.low + earlier.low, own.exact + earlier.exact, own.high + earlier.high
    return own._replace(low=low, exact=exact, high=high)


def over_earlier_size(own: Span, earlier: Span) -> Span:
    return own.over(earlier.terms)


def pooled(own: Span, earlier: Span) -> Span:
    return added_to_earlier(own, earlier).over(own.terms + earlier.terms)
