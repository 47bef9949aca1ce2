"""Shows a view's panel: styled lines, drawn for the room there is."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from nntui.ui.theme import painter
from nntui.views.lines import line
from nntui.views.panel import Panel

NATURAL_HEIGHT = 1000  # what a panel is offered when its own lines decide its height


class PanelView(ScrollView, can_focus=False, inherit_bindings=False):
    def __init__(
        self, panel: Panel | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._style = Style()
        self.show(panel or Panel("", []))

    def show(self, panel: Panel) -> None:
        self.panel, self.scroll_y, self.scroll_target_y = panel, 0, 0
        self._room, self._lines = Size(), list[Text]()  # a click can ask for a line at any time
        self.border_title = Content(panel.title) if panel.title else None
        self.border_subtitle = Content(panel.note) if panel.note else None
        height = self.styles.height
        self.refresh(layout=height is not None and height.is_auto)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (room := self.scrollable_size) != self._room or not room:
            self._room, self._lines = room, self.panel.lines(*room) if room else []
            size = room.with_height(max(room.height, len(self._lines)))
            if self.styles.overflow_y == "scroll":  # the bar stays, so spare the screen a layout
                self.set_reactive(PanelView.virtual_size, size)
                self.vertical_scrollbar.window_virtual_size = size.height
            else:
                self.virtual_size = size
        self._style = self.rich_style  # slow to work out, and the same for every line
        return super().render_lines(crop)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.panel.lines(width, NATURAL_HEIGHT))

    def render_line(self, y: int) -> Strip:
        index, (width, _) = y + int(self.scroll_y) * (y >= self.panel.pinned), self._room
        text = self._lines[index] if index < len(self._lines) else line()
        if text.cell_len > width:
            text = text.copy()
            text.truncate(width, overflow="ellipsis")
        strip = Strip(text.render(painter(self.app.current_theme.dark)))
        return strip.adjust_cell_length(width + self.scrollbar_size_vertical).apply_style(
            self._style
        )

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.stop()
            await self.screen.run_action(action)
