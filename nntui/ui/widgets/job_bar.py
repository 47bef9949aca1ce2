"""Runs slow work on a thread, behind a progress bar, so that the keys never freeze."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread
from typing import Any, Generic, TypeVar

from nntui.errors import InputError
from nntui.progress import watching
from nntui.text import printable
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import bar, clickable, line

Result = TypeVar("Result")
GRACE = 0.06  # work that ends this soon needs no bar
BAR_WIDTH = 24


class Cancelled(Exception):
    pass


class Job(Generic[Result]):
    def __init__(self, label: str, work: Callable[[], Result]) -> None:
        self.label, self.done, self.cancelled = label, 0.0, False
        self.result: Future[Result] = Future()
        Thread(target=self._run, args=[work], daemon=True).start()  # must not hold up quitting

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            with suppress(Cancelled), watching(self._watch):
                self.result.set_result(work())
        except Exception as error:
            self.result.set_exception(error)

    def _watch(self, done: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.done = max(self.done, done)


class JobBar(PanelView):
    """One job at a time: a newer one replaces the one that is running."""

    job: Job[Any] | None = None

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.05, self._poll, pause=True)

    def on_unmount(self) -> None:
        if self.job:
            self.job.cancelled = True

    def start(
        self,
        label: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        self.cancel()
        self.job, self._then, self._failed = Job(label, work), then, failed or self.complain
        wait([self.job.result], GRACE)
        self._poll()

    def cancel(self) -> None:
        if self.job:
            self.job.cancelled = True
        self.job, self.display = None, False
        self._ticker.pause()

    def complain(self, error: InputError) -> None:
        self.notify(printable(str(error)), severity="error", markup=False, timeout=8)

    def _poll(self) -> None:
        if not (job := self.job):
            return
        if not job.result.done():
            filled = bar(job.done, BAR_WIDTH).ljust(BAR_WIDTH, "·")
            cancel = clickable(line(("esc", "key"), " cancel"), "back")
            self.show_lines(
                line(f"{job.label} ", (filled, "accent"), f" {job.done:4.0%}  ", cancel)
            )
            self.display = True
            self._ticker.resume()
            return
        self.cancel()
        try:
            result = job.result.result()
        except InputError as error:
            self._failed(error)
        else:
            self._then(result)
