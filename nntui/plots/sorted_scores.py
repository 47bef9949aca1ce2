"""Scores as bars from the lowest to the highest, with the test sample's among them."""

import numpy as np

from nntui.engine.arrays import Bools, Floats
from nntui.plots.chart import Chart, Series

MOST_BARS, FEW = 400, 16  # a few bars have gaps between them
TALLEST = 0.9  # as a quantile: a few huge scores would flatten all the others


def sorted_heights(values: Floats, own: float = np.inf) -> tuple[Floats, float, float]:
    """The bars' heights, the greatest that is allowed, and the score that has none."""
    finite = values[np.isfinite(values)]
    low = min(finite.min(initial=0), 0)
    top = 1.25 * np.quantile(finite - low, TALLEST) if len(finite) else 0
    top = max(top, (own - low) * 1.1 if np.isfinite(own) else 0) or 1.0
    return np.clip(values - low, top / 1000, top), float(top), low


def sorted_scores_chart(
    scores: Floats, counted: Bools | None = None, own: float = np.inf, name: str = "score"
) -> Chart:
    """`counted` says which of the others' scores are at most the test sample's `own`, if any."""
    rank = 0 if counted is None else int(np.count_nonzero(counted)) + 1
    values = np.insert(np.sort(scores), rank - 1, own) if rank else np.sort(scores)
    heights, top, low = sorted_heights(values, own)
    total = len(values)
    places, stride = np.arange(1, total + 1), max(-(-total // MOST_BARS), 1)

    def bars(part: slice, role: str, label: str) -> Series:
        width = 0.7 if total <= FEW else 1.5 * stride
        return Series("bars", places[part], heights[part], role, "", label, width)

    series = [bars(slice(rank, None, stride), "faint", f"{total - rank:,} higher" * bool(rank))]
    if rank:
        series += [
            bars(slice(0, rank - 1, stride), "accent", f"{rank - 1:,} others no higher"),
            bars(slice(rank - 1, rank), "warning", "◎ itself"),
            Series("text", [rank], heights[rank - 1 : rank], "test", "◎"),
        ]
    is_cut = bool((values - low > top).any())
    y_label = name + " above the lowest" * bool(low) + " (the tallest are shortened)" * is_cut
    x_label = "← strange   rank   typical →"
    return Chart("", x_label, y_label, series, (0.4, total + 0.6), (0, top), whole_x=True)
