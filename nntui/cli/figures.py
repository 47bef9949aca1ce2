"""`--figures DIR`: each plot of the report and of the stepper as a file."""

import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from nntui.cli import output
from nntui.errors import InputError
from nntui.methods.method import Method
from nntui.plots.chart import Chart
from nntui.plots.saving import numbered, save_over, stem_of
from nntui.progress import tracked
from nntui.report.blocks import Charts, Page
from nntui.report.summary import left_out
from nntui.runs import Run
from nntui.views.base import Place

Named = tuple[str, Chart]  # the end of a file's name, and what it shows


def prepare(folder: Path) -> None:
    """Refuse before the work starts, so that no long run is wasted."""
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it tells of its fonts and caches
    try:
        import nntui.plots.figure  # noqa: F401
    except ImportError:
        raise InputError("--figures needs matplotlib; run: pip install matplotlib") from None
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"--figures takes a folder, but {folder} is a file") from None
    except OSError as error:
        raise InputError(f"cannot make {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write in {folder}: Permission denied")


def write(
    method: Method, runs: Sequence[Run], place: Place, folder: Path, format: str
) -> list[Path]:
    from nntui.plots.figure import as_figure

    found = [[*_stepper_charts(method, run, place)] for run in runs]  # these may refuse --sample
    pages = [(at, page) for at, run in enumerate(runs) for page in method.summary.pages([run])]
    with output.progress_bar("Working"):
        built = tracked(lambda each: _page_charts(each[1]), pages)
    for (at, _), named in zip(pages, built, strict=True):
        found[at] += named
    charts: dict[Path, Chart] = {}
    for run, named in zip(runs, found, strict=True):
        for stem in numbered(stem_of(method.name, run.dataset.name)):
            own = {folder / f"{stem}-{name}.{format}": chart for name, chart in named}
            if not own.keys() & charts.keys():
                charts |= own
                break
    with output.progress_bar("Drawing"):
        kept = tracked(lambda path: save_over(path, as_figure(charts[path], format)), [*charts])
    output.remark(
        f"{path} was changed or not ours, so it is kept as {copy.name}."
        for path, copy in zip(charts, kept, strict=True)
        if copy
    )
    output.remark(
        f"{runs[at].dataset.name}: {left_out(page)}" for at, page in pages if not page.in_report
    )
    return [*charts]


def _stepper_charts(method: Method, run: Run, place: Place) -> Iterator[Named]:
    view = method.display().view(run)
    try:
        view.open_at(place)
    except InputError as error:
        raise InputError(f"{run.dataset.name}: {error}") from None
    name = f"sample-{place.sample}" + f"-focus-{place.focus}" * (place.focus is not None)
    panels = {name: view.panel("plot"), f"{name}-trend": view.panel("trend")}
    if place.stage:
        panels[f"{name}-walk-{place.stage}"] = view.walk()[place.stage - 1].slide().picture()
    if view.has_neighbourhood:
        view.centred = False
        panels[f"{name}-features"] = view.panel("plot")
    for name, panel in panels.items():
        for number, chart in enumerate(panel.charts, start=1):
            yield name + f"-{number}" * (number > 1), chart


def _page_charts(page: Page) -> list[Named]:
    blocks = page.build() if page.in_report else []
    charts = [chart for block in blocks if isinstance(block, Charts) for chart in block.charts]
    return list(zip(numbered(stem_of(page.title)), charts, strict=False))
