"""A screen whose pictures can be saved."""

from collections.abc import Iterable
from pathlib import Path

from textual.binding import Binding

from nntui.errors import InputError
from nntui.plots.saving import save_new
from nntui.text import listing, printable
from nntui.ui.screens.base import BaseScreen
from nntui.ui.widgets.panel import PanelView


class PictureScreen(BaseScreen):
    BINDINGS = [Binding("ctrl+s", "save_picture", "Save the picture as SVG")]

    def pictured(self) -> Iterable[PanelView]:
        """The panels whose charts are saved, if they are on the screen."""
        return self.query(PanelView)

    def action_save_picture(self) -> None:
        charts = [chart for each in self.pictured() if each.display for chart in each.panel.charts]
        try:
            paths = [save_new(chart, Path()) for chart in charts]
        except InputError as error:
            self.complain(error)
            return
        if not paths:
            self.say("There is no picture here to save.")
            return
        message = f"Saved {listing([each.name for each in paths])} in {Path.cwd()}"
        self.app.clear_notifications()
        self.notify(printable(message), markup=False, timeout=8)
