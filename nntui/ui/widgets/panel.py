"""Shows a view's panel: styled lines, drawn for the room there is."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from nntui.ui.theme import painter
from nntui.views.lines import Panel, line

NATURAL_HEIGHT = 1000  # what a panel is offered when its own lines decide its height


class PanelView(Widget):
    ALLOW_SELECT = False

    def __init__(
        self, panel: Panel | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.show(panel or Panel("", lambda width, height: []))

    def show(self, panel: Panel) -> None:
        self.panel, self.first_line = panel, 0
        self._drawn: tuple[Size, Sequence[Text]] | None = None
        self.border_title = Content(panel.title) if panel.title else None
        self.border_subtitle = Content(panel.note) if panel.note else None
        height = self.styles.height
        self.refresh(layout=height is not None and height.is_auto)

    def show_lines(self, *lines: Text) -> None:
        self.show(Panel("", lambda width, height: lines))

    @property
    def lines(self) -> Sequence[Text]:
        if self._drawn is None or self._drawn[0] != self.size:
            self._drawn = self.size, self.panel.draw(*self.size)
        return self._drawn[1]

    @property
    def overflow(self) -> int:
        return max(0, len(self.lines) - self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.panel.draw(width, NATURAL_HEIGHT))

    def render_line(self, y: int) -> Strip:
        scrolled = min(self.first_line, self.overflow)
        index = y if y < self.panel.pinned else y + scrolled
        text = self.lines[index] if index < len(self.lines) else line()
        if y == self.size.height - 1 and y > self.panel.pinned and self.overflow > scrolled:
            text = line((f"↓ {self.overflow - scrolled + 1} more lines: PgDn, or scroll", "muted"))
        elif text.cell_len > self.size.width:
            text = text.copy()
            text.truncate(self.size.width, overflow="ellipsis")
        strip = Strip(text.render(painter(self.app.current_theme.dark)))
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def scroll_lines(self, by: int) -> None:
        self.first_line = min(max(self.first_line + by, 0), self.overflow)
        self.refresh()

    def turn_page(self, direction: int) -> None:
        self.scroll_lines(direction * max(1, self.size.height - self.panel.pinned - 1))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-1)

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.stop()
            await self.screen.run_action(action)
