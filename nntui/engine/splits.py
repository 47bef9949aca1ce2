"""Training and test rows, row for row those of scikit-learn's `train_test_split`."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine.arrays import Ints, encode_labels
from nntui.errors import InputError


class Split(NamedTuple):
    train: Ints
    test: Ints


def split_rows(
    count: int, seed: int, test_size: float = 0.25, stratify: ArrayLike | None = None
) -> Split:
    """Split the rows 0 to count − 1. Given labels as `stratify`, each class keeps its share."""
    n_test = math.ceil(count * test_size)
    if not 0 < n_test < count:
        raise InputError(
            f"a test size of {test_size:g} leaves no {'training' if n_test > 0 else 'test'} "
            f"samples out of {count}; use more rows or another test size"
        )
    random = np.random.RandomState(seed)
    if stratify is not None:
        return _stratified(encode_labels(stratify, count, None)[1], n_test, random)
    shuffled = random.permutation(count)
    return Split(shuffled[n_test:], shuffled[:n_test])


def fold_rows(count: int, folds: int, seed: int) -> list[Split]:
    """The folds of scikit-learn's `KFold(shuffle=True)`. Both parts keep the rows' order."""
    if folds > count:
        raise InputError(f"{count} rows cannot fill {folds} folds; use {count} folds or fewer")
    parts = np.array_split(np.random.RandomState(seed).permutation(count), folds)
    return [Split(np.delete(np.arange(count), part), np.sort(part)) for part in parts]


def _stratified(labels: Ints, n_test: int, random: "np.random.RandomState") -> Split:
    sizes = np.bincount(labels)
    n_train = len(labels) - n_test
    if sizes.min() < 2:
        raise InputError("a class with one member cannot be stratified; split without stratifying")
    if min(n_train, n_test) < len(sizes):
        raise InputError(
            f"{n_train} training and {n_test} test samples cannot each hold all {len(sizes)} "
            "classes; change the test size or split without stratifying"
        )
    quotas = _apportion(sizes, n_train, random)
    _apportion(sizes - quotas, n_test, random)  # takes all the rest, but may use random numbers
    members = [random.permutation(np.flatnonzero(labels == label)) for label in range(len(sizes))]
    train = np.concatenate([rows[:quota] for rows, quota in zip(members, quotas, strict=True)])
    test = np.concatenate([rows[quota:] for rows, quota in zip(members, quotas, strict=True)])
    return Split(random.permutation(train), random.permutation(test))


def _apportion(sizes: Ints, seats: int, random: "np.random.RandomState") -> Ints:
    """Share out seats by the largest remainder, drawing lots between equal remainders."""
    fair = sizes / sizes.sum() * seats
    quotas: Ints = np.floor(fair).astype(np.intp)
    remainders = fair - quotas
    for remainder in sorted(set(remainders.tolist()), reverse=True):
        spare = seats - int(quotas.sum())
        if spare == 0:
            break
        claimants = np.flatnonzero(remainders == remainder)
        quotas[random.permutation(claimants)[:spare]] += 1
    return quotas
