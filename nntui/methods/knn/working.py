"""The voters on each test sample, for the report."""

from collections.abc import Iterator

from nntui.methods.knn.experiment import KnnRun, ScaledTrial
from nntui.report.blocks import Block, Paragraph, Table
from nntui.report.common import sample_heading, vote_sentence
from nntui.text import number, shortened

MOST_VOTERS = 25


def each_sample(run: KnnRun) -> Iterator[list[Block]]:
    k, labels = run.settings.k, run.dataset.labels
    names = [shortened(name) for name in run.dataset.class_names]
    measured = "distance" if run.settings.scale == "none" else "scaled distance"
    for epoch, trial in enumerate(run.trials):
        scaled, test = ScaledTrial(run, trial, run.settings.scale), trial.split.test.tolist()
        for at, row in enumerate(test):
            near = scaled.nearby(row, k)
            voters = zip(near.voters[:MOST_VOTERS], near.neighbours.distances[0], strict=False)
            rows = [[str(voter), names[labels[voter]], number(far)] for voter, far in voters]
            votes = ", ".join(f"{names[label]} {count}" for label, count in near.tally)
            text = f"Votes: {votes}. {vote_sentence(run, row, k, int(trial.predicted[at]))}"
            text += f" Here are the nearest {MOST_VOTERS} voters." * (k > MOST_VOTERS)
            heading = sample_heading(run, epoch * len(test) + at, row)
            yield [heading, Paragraph(text), Table(["voter's row", "label", measured], rows, 2)]
