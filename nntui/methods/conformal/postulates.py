"""The working for each postulated label, and the training scores that the test sample moved."""

from collections.abc import Callable

import numpy as np
from rich.text import Text

from nntui.engine.conformal.explanation import Postulate
from nntui.engine.conformal.predictions import prediction_sets
from nntui.methods.conformal import wording
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.step import WORKING, ConformalStep
from nntui.methods.shared.neighbours import coordinates
from nntui.plots.cells import EIGHTHS
from nntui.text import counted, number
from nntui.views.lines import Piece, badge, bar, clickable, line, name_of, wrap
from nntui.views.panel import Body, Grid, Panel, Prose, lines_of

ALL_SCORES = 12  # up to this many training samples, every score is listed
MOST_CHANGES, MOST_BESIDE = 60, 10


def working_panel(
    view: ConformalStep,
    strip: Callable[[int], list[Text]] | None = None,
    column: tuple[str, Callable[[Postulate, int], str]] | None = None,
) -> Panel:
    """`strip` stands in for the histogram of scores, and `column` for d, s and the score."""
    postulates, chosen, measure = view.explanation.postulates, view.chosen, view.measure
    kept = view.explanation.prediction_set(view.run.settings.epsilon)

    def entry(each: Postulate, bar_width: int) -> list[Piece]:
        def part(name: str, text: str, style: str = "") -> Text:
            # Other labels' distances mirror this one's, so they are hidden along with it.
            if each is chosen:
                return view.part(name, (text, style))
            return line(("·", "muted") if name in view.hidden else (text, style))

        different, same = part("d", number(each.different)), part("s", number(each.same))
        formula = wording.FORMULAS[measure.name].split()
        pieces = [{"d": different, "s": same}.get(word, line(word)) for word in formula]
        in_set = each.label in kept and "set" not in view.hidden
        return [
            line(
                ("▸" if each is chosen else " ", "accent"),
                " " * (bar_width > 0),
                badge(view.dataset, each.label, 12 if bar_width else 10),
            ),
            Text(" " * (bar_width > 0)).join(pieces),
            part("score", number(each.score), "warning" if each.edge_case else ""),
            part("rank", f"{each.rank}{f' of {each.total}' * (bar_width > 0)}"),
            part("p_value", number(each.p_value), "strong"),
            (
                bar(each.p_value, bar_width) * (bar_width > 1 and "p_value" not in view.hidden),
                "accent",
            ),
            ("in the set" * (in_set and bar_width > 1), "good"),
        ]

    def draw(width: int, height: int) -> Body:
        secret = {*view.hidden} & {*WORKING[:-1]}
        scores = [] if secret else strip(width) if strip else [_strip(view, width)]
        below = [] if secret else [*_sentence(view, width, nearness=not column), *scores]
        room = max(height - 1 - len(below), 2)
        first = min(max(0, chosen.label - room // 2), max(0, len(postulates) - room))
        shown = postulates[first : first + room]
        bar_width = max(4, min(20, width - 72)) if width >= 66 else int(width >= 52)
        p_value = "p-value" if bar_width else "p"
        header = ["  label", wording.FORMULAS[measure.name], "score", "rank", p_value, "", ""]
        rows = [entry(each, bar_width) for each in shown]
        if column:
            header[1:3] = column[0], ""
            for row, each in zip(rows, shown, strict=True):
                row[1:3] = view.part("rank", column[1](each, min(width - 28, 18))), ""
        moves = [f"move_focus({each.label - chosen.label})" for each in shown]
        table = Grid(header, rows, "<>>>><<", gap=None, actions=moves)
        if max(each.cell_len for each in lines_of(table, width)) > width:  # d and s are in the plot
            table = table._replace(header=[header[0], "", *header[2:]])
            table = table._replace(rows=[[row[0], "", *row[2:]] for row in rows])
        return [table, *below]

    note = "nearest d: different label, s: same label"
    many = f" ({chosen.label + 1} of {len(postulates)})" if len(postulates) > 3 else ""
    return Panel(f"Suppose its label is…{many}", draw, note)


def _sentence(view: ConformalStep, width: int, nearness: bool) -> list[Text]:
    chosen, name = view.chosen, name_of(view.dataset, view.chosen.label)
    standing = wording.standing(chosen, view.explanation.tau)
    if view.run.settings.label_conditional:
        standing = f"Among {name} alone, {standing[0].lower()}{standing[1:]}"
    if not nearness:
        return wrap(standing, width)
    if not chosen.edge_case:
        return wrap(f"{wording.nearness(chosen, name)} {standing}", width)
    rule, reason = wording.edge_case(chosen, view.measure, name)
    return wrap(line((f"{rule}:", "callout"), f" {reason} {standing}"), width)


def _strip(view: ConformalStep, width: int) -> Text:
    """All n + 1 scores as a histogram, with the test sample's place among them."""
    count = len(view.chosen.rescoring.changed)
    changed = counted(count, "score") if width > 56 else count
    tail = clickable(line((f"  {changed} changed", "warning")), "swap")
    head = "all scores: " * (width > 64) + "strange "
    low, high = view.chosen.histogram(max(4, min(48, width - 10 - len(head) - tail.cell_len)))
    tallest = max([1, *low, *high])

    def bars(counts: list[int]) -> str:
        return "".join(EIGHTHS[7 * count // tallest] if count else " " for count in counts)

    return line(
        (head, "muted"),
        (bars(low), "accent"),
        ("◎", "test"),
        (bars(high), "muted"),
        (" typical", "muted"),
        tail,
    )


def changes_panel(view: ConformalStep) -> Panel:
    chosen, train = view.chosen, view.run.split.train
    rescoring = chosen.rescoring
    before, after, changed = rescoring.before, rescoring.after, rescoring.changed
    every = len(train) <= ALL_SCORES
    shown = train.argsort().tolist() if every else changed[:MOST_CHANGES].tolist()
    solved = "rank" not in view.hidden

    def change(old: float, new: float, moved: bool, both: bool = True) -> Text:
        if not moved or old == new:
            return line(number(old))
        fresh = view.part("changes", (number(new), "warning"))
        return line((f"{number(old)} → " * both, "muted"), fresh)

    def entry(at: int, width: int) -> list[Piece]:
        moved = at in changed[:MOST_CHANGES] and "changes" not in view.hidden
        crossed = rescoring.counted[at] != rescoring.counted_before[at]
        counts = "tie" if rescoring.tied[at] else "yes" if rescoring.counted[at] else "no"
        if view.run.settings.label_conditional and view.run.training.labels[at] != chosen.label:
            counts = "left out"
        return [
            (str(train[at]), "highlight" if train[at] == view.training_row else ""),
            badge(view.dataset, int(view.run.training.labels[at]), 10 if width >= 70 else 0),
            coordinates(view, train[at]) if every else "",
            change(before.different[at], after.different[at], moved, width >= 64),
            change(before.same[at], after.same[at], moved, width >= 64),
            change(before.score[at], after.score[at], moved),
            ((f"now {counts}", "callout") if crossed else (counts, "")) if solved else "",
        ]

    def draw(width: int, height: int) -> Body:
        if not shown:
            text = (
                "No training score changed: the test sample is not the new nearest neighbour of "
                "any training sample whose score would show it."
            )
            return Prose(text)
        place = "at" * every * (view.plane.width <= 2)
        header = ["row", "", place, "d", "s", "score", "≤ ◎'s?" * solved]
        rows = [entry(at, width) for at in shown]
        if every and "changes" not in view.hidden:
            parts = [("d", chosen.different), ("s", chosen.same), ("score", chosen.score)]
            own = [view.result(name, number(value)) for name, value in parts]
            label = badge(view.dataset, chosen.label, 10 if width >= 70 else 0)
            at, itself = coordinates(view, view.row), "itself" * solved
            rows.append([("◎", "test"), label, at, *own, itself])
        table = Grid(header, rows, "><>>>><", gap=None)
        more = len(changed) - len(shown)
        last = f"The other {len(train) - len(changed):,} scores stay as they were."
        last = f"and {more:,} more" if more > 0 else last * (not every and not view.hidden)
        return [table, *[Prose(line((last, "muted")))] * bool(last)]

    name = name_of(view.dataset, chosen.label)
    title = f"Adding it as {name} changed {counted(len(changed), 'score')}"
    note = f"◎ scores {number(chosen.score)}" * solved
    if solved and rescoring.stale_rank != chosen.rank:
        note = f"rank {chosen.rank}; the old scores gave {rescoring.stale_rank}"
    if "changes" in view.hidden:
        title = "The training scores before ◎ joins them"
    return Panel(title, draw, note, pinned=1)


def beside_panel(view: ConformalStep, other: ConformalRun) -> Panel:
    """Two predictors' ranks, p-values and sets for the same test sample."""
    runs, at, epsilon = (view.run, other), view.position, view.run.settings.epsilon
    ranks = [run.ranking.ranks.of(slice(at, at + 1)) for run in runs]
    taus = None if view.run.taus is None else view.run.taus[at : at + 1]
    p_values = [each.p_values(taus)[0] for each in ranks]

    def entry(label: int) -> list[Piece]:
        cells: list[Piece] = []
        for own, p in zip(ranks, p_values, strict=True):
            kept = prediction_sets(p[label], epsilon)
            cells += [
                f"{own.counted()[0, label]}/{own.totals[label]}",
                line((number(p[label]), "strong"), (" ✓" if kept else "  ", "good")),
            ]
        return [badge(view.dataset, label, 10), *cells]

    likeliest = np.argsort(-np.maximum(*p_values), kind="stable")[:MOST_BESIDE]
    header = ["label", *(word for run in runs for word in (run.settings.method, "p  "))]
    rows = [entry(label) for label in sorted(likeliest.tolist())]
    least = [f"1/{each.least_p_value.whole}" for each in ranks]
    why = f"Without smoothing, their least p-values are {least[0]} and {least[1]}."
    title = f"Beside the {other.settings.method} predictor"
    return Panel(title, [Grid(header, rows, "<>>>>", None), Prose(why)], "✓ in the set")
