"""The panels beside a turn's words, and where they go."""

from collections.abc import Mapping

import numpy as np

from nntui.course.turn import Turn
from nntui.views.layout import BORDER, PADDING, Box, arrange_lesson
from nntui.views.panel import NUMBER_LINE, Panel

NARROW_PANELS = {"plot", "neighbourhood", "table", "trend", "predictions"}
STACKED = 26  # lines in which a picture is larger above its table than beside it


def figures(turn: Turn, tall: bool) -> dict[str, Panel]:
    """A tall screen has room for the neighbourhood, where it says more than the feature plot."""
    panels, view = turn.panels(tall), turn.scene.view
    if not (tall and view.has_neighbourhood and "plot" in panels) or "neighbourhood" in panels:
        return panels
    around = turn.scene.panel("neighbourhood")
    asked_for = turn.step.show if turn.open else turn.step.reveal or turn.step.show
    if view.plane.width > 2 and "plot" not in asked_for:
        del panels["plot"]
    elif view.plane.width > 1 or not _has_rings(around):
        return panels
    return {"neighbourhood": around, **panels}


def _has_rings(panel: Panel) -> bool:
    series = panel.chart.series if panel.chart else ()
    return any(each.kind == "line" and np.any(each.y) for each in series)


def boxes_of(panels: Mapping[str, Panel], width: int, height: int) -> dict[str, Box]:
    side = 0
    if len(panels) == 2 and set(panels) <= NARROW_PANELS and height < STACKED:
        side, (_, second) = width // 2, panels.values()
        if not second.chart:
            widths = [each.cell_len for each in second.lines(side - BORDER - PADDING, height)]
            widest = max(len(second.title) + 2, len(second.note) + 2, *widths)
            side = min(side, widest + BORDER + PADDING)

    def lines(panel: Panel) -> int | None:
        if panel.chart:
            return NUMBER_LINE + 1 if panel.chart.flat else None
        return len(panel.lines((side or width) - BORDER - PADDING, height))

    return arrange_lesson({name: lines(each) for name, each in panels.items()}, width, height, side)
