"""The panels that only the sandbox has."""

import numpy as np

from nntui.methods.conformal.view import ConformalView
from nntui.text import number
from nntui.views.lines import Piece, badge, bar
from nntui.views.panel import Body, Grid, Panel

MOST_RANKED = 7  # more points leave no room for the ranking


def certainty(view: ConformalView) -> Panel:
    figures = [
        ("confidence", view.explanation.confidence, "1 − the second largest p-value"),
        ("credibility", view.explanation.credibility, "the largest p-value"),
    ]

    def draw(width: int, height: int) -> Body:
        rows: list[list[Piece]] = [
            [name, (number(value), "strong"), (meaning * (width >= 54), "muted")]
            for name, value, meaning in figures
        ]
        return Grid((), rows, "<><")

    return Panel("How sure", draw)


def ranking(view: ConformalView) -> Panel:
    """All n + 1 scores in order. ◎ comes after those that count towards its p-value."""
    chosen, labels = view.chosen, [*view.run.training.labels.tolist(), view.chosen.label]
    scores = np.append(chosen.among.scores.score, chosen.score)
    counted, last = np.append(chosen.among.counted, True), len(labels) - 1
    order = np.insert(chosen.among.in_order(), chosen.count, last).tolist()
    finite = scores[np.isfinite(scores)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    lengths = np.clip((scores - low) / (high - low or 1), 0, 1)

    def draw(width: int, height: int) -> Body:
        rows: list[list[Piece]] = [
            [
                ("◎", "test") if at == last else str(at),
                badge(view.dataset, labels[at], 0),
                (number(scores[at]), "strong" if at == last else ""),
                (bar(lengths[at], width - 20), "accent" if counted[at] else "faint"),
            ]
            for at in order
        ]
        return Grid(["row", "", "score", ""], rows, "><><")

    note = f"p = {chosen.rank}/{chosen.total}: down to ◎, out of all"
    return Panel("The scores, strangest first", draw, note)
