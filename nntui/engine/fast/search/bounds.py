"""Quick bounds on gaps, with the rounding error built in. docs/search.md has the proofs."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntui.engine.arrays import Bools, Floats, blocks
from nntui.engine.distances import squared_length
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.screen import float64_error

Packed = NDArray[Any]


class Bounds(ABC):
    """Gives each pair a number, its *bound*, from which its gap can be told closely enough."""

    precision: type[np.number[Any]]
    highest: float  # no bound is above it
    columns: int  # of a packed row
    revisit_cost: float  # of one pair in `between`, against the handling of one floor

    @abstractmethod
    def pack_samples(self, rows: Floats, packed: Packed) -> Floats:
        """Fill `packed`. Return the rows' *sizes*, on which the rounding depends."""

    def pack_queries(self, rows: Floats, packed: Packed) -> Floats:
        return self.pack_samples(rows, packed)

    def holds_for(self, sizes: Floats) -> Bools:
        return np.ones(len(sizes), dtype=bool)

    @abstractmethod
    def floors(self, leaves: Packed, queries: Packed) -> Packed:
        """Shape (leaves, queries): the least bound in each leaf."""

    @abstractmethod
    def between(self, leaves: Packed, bundles: Packed) -> Packed:
        """Shape (leaves, bundle size, leaf size): each leaf against its own bundle of queries."""

    @abstractmethod
    def limits(self, gaps: Floats, sizes: Floats) -> Packed:
        """For queries of these sizes: no sample within these gaps has a bound above this."""

    @abstractmethod
    def reach(self, bounds: Packed, sizes: Floats, largest_sample: float) -> Floats:
        """The other way round: no sample with at most these bounds has a gap above this."""


class FloatBounds(Bounds):
    """Rows are taken from a centre, and a row's size is its gap to that centre."""

    highest = np.inf

    def __init__(self, centre: Floats, precision: type[np.floating[Any]]) -> None:
        self.centre, self.precision, self.width = centre, precision, len(centre)
        self.most = float(np.finfo(precision).max) / 256
        self.eps = float(np.finfo(precision).eps)
        self.error = (self.width + 8) * self.eps
        self.underflow = (self.width + 8) * float(np.finfo(precision).tiny) * 16

    def holds_for(self, sizes: Floats) -> Bools:
        return np.asarray((sizes <= self.most) & (self.error <= 1 / 16))

    def _rounded_up(self, limits: Floats) -> Packed:
        room = np.abs(limits) * (2 * self.eps) + self.underflow
        return np.asarray(limits + room, dtype=self.precision)


class SquareBounds(FloatBounds):
    """|x|² − 2q·x less its worst error, γ(|x|² + 2|q||x|), all in one matrix product.

    The gap's third term, |q|², is the same for every sample. Left out, it adds no error, so a
    query far from the centre can still tell its neighbours apart.
    """

    def __init__(self, centre: Floats, precision: type[np.floating[Any]]) -> None:
        super().__init__(centre, precision)
        self.columns = self.width + 2
        self.revisit_cost = 0.5 + self.width / 64 + (self.width / 128) ** 2  # fitted to timings

    def pack_samples(self, rows: Floats, packed: Packed) -> Floats:
        packed[:, :-2] = centred = rows - self.centre
        sizes = squared_length(centred)
        packed[:, -2], packed[:, -1] = np.sqrt(sizes), (1 - self.error) * sizes
        return sizes

    def pack_queries(self, rows: Floats, packed: Packed) -> Floats:
        sizes = self.pack_samples(rows, packed)
        packed *= -2
        packed[:, -2], packed[:, -1] = -2 * self.error * np.sqrt(sizes), 1
        return sizes

    def floors(self, leaves: Packed, queries: Packed) -> Packed:
        count, size, columns = leaves.shape
        floors = np.empty((count, len(queries)), self.precision)
        # Long rows take longer for BLAS to lay out, which a larger tile pays back.
        parts = blocks(count, size * len(queries), tuning.TILE_CELLS * min(1 + columns // 128, 4))
        tile = np.empty((parts[0].stop * size, len(queries)), self.precision)
        for part in parts:
            samples = leaves[part].reshape(-1, columns)
            bounds = np.matmul(samples, queries.T, out=tile[: len(samples)])
            np.minimum.reduce(bounds.reshape(-1, size, len(queries)), axis=1, out=floors[part])
        return floors

    def between(self, leaves: Packed, bundles: Packed) -> Packed:
        return np.asarray(bundles @ leaves.transpose(0, 2, 1))

    def limits(self, gaps: Floats, sizes: Floats) -> Packed:
        return self._rounded_up(gaps - sizes * (1 - float64_error(self.width)))

    def reach(self, bounds: Packed, sizes: Floats, largest_sample: float) -> Floats:
        gaps = bounds + sizes * (1 + float64_error(self.width)) + self.underflow
        roughly = np.maximum(gaps + 10 * self.error * sizes, 0) / (1 - 6 * self.error)
        length = np.sqrt(sizes)
        longest = np.minimum(length + np.sqrt(roughly), np.sqrt(largest_sample))
        return np.asarray(gaps + 2 * self.error * longest * (longest + 2 * length))
