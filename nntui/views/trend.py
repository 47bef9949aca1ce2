"""A chart of a whole run, as it looks from one of its steps."""

import numpy as np

from nntui.plots.axes import chart_limits
from nntui.plots.chart import Chart, Series
from nntui.views.base import View
from nntui.views.panel import Panel, chart_panel


def trend_panel(view: View, whole: Chart, done: float, now: float) -> Panel:
    """Bright as far as `done`, and faint beyond. A lesson that hides anything hides that too."""
    across, up = chart_limits(whole)
    so_far = []
    for each in whole.series:
        x, y = np.asarray(each.x), np.asarray(each.y)
        so_far.append(each._replace(x=x[x <= done], y=y[x <= done]))
    to_come = [each._replace(role="faint", label="") for each in whole.series if not view.hidden]
    present = Series("line", [now, now], up, "muted", "│", "now")
    series = [present, *to_come, *so_far]
    across = min(across[0], now), max(across[1], now)
    return chart_panel(whole._replace(series=series, x_limits=across, y_limits=up))
