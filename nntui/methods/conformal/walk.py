"""The walk through one test sample. No stage uses a word or a number before it is revealed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text

from nntui.engine.conformal.explanation import Postulate
from nntui.methods.conformal import pictures, wording
from nntui.methods.conformal.step import ConformalStep
from nntui.methods.shared.neighbourhood import image_lines
from nntui.report.blocks import decimal, fraction
from nntui.text import brief, counted, number, percent
from nntui.views.formulas import vector
from nntui.views.lines import Piece, badge, line, name_of, named, verdict
from nntui.views.panel import Grid, Panel, Part, Prose
from nntui.views.walk import Slide, Stage

LISTED = 6


class Walk:
    about = ""  # "about ", where validity is only empirical

    def __init__(self, view: ConformalStep) -> None:
        self.view, self.run, self.dataset = view, view.run, view.dataset
        self.predicted = int(self.run.predicted[view.position])
        self.postulate = view.supposed
        self.label = named(self.dataset, self.postulate.label, 12)

    def picture(self, postulate: Postulate | None = None, **shown: Any) -> Callable[[], Panel]:
        return partial(pictures.neighbourhood, self.view, postulate, **shown)

    def stages(self) -> list[Stage]:
        view, own = self.view, self.postulate
        others = counted(len(self.dataset.classes) - 1, "more p-value")
        stages = [
            Stage("The sample", f"row {view.row}", self.sample),
            Stage("The guess", badge(self.dataset, self.predicted), self.vote),
            *self.ranking(),
            Stage("Its p-value", number(own.p_value), self.p_value, True),
            Stage("Other labels", others, self.other_labels),
            Stage("The set", view.members(named), self.prediction_set),
        ]
        if not self.dataset.typed_points:
            truth = badge(self.dataset, self.run.truth[view.position])
            stages.append(Stage("The truth", truth, self.truth))
        return stages

    def ranking(self) -> list[Stage]:
        """The stages in which the predictors differ."""
        own = self.postulate
        return [
            Stage("Suppose", badge(self.dataset, own.label, 12), self.suppose, True),
            Stage("Its score", number(own.score), self.score, True),
            Stage("Rescoring", f"{len(own.rescoring.changed)} changed", self.rescoring, True),
            Stage("Its rank", f"{own.rank} of {own.total}", self.rank, True),
        ]

    @property
    def only_label(self) -> Text:
        """Which scores count, for a label-conditional predictor."""
        conditional = self.run.settings.label_conditional
        return line(" of samples labelled ", self.label) if conditional else line()

    def sample(self) -> Slide:
        view, count = self.view, len(self.run.training.labels)
        sentence = (
            f"◎ is a new sample with {counted(view.plane.width, 'measurement')}, and we must guess "
            f"its label (its kind) from {count:,} training samples whose labels we know; the "
            "nearest are drawn around it, each at its true distance."
        )
        values: list[Part] = [*image_lines(view, [view.row], [""], 99)]
        values = values or [Prose(vector(self.dataset.features[view.row], 60))]
        return Slide(sentence, self.picture(), values)

    def vote(self) -> Slide:
        k, found = self.run.settings.k, self.view.neighbours
        who = "Its nearest neighbour (solid) is" if k == 1 else f"Its {k} nearest (solid) vote for"
        sentence = line(
            f"{who} ",
            named(self.dataset, self.predicted),
            ", so that is the best guess, but a guess does not say how sure we can be.",
        )
        rows: list[list[Piece]] = [
            [badge(self.dataset, self.run.training.labels[at], 12), number(distance)]
            for at, distance in zip(found.positions[0], found.distances[0], strict=True)
        ]
        table = Grid(["neighbour", "distance"], rows[: max(k, LISTED)], "<>")
        return Slide(sentence, self.picture(voters=True), [table])

    def suppose(self) -> Slide:
        sentence = line(
            "To find out, we try each label in turn: suppose that ◎ is ",
            self.label,
            ", and ask whether it then looks strange among the training samples.",
        )
        return Slide(sentence, self.picture(self.postulate, fold=self.view.fold))

    def score(self) -> Slide:
        return self.score_of(self.postulate, self.view.fold)

    def score_of(self, own: Postulate, fold: int | None) -> Slide:
        measure = self.view.measure
        formula = wording.FORMULAS[measure.name]
        sentence = line(
            f"The nearest {'' if fold is None else 'solid '}sample with the same label, ",
            self.label,
            f", is s = {number(own.same)} away and the nearest with a different one d = "
            f"{number(own.different)}, so ◎ scores ",
            (f"{formula} = {number(own.score)}", "strong"),
            ": high is typical, and low is strange.",
        )
        name = name_of(self.dataset, own.label)
        why = wording.nearness(own, name)
        if own.edge_case:
            why = "{}: {}".format(*wording.edge_case(own, measure, name, number))
        return Slide(sentence, self.picture(own, rings=True, fold=fold), [Prose(why)])

    def rescoring(self) -> Slide:
        own, train = self.postulate, self.run.split.train
        before, after, changed = own.rescoring.before, own.rescoring.after, own.rescoring.changed
        effect = "◎ joins them, but this time it changes none of their scores."
        if len(changed):
            effect = (
                "◎ joins them and is now the nearest of some, so "
                f"{counted(len(changed), 'score')} (marked) must be worked out again."
            )
        sentence = (
            f"To judge that score we give every training sample one in the same way; {effect}"
        )
        rows: list[list[Piece]] = [
            [str(train[at]), number(before.score[at]), (number(after.score[at]), "warning")]
            for at in changed[:LISTED]
        ]
        table = [Grid(["row", "before", "after"], rows, ">>>")] * bool(rows)
        return Slide(sentence, self.picture(own, rings=True, changes=True), table)

    def rank(self) -> Slide:
        own = self.postulate
        sentence = line(
            f"Sort all {own.total:,} scores",
            self.only_label,
            f" and count those that are no higher than the {number(own.score)} of ◎, itself "
            "included: ",
            (f"{own.rank:,}", "strong"),
            f" {'sample is' if own.rank == 1 else 'samples are'} at least as strange as ◎, and "
            "that count is its rank.",
        )
        ties = f" + {own.equal - 1} equal" * (own.equal > 1)
        picture = partial(pictures.among_scores, own, f"Rank {own.rank} of {own.total}")
        return Slide(sentence, picture, [Prose(f"{own.below:,} lower{ties} + itself")])

    def p_value(self) -> Slide:
        own, tau = self.postulate, self.view.explanation.tau
        counted_part = own.rank if tau is None else f"({own.below} + τ × {own.equal})"
        # Only a label-conditional predictor promises anything about the samples of one label.
        who = self.label if self.run.settings.label_conditional else "sample"
        sentence = line(
            "The rank as a share, ",
            (f"{counted_part}/{own.total} = {number(own.p_value)}", "strong"),
            ", is the p-value: a rightly labelled ",
            who,
            f", drawn like the rest, is {self.about}as likely to take one place in the order as "
            f"any other, so it ranks this low or lower {self.about or 'at most '}"
            f"{percent(own.p_value, 0 if own.p_value > 0.1 else 1)} of the time.",
        )
        detail = f"{wording.rarity(own.p_value)} This is not the chance that the label is right."
        if tau is not None:
            detail += f" τ = {number(tau)} is drawn at random, to split the ties."
        return Slide(sentence, self.share_picture, [Prose(detail)])

    def share_picture(self) -> Panel:
        own = self.postulate
        return pictures.among_scores(
            own, f"Rank {own.rank} of {own.total}: p = {number(own.p_value)}"
        )

    def other_labels(self) -> Slide:
        sentence = (
            "The same steps give every other label its own p-value: a small one means that ◎ "
            "would be a rare oddity with that label, and they need not add up to 1."
        )
        likeliest = sorted(self.view.explanation.postulates, key=lambda each: -each.p_value)
        rows: list[list[Piece]] = [
            [badge(self.dataset, each.label, 12), f"{each.rank}/{each.total}", number(each.p_value)]
            for each in sorted(likeliest[:LISTED], key=lambda each: each.label)
        ]
        return Slide(
            sentence, partial(pictures.p_value_bars, self.view, False), [Grid((), rows, "<>>")]
        )

    def prediction_set(self) -> Slide:
        epsilon = self.run.settings.epsilon
        sentence = line(
            f"Choose a risk, ε = {brief(epsilon, 6)}, and keep each label whose p-value is "
            "above it, ",
            self.view.members(named),
            f": a set misses the true label only if that has p ≤ {brief(epsilon, 6)}, which on "
            f"average happens {self.about or 'at most '}{brief(100 * epsilon)}% of the time.",
        )
        meaning = self.view.set_meaning()
        sizes = "A set may hold one label, several or none."
        detail = [Prose(f"{meaning[0].upper()}{meaning[1:]}. {sizes}")]
        return Slide(sentence, partial(pictures.p_value_bars, self.view, True), detail)

    def truth(self) -> Slide:
        run, at = self.run, self.view.position
        truth, so_far = int(run.truth[at]), run.after(at + 1)
        held = truth in self.view.explanation.prediction_set(run.settings.epsilon)
        right = truth == self.predicted
        sentence = line(
            "◎ is really ",
            named(self.dataset, truth),
            ": ",
            verdict(right, f"the guess was {'right' if right else 'wrong'}"),
            ", and ",
            verdict(held, f"the set {'holds' if held else 'misses'} it"),
            "; the wrong labels' p-values are called false p-values, and the lower their average "
            "the better.",
        )
        rows = [
            ["wrong guesses", fraction(so_far.errors)],
            ["sets that missed", fraction(so_far.set_errors)],
            ["average false p", decimal(so_far.false_p_value)],
        ]
        table = Grid([f"after {counted(at + 1, 'sample')}", ""], rows, "<>")
        return Slide(sentence, partial(pictures.p_value_bars, self.view, True, truth), [table])
