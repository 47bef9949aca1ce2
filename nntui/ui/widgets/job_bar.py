"""Runs slow work in a worker, behind a progress bar, so that the keys never freeze."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, TypeVar

from textual.containers import Horizontal
from textual.widgets import Label, ProgressBar
from textual.worker import Worker, get_current_worker

from nntui.errors import InputError
from nntui.progress import watching
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import clickable, line
from nntui.views.panel import Panel

Result = TypeVar("Result")
GRACE = 0.06  # work that ends this soon needs no bar


class JobBar(Horizontal):
    """One job at a time: a newer one replaces the one that is running."""

    def __init__(self, complain: Callable[[InputError], object]) -> None:
        super().__init__()
        self.complain, self.done = complain, 0.0
        self.job: Worker[Callable[[], object]] | None = None

    def start(
        self,
        label: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        def watch(done: float) -> None:
            if get_current_worker().is_cancelled:
                raise CancelledError
            self.done = max(self.done, done)

        def run() -> Callable[[], object]:
            try:
                with watching(watch):
                    return partial(then, work())
            except InputError as error:
                return partial(failed or self.complain, error)

        self.cancel()
        self.job, self.done = self.run_worker(run, label, thread=True), 0.0
        self.app.call_next(self._hold_keys, self.job)

    async def _hold_keys(self, job: Worker[Any]) -> None:
        """Keys that were typed ahead are meant for the result, so the app waits a moment."""
        until = time.monotonic() + GRACE
        while self.job is job and time.monotonic() < until:
            await asyncio.sleep(0.001)
        if self.job is job and self.is_attached:
            bar = ProgressBar(1, show_eta=False)
            cancel = clickable(line(("esc", "key"), " cancel"), "back")
            await self.mount(Label(job.name, markup=False), bar, PanelView(Panel("", cancel)))
            bar.set_interval(0.05, lambda: bar.update(progress=self.done))
            self.display = self.job is job

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker is self.job and (finish := self.job.result):
            self.cancel()
            finish()

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self.display = None, False
        if self.children:
            self.remove_children()
