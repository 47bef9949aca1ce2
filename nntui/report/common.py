"""Pieces that the summaries of all algorithms share."""

from collections.abc import Sequence

from nntui.experiments.base import Run
from nntui.options import as_text
from nntui.report.blocks import Paragraph


def settings_line(run: Run) -> Paragraph:
    values = run.settings.values().items()
    shown = [
        f"{name.replace('_', '-')}={as_text(value)}" for name, value in values if value is not None
    ]
    return Paragraph(f"Settings: {', '.join(shown)}.")


def sample_records(
    run: Run, rows: Sequence[int], predicted: Sequence[int]
) -> list[dict[str, object]]:
    classes, labels = run.dataset.classes, run.dataset.labels.tolist()
    return [
        {"row": row, "label": classes[labels[row]], "predicted": classes[guess]}
        for row, guess in zip(rows, predicted, strict=True)
    ]
