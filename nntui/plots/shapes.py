"""Lines and shading that run right across a plot."""

from collections.abc import Callable, Sequence

import numpy as np

from nntui.engine.arrays import Bools, Floats
from nntui.plots.chart import Limits, Series

GRID = (200, 60)  # at least the cells of any plot


def corners_of(across: Limits, up: Limits) -> Floats:
    """The lower left, the lower right and the upper left."""
    return np.array([[across[0], up[0]], [across[1], up[0]], [across[0], up[1]]])


def level_line(values: Floats, across: Limits, up: Limits) -> tuple[Floats, Floats]:
    """Where a linear function with these values at `corners_of` is 0, if it crosses the plot."""
    corner, right, top = values
    slopes = np.array([right - corner, top - corner])
    corners = np.append(values, right + top - corner)
    if not slopes.any() or corners.min() > 0 or corners.max() < 0:
        return np.empty(0), np.empty(0)
    steep = int(np.abs(slopes).argmax())
    ends = np.array([[-0.1, 1.1]] * 2)  # as shares of the limits
    ends[steep] = np.clip(-(corner + slopes[1 - steep] * ends[1 - steep]) / slopes[steep], -9, 9)
    return across[0] + ends[0] * (across[1] - across[0]), up[0] + ends[1] * (up[1] - up[0])


def shading(
    is_second: Callable[[Floats], Bools], roles: Sequence[str], across: Limits, up: Limits
) -> list[Series]:
    """Dots over the whole plot, in the first role or the second."""
    xs, ys = np.meshgrid(np.linspace(*across, GRID[0]), np.linspace(*up, GRID[1]))
    grid = np.column_stack([xs.ravel(), ys.ravel()])
    second = is_second(grid)
    return [
        Series("shade", grid[own, 0], grid[own, 1], role, "·")
        for own, role in zip((~second, second), roles, strict=True)
    ]
