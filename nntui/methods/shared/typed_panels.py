"""The panels that stand in for the truth and the running figures, which typed points lack."""

from collections.abc import Sequence

from rich.text import Text

from nntui.engine.arrays import Ints
from nntui.methods.shared.typed_points import point_names
from nntui.views.base import View
from nntui.views.lines import Piece, badge, line
from nntui.views.panel import Body, Grid, Panel


def typed_outcome(view: View, results: Sequence[Text]) -> Panel:
    def draw(width: int, height: int) -> Body:
        unknown = "  typed in, so its true label is unknown"
        point = point_names(view.dataset, max(12, width - len(unknown) - 2))[view.position]
        return [*results, line(("◎", "test"), f" {point}", (unknown, "muted"))]

    return Panel("Outcome", draw)


def typed_so_far(view: View, predicted: Ints) -> Panel:
    """The latest of the points that have been stepped to, each with its prediction."""

    def draw(width: int, height: int) -> Body:
        names = point_names(view.dataset, max(12, width - 22))
        rows: list[list[Piece]] = [
            [str(at + 1), names[at], badge(view.dataset, predicted[at], 12)]
            for at in range(view.position + 1)[-max(1, height - 1) :]
        ]
        return Grid(["", "point", "predicted"], rows, "><<")

    return Panel("Points so far", draw)
