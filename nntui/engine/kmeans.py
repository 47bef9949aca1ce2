"""k-means: assign each sample to its nearest centre, move each centre to the middle of its
samples, and repeat until no assignment changes.

The objective is the sum of the samples' costs. A cost is the squared Euclidean distance to the
sample's own centre, or else its Manhattan or cosine distance.
"""

from dataclasses import dataclass

import numpy as np

from nntui import progress
from nntui.engine.arrays import Bools, Floats, Ints, require_choice
from nntui.engine.distances import squared_length
from nntui.engine.fast.kmeans import Samples
from nntui.engine.ties import first_smallest
from nntui.errors import InputError

STARTS = ("k-means++", "random")
MOST_EPOCHS = 1000


def assign(samples: Samples, centres: Floats) -> tuple[Bools, list[int]]:
    """Each sample joins its nearest centre: `members[cluster, sample]` says whether it did.

    An empty cluster takes the sample that is farthest from its centre. Also returns those rows.
    """
    members, moved = samples.nearest(centres), []
    for empty in np.nonzero(~members.any(axis=1))[0]:
        can_leave = members[members.sum(axis=1) > 1].any(axis=0)
        moved.append(int(np.where(can_leave, samples.own_costs(centres, members), -1).argmax()))
        members[:, moved[-1]] = np.arange(len(centres)) == empty
    return members, moved


def update(samples: Samples, centres: Floats, members: Bools) -> Floats:
    """The centres that make the objective least: means, medians, or means of unit length."""
    if samples.distance == "euclidean":
        return np.asarray(samples.sums(members) / np.count_nonzero(members, axis=1)[:, None])
    if samples.distance == "manhattan":
        return samples.medians(members)
    sums = samples.sums(members)
    lengths = np.sqrt(squared_length(sums))[:, None]
    # Where the rows cancel out, every direction is as good, so the centre stays.
    return np.asarray(np.divide(sums, lengths, out=centres.copy(), where=lengths > 1e-12))


def first_centres(samples: Samples, k: int, init: str, random: "np.random.RandomState") -> Floats:
    """k-means++ draws each next centre in proportion to its cost under the centres so far."""
    require_choice("init", init, STARTS)
    if init == "random":
        return samples.rows[random.choice(len(samples.rows), k, replace=False)]
    chosen, costs = [random.randint(len(samples.rows))], np.full(len(samples.rows), np.inf)
    while len(chosen) < k:
        costs = np.minimum(costs, samples.costs(samples.rows[chosen[-1], :, None]))
        running = costs.cumsum()
        chosen.append(int(running.searchsorted((1 - random.random()) * running[-1])))
    return samples.rows[chosen]


def require_distinct(samples: Samples, k: int) -> None:
    seen = set()
    for row in samples.rows:
        seen.add(tuple(row.round(12) if samples.distance == "cosine" else row))
        if len(seen) >= k:
            return
    what = "direction" if samples.distance == "cosine" else "row"
    raise InputError(
        f"K is {k}, but the data have only {len(seen)} distinct {what}{'s' * (len(seen) != 1)}"
        "; lower K"
    )


@dataclass(frozen=True, eq=False)
class Clustering:
    """One start, run to its end. The assignments follow from the centres, so none is kept."""

    centres: Floats  # (epochs, k, features): those that each epoch assigned to
    reassigned: tuple[int, ...]  # in each epoch; the first assigns every sample
    objective: float

    @property
    def converged(self) -> bool:
        return self.reassigned[-1] == 0


def labels_of(members: Bools) -> Ints:
    """Each sample's cluster."""
    return (np.arange(len(members), dtype=float) @ members).astype(np.intp)


def cluster(samples: Samples, start: Floats) -> Clustering:
    centres, reassigned, members = [start], [len(samples.rows)], assign(samples, start)[0]
    while reassigned[-1] and len(centres) < MOST_EPOCHS:
        progress.report(
            len(centres) / (len(centres) + 20)
        )  # how many epochs it will take is not known
        centres.append(update(samples, centres[-1], members))
        before, members = members, assign(samples, centres[-1])[0]
        reassigned.append(int(np.count_nonzero(members & ~before)))
    objective = float(samples.own_costs(centres[-1], members).sum())
    return Clustering(np.array(centres), tuple(reassigned), objective)


def restart(samples: Samples, k: int, init: str, restarts: int, seed: int) -> list[Clustering]:
    require_distinct(samples, k)
    random = np.random.RandomState(seed)
    return progress.tracked(
        lambda _: cluster(samples, first_centres(samples, k, init, random)), range(restarts)
    )


def best_of(clusterings: list[Clustering]) -> int:
    return int(first_smallest(np.array([each.objective for each in clusterings])))
