"""What a method provides. Its command, settings form, stepper and reports follow from this."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from nntui.datasets import Dataset, load
from nntui.report.summary import Summary
from nntui.runs import Run, Settings

if TYPE_CHECKING:  # a report never waits for these imports
    from nntui.views.base import View
    from nntui.views.facts import Facts

MAIN = "conformal"  # the method of the plain `nntui` command
PREDICTING = (MAIN, "knn")  # those that take typed points

OwnSettings = TypeVar("OwnSettings", bound=Settings)
OwnRun = TypeVar("OwnRun", bound=Run)
OwnView = TypeVar("OwnView", bound="View")


class Display(Generic[OwnRun]):
    """The view that steps through a run, and what lessons can quote or ask about a step."""

    def __init__(self, view: Callable[[OwnRun], OwnView], facts: Callable[[OwnView], "Facts"]):
        self.view: Callable[[OwnRun], View] = view
        self.facts: Callable[[Any], Facts] = facts


class Method:
    """mypy checks that the parts fit one another. Callers then need none of their own types."""

    def __init__(
        self,
        name: str,
        title: str,
        about: str,
        datasets: tuple[str, ...],  # those that it opens on
        settings: OwnSettings,  # the defaults
        run: Callable[[Dataset, OwnSettings], OwnRun],
        summary: Summary[OwnRun],
        display: Callable[[], Display[OwnRun]],
        load: Callable[[str], Dataset] = load,
        arguments: tuple[str, ...] = (),  # the command-line words that give it these defaults
        regression: bool = False,  # it predicts a number, and not a class
    ) -> None:
        self.name, self.title, self.about, self.datasets = name, title, about, datasets
        self.load, self.arguments, self.regression = load, arguments, regression
        self.settings: Settings = settings
        self.run: Callable[[Dataset, Any], Run] = run
        self.summary: Summary[Any] = summary
        self.display: Callable[[], Display[Any]] = display
