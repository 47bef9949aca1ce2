"""Training and test rows, row for row those of scikit-learn's `train_test_split`."""

import math
from collections.abc import Callable, Sized
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine.arrays import Ints, encode_labels, require_count
from nntui.errors import InputError


class Split(NamedTuple):
    train: Ints
    test: Ints


def split_rows(
    count: int,
    seed: int | None,
    test_size: float | None = None,
    stratify: ArrayLike | None = None,
    *,
    train_size: float | None = None,
) -> Split:
    """Split the rows 0 to count − 1. Given labels as `stratify`, each class keeps its share.

    A size is a share or a count, and one left out is the rest. With neither, a quarter is tested.
    """
    if isinstance(count, Sized):
        raise InputError("count must be the number of rows, such as len(X), not the data")
    require_count("count", count, 0)
    if seed is not None:
        require_count("seed", seed, 0)
    n_train, n_test = part_sizes(count, train_size, test_size)
    random = np.random.RandomState(seed)
    if stratify is not None:
        return _stratified(encode_labels(stratify, count, None)[1], n_train, n_test, random)
    shuffled = random.permutation(count)
    return Split(shuffled[n_test : n_test + n_train], shuffled[:n_test])


def part_sizes(count: int, train_size: float | None, test_size: float | None) -> tuple[int, int]:
    """How many rows are for training, and how many for testing."""
    if train_size is None and test_size is None:
        test_size = 0.25
    n_train = _rows("train_size", train_size, count, math.floor)
    n_test = _rows("test_size", test_size, count, math.ceil)
    if train_size is None:
        n_train = count - n_test
    if test_size is None:
        n_test = count - n_train
    sizes = {"train": train_size, "test": test_size}
    asked = " and ".join(f"a {part} size of {size}" for part, size in sizes.items() if size)
    if n_train + n_test > count or sum(size for size in sizes.values() if size and size < 1) > 1:
        raise InputError(f"{asked} add up to more than all {count} rows")
    if min(n_train, n_test) < 1:
        raise InputError(
            f"{asked} leaves no {'training' if n_train < 1 else 'test'} samples out of {count}; "
            f"use more rows or another {'test' if train_size is None else 'train'} size"
        )
    return n_train, n_test


def _rows(name: str, size: float | None, count: int, rounded: Callable[[float], int]) -> int:
    if size is None:
        return 0
    if isinstance(size, Integral) and not isinstance(size, bool) and size > 0:
        return int(size)
    if isinstance(size, Real) and 0 < size < 1:
        return rounded(size * count)
    raise InputError(
        f"{name} must be a share between 0 and 1, or a whole number of rows above 0, not {size!r}"
    )


def calibration_split(count: int, seed: int, size: float) -> Split:
    """The training set proper and the calibration set, as positions among `count` training rows.

    A size below 1 is a share, and any other a count.
    """
    whole = isinstance(size, Real) and not isinstance(size, bool) and size >= 1 and size % 1 == 0
    size = int(size) if whole else size
    if _rows("the calibration size", size, count, math.ceil) >= count:
        raise InputError(
            f"a calibration size of {size} leaves none of the {count} training samples for the "
            "training set proper; use a smaller one"
        )
    return split_rows(count, seed, size)


def fold_rows(count: int, folds: int, seed: int) -> list[Split]:
    """The folds of scikit-learn's `KFold(shuffle=True)`. Both parts keep the rows' order."""
    require_count("folds", folds, 2)
    require_count("seed", seed, 0)
    if folds > count:
        raise InputError(f"{count} rows cannot fill {folds} folds; use {count} folds or fewer")
    parts = np.array_split(np.random.RandomState(seed).permutation(count), folds)
    return [Split(np.delete(np.arange(count), part), np.sort(part)) for part in parts]


def _stratified(labels: Ints, n_train: int, n_test: int, random: "np.random.RandomState") -> Split:
    sizes = np.bincount(labels)
    if sizes.min() < 2:
        raise InputError("a class with one member cannot be stratified; split without stratifying")
    if min(n_train, n_test) < len(sizes):
        raise InputError(
            f"{n_train} training and {n_test} test samples cannot each hold all {len(sizes)} "
            "classes; change the test size or split without stratifying"
        )
    quotas = _apportion(sizes, n_train, random)
    ends = quotas + _apportion(sizes - quotas, n_test, random)
    members = [random.permutation(np.flatnonzero(labels == label)) for label in range(len(sizes))]
    train = np.concatenate([rows[:quota] for rows, quota in zip(members, quotas, strict=True)])
    test = np.concatenate(
        [rows[quota:end] for rows, quota, end in zip(members, quotas, ends, strict=True)]
    )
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
