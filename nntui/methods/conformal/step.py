"""Where the stepper stands in a conformal run: a test sample, and a postulated label."""

from collections.abc import Callable
from functools import lru_cache

from rich.text import Text

from nntui.datasets import Dataset
from nntui.engine.conformal.explanation import Explanation, Postulate
from nntui.engine.neighbours import Neighbours, find_neighbours
from nntui.errors import InputError
from nntui.methods.conformal import wording
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.shared.neighbours import LISTED
from nntui.report.blocks import fraction
from nntui.views.base import Place, View
from nntui.views.lines import badge, line

WORKING = ("d", "s", "score", "rank", "p_value", "set")  # each gives the next away


class ConformalStep(View):
    run: ConformalRun
    fold: int | None = None  # the one whose samples are drawn hollow

    def __init__(self, run: ConformalRun) -> None:
        super().__init__(run)
        self.measure = run.settings.conformity
        self.label: int | None = None  # none chosen: follow the sample's most telling label
        self.training_row: int | None = None  # one that a lesson points at
        self.beside: ConformalRun | None = None  # another predictor on the same split
        self._explain = lru_cache(3)(run.explain)
        self._neighbours = lru_cache(3)(self._find_neighbours)

    @property
    def count(self) -> int:
        return len(self.run.split.test)

    @property
    def row(self) -> int:
        return int(self.run.split.test[self.position])

    @property
    def explanation(self) -> Explanation:
        return self._explain(self.position)

    @property
    def chosen(self) -> Postulate:
        postulates = self.explanation.postulates
        if self.label is not None or self.dataset.typed_points:
            return self.supposed
        truth = postulates[self.run.truth[self.position]]
        special = (each for each in (truth, *postulates) if each.edge_case or each.equal > 1)
        return next(special, truth)

    @property
    def supposed(self) -> Postulate:
        """Unlike `chosen`, this tells nothing of the true label."""
        predicted = int(self.run.predicted[self.position])
        return self.explanation.postulates[predicted if self.label is None else self.label]

    def members(self, look: Callable[[Dataset, int, int], Text] = badge) -> Text:
        kept = self.explanation.prediction_set(self.run.settings.epsilon)
        names = [look(self.dataset, label, 10) for label in kept[:3]]
        return line("{", Text(", ").join(names + [line("…")] * (len(kept) > 3)), "}")

    def set_meaning(self) -> str:
        if self.run.too_few:
            return f"too few samples: p is never below {fraction(self.run.too_few)}"
        size = len(self.explanation.prediction_set(self.run.settings.epsilon))
        return wording.set_meaning(size, len(self.dataset.classes))

    @property
    def neighbours(self) -> Neighbours:
        return self._neighbours(self.position)

    def look_ahead(self) -> None:
        if self.position + 1 < self.count:
            self._explain(self.position + 1)
            self._neighbours(self.position + 1)

    def _find_neighbours(self, position: int) -> Neighbours:
        predictor, count = self.run.predictor, max(LISTED, self.run.settings.k + 1)
        if not predictor.splits:
            return self._explain(position).neighbours(count)
        sample = predictor.test[position : position + 1]
        return find_neighbours(sample, predictor.training.points, count)

    @property
    def training_position(self) -> int:
        train = self.run.split.train.tolist()
        if self.training_row not in train:
            raise InputError("set `row` to the row number of a training sample")
        return int(train.index(self.training_row))

    def point_at(self, label: int | None, row: int | None) -> None:
        self.label, self.training_row = label, row

    def go_to(self, position: int) -> None:
        super().go_to(position)
        self.label = None

    def open_at(self, place: Place) -> None:
        super().open_at(place)
        self.label = None if place.focus is None else place.focus - 1

    @property
    def focus(self) -> int | None:
        return self.label

    def focus_on(self, index: int) -> None:
        self.label = self._among(index, len(self.dataset.classes))

    def move_focus(self, by: int) -> None:
        self.label = (self.chosen.label + by) % len(self.dataset.classes)

    def move_walk_focus(self, by: int) -> None:
        self.label = (self.supposed.label + by) % len(self.dataset.classes)
