"""A method, its data sets and its settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from nntui.datasets.dataset import Dataset
from nntui.errors import InputError
from nntui.methods.method import MAIN, PREDICTING, Method
from nntui.progress import portion, tracked
from nntui.report.summary import Layout, write_up
from nntui.runs import Run, Settings
from nntui.text import shell_command


@dataclass(frozen=True)
class Request:
    """What the user asked for. The app and the report both start from one."""

    method: Method
    datasets: tuple[Dataset, ...]
    settings: Settings

    def run(self, dataset: Dataset) -> Run:
        try:
            if self.method.name not in PREDICTING:
                dataset.require_true_labels()
            dataset.require_target(self.method.regression)
            return self.method.run(dataset, self.settings)
        except InputError as error:
            error.args = (f"{dataset.name}: {error}",)
            raise

    def runs(self, known: Mapping[Dataset, Run] | None = None) -> list[Run]:
        return tracked(lambda each: (known or {}).get(each) or self.run(each), self.datasets)

    def including(self, dataset: Dataset) -> "Request":
        """The algorithm's usual data sets come together; any other stands alone."""
        if dataset in self.datasets:
            return self
        usual = tuple(map(self.method.load, self.method.datasets))
        return replace(self, datasets=usual if dataset in usual else (dataset,))

    def runs_for(self, seeds: Iterable[int]) -> list[Run]:
        requests = [replace(self, settings=replace(self.settings, seed=seed)) for seed in seeds]
        return [run for runs in tracked(Request.runs, requests) for run in runs]

    def report(self, layout: Layout, seeds: Sequence[int] | None = None) -> str:
        """Run it, for its own seed or for each of `seeds`, and write up the results."""
        share = 0.2 if layout.plots else 1.0
        with portion(0, share):
            runs = self.runs_for(seeds) if seeds else self.runs()
        with portion(share, 1):
            return write_up(self.method.summary, runs, layout, every_seed=bool(seeds))

    def command(self, *extra: str) -> str:
        words = ["nntui"] if self.method.name == MAIN else ["nntui", self.method.name]
        words += self.method.arguments
        names = tuple(dataset.name for dataset in self.datasets)
        if names != self.method.datasets or self.datasets[0].typed_points:
            words += [word for dataset in self.datasets for word in dataset.arguments]
        words += [*self.settings.arguments(defaults=self.method.settings), *extra]
        if self.settings.seed == 0 and "--report" not in extra:
            words += ["--seed", "0"]  # or the app would use the saved birthday
        return shell_command(words)
