"""The working for one prediction interval, able to display itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine.arrays import Floats
from nntui.engine.conformal.full_ridge import Refit
from nntui.engine.conformal.intervals import Calibration, rank_of
from nntui.methods.regression import charts, wording
from nntui.methods.regression.wording import amount
from nntui.report.blocks import Block, Charts, Heading, Paragraph, Table
from nntui.report.shown import Shown
from nntui.text import brief

EACH_SIDE = 2  # scores shown below the k-th, and above it


@dataclass(frozen=True, eq=False, repr=False)
class IntervalExplanation(Shown):
    predicted: float
    epsilon: float
    interval: Floats
    _among: Calibration | Refit

    @property
    def scores(self) -> Floats:
        """Sorted. For full ridge, they are those before any refit."""
        if isinstance(self._among, Calibration):
            return self._among.scores.copy()
        return np.sort(np.abs(self._among.residuals))

    @property
    def rank(self) -> int:
        """k."""
        return rank_of(self.epsilon, len(self.scores))

    def p_value(self, y: ArrayLike) -> Floats:
        """Of one supposed y, or of each of an array of them."""
        supposed = np.asarray(y, dtype=float)
        if isinstance(self._among, Calibration):
            return self._among.p_values(self.predicted, supposed)
        return self._among.p_values(supposed)

    def blocks(self) -> list[Block]:
        scores, k, among = self.scores, self.rank, self._among
        part = "calibration" if isinstance(among, Calibration) else "training"
        title = (
            f"One test sample: {wording.interval(self.interval)} at ε = {brief(self.epsilon, 6)}"
        )
        start = (
            f"The model predicts ŷ = {amount(self.predicted)}. The {len(scores):,} {part} scores "
            "are the residuals |y − ŷ|, and "
            f"k = {wording.rank_sum(self.epsilon, len(scores))} = {k:,}."
        )
        blocks: list[Block] = [Heading(title), Paragraph(start)]
        if k > len(scores):
            blocks.append(Paragraph(wording.too_few(self.epsilon, len(scores), part), True))
        elif isinstance(among, Calibration):
            rows = [
                ["k" * (at == k - 1), f"{at + 1:,}", str(among.order[at]), amount(scores[at])]
                for at in range(max(k - 1 - EACH_SIDE, 0), min(k + EACH_SIDE, len(scores)))
            ]
            blocks += [
                Table(["", "rank", "calibration row", "score"], rows),
                Paragraph(f"The interval is ŷ ± the k-th smallest, {amount(scores[k - 1])}."),
            ]
        else:
            text = (
                "Ridge is refitted with each supposed y, which moves every score. A y is kept if "
                "the test sample's score is then at most the k-th smallest of the others."
            )
            blocks.append(Paragraph(text))
        limits = charts.supposed_limits(self.predicted, self.interval, scores)
        chart = charts.p_value_chart(self.p_value, limits, (self.epsilon, self.interval))
        return [*blocks, Charts([chart], wording.MARGINAL)]
