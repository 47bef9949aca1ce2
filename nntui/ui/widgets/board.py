"""Panels in boxes whose places depend on what they hold."""

from collections.abc import Callable, Iterable, Mapping

from textual.containers import Container
from textual.message import Message

from nntui.ui.widgets.panel import PanelView
from nntui.views.layout import Box
from nntui.views.panel import Panel


class Board(Container):
    class Resized(Message):
        """Its room has changed, perhaps only because a notice came or went."""

    def __init__(self, slots: Iterable[str]) -> None:
        self.views = {slot: PanelView(id=slot, classes="boxed") for slot in slots}
        self.boxes: Mapping[str, Box] = {}
        super().__init__(*self.views.values())

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def show(self, boxes: Mapping[str, Box], panel: Callable[[str], Panel]) -> None:
        """A new layout is slow, so only boxes that have moved are touched."""
        for slot, view in self.views.items():
            view.display = slot in boxes
            if (box := boxes.get(slot)) and box != self.boxes.get(slot):
                view.styles.offset = box.x, box.y
                view.styles.width, view.styles.height = box.width, box.height
                view.set_class(not box.framed, "unframed")
            if box:
                shown = panel(slot)
                view.set_class(shown.chart is not None, "chart")
                view.show(shown)
        self.boxes = boxes
